"""What a creature is by birth: its type, its race or kind of monster, and templates laid over that."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta

from models.content.characters import Progression
from models.content.entry import Count, Data, Entry, NaturalWeapon, Pick, Prerequisites
from models.content.items import Design, Use
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.names import unknown_name
from models.stats.abilities import Ability, Save
from models.stats.formula import parse_formula
from models.stats.size import Size

Mode = Literal["burrow", "climb", "fly", "swim"]
Loss = Literal["levels", "feats", "skills", "specials", "subtypes", "wings"]
OBJECT = "object"  # the type of walls, doors and siege engines
TEMPLATE_VARIABLES = (
    "level", "hit_dice", "class_level", "size", "natural_armor", "base_speed", "burrow", "climb", "fly", "swim",
)  # fmt: skip


class CreatureType(Progression, frozen=True):
    """Such as giant or undead: what racial Hit Dice give, and the traits that all of the type share."""


class Race(Entry, frozen=True):
    size: Size = Size.MEDIUM
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    adjustments: dict[Ability, int] = {}
    lacks: tuple[Ability, ...] = ()
    speed: Count = 30
    speeds: dict[Mode, Count] = {}
    maneuverability: str = ""
    natural_armor: int = 0
    tall: bool = True  # upright, with the longer reach for its size
    quadruped: bool = False  # carries more
    hands: bool | None = None  # can wear and hold gear; left out, it follows from its type, stance and gear
    reach: int | None = None  # where not the usual for its size
    hit_dice: Count = 0  # racial Hit Dice
    die_fraction: Count = 1  # 4 for a creature with a quarter of one Hit Die
    good_saves: tuple[Save, ...] | None = None  # where not those of its type
    class_skills: tuple[str, ...] = ()
    level_adjustment: int | None = 0  # None if it is not meant to be played
    favored_class: str = ""  # none is any
    languages: tuple[str, ...] = ()
    peoples: tuple[str, ...] = ()  # whose cultures are its own, if it is not one people by itself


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
    advancement: dict[Size, Count] = {}  # the most Hit Dice that it has at each size
    printed: dict[str, int] = {}  # totals that stand where the parts disagree: "ac", "attack.melee.claw"

    @property
    def stands_apart(self) -> bool:
        return self.type == OBJECT


class SizedWeapon(NaturalWeapon, frozen=True):
    by_size: tuple[str, ...] = ()  # its dice at each size from Fine to Colossal; empty at a size that lacks it
    needs_hands: bool = False
    takes_role: bool = False  # the creature's own weapon of this name becomes primary or secondary as this one is


class Companion(Data, frozen=True):
    """A kind of creature that a bond is open to."""

    creature: str
    level: Count = 1  # the least that its master needs
    penalty: Count = 0  # its master counts as so many levels lower
    feat: str = ""  # one that its master needs
    gift: str = ""  # an effect that its master has from it


class Bond(Data, frozen=True):
    """What ties an animal companion, a familiar or a mount to its master."""

    level: int | str = "level"  # a formula of the master's `level`, `levels.druid` and `special.familiar_level`
    shares: tuple[Literal["hit points", "base attack", "saves", "skills"], ...] = ()
    kinds: tuple[Companion, ...] = ()
    gift: str = ""  # an effect that its master has, whatever the kind
    templates: tuple[str, ...] = ()  # further ones that a new companion is given


class Template(Entry, frozen=True):
    """Laid over a creature, as half-dragon or skeleton is.

    The formulas in its own fields read `TEMPLATE_VARIABLES`, of the creature as it is without the template. In
    its modifiers, `class_level` is the racial Hit Dice.
    """

    acquired: bool = False  # laid on after the inherited ones
    requires: Prerequisites = Prerequisites()
    most_hit_dice: Count = 0  # the most racial Hit Dice that a creature may have to take it; 0 is any
    loses: tuple[Loss, ...] = ()
    type: str = ""
    only_types: tuple[str, ...] = ()  # the types that change to `type`, if not all
    subtypes: tuple[str, ...] = ()
    size_steps: Annotated[int, Meta(ge=-8, le=8)] = 0
    # It makes a throng: for a member of each size from Fine on, the size of the whole, for AC, attack and grapple.
    throng_sizes: tuple[Size, ...] = ()
    members: Count = 0  # of such a throng
    alignment: str = ""  # a whole one, or "good" or "evil"
    hit_die: Annotated[int, Meta(ge=0, le=100)] = 0  # all Hit Dice become this, those of classes too
    die_steps: Count = 0  # racial Hit Dice are so many sizes larger
    hit_dice_factor: Annotated[int, Meta(ge=1, le=10)] = 1
    bonus_hit_dice: int | str = 0
    recalculates: bool = False  # base attack and saves are those of the new type
    skill_points: Count = 0  # for each racial Hit Die; 0 leaves them
    adjustments: dict[Ability, int | str] = {}
    scores: dict[Ability, int | str] = {}
    least_scores: dict[Ability, int | str] = {}
    lacks: tuple[Ability, ...] = ()
    natural_armor: int | str = "natural_armor"  # all that it then has
    speeds: dict[Mode, int | str] = {}
    maneuverability: str = ""
    weapons: tuple[SizedWeapon, ...] = ()
    challenge: int | str = 0  # added to its challenge rating
    least_challenge: Count = 0
    challenge_by_hit_dice: dict[str, str] = {}  # in place of its own, from so many Hit Dice on: "1/2" = "1/6"
    level_adjustment: int = 0
    playable: bool = True
    bond: Bond | None = None  # then `class_level`, and the levels of its features, are its master's

    def __post_init__(self) -> None:
        super().__post_init__()
        for field in ("bonus_hit_dice", "natural_armor", "challenge"):
            _check(field, _check_formula, [getattr(self, field)])
        for field in ("adjustments", "scores", "least_scores", "speeds"):
            _check(field, _check_formula, getattr(self, field).values())
        if self.bond:
            _check("bond.level", partial(_check_formula, known=("level", "levels.", "special.")), [self.bond.level])
        for place, weapon in enumerate(self.weapons):
            _check(f"weapons[{place}].by_size", _check_by_size, [weapon.by_size])
        if len(self.throng_sizes) not in (0, len(Size)):
            raise ValueError(f"needs {len(Size)} sizes, from Fine to Colossal - at `$.throng_sizes`")
        table = self.challenge_by_hit_dice
        _check("challenge_by_hit_dice", read_fraction, [*table, *table.values()])


def _check(field: str, check: Callable[[Any], object], values: Iterable[object]) -> None:
    """Fails as msgspec's own checks do, so that the reader of a pack names the field."""
    try:
        for value in values:
            check(value)
    except MusterError as error:
        raise ValueError(f"{error} - at `$.{field}`") from error


def _check_formula(formula: int | str, known: tuple[str, ...] = TEMPLATE_VARIABLES) -> None:
    for name in sorted(parse_formula(str(formula)).variables):
        if "".join(name.partition(".")[:2]) not in known:
            raise unknown_name("variable", name, known)


def _check_by_size(rolls: tuple[str, ...]) -> None:
    if len(rolls) not in (0, len(Size)):
        raise MusterError(f"needs {len(Size)} rolls, from Fine to Colossal")
    for roll in filter(None, rolls):
        parse_dice(roll)


def read_fraction(text: str) -> Fraction:
    """A challenge rating or a number of Hit Dice."""
    above, _, below = text.partition("/")
    if not all(part.isdecimal() and len(part) < 5 for part in (above, below or "1")) or not int(below or 1):
        raise MusterError(f'"{text}" is not a number such as "3" or "1/2"')
    return Fraction(int(above), int(below or 1))
