"""What the Rules page and the manual both say about a house rule."""

from models.core.words import listed, uncapitalized
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule, SettingSpec
from models.houserules.switches import rivals


def by_topic() -> dict[str, list[HouseRule]]:
    topics: dict[str, list[HouseRule]] = {}
    for rule in RULES.values():
        topics.setdefault(rule.topic, []).append(rule)
    return topics


def exclusions(rule: HouseRule) -> list[str]:
    return [
        f"Excludes {uncapitalized(RULES[rival].name)}: both replace {what}." for rival, what in rivals(rule).items()
    ]


def needs(rule: HouseRule) -> list[str]:
    """As "Needs trait weapons, unless gain is damage"."""
    found = []
    for needed in rule.needed(rule.defaults):
        tried = ((spec.id, choice) for spec in rule.settings for choice in spec.choices)
        ways_out = [
            f"{key} is {value}" for key, value in tried if needed not in rule.needed(rule.defaults | {key: value})
        ]
        found.append(
            f"Needs {uncapitalized(RULES[needed].name)}{', unless ' if ways_out else ''}{listed(ways_out, 'or')}."
        )
    return found


def credit(rule: HouseRule) -> str:
    return f"The idea comes from {rule.credit}."


def values(spec: SettingSpec) -> str:
    if spec.is_text:
        return f"text, such as `{spec.example}`" if spec.example else "text"
    if isinstance(spec.default, bool):
        return "true or false"
    return f"{spec.least} to {spec.most}" if isinstance(spec.default, int) else listed(spec.choices, "or")
