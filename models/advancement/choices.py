"""What class features leave to choose: domains, a combat style, favored enemies, a specialty."""

from collections.abc import Iterator
from functools import cache

import msgspec
from msgspec import Struct

from models.advancement.finding import Finding
from models.advancement.history import History
from models.content.characters import CharacterClass, Option
from models.content.entry import Data, Prerequisites
from models.core.words import capitalized, listed, ordinal
from models.creature.spellcasting import advancement_key
from resources import RESOURCES


class ChoiceRule(Data, frozen=True):
    distinct: bool = False  # no option twice, even one that stacks
    among: str = ""  # only what has been picked for this other choice
    price_of: str = ""  # due only once this other choice is made, and never the same option
    never: tuple[str, ...] = ()
    fewer: dict[str, int] = {}  # how many are due instead, by the other choice's option
    house_rule: str = ""  # the one that offers it; while that is off, what was picked is kept
    group: str = ""  # for such a choice, how the names of its groups of options end
    aliases: tuple[str, ...] = ()  # other keys that a character file may give it under


@cache
def _rules() -> dict[str, ChoiceRule]:
    return msgspec.toml.decode((RESOURCES / "building" / "choices.toml").read_bytes(), type=dict[str, ChoiceRule])


def house_choices() -> dict[str, ChoiceRule]:
    return {key: rule for key, rule in _rules().items() if rule.house_rule}


class Choice(Struct, frozen=True):
    key: str  # in the creature's `choices`
    name: str
    group: str
    levels: tuple[int, ...]  # the character level of each pick
    picks: tuple[str, ...]
    optional: bool
    usual: str = ""  # the option that stands until one is picked

    @property
    def rule(self) -> ChoiceRule:
        return _rules().get(self.key, ChoiceRule())

    @property
    def left(self) -> int:
        return 0 if self.optional else max(0, len(self.levels) - len(self.picks))


class Advance(Struct, frozen=True):
    """The levels at which a prestige class adds to another's spellcasting."""

    key: str
    owner: str
    levels: tuple[int, ...]
    candidates: tuple[CharacterClass, ...]


def class_choices(history: History) -> list[Choice]:
    made, found = history.creature.choices, dict[str, Choice]()
    for offer in history.sheet.shape.offers:
        key, levels = offer.key, (1,) * offer.number
        found[key] = Choice(key, offer.name, offer.group, levels, made.get(key, ()), offer.optional, offer.usual)
    for gained in history.features:
        feature, levels = gained.feature, gained.levels
        key, optional = feature.choice, feature.optional
        if not key or (key in found and len(found[key].levels) >= len(levels)):
            continue
        if (rule := _rules().get(key)) and rule.price_of:
            bought = made.get(rule.price_of, ())
            levels, optional = levels[: rule.fewer.get(bought[0], len(levels)) if bought else 0], False
        optional = optional or max(levels, default=0) <= history.settled
        found[key] = Choice(key, feature.name, feature.options or key, levels, made.get(key, ()), optional)
    return list(found.values())


def dormant(history: History) -> dict[str, tuple[str, ...]]:
    """What was picked under house rules that offer the creature nothing at present."""
    if not history.creature.choices:
        return {}
    rules = {key: rule.house_rule for key, rule in house_choices().items()}
    offering = {rules.get(offer.key) for offer in history.sheet.shape.offers}
    return {
        key: picks for key, picks in history.creature.choices.items() if key in rules and rules[key] not in offering
    }


def advances(history: History) -> list[Advance]:
    return [
        Advance(
            advancement_key(gained.owner, tradition),
            gained.owner.name,
            gained.levels,
            tuple(c.character_class for c in history.sheet.casters if tradition in ("any", c.casting.tradition)),
        )
        for gained in history.features
        for tradition in gained.feature.advances
        if isinstance(gained.owner, CharacterClass)
    ]


def advanced_classes(history: History, advance: Advance) -> list[str]:
    """The class for each of its levels: the one chosen, else the last that was, else the one that the sheet took."""
    candidates = [entry.id for entry in advance.candidates]
    casters = [caster for caster in history.sheet.casters if caster.character_class.id in candidates]
    picks = [pick for pick in history.creature.choices.get(advance.key, ()) if pick in candidates]
    picks = picks or [caster.character_class.id for caster in casters if advance.owner in caster.levels][:1]
    return [picks[min(index, len(picks) - 1)] for index in range(len(advance.levels) if picks else 0)]


def objection(history: History, choice: Choice, index: int, option: Option) -> str:
    """Why an option cannot be a choice's pick at this place, as words that follow its name. Empty if it can."""
    rule, made, level = choice.rule, history.creature.choices, choice.levels[index]
    if option.group not in (choice.group, rule.group or choice.group) and not option.retired:
        return "is not one of its options"
    if option.id in choice.picks[:index] and (rule.distinct or not option.stacks):
        return "is already chosen"
    if option.id in rule.never:
        return "cannot be chosen"
    if rule.price_of and option.id in made.get(rule.price_of, ()):
        return f"is the {rule.price_of}"
    for other in class_choices(history) if rule.among else ():
        if other.key == rule.among and option.id not in other.picks[: sum(at <= level for at in other.levels)]:
            if rule.house_rule:
                return f"is not one of the {rule.among}"
            return f"is not a {rule.among} at {ordinal(level)} level"
    lacking = history.lacked(history.at(level), option.requires, "") if option.requires != Prerequisites() else []
    return f"needs {listed(lacking)}" if lacking else ""


def choice_findings(history: History) -> Iterator[Finding]:
    choices, library = class_choices(history), history.library
    for choice in choices:
        options = [library.option(pick, choice.group) for pick in choice.picks]
        if choice.left:
            yield Finding("choices", f"{choice.name}: {choice.left} left to choose", unfinished=True)
        for index, (option, level) in enumerate(zip(options, choice.levels, strict=False)):
            if level > history.settled and (reason := objection(history, choice, index, option)):
                yield Finding("choices", f"{choice.name}: {option.name} {reason}")
        if (extra := options[len(choice.levels) :]) and not _is_printed(history, choice.key):
            yield Finding("choices", f"{choice.name}: {len(extra)} too many ({listed(o.name for o in extra)})")
    for advance in (advanced := advances(history)):
        for pick in dict.fromkeys(history.creature.choices.get(advance.key, ())):
            if all(pick != candidate.id for candidate in advance.candidates):
                yield Finding("choices", f"{advance.owner} cannot advance {library.classes[pick].name.lower()} spells")
    offered = {choice.key for choice in choices} | {advance.key for advance in advanced} | set(dormant(history))
    for key, picks in history.creature.choices.items():
        if picks and key not in offered and not _is_printed(history, key):
            yield Finding("choices", f"{capitalized(key)}: chosen, but no feature offers it yet")


def _is_printed(history: History, key: str) -> bool:
    return history.printed is not None and history.printed.choices.get(key) == history.creature.choices.get(key)
