"""The casualty report of a battle, whether it was fought on the Encounter page or on paper."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from models.core.words import counted
from models.encounter.unit import MEMBERS


class Casualty(Struct, frozen=True, kw_only=True):
    """How one unit or lone figure came through."""

    kind: str  # what its members are: "Orc"
    alone: bool = False
    each: int  # the hit points of one member, unhurt
    before: int  # its pool
    after: int


def members_standing(pool: int, each: int) -> int:
    """A pool is dealt out as whole members and one wounded."""
    return -(-max(0, pool) // max(1, each))


def casualty_report(armies: Iterable[tuple[str, Sequence[Casualty]]]) -> list[str]:
    """A line for each army, given its name and all that it brought."""
    return [_army_line(name, casualties) for name, casualties in armies if casualties]


def _army_line(name: str, casualties: Sequence[Casualty]) -> str:
    units, fallen = [each for each in casualties if not each.alone], Counter[str]()
    for unit in units:
        fallen[unit.kind] += max(0, _troops(unit.before, unit) - _troops(unit.after, unit))
    losses = ", ".join(f"{kind} ×{count}" for kind, count in fallen.items() if count)
    brought, left = sum(_troops(u.before, u) for u in units), sum(_troops(u.after, u) for u in units)
    sentences = []
    if units:
        sentences.append(
            f"{fallen.total():,} of {counted(brought, 'troop')} lost ({losses})" if losses else "no troops lost"
        )
        destroyed = sum(unit.before > 0 >= unit.after for unit in units)
        sentences += [f"{counted(destroyed, 'unit')} destroyed"] * bool(destroyed)
        sentences += [f"{left:,} left"] * bool(losses)
    for lone in (each for each in casualties if each.alone and each.after < each.before):
        sentences.append(
            f"{lone.kind} at {lone.after:,} of {lone.each:,} hp" if lone.after > 0 else f"{lone.kind} down"
        )
    return f"Casualties of {name}: {'; '.join(sentences) or 'none'}."


def _troops(pool: int, unit: Casualty) -> int:
    return min(MEMBERS, members_standing(pool, unit.each))
