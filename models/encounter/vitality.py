"""How near a creature is to death, by its hit points."""

from models.creature.sheet import Sheet

DEAD, DYING, STABLE, DISABLED, STAGGERED, UNCONSCIOUS = (
    "dead",
    "dying",
    "stable",
    "disabled",
    "staggered",
    "unconscious",
)


def srd_dead_at(sheet: Sheet) -> int:
    return -10


def is_dead(sheet: Sheet) -> bool:
    return sheet.has("has:dead")


def is_out(sheet: Sheet) -> bool:
    """Dead, dying, unconscious or stone: no longer a part of the fight."""
    return sheet.has("has:out")


def can_act(sheet: Sheet) -> bool:
    return not (is_out(sheet) or sheet.has("has:no-actions"))


def condition_by_wounds(sheet: Sheet, dead_at: int) -> str:
    """SRD, "Injury and Death" and "Nonlethal Damage". None for a creature that its wounds do not hinder."""
    left, nonlethal = sheet.hit_points_left, sheet.creature.nonlethal
    if left <= (0 if sheet.has("has:unliving") else dead_at):
        return DEAD
    if left < 0:
        return DYING
    if nonlethal > left:
        return UNCONSCIOUS
    return DISABLED if left == 0 else STAGGERED if nonlethal == left else ""
