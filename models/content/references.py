"""The fields in which one entry names others by id."""

from functools import cache
from typing import NamedTuple

from msgspec import Struct

from models.content.characters import CharacterClass, Domain, Feat, Progression, Skill
from models.content.creatures import Bond, Companion, CreatureType, Monster, Race, Template
from models.content.entry import Benefits, Entry, Prerequisites, Result, SpellLike, Stage
from models.content.items import Design, ItemKind, Light, Magic, Material, Part, Property, Weapon
from models.content.magic import EachTurn, Lasting, Revival, Spell, Status, Summonable


class Reference(NamedTuple):
    """What a field names: with its text, each of its texts or picks, or each of its keys."""

    types: tuple[type[Entry], ...]
    either: bool = False  # "a|b" names two, of which one is enough


_FEATS, _SKILLS, _CLASSES = Reference((Feat,)), Reference((Skill,)), Reference((CharacterClass,))
_SPELLS, _ITEMS, _LASTING = Reference((Spell,)), Reference((ItemKind,)), Reference((Status, Spell))
_TYPES = Reference((CreatureType,))
_REFERENCES: dict[type[Struct], dict[str, Reference]] = {
    Benefits: {"grants": _FEATS},
    Prerequisites: {"class_levels": _CLASSES, "ranks": _SKILLS, "feats": Reference((Feat,), either=True)},
    Progression: {"class_skills": _SKILLS},
    Skill: {"family": _SKILLS},
    Domain: {"spells": _SPELLS, "class_skills": _SKILLS},
    Race: {"type": _TYPES, "class_skills": _SKILLS, "favored_class": _CLASSES},
    Monster: {"levels": _CLASSES, "feats": _FEATS, "ranks": _SKILLS},
    Template: {"type": _TYPES, "only_types": _TYPES},
    Bond: {"gift": _LASTING, "templates": Reference((Template,))},
    Companion: {"creature": Reference((Monster, Race)), "feat": _FEATS, "gift": _LASTING},
    Lasting: {"supersedes": _LASTING},
    Result: {"effects": _LASTING, "gains": _LASTING},
    Summonable: {"creature": Reference((Monster,)), "template": Reference((Template,))},
    SpellLike: {"spell": _SPELLS},
    Stage: {"effects": _LASTING},
    EachTurn: {"effects": _LASTING},
    Revival: {"not_types": _TYPES},
    Spell: {"cures": _LASTING, "lesser": _SPELLS},
    Status: {"followed_by": _LASTING},
    Design: {
        "item": _ITEMS,
        "material": Reference((Material,)),
        "properties": Reference((Property,)),
        "spell": _SPELLS,
        "spikes": _ITEMS,
    },
    Part: {"material": Reference((Material,)), "properties": Reference((Property,))},
    Light: {"fuel": _ITEMS},
    Weapon: {"family": _ITEMS},
    Magic: {"feat": _FEATS, "spells": Reference((Spell,), either=True)},
    ItemKind: {"contents": _ITEMS, "casts": _SPELLS},
}


@cache
def references_of(struct_type: type[Struct]) -> dict[str, Reference]:
    return {field: found for owner in struct_type.__mro__ for field, found in _REFERENCES.get(owner, {}).items()}
