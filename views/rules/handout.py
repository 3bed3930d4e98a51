"""The table's house rules, as Markdown for a handout."""

from collections.abc import Iterator

from models.campaign.campaign import Campaign
from models.campaign.records import Setting
from models.houserules.rule import HouseRule
from models.houserules.switches import is_on, settings_of
from views.rules.wording import by_topic, credit

_PUNCTUATION = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>#|!&~"})


def handout(campaign: Campaign) -> str:
    blocks = []
    for topic, rules in by_topic().items():
        if on := [rule for rule in rules if is_on(campaign, rule)]:
            blocks += [f"# {topic}", *(block for rule in on for block in _section(campaign, rule))]
    return "\n\n".join(filter(None, blocks)) or "This table uses no house rules: the numbers are the SRD's."


def _section(campaign: Campaign, rule: HouseRule) -> Iterator[str]:
    """A setting that the table has changed stands out, as the help and the rulings give the usual figures."""
    settings = settings_of(campaign, rule)
    changed = (spec for spec in rule.settings if settings[spec.id] != spec.default)
    yield f"## {rule.name}"
    yield _plain(rule.help)
    yield "\n".join(
        (
            *(f"- **At this table.** {_plain(spec.label)}: {_setting(settings[spec.id])}" for spec in changed),
            *(f"- {_plain(ruling)}" for ruling in rule.rulings),
        )
    )
    yield f"*{credit(rule)}*"


def _setting(value: Setting) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else _plain(str(value))


def _plain(text: str) -> str:
    return text.translate(_PUNCTUATION)
