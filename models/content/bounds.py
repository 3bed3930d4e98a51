"""The sizes that an entry's values must keep within, so that whatever is computed from it ends, and soon."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import asdict

from models.content.characters import Casting, CharacterClass, Metamagic, Skill
from models.content.creatures import Monster, Possession, Race
from models.content.entry import Entry, Feature, NaturalWeapon, SpecialAttack
from models.content.items import Armor, ItemKind, Material, SpellStorage, Weapon
from models.content.magic import Spell
from models.core import limits
from models.core.errors import MusterError
from models.stats.formula import evaluate, parse_formula
from models.stats.modifier import Modifier, Op
from models.stats.targets import target_label

HIT_DICE = 200
MULTIPLIER = 10
WEAPON_DAMAGE = 400  # the most that a weapon's own dice can roll; its exact average is worked out face by face
CHOICE_DEPTH = 3  # options that offer options
_SCALED = 300
_LIST = 500
_TEXT = 20_000
_NAME = 1000
_DECIMAL_PLACES = 20

# The least and the most, for a number or for each number of a list or table.
_RANGES: dict[type[Struct], dict[str, tuple[int, int]]] = {
    Feature: {"levels": (0, HIT_DICE)},
    NaturalWeapon: {"threat": (2, 20), "multiplier": (1, MULTIPLIER), "strength": (0, 20)},
    SpecialAttack: {"threat": (2, 20)},
    Weapon: {"threat": (2, 20), "multiplier": (1, MULTIPLIER)},
    Armor: {"check_penalty": (-100, 0)},
    CharacterClass: {"most_levels": (1, limits.LEVELS), "skill_points": (0, 100)},
    Skill: {"check_penalty": (0, 10)},
    Metamagic: {"levels": (0, 20)},
    Spell: {"levels": (0, 9)},
    SpellStorage: {"most_level": (0, 9), "days": (0, 1000)},
    Race: {"hit_dice": (0, HIT_DICE), "adjustments": (-1000, 1000)},
    Monster: {"abilities": (0, 1000), "ranks": (0, 1000), "advancement": (0, HIT_DICE)},
    Possession: {"count": (1, 10_000)},
    ItemKind: {"contents": (1, 10_000)},
    Material: {"weight_percent": (0, 10_000), "price_factor": (0, 10_000)},
}
_LENGTHS: dict[type[Struct], dict[str, int]] = {
    Entry: {"name": _NAME, "id": _NAME + 20},
    Feature: {"name": _NAME, "levels": limits.LEVELS},
    Casting: {"slots": limits.LEVELS, "known": limits.LEVELS},
}
# Numbers that are counted out one by one, as dice or as places to fill, and the most that one modifier can give.
_COUNTED = {"multiplier": MULTIPLIER, "feats": 100, "slots": 100}
_LEVELS = ("level", "class_level", "levels", "times")


def check_counted(modifier: Modifier, target: str) -> None:
    """Its formula may read only levels, which are small, and is tried at each of them."""
    family, label = target.partition(".")[0], target_label(target)
    if family not in _COUNTED:
        return
    if any(name.partition(".")[0] not in _LEVELS for name in parse_formula(str(modifier.value)).variables):
        raise MusterError(f"{label} can depend only on levels and times")
    greatest = max(abs(_value_at(modifier.value, level)) for level in range(limits.LEVELS + 1))
    if modifier.op is not Op.SCALE and greatest > _COUNTED[family]:
        raise MusterError(f"{label} can change by {_COUNTED[family]} at most")
    if modifier.op is Op.SCALE and (family != "slots" or greatest > _SCALED):
        raise MusterError(f"{label} cannot be scaled" + f" past {_SCALED}%" * (family == "slots"))


def _value_at(formula: int | str, level: int) -> int:
    return evaluate(formula, lambda _: level)


def out_of_bounds(value: Struct) -> Iterator[tuple[str, str]]:
    """Each field of one struct that is too great, too small or too long, and the cause."""
    owners = type(value).__mro__
    ranges = {field: span for owner in owners for field, span in _RANGES.get(owner, {}).items()}
    lengths = {field: most for owner in owners for field, most in _LENGTHS.get(owner, {}).items()}
    for field, child in asdict(value).items():
        if cause := next(_excesses(child, ranges.get(field), lengths.get(field)), ""):
            yield field, cause
    if isinstance(value, Monster) and sum(value.levels.values()) > limits.LEVELS:
        yield "levels", f"a creature can have {limits.LEVELS} class levels at most"


def _excesses(value: object, span: tuple[int, int] | None, length: int | None = None) -> Iterator[str]:
    if isinstance(value, int):
        least, most = span or (-limits.NUMBER, limits.NUMBER)
        if not least <= value <= most:
            yield f"must be from {least:,} to {most:,}"
    elif isinstance(value, Decimal):
        if not (value.is_finite() and 0 <= value <= limits.NUMBER):
            yield f"must be from 0 to {limits.NUMBER:,}"
        elif abs(int(value.as_tuple().exponent)) > _DECIMAL_PLACES:
            yield f"can have {_DECIMAL_PLACES} decimal places at most"
    elif isinstance(value, str):
        if len(value) > (length or _TEXT):
            yield f"can be {length or _TEXT:,} characters at most"
        elif not value.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
            yield "holds a character that is not text"
    elif isinstance(value, tuple | dict):
        if len(value) > (length or _LIST):
            yield f"can list {length or _LIST} at most"
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _excesses(part, span)
