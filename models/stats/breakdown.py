"""The one resolver: lines in, an explained total out."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from models.stats.modifier import STACKING, BonusType, Op

_TYPE_ORDER = {bonus_type: place for place, bonus_type in enumerate(BonusType)}
_OP_ORDER = {op: place for place, op in enumerate(Op)}
_ADD, _FLOOR, _SCALE = Op.ADD, Op.FLOOR, Op.SCALE  # bound once, as an enum's member is slow to look up
_SHOWN_AT_ZERO = (BonusType.BASE, BonusType.ABILITY)


class Line(Struct, frozen=True, gc=False):
    """A modifier with its value worked out. With a `reason` it does not count; with a `when` it would count then."""

    source: str
    type: BonusType
    value: int
    op: Op = Op.ADD
    reason: str = ""
    when: str = ""
    force: bool = False

    def lost(self, reason: str) -> "Line":
        """This line, left out for the reason given, unless it already has one."""
        return self if self.reason else replace(self, reason=reason, when="")


class Breakdown(Struct, frozen=True, gc=False):
    """A number and its explanation. Every line is a plain addition, so the parts add up to the total."""

    total: int
    parts: tuple[Line, ...] = ()
    suppressed: tuple[Line, ...] = ()
    conditional: tuple[Line, ...] = ()
    notes: tuple[str, ...] = ()
    absent: bool = False  # the creature has no such number, as an undead has no Constitution

    def plus(self, source: str, value: int, bonus_type: BonusType = BonusType.UNTYPED) -> "Breakdown":
        """This with one more part, which no stacking rule touches."""
        part = Line(source, bonus_type, value)
        return replace(self, total=self.total + value, parts=(*self.parts, part)) if value else self

    def by_type(self) -> dict[BonusType, int]:
        totals: dict[BonusType, int] = {}
        for part in self.parts:
            totals[part.type] = totals.get(part.type, 0) + part.value
        return totals


ABSENT = Breakdown(0, absent=True)
NOT_NEGATIVE = Line("No less than 0", BonusType.UNTYPED, 0, Op.FLOOR)


def itemized(lines: Iterable[Line]) -> Breakdown:
    """A plain sum in the order given, for what has no stacking rules, such as a price."""
    parts = tuple(line for line in lines if line.value)
    return Breakdown(sum(part.value for part in parts), parts)


def resolve(lines: Iterable[Line], notes: tuple[str, ...] = ()) -> Breakdown:
    """Apply the stacking rules. The order of the lines does not matter."""
    telling = [line for line in lines if line.value or line.op is not _ADD or line.type in _SHOWN_AT_ZERO]
    if len(telling) > 1:
        telling.sort(key=_precedence)
    parts: list[Line] = []
    suppressed: list[Line] = []
    conditional: list[Line] = []
    winners: dict[tuple[object, ...], Line] = {}
    total = 0
    for line in telling:
        adds = line.op is _ADD
        part = line if adds else replace(line, op=_ADD, value=_outcome(line, total) - total)
        if line.reason or line.when:
            if part.value:
                (suppressed if line.reason else conditional).append(part)
        elif (rivalry := _rivalry(line)) in winners:
            if value := line.value if line.op is _FLOOR else part.value:
                suppressed.append(replace(part, value=value, reason=_beaten(line, winners[rivalry])))
        else:
            winners[rivalry] = line
            if part.value or adds:
                parts.append(part)
                total += part.value
    return Breakdown(total, tuple(parts), tuple(suppressed), tuple(conditional), notes)


def _precedence(line: Line) -> tuple[object, ...]:
    """Strongest first among rivals. On a tie, what is worn beats a force effect."""
    value = line.value
    if line.op is _ADD:
        strength = -value if value > 0 else value
        return 0, _TYPE_ORDER[line.type], strength, line.force, line.source, value, line.reason, line.when
    strength = -value if line.op is _FLOOR or (line.op is _SCALE and value > 100) else value
    return _OP_ORDER[line.op], strength, _TYPE_ORDER[line.type], line.force, line.source, 0, line.reason, line.when


def _rivalry(line: Line) -> tuple[object, ...]:
    """Lines with one key compete. Bonuses and penalties compete apart, and nothing stacks with its own source."""
    if line.op is not _ADD and line.op is not _SCALE:
        return (line.op,)
    return line.op, line.type, line.value > (0 if line.op is _ADD else 100), line.type in STACKING and line.source


def _outcome(line: Line, total: int) -> int:
    if line.op is Op.SCALE:
        return total * line.value // 100
    if line.op is Op.SET:
        return line.value
    return max(total, line.value) if line.op is Op.FLOOR else min(total, line.value)


def _beaten(line: Line, winner: Line) -> str:
    if winner.source == line.source:
        return f"{line.source} counts only once"
    if line.op is _ADD:
        return f"{winner.source} already gives {winner.value:+} {winner.type}"
    return f"does not stack with {winner.source}"
