"""Checking that an entry's formulas, conditions, dice and references are sound before anything is computed from it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from models.content import bounds
from models.content.characters import Casting, CharacterClass, Feat, Option
from models.content.creatures import Companion, Monster, Race, SizedWeapon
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
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.magic import EachTurn, Healing, Lasting, Revival, Spell, Status, Summonable, Ward
from models.content.references import Reference, references_of
from models.content.refill import check_refill
from models.content.strikes import check_span, is_key
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.names import slug, unknown_name
from models.stats.condition import parse_condition
from models.stats.formula import parse_formula
from models.stats.modifier import Modifier
from models.stats.targets import TARGETS, Phase, check_formula, check_modifier, key_part, phase_of, split_targets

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
# Kinds that a record names by id alone, without saying which of the two it means.
_LOOKED_UP_WITH: dict[type[Entry], type[Entry]] = {Race: Monster, Monster: Race, Spell: Status, Status: Spell}
_CHALLENGE = re.compile(r"[0-9]{1,3}|1/[1-9][0-9]?")
_CELL = re.compile(r"-|[0-9]{1,3}")
_PRINTED = re.compile(r"(attack|damage)\.(melee|ranged)\..+|skill\.\w+")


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
        (_NEEDED, _check_filled),
        (_FORMULAS, partial(_check_formula, library=library)),
        (CONDITIONS, parse_condition),
        (_DAMAGE, _check_damage),
        (_SPANS, check_span),
        (_CHOICES, _check_choices),
    ):
        yield from ((field, partial(check, getattr(value, field))) for field in _fields(table, value))
    for field, reference in references_of(type(value)).items():
        yield field, partial(_check_references, getattr(value, field), reference, library)
    if isinstance(value, Entry):
        yield "id", partial(_check_id, value, library)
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
            yield "dc", partial(_check_formula, value.dc, library)
        case Pool():
            yield "refill", partial(check_refill, value.refill)
        case Prerequisites():
            yield from (("conditions", partial(parse_condition, text)) for text in value.conditions)
            yield from (("formulas", partial(_check_formula, text, library, Phase.FEATS)) for text in value.formulas)
            yield from (("feat_counts", partial(_check_feat_kinds, text, library)) for text in value.feat_counts)
        case Casting():
            yield "caster_level", partial(check_formula, value.caster_level, Phase.SIZE)
            yield from ((field, partial(_check_rows, getattr(value, field))) for field in ("slots", "known"))
        case CharacterClass() if value.starting_gold:
            yield "starting_gold", partial(parse_dice, value.starting_gold)
        case Option() if any(feature.choice for feature in value.features):
            yield "features", partial(_check_choice_depth, library)
        case Monster():
            yield "challenge", partial(_check_challenge, value.challenge)
            yield "printed", partial(_check_printed, value.printed)
        case Weapon(other_end=Weapon(other_end=Weapon())):
            yield "other_end", partial(_refuse, "a weapon has two ends at most")
        case SizedWeapon():
            yield from (("by_size", partial(_check_damage, text)) for text in value.by_size)
        case ItemKind():
            yield "built_on", partial(_check_built_on, value, library)
            yield "contents", partial(_check_kit, value, library)


def _fields(table: Mapping[Any, tuple[str, ...]], value: Struct) -> Iterator[str]:
    """Those of a table's fields that this value has, and has not left out."""
    owned = (field for owner, fields in table.items() if isinstance(value, owner) for field in fields)
    return (field for field in owned if getattr(value, field) is not None)


def _refuse(cause: str) -> None:
    raise MusterError(cause)


def _check_filled(text: str) -> None:
    if not text.strip():
        raise MusterError("must be filled in")


def _check_id(entry: Entry, library: Library) -> None:
    if not entry.id or entry.id != slug(entry.id):
        raise MusterError(f'must be lower-case words joined by hyphens, such as "{slug(entry.id) or "my-feat"}"')
    rival = _LOOKED_UP_WITH.get(type(entry))
    if rival and (other := library.shelf(rival).by_id.get(entry.id)):
        raise MusterError(f'"{entry.id}" is the id of the {kind_of(rival).singular} "{other.name}"; give another id')


def _check_references(named: str | Iterable[object] | None, reference: Reference, library: Library) -> None:
    shelves = [library.shelf(entry_type) for entry_type in reference.types]
    for part in filter(None, [named]) if isinstance(named, str | None) else named:
        text = str(getattr(part, "id", part))
        if not text and isinstance(part, Pick):
            continue  # the pick's own check says so
        for entry_id in text.split("|") if reference.either else [text]:
            if not any(entry_id in shelf for shelf in shelves):
                raise unknown_name(shelves[0].kind.singular, entry_id, (i for shelf in shelves for i in shelf.by_id))


