"""What a creature is by birth: its type, its race or kind of monster, and templates laid over that."""

from typing import Literal

from models.content.characters import Progression
from models.content.entry import Count, Data, Entry, Pick
from models.content.items import Design, Use
from models.stats.abilities import Ability, Save
from models.stats.size import Size


class CreatureType(Progression, frozen=True):
    """Such as giant or undead: what racial Hit Dice give, and the traits that all of the type share."""


class Race(Entry, frozen=True):
    size: Size = Size.MEDIUM
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    adjustments: dict[Ability, int] = {}
    lacks: tuple[Ability, ...] = ()
    speed: Count = 30
    speeds: dict[Literal["burrow", "climb", "fly", "swim"], Count] = {}
    maneuverability: str = ""
    natural_armor: int = 0
    tall: bool = True  # upright, with the longer reach for its size
    quadruped: bool = False  # carries more
    reach: int | None = None  # where not the usual for its size
    hit_dice: Count = 0  # racial Hit Dice
    die_fraction: Count = 1  # 4 for a creature with a quarter of one Hit Die
    good_saves: tuple[Save, ...] | None = None  # where not those of its type
    class_skills: tuple[str, ...] = ()
    level_adjustment: int | None = 0  # None if it is not meant to be played
    favored_class: str = ""  # none is any
    languages: tuple[str, ...] = ()


class Possession(Data, frozen=True):
    design: Design
    use: Use = Use.CARRIED
    count: Count = 1


class Monster(Race, frozen=True):
    """A race, and the typical one of it that the SRD prints."""

    challenge: str = "1"  # "1/2"
    alignment: str = ""
    environment: str = ""
    abilities: dict[Ability, int] = {}  # before `adjustments` and gear; 10 where left out
    levels: dict[str, Count] = {}
    feats: tuple[Pick, ...] = ()  # bonus feats are `grants`
    ranks: dict[str, Count] = {}
    choices: dict[str, tuple[str, ...]] = {}
    gear: tuple[Possession, ...] = ()
    printed: dict[str, int] = {}  # totals that stand where the parts disagree: "ac", "attack.melee.claw"


class Template(Entry, frozen=True):
    """Laid over a creature, as half-dragon or skeleton is."""
