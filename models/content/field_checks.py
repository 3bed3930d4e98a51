"""The checks that `check` makes of single fields. Each raises with the cause if its field is unsound."""

import re
from collections.abc import Iterable

from models.content import bounds
from models.content.creatures import Monster, Race
from models.content.entry import Entry, Pick
from models.content.items import ItemKind
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.magic import Spell, Status
from models.content.references import Reference
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.names import slug, unknown_name
from models.stats.formula import parse_formula
from models.stats.targets import TARGETS, Phase, check_formula, key_part

# Kinds that a record names by id alone, without saying which of the two it means.
_LOOKED_UP_WITH: dict[type[Entry], type[Entry]] = {Race: Monster, Monster: Race, Spell: Status, Status: Spell}
_CHALLENGE = re.compile(r"[0-9]{1,3}|1/[1-9][0-9]?")
_CELL = re.compile(r"-|[0-9]{1,3}")
_PRINTED = re.compile(r"(attack|damage)\.(melee|ranged)\..+|skill\.\w+")


def refuse(cause: str) -> None:
    raise MusterError(cause)


def filled_in(text: str) -> None:
    if not text.strip():
        raise MusterError("must be filled in")


def own_id(entry: Entry, library: Library) -> None:
    if not entry.id or entry.id != slug(entry.id):
        raise MusterError(f'must be lower-case words joined by hyphens, such as "{slug(entry.id) or "my-feat"}"')
    rival = _LOOKED_UP_WITH.get(type(entry))
    if rival and (other := library.shelf(rival).by_id.get(entry.id)):
        raise MusterError(f'"{entry.id}" is the id of the {kind_of(rival).singular} "{other.name}"; give another id')


def references(named: str | Iterable[object] | None, reference: Reference, library: Library) -> None:
    shelves = [library.shelf(entry_type) for entry_type in reference.types]
    for part in filter(None, [named]) if isinstance(named, str | None) else named:
        text = str(getattr(part, "id", part))
        if not text and isinstance(part, Pick):
            continue  # the pick's own check says so
        for entry_id in text.split("|") if reference.either else [text]:
            if not any(entry_id in shelf for shelf in shelves):
                raise unknown_name(shelves[0].kind.singular, entry_id, (i for shelf in shelves for i in shelf.by_id))


def feat_kinds(kinds: str, library: Library) -> None:
    known = {name for feat in library.feats.by_id.values() for name in (feat.id, *feat.lists)}
    for kind in kinds.split("|"):
        if kind not in known:
            raise unknown_name("feat or list of feats", kind, known)


def _check_key(what: str, key: str, ids: Iterable[str]) -> None:
    known = [key_part(entry_id) for entry_id in ids]
    if key not in ("*", "{choice}", *known):
        raise unknown_name(what, key, known)


def formula_and_names(formula: int | str, library: Library, phase: Phase = Phase.REST) -> None:
    filled_in(str(formula))
    check_formula(formula, phase)
    for name in sorted(parse_formula(str(formula)).variables):
        family, _, key = name.partition(".")
        if key:
            shelf = library.classes if family == "levels" else library.skills
            _check_key(shelf.kind.singular, key, shelf.by_id)


def target_key(target: str, library: Library) -> None:
    family, _, rest = target.partition(".")
    if family == "skill":
        _check_key("skill", rest, library.skills.by_id)
    elif family in ("caster_level", "spell_dc", "slots"):
        _check_key("class", rest.partition(".")[0], library.classes.by_id)


def damage_dice(text: str) -> None:
    if text and (dice := parse_dice(text)).count * dice.sides > bounds.WEAPON_DAMAGE:
        raise MusterError(f"a weapon's own dice can roll {bounds.WEAPON_DAMAGE} at most")


def choice_words(choices: str | tuple[str, ...]) -> None:
    """A choice stands for "{choice}" in conditions, where a comma or a bar would begin another tag."""
    for choice in filter(None, [choices]) if isinstance(choices, str) else choices:
        if not choice.strip() or "," in choice or "|" in choice:
            raise MusterError(f'"{choice}" cannot be a choice, which is some words with no comma or bar')


def table_rows(rows: tuple[str, ...]) -> None:
    for level, row in enumerate(rows, 1):
        if len(row.split()) > 10 or not all(map(_CELL.fullmatch, row.split())):
            raise MusterError(f'level {level}, "{row}", is not a row of up to ten numbers or dashes, such as "4 3 2 -"')


def challenge_rating(text: str) -> None:
    if text and not _CHALLENGE.fullmatch(text):
        raise MusterError(f'"{text}" is not a challenge rating; write it like "3" or "1/2"')


def printed_keys(totals: Iterable[str]) -> None:
    for key in totals:
        if key not in TARGETS and not _PRINTED.fullmatch(key):
            raise unknown_name("number", key, TARGETS)


def choice_depth(library: Library) -> None:
    """Every pick of an option is followed through its own picks, so a ring of them would have no end."""
    offers: dict[str, set[str]] = {}
    for option in (*library.options.by_id.values(), *library.domains.by_id.values()):
        offers.setdefault(option.group, set()).update(f.options or f.choice for f in option.features if f.choice)
    groups = set(offers)
    for _ in range(bounds.CHOICE_DEPTH):
        groups = {inner for group in groups for inner in offers.get(group, ())}
    if groups:
        raise MusterError(f"options can offer options {bounds.CHOICE_DEPTH} deep at most, and never their own group")


def built_on(kind: ItemKind, library: Library) -> None:
    if not kind.built_on:
        return
    if kind.built_on.item == kind.id or library.items[kind.built_on.item].built_on:
        raise MusterError("must be built on an ordinary item")
    for other in library.items.by_id.values():
        if other.built_on and other.built_on.item == kind.id:
            raise MusterError(f'must stay an ordinary item, because "{other.name}" is built on it')


def kit_contents(kit: ItemKind, library: Library) -> None:
    waiting, seen = list(kit.contents), set[str]()
    while waiting:
        if (inner := waiting.pop()) == kit.id:
            raise MusterError("a kit cannot contain itself, even inside another kit")
        if inner not in seen:
            seen.add(inner)
            waiting += library.items[inner].contents
