"""A typed change to a number, as content declares it."""

from enum import StrEnum

from msgspec import Struct


class BonusType(StrEnum):
    """Decides what stacks. A breakdown lists its lines in this order."""

    BASE = "base"
    RANKS = "ranks"
    ARMOR = "armor"
    SHIELD = "shield"
    ABILITY = "ability"
    SIZE = "size"
    NATURAL = "natural"
    NATURAL_INCREASE = "natural increase"
    NATURAL_ENHANCEMENT = "natural enhancement"
    DEFLECTION = "deflection"
    DODGE = "dodge"
    RACIAL = "racial"
    ENHANCEMENT = "enhancement"
    ALCHEMICAL = "alchemical"
    CIRCUMSTANCE = "circumstance"
    COMPETENCE = "competence"
    INHERENT = "inherent"
    INSIGHT = "insight"
    LUCK = "luck"
    MORALE = "morale"
    PROFANE = "profane"
    RESISTANCE = "resistance"
    SACRED = "sacred"
    SYNERGY = "synergy"
    UNTYPED = "untyped"
    PRINTED = "printed"


# SRD, "Bonus Types": dodge, circumstance, racial and unnamed bonuses stack. The rest of these are not bonuses at all.
STACKING = frozenset(
    map(
        BonusType,
        (
            "base",
            "ranks",
            "ability",
            "natural increase",
            "dodge",
            "racial",
            "circumstance",
            "synergy",
            "untyped",
            "printed",
        ),
    )
)


class Op(StrEnum):
    """What a modifier does with its value. They apply in this order."""

    ADD = "add"
    SET = "set"
    FLOOR = "floor"  # at least; also how damage reduction and resistances overlap
    SCALE = "scale"  # a percentage
    CAP = "cap"  # at most


class Modifier(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    target: str  # one or more, with commas: "attack, save.*"
    type: BonusType
    value: int | str  # a formula
    op: Op = Op.ADD
    when: str = ""  # a condition
    source: str = ""  # what the player sees, if not the name of what gives it
    force: bool = False  # a force effect, which counts against incorporeal touch attacks
