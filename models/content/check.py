"""Checking that an entry's formulas, conditions, dice and references are sound before anything is computed from it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from models.content import bounds, field_checks
from models.content.characters import Casting, CharacterClass, Feat, Option
from models.content.creatures import Companion, Monster, SizedWeapon
from models.content.entry import (
    Case,
    DamageRoll,
    Entry,
    ExtraDice,
    Feature,
    NaturalWeapon,
    Pick,
    Pool,
    Prerequisites,
    Result,
    SpecialAttack,
    SpellLike,
    Stage,
)
from models.content.items import Design, ItemKind, Property, Weapon
from models.content.library import Library
from models.content.magic import EachTurn, Healing, Lasting, Revival, Status, Summonable, Ward
from models.content.references import references_of
from models.content.refill import check_refill
from models.content.strikes import check_span, is_key
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.stats.condition import parse_condition
from models.stats.modifier import Modifier
from models.stats.targets import TARGETS, Phase, check_formula, check_modifier, phase_of, split_targets

_Check = tuple[str, Callable[[], object]]  # a field, and what raises if it is wrong

_FORMULAS = {
    ExtraDice: ("times",),
    Pool: ("size", "regains"),
    Lasting: ("rounds",),
    Status: ("most",),
    Healing: ("bonus",),
    Ward: ("bonus",),
    SpellLike: ("caster_level",),
    DamageRoll: ("times", "bonus"),
    Case: ("most_hit_dice", "most_hit_points"),
    SpecialAttack: ("volleys", "most_hit_dice", "most_hit_points", "attack_bonus", "repeats"),
}
CONDITIONS = {
    ExtraDice: ("when",),
    Feature: ("when",),
    Status: ("needs",),
    Property: ("needs",),
    SpecialAttack: ("only",),
    Case: ("only",),
}
_SPANS = {
    Result: ("lasts", "longest"),
    Stage: ("lasts",),
    EachTurn: ("lasts",),
    Revival: ("within",),
    SpecialAttack: ("delay",),
}
_DAMAGE = {Ward: ("dice",), Summonable: ("number",), NaturalWeapon: ("damage",), Weapon: ("damage",)}
_CHOICES = {Feat: ("options",), Lasting: ("options",), Property: ("options",), Pick: ("choice",)}
_NEEDED = {
    **dict.fromkeys((Entry, Feature, Pool, NaturalWeapon), ("name",)),
    Pick: ("id",),
    Summonable: ("creature", "number"),
    SpellLike: ("spell",),
    Design: ("item",),
    Companion: ("creature",),
}


class Fault(Struct, frozen=True):
    field: str  # "features[2].modifiers[0].value"
    cause: str

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}"


def faults(value: Struct, library: Library, path: str = "") -> Iterator[Fault]:
    """All that is wrong in an entry, or in any part of one: at most one fault for each field."""
    found = dict(bounds.out_of_bounds(value))
    for field, check in _checks(value, library):
        try:
            if field not in found:
                check()
        except MusterError as error:
            found[field] = str(error)
    yield from (Fault(f"{path}.{field}".strip("."), cause) for field, cause in found.items())
    for name, child in asdict(value).items():
        place = f"{path}.{name}".strip(".")
        if name in found:
            continue
        if isinstance(child, Struct):
            yield from faults(child, library, place)
        elif isinstance(child, tuple):
            for index, part in enumerate(child):
                if isinstance(part, Struct):
                    yield from faults(part, library, f"{place}[{index}]")


def check_entry(entry: Entry, library: Library) -> None:
    for fault in faults(entry, library):
        raise MusterError(f'"{entry.name}": {fault}')


def _checks(value: Struct, library: Library) -> Iterator[_Check]:
    for table, check in (
        (_NEEDED, field_checks.filled_in),
        (_FORMULAS, partial(field_checks.formula_and_names, library=library)),
        (CONDITIONS, parse_condition),
        (_DAMAGE, field_checks.damage_dice),
        (_SPANS, check_span),
        (_CHOICES, field_checks.choice_words),
    ):
        yield from ((field, partial(check, getattr(value, field))) for field in _fields(table, value))
    for field, reference in references_of(type(value)).items():
        yield field, partial(field_checks.references, getattr(value, field), reference, library)
    if isinstance(value, Entry):
        yield "id", partial(field_checks.own_id, value, library)
    match value:
        case Modifier():
            yield from _modifier_checks(value, library)
        case ExtraDice():
            yield "dice", partial(parse_dice, value.dice)
        case Lasting() if value.rolls:
            yield "rolls", partial(parse_dice, value.rolls)
        case Healing() | DamageRoll() if value.dice:
            yield "dice", partial(parse_dice, value.dice)
        case Result():
            yield from (("ability_damage", partial(parse_dice, dice)) for dice in value.ability_damage.values())
            yield from (("ability_drain", partial(parse_dice, dice)) for dice in value.ability_drain.values())
            yield "negative_levels", partial(parse_dice, value.negative_levels or "0")
        case SpecialAttack() if not is_key(value.dc):
            yield "dc", partial(field_checks.formula_and_names, value.dc, library)
        case Pool():
            yield "refill", partial(check_refill, value.refill)
        case Prerequisites():
            yield from (("conditions", partial(parse_condition, text)) for text in value.conditions)
            for text in value.formulas:
                yield "formulas", partial(field_checks.formula_and_names, text, library, Phase.FEATS)
            yield from (("feat_counts", partial(field_checks.feat_kinds, text, library)) for text in value.feat_counts)
        case Casting():
            yield "caster_level", partial(check_formula, value.caster_level, Phase.SIZE)
            yield "slots", partial(field_checks.table_rows, value.slots)
            yield "known", partial(field_checks.table_rows, value.known)
        case CharacterClass() if value.starting_gold:
            yield "starting_gold", partial(parse_dice, value.starting_gold)
        case Option() if any(feature.choice for feature in value.features):
            yield "features", partial(field_checks.choice_depth, library)
        case Monster():
            yield "challenge", partial(field_checks.challenge_rating, value.challenge)
            yield "printed", partial(field_checks.printed_keys, value.printed)
        case Weapon(other_end=Weapon(other_end=Weapon())):
            yield "other_end", partial(field_checks.refuse, "a weapon has two ends at most")
        case SizedWeapon():
            yield from (("by_size", partial(field_checks.damage_dice, text)) for text in value.by_size)
        case ItemKind():
            yield "built_on", partial(field_checks.built_on, value, library)
            yield "contents", partial(field_checks.kit_contents, value, library)


def _fields(table: Mapping[Any, tuple[str, ...]], value: Struct) -> Iterator[str]:
    """Those of a table's fields that this value has, and has not left out."""
    owned = (field for owner, fields in table.items() if isinstance(value, owner) for field in fields)
    return (field for field in owned if getattr(value, field) is not None)


def _modifier_checks(modifier: Modifier, library: Library) -> Iterator[_Check]:
    # A choice may complete a target, as in "resist.{choice}"; any family with a wildcard or an open end takes one.
    settled = modifier.target.replace("resist.{choice}", "resist.fire").replace("{choice}", "*")
    targets = split_targets(modifier.target)
    earliest = min(targets, key=phase_of)
    yield "target", partial(field_checks.filled_in, modifier.target)
    yield "target", partial(check_modifier, Modifier(settled, modifier.type, 0))
    yield from (("target", partial(field_checks.target_key, target, library)) for target in targets)
    yield "value", partial(field_checks.formula_and_names, modifier.value, library, phase_of(earliest))
    yield from (("value", partial(bounds.check_counted, modifier, target)) for target in targets)
    # With a sound target of the same phase and a sound value, whatever is still refused is the condition's fault.
    sound = earliest if earliest in TARGETS else next(t for t in TARGETS if phase_of(t) is phase_of(earliest))
    yield "when", partial(check_modifier, replace(modifier, target=sound, value=0))
