"""Which fields of a form come first, and which share a line."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from models.content.characters import Casting, CharacterClass, Domain, Feat, Option, Skill
from models.content.creatures import Companion, CreatureType, Monster, Possession, Race, Template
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
from models.content.items import ItemKind, Magic, Material, Property, Weapon
from models.content.magic import Spell, Status
from models.stats.modifier import Modifier

T = TypeVar("T")

# fmt: off
# The fields that show at once, in order. The others fold away until they are filled in. A type not named shows all.
_COMMON: dict[type[Struct], str] = {
    Feat: "name summary modifiers lists requires",
    CharacterClass: "name summary category most_levels hit_die attack good_saves skill_points class_skills tags "
                    "requires features casting",
    Spell: "name summary school levels components casting_time range target duration save resistance modifiers",
    Status: "name summary category duration modifiers",
    ItemKind: "name summary category price weight slot weapon armor modifiers",
    Race: "name summary size type subtypes adjustments speed favored_class level_adjustment modifiers features",
    Monster: "name summary challenge size type hit_dice abilities adjustments natural_armor speed attacks feats "
             "ranks features gear",
    Template: "name summary type adjustments natural_armor challenge level_adjustment modifiers features",
    CreatureType: "name summary hit_die attack good_saves skill_points features",
    Skill: "name summary ability trained_only check_penalty",
    Domain: "name summary spells modifiers",
    Option: "name summary group modifiers",
    Material: "name summary replaces prices weight_percent",
    Property: "name summary fits bonus price modifiers dice",
    Entry: "name summary modifiers",
    Prerequisites: "abilities bab feats ranks",
    Casting: "ability tradition method spell_list slots",
    Weapon: "proficiency effort delivery damage threat multiplier range types",
    SpecialAttack: "name touch save dc halves failed",
    Case: "only failed",
    Result: "damage effects",
    Stage: "effects lasts",
    Magic: "caster_level aura feat spells",
}
# Parts that come in lists are drawn short: these fields side by side, a line each, with their shares of the width.
_LINES: dict[type[Struct], tuple[dict[str, int], ...]] = {
    Modifier: ({"target": 4, "op": 0, "value": 3, "type": 0}, {"when": 1}),
    Feature: ({"name": 5, "levels": 3}, {"summary": 1}),
    Possession: ({"design": 4, "use": 0, "count": 1},),
    Companion: ({"creature": 3, "level": 1},),
    SpellLike: ({"spell": 3, "caster_level": 1},),
    Pick: ({"id": 2, "choice": 1},),
    Pool: ({"name": 3, "size": 3, "refill": 2, "regains": 1},),
    ExtraDice: ({"dice": 1, "label": 2, "when": 4},),
    DamageRoll: ({"dice": 2, "type": 3}, {"times": 3, "bonus": 2, "sized": 0}),
    NaturalWeapon: ({"name": 3, "damage": 2, "count": 2, "secondary": 0},),
}
# Of those, the ones that do not explain themselves.
CAPTIONED = ("levels", "level", "count", "when", "refill", "regains", "times", "bonus", "caster_level")
# fmt: on


def short_lines(owner: type[Struct]) -> tuple[dict[str, int], ...]:
    return _nearest(_LINES, owner) or ()


def common_fields(owner: type[Struct]) -> list[str]:
    named = _nearest(_COMMON, owner)
    return [] if short_lines(owner) else named.split() if named else list(owner.__struct_fields__)


def _nearest(table: Mapping[type[Struct], T], owner: type[Struct]) -> T | None:
    """What a table says of a type, or else of the nearest one that it extends."""
    return next((table[base] for base in owner.__mro__ if base in table), None)