def _check_feat_kinds(kinds: str, library: Library) -> None:
    known = {name for feat in library.feats.by_id.values() for name in (feat.id, *feat.lists)}
    for kind in kinds.split("|"):
        if kind not in known:
            raise unknown_name("feat or list of feats", kind, known)


def _check_key(what: str, key: str, ids: Iterable[str]) -> None:
    known = [key_part(entry_id) for entry_id in ids]
    if key not in ("*", "{choice}", *known):
        raise unknown_name(what, key, known)


def _check_formula(formula: int | str, library: Library, phase: Phase = Phase.REST) -> None:
    _check_filled(str(formula))
    check_formula(formula, phase)
    for name in sorted(parse_formula(str(formula)).variables):
        family, _, key = name.partition(".")
        if key:
            shelf = library.classes if family == "levels" else library.skills
            _check_key(shelf.kind.singular, key, shelf.by_id)


def _modifier_checks(modifier: Modifier, library: Library) -> Iterator[_Check]:
    # A choice may complete a target, as in "resist.{choice}"; any family with a wildcard or an open end takes one.
    settled = modifier.target.replace("resist.{choice}", "resist.fire").replace("{choice}", "*")
    targets = split_targets(modifier.target)
    earliest = min(targets, key=phase_of)
    yield "target", partial(_check_filled, modifier.target)
    yield "target", partial(check_modifier, Modifier(settled, modifier.type, 0))
    yield from (("target", partial(_check_target_key, target, library)) for target in targets)
    yield "value", partial(_check_formula, modifier.value, library, phase_of(earliest))
    yield from (("value", partial(bounds.check_counted, modifier, target)) for target in targets)
    # With a sound target of the same phase and a sound value, whatever is still refused is the condition's fault.
    sound = earliest if earliest in TARGETS else next(t for t in TARGETS if phase_of(t) is phase_of(earliest))
    yield "when", partial(check_modifier, replace(modifier, target=sound, value=0))


def _check_target_key(target: str, library: Library) -> None:
    family, _, rest = target.partition(".")
    if family == "skill":
        _check_key("skill", rest, library.skills.by_id)
    elif family in ("caster_level", "spell_dc", "slots"):
        _check_key("class", rest.partition(".")[0], library.classes.by_id)


def _check_damage(text: str) -> None:
    if text and (dice := parse_dice(text)).count * dice.sides > bounds.WEAPON_DAMAGE:
        raise MusterError(f"a weapon's own dice can roll {bounds.WEAPON_DAMAGE} at most")


def _check_choices(choices: str | tuple[str, ...]) -> None:
    """A choice stands for "{choice}" in conditions, where a comma or a bar would begin another tag."""
    for choice in filter(None, [choices]) if isinstance(choices, str) else choices:
        if not choice.strip() or "," in choice or "|" in choice:
            raise MusterError(f'"{choice}" cannot be a choice, which is some words with no comma or bar')


def _check_rows(rows: tuple[str, ...]) -> None:
    for level, row in enumerate(rows, 1):
        if len(row.split()) > 10 or not all(map(_CELL.fullmatch, row.split())):
            raise MusterError(f'level {level}, "{row}", is not a row of up to ten numbers or dashes, such as "4 3 2 -"')


def _check_challenge(text: str) -> None:
    if text and not _CHALLENGE.fullmatch(text):
        raise MusterError(f'"{text}" is not a challenge rating; write it like "3" or "1/2"')


def _check_printed(totals: Iterable[str]) -> None:
    for key in totals:
        if key not in TARGETS and not _PRINTED.fullmatch(key):
            raise unknown_name("number", key, TARGETS)


def _check_choice_depth(library: Library) -> None:
    """Every pick of an option is followed through its own picks, so a ring of them would have no end."""
    offers: dict[str, set[str]] = {}
    for option in (*library.options.by_id.values(), *library.domains.by_id.values()):
        offers.setdefault(option.group, set()).update(f.options or f.choice for f in option.features if f.choice)
    groups = set(offers)
    for _ in range(bounds.CHOICE_DEPTH):
        groups = {inner for group in groups for inner in offers.get(group, ())}
    if groups:
        raise MusterError(f"options can offer options {bounds.CHOICE_DEPTH} deep at most, and never their own group")


def _check_built_on(kind: ItemKind, library: Library) -> None:
    if not kind.built_on:
        return
    if kind.built_on.item == kind.id or library.items[kind.built_on.item].built_on:
        raise MusterError("must be built on an ordinary item")
    for other in library.items.by_id.values():
        if other.built_on and other.built_on.item == kind.id:
            raise MusterError(f'must stay an ordinary item, because "{other.name}" is built on it')


def _check_kit(kit: ItemKind, library: Library) -> None:
    waiting, seen = list(kit.contents), set[str]()
    while waiting:
        if (inner := waiting.pop()) == kit.id:
            raise MusterError("a kit cannot contain itself, even inside another kit")
        if inner not in seen:
            seen.add(inner)
            waiting += library.items[inner].contents
