"""What suits a character: the preferences by which the rest of a build is filled in."""

from functools import cache
from typing import Any

import msgspec
from msgspec import field

from models.content.characters import CharacterClass, Progression
from models.content.entry import Data
from models.creature.progression import racial_progression
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES, Ability
from resources import RESOURCES


class Spending(Data, frozen=True):
    """How much a step up in each is worth, against a ladder's `worth`."""

    weapon: int = 1
    armor: int = 1
    ability: int = 1


class Style(Data, frozen=True):
    """Lists are ids, best first."""

    abilities: tuple[Ability, ...] = ()
    alignments: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()  # "spell-focus:evocation" names the choice
    options: tuple[str, ...] = ()  # for any class choice
    weapons: tuple[str, ...] = ()
    nimble: tuple[str, ...] = ()  # weapons for one with more Dex than Str
    missiles: tuple[str, ...] = ()
    sidearm: str = ""
    off_hand: str = ""
    armor: tuple[str, ...] = ()
    shield: str = ""
    kit: tuple[str, ...] = ()
    magic: tuple[tuple[str, ...], ...] = ()  # ladders of its own
    properties: tuple[str, ...] = ()  # for a +5 weapon, armor or shield: each that fits is one more step
    spending: Spending = Spending()


class Ladder(Data, frozen=True):
    """Items of which each is a step up from the one before."""

    items: tuple[str, ...]
    worth: int = 1
    ability: Ability | None = None
    unarmored: bool = False  # of no use over armor
    casters: bool = False  # of use only to one who lives by spells


class Preferences(Data, frozen=True):
    role: dict[str, dict[str, Any]]
    classes: dict[str, dict[str, Any]] = field(name="class")
    option: dict[str, dict[str, Any]]
    weapon: dict[str, tuple[str, ...]]
    ladder: tuple[Ladder, ...]


# A later layer puts its own before those of an earlier one. Any other field it replaces, as an empty list does these.
_ADDED = ("abilities", "alignments", "skills", "feats", "options", "weapons", "missiles", "kit", "magic")
_OF_LESSER_CLASSES = ("skills", "options", "kit")


@cache
def preferences() -> Preferences:
    return msgspec.toml.decode((RESOURCES / "building" / "styles.toml").read_bytes(), type=Preferences)


def style_of(sheet: Sheet) -> Style:
    known, levels = preferences(), sheet.class_levels
    classes = sorted((sheet.library.classes[class_id] for class_id in levels), key=lambda entry: levels[entry.id])
    prestige = [entry for entry in classes if entry.category == "prestige"]
    base = [entry for entry in classes if entry.category != "prestige"]
    main = max(base or prestige, key=lambda entry: levels[entry.id]) if classes else racial_progression(sheet)
    role = _role(main)
    casting = [c.casting.ability for c in sorted(sheet.casters, key=lambda c: c.character_class is not main)]
    lesser = [known.classes.get(entry.id, {}) for entry in base if entry is not main]
    picked = (pick for picks in sheet.creature.choices.values() for pick in picks)
    layers: list[dict[str, Any]] = [
        {"abilities": list(ABILITIES)},
        known.role["common"],
        *({name: value for name, value in layer.items() if name in _OF_LESSER_CLASSES} for layer in lesser),
        known.role[role],
        {"abilities": casting} if role == "caster" else {},
        known.classes.get(main.id, {}),
        {"abilities": casting} if role == "caster" and len(casting) > 1 else {},
        *(known.option.get(pick, {}) for pick in picked),
        *(known.classes.get(entry.id, {}) for entry in prestige),
    ]
    fields: dict[str, Any] = {}
    for name, value in (pair for layer in layers for pair in layer.items() if pair[1] or pair[0] != "abilities"):
        earlier = fields.get(name, []) if name in _ADDED and value else None
        fields[name] = value if earlier is None else [*value, *earlier]
    fields["abilities"] = list(dict.fromkeys(fields["abilities"]))
    return msgspec.convert(fields, Style)


def _role(main: Progression) -> str:
    if main.attack == "good" or not isinstance(main, CharacterClass):
        return "warrior"
    return "caster" if main.casting else "expert"
