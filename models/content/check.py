"""Checking that an entry's formulas, conditions, dice and references are sound before anything is computed from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from models.content.characters import Casting, CharacterClass, Domain, Progression, Skill
from models.content.creatures import Monster, Race
from models.content.entry import Benefits, Entry, ExtraDice, Feature, NaturalWeapon, Pool, Prerequisites
from models.content.items import Design, ItemKind, Magic, Property, Weapon
from models.content.library import Library
from models.content.magic import Lasting, Status
from models.core import limits
from models.core.clock import parse_span
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.names import unknown_name
from models.stats.condition import parse_condition
from models.stats.formula import parse_formula
from models.stats.modifier import Modifier
from models.stats.targets import Phase, check_formula, check_modifier, key_part, split_targets

_Check = tuple[str, Callable[[], object]]  # a field, and what raises if it is wrong


class Fault(Struct, frozen=True):
    field: str  # "features[2].modifiers[0]"
    cause: str

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}"


def faults(value: Struct, library: Library, path: str = "") -> Iterator[Fault]:
    """All that is wrong in an entry, or in any part of one."""
    for field, check in _checks(value, library):
        try:
            check()
        except MusterError as error:
            yield Fault(f"{path}.{field}".strip("."), str(error))
    for name, child in asdict(value).items():
        place = f"{path}.{name}".strip(".")
        if isinstance(child, Struct):
            yield from faults(child, library, place)
        elif isinstance(child, Decimal) and not (child.is_finite() and 0 <= child <= limits.NUMBER):
            yield Fault(place, f"must be from 0 to {limits.NUMBER:,}")
        elif isinstance(child, tuple):
            for index, part in enumerate(child):
                if isinstance(part, Struct):
                    yield from faults(part, library, f"{place}[{index}]")


def check_entry(entry: Entry, library: Library) -> None:
    for fault in faults(entry, library):
        raise MusterError(f'"{entry.name}": {fault}')


def _checks(value: Struct, library: Library) -> Iterator[_Check]:
    for field in _fields(_FORMULAS, value):
        yield field, partial(_check_formula, getattr(value, field), library)
    for field in _fields(_CONDITIONS, value):
        yield field, partial(parse_condition, getattr(value, field))
    for field in _fields(_DICE, value):
        yield field, partial(parse_dice, getattr(value, field))
    for owner, field, shelves in _REFERENCES:
        if isinstance(value, owner):
            yield field, partial(_check_references, getattr(value, field), shelves, library)
    match value:
        case Modifier():
            yield "", partial(_check_modifier, value, library)
        case Pool() if value.refill not in ("day", "encounter", "never"):
            yield "refill", partial(parse_span, value.refill)
        case Prerequisites():
            yield from (("conditions", partial(parse_condition, text)) for text in value.conditions)
        case Casting():
            yield "caster_level", partial(check_formula, value.caster_level, Phase.SIZE)
            yield from ((field, partial(_check_rows, getattr(value, field))) for field in ("slots", "known"))
        case ItemKind(built_on=Design() as design) if library.items[design.item].built_on:
            yield "built_on", partial(_refuse, "must be built on an ordinary item")


_FORMULAS = {ExtraDice: ("times",), Pool: ("size",), Lasting: ("rounds",), Status: ("most",)}
_CONDITIONS = {ExtraDice: ("when",), Feature: ("when",), Status: ("needs",), Property: ("needs",)}
_DICE = {ExtraDice: ("dice",), NaturalWeapon: ("damage",), Weapon: ("damage",), CharacterClass: ("starting_gold",)}
_REFERENCES: tuple[tuple[type[Struct], str, tuple[str, ...]], ...] = (
    (Benefits, "grants", ("feats",)),
    (Prerequisites, "class_levels", ("classes",)),
    (Prerequisites, "ranks", ("skills",)),
    (Prerequisites, "feats", ("feats",)),
    (Progression, "class_skills", ("skills",)),
    (Skill, "family", ("skills",)),
    (Domain, "spells", ("spells",)),
    (Domain, "class_skills", ("skills",)),
    (Race, "type", ("types",)),
    (Race, "class_skills", ("skills",)),
    (Race, "favored_class", ("classes",)),
    (Monster, "levels", ("classes",)),
    (Monster, "feats", ("feats",)),
    (Monster, "ranks", ("skills",)),
    (Lasting, "supersedes", ("effects", "spells")),
    (Status, "followed_by", ("effects", "spells")),
    (Design, "item", ("items",)),
    (Design, "material", ("materials",)),
    (Design, "properties", ("properties",)),
    (Design, "spell", ("spells",)),
    (Weapon, "family", ("items",)),
    (Magic, "feat", ("feats",)),
    (Magic, "spells", ("spells",)),
    (ItemKind, "contents", ("items",)),
    (ItemKind, "casts", ("spells",)),
)


def _fields(table: Mapping[Any, tuple[str, ...]], value: Struct) -> Iterator[str]:
    """Those of a table's fields that this value has, and has filled in."""
    return (f for owner, fields in table.items() if isinstance(value, owner) for f in fields if getattr(value, f))


def _refuse(cause: str) -> None:
    raise MusterError(cause)


def _check_references(references: str | Iterable[object], shelves: tuple[str, ...], library: Library) -> None:
    searched = [getattr(library, name) for name in shelves]
    for reference in [references] if isinstance(references, str) else references:
        for entry_id in filter(None, str(getattr(reference, "id", reference)).split("|")):
            if not any(entry_id in shelf for shelf in searched):
                raise unknown_name(searched[0].kind.singular, entry_id, (i for shelf in searched for i in shelf.by_id))


def _check_key(what: str, key: str, ids: Iterable[str]) -> None:
    known = [key_part(entry_id) for entry_id in ids]
    if key not in ("*", "{choice}", *known):
        raise unknown_name(what, key, known)


def _check_formula(formula: int | str, library: Library) -> None:
    check_formula(formula)
    for name in sorted(parse_formula(str(formula)).variables):
        family, _, key = name.partition(".")
        if key:
            shelf = library.classes if family == "levels" else library.skills
            _check_key(shelf.kind.singular, key, shelf.by_id)


def _check_modifier(modifier: Modifier, library: Library) -> None:
    # A choice may complete a target, as in "resist.{choice}"; any family with a wildcard or an open end takes one.
    check_modifier(
        replace(modifier, target=modifier.target.replace("resist.{choice}", "resist.fire").replace("{choice}", "*"))
    )
    _check_formula(modifier.value, library)
    for target in split_targets(modifier.target):
        family, *rest = target.split(".")
        if family == "skill":
            _check_key("skill", rest[0], library.skills.by_id)
        elif family in ("caster_level", "spell_dc", "slots"):
            _check_key("class", rest[0], library.classes.by_id)


def _check_rows(rows: tuple[str, ...]) -> None:
    for row in rows:
        if len(row.split()) > 10 or not all(cell == "-" or cell.isdecimal() for cell in row.split()):
            raise MusterError(f'"{row}" is not a row of up to ten numbers or dashes, such as "4 3 2 -"')
