"""Any roll of a d20: what it adds, what it must meet, its exact chance, and how it came out."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.creature.labels import stat_label
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.stats.breakdown import Breakdown, Line, itemized, resolve
from models.stats.modifier import BonusType

FACES = range(1, 21)
NO_THREAT = 21  # the threat range of an attack that cannot be a critical hit begins past the die
EVEN_SCORE = 12  # bonus + 12, against the other side's d20 + DC - 10, has just the chance of the roll that it replaces


class Check(Struct, frozen=True, kw_only=True):
    kind: Literal["attack", "confirmation", "save", "check"] = "check"
    creature: str  # who makes it; none for a fire or a falling beam
    label: str
    key: str = ""  # of the number on the sheet that it adds, if it is one
    bonus: Breakdown
    dc: Breakdown | None = None  # or the AC
    opponent: str = ""  # the creature that it is made against, or that forces it
    tags: tuple[str, ...] = ()  # what it is against or for: "vs:poison", "for:trip"
    about: tuple[str, ...] = ()  # more words for what a save is against: "area", its name, its conditions
    advantage: tuple[str, ...] = ()  # the reasons for it
    disadvantage: tuple[str, ...] = ()
    score: int | None = None  # if the opponent rolls instead: what is added to the bonus to give the number to meet
    hidden: bool = False  # from the players
    certain: bool = False  # it succeeds with no roll, as a swarm's attack does

    @property
    def roller(self) -> str:
        return self.creature if self.score is None else self.opponent

    @property
    def edge(self) -> int:
        """1 for the better of two dice and -1 for the worse. Advantage and disadvantage cancel."""
        return bool(self.advantage) - bool(self.disadvantage)

    def total(self, natural: int) -> int:
        return natural + self.bonus.total + (0 if self.score is None else self.score - EVEN_SCORE)

    def succeeds(self, natural: int, added: int = 0) -> bool:
        """A natural 1 fails and a natural 20 succeeds, except on a skill or ability check."""
        if self.certain:
            return True
        if self.kind != "check" and natural in (1, 20):
            return natural == 20
        return self.dc is None or self.total(natural) + added >= self.dc.total

    def weight(self, natural: int) -> Fraction:
        """The chance that this is the die that counts."""
        return Fraction(self._ways(natural), 400)

    def _ways(self, natural: int) -> int:
        """Of the 400 that two dice can fall."""
        return {0: 20, 1: 2 * natural - 1, -1: 41 - 2 * natural}[self.edge]

    def chance(self, at_least: int = 1) -> Fraction:
        """Of success, on a die of `at_least` or more."""
        return Fraction(sum(self._ways(n) for n in FACES if n >= at_least and self.succeeds(n)), 400)


class Outcome(Struct, frozen=True):
    check: Check
    faces: tuple[int, ...]  # as they fell for whoever rolled
    added: Breakdown = Breakdown(0)  # after the roll, as by an action point
    ruling: bool | None = None  # settles it, whatever the total

    @property
    def natural(self) -> int:
        """As the check's maker would have rolled it: an opponent's 20 is their 1."""
        own = self.faces if self.check.score is None else [21 - face for face in self.faces]
        return max(own) if self.check.edge > 0 else min(own)

    @property
    def total(self) -> int:
        return self.check.total(self.natural) + self.added.total

    @property
    def success(self) -> bool:
        return self.check.succeeds(self.natural, self.added.total) if self.ruling is None else self.ruling

    @property
    def margin(self) -> int:
        return self.total - (self.check.dc.total if self.check.dc else 0)

    def __str__(self) -> str:
        """Such as "23 (11+12) against AC 17"."""
        check = self.check
        if check.certain:
            return "no roll"
        if check.score is not None and check.dc:
            die, bonus = 21 - self.natural, check.dc.total - 10 - self.added.total
            roll = "defense" if check.kind != "save" else "attack"
            return f"{check.bonus.total + check.score} against {roll} {die + bonus} ({self._die(die)}{bonus:+})"
        against = f" against {dc_name(check)} {check.dc.total}" if check.dc else ""
        return f"{self.total} ({self._die(self.natural)}{self.total - self.natural:+}){against}"

    def _die(self, kept: int) -> str:
        if len(self.faces) == 1:
            return str(kept)
        return f"the {'better' if kept == max(self.faces) else 'worse'} of {self.faces[0]} and {self.faces[1]}, "

    @property
    def detail(self) -> str:
        """Every part of the roll, one to a line."""
        check = self.check
        if check.certain:
            return ""
        lines = [f"{check.label}: {self}", f"{self.natural} d20", *part_lines(check.bonus), *part_lines(self.added)]
        lines += [f"Advantage: {why}" for why in check.advantage]
        lines += [f"Disadvantage: {why}" for why in check.disadvantage]
        if check.dc and len(check.dc.parts) > 1:
            lines += ["", f"{dc_name(check)} {check.dc.total}", *part_lines(check.dc)]
        return "\n".join(lines)


def dc_name(check: Check) -> str:
    return "AC" if check.kind in ("attack", "confirmation") else "DC"


def part_lines(found: Breakdown) -> Iterator[str]:
    return (f"{part.value:+} {part.source}" for part in found.parts)


def flat(source: str, value: int) -> Breakdown:
    """A bonus or DC that is a single figure."""
    return itemized([Line(source, BonusType.BASE, value)])


def without(found: Breakdown, lost: list[Line], reason: str) -> Breakdown:
    kept = (part for part in found.parts if part not in lost)
    again = resolve([*kept, *(part.lost(reason) for part in lost)])
    return replace(again, suppressed=again.suppressed + found.suppressed, conditional=found.conditional)


def stat_check(
    sheet: Sheet, key: str, dc: Breakdown | int | None = None, tags: tuple[str, ...] = (), opponent: str = ""
) -> Check:
    """A save, a skill or ability check, a grapple check or initiative."""
    sheet, family = sheet.under(Situation(tags)), key.partition(".")[0]
    burden = sheet.load.burden if family in ("check", "initiative") else None
    return Check(
        kind="save" if family == "save" else "check",
        creature=sheet.creature.id,
        label=stat_label(sheet, key),
        key=key,
        bonus=sheet.stat(key),
        dc=flat("DC", dc) if isinstance(dc, int) else dc,
        opponent=opponent,
        tags=tags,
        disadvantage=(burden.label,) if burden and burden.disadvantage else (),
    )


def contest_odds(first: Check, second: Check) -> tuple[Fraction, Fraction]:
    """The chances that the first total is the higher, and that the two are equal."""
    higher = equal = Fraction()
    for one in FACES:
        lead = first.total(one) - second.total(0)  # the second's die must be under this
        higher += first.weight(one) * sum(second.weight(other) for other in FACES if other < lead)
        equal += first.weight(one) * (second.weight(lead) if lead in FACES else 0)
    return higher, equal


def contest_chance(first: Check, second: Check) -> Fraction:
    """That the first wins. SRD, "Opposed Checks": a tie goes to the higher modifier, or else is rolled again."""
    higher, equal = contest_odds(first, second)
    if first.bonus.total == second.bonus.total:
        return higher / (1 - equal)
    return higher + equal * (first.bonus.total > second.bonus.total)
