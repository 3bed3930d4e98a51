"""Opposed checks: their exact odds, and rolling them."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.moments import Contested
from models.actions.fight.play import Play
from models.creature.sheet import Sheet
from models.encounter.checks import FACES, Check, Outcome, contest_chance, stat_check

_MOST_REROLLS = 20  # of a tie, so that dice which always fall alike cannot hold up the game
_STABILITY = 4


class Verdict(Struct, frozen=True):
    won: bool
    margin: int = 0  # over the best of the other side


def plus(check: Check, source: str, value: int) -> Check:
    return replace(check, bonus=check.bonus.plus(source, value))


def winning_chance(own: Check, against: Sequence[Check], loses_ties: bool = False) -> Fraction:
    """That one roll beats each of several."""

    def beats(total: int, other: Check) -> Fraction:
        lead, tie = total - other.total(0), own.bonus.total - other.bonus.total
        lower = sum((other.weight(face) for face in FACES if face < lead), Fraction())
        if lead not in FACES or loses_ties or tie < 0:
            return lower
        return lower + other.weight(lead) * (1 if tie else rerolled[id(other)])

    rerolled = {id(other): contest_chance(own, other) for other in against if other.bonus.total == own.bonus.total}
    return sum((own.weight(n) * prod(beats(own.total(n), other) for other in against) for n in FACES), Fraction())


def contest(play: Play, own: Check, against: Sequence[Check], loses_ties: bool = False) -> Verdict:
    """SRD, "Opposed Checks": a tie goes to the higher modifier, or else is rolled again. The checks are final."""
    first, verdicts = _rolled(play, own), []
    for other in against:
        lead = -1 if loses_ties else own.bonus.total - other.bonus.total
        opposed = play.review(Contested(first, _rolled(play, other), lead))
        first, margin = opposed.first, opposed.first.total - opposed.second.total
        for _ in range(_MOST_REROLLS):
            if margin or lead:
                break
            play.say("A tie, which is rolled again.", about=own.creature)
            margin = _rolled(play, own).total - _rolled(play, other).total
        verdicts.append((margin, (margin or lead) > 0))
    return Verdict(all(won for _, won in verdicts), min(margin for margin, _ in verdicts))


def _rolled(play: Play, check: Check) -> Outcome:
    outcome = play.roll(check, final=True)
    play.say(f"{play.name(check.creature)}, {check.label}: {outcome}.", outcome.detail, check.creature)
    return outcome


def might(sheet: Sheet, opponent: str, *tags: str, ability: str = "str") -> Check:
    """An ability check at 4 more for each size above Medium, or 4 less for each below."""
    check = stat_check(sheet, f"check.{ability}", tags=tags, opponent=opponent)
    return plus(check, f"{sheet.size.title()} size", sheet.size.grapple_modifier)


def balance(sheet: Sheet, opponent: str, threat: str = "", nimbly: bool = True) -> Check:
    """The better of Str and Dex, to keep one's feet. Stability counts against a `threat`, and only on the ground."""
    tags = (threat,) if threat and not sheet.has("when:mounted") else ()
    strength = might(sheet, opponent, *tags)
    dexterity = might(sheet, opponent, ability="dex")
    usual = sheet.stat("check.str").parts
    for part in stat_check(sheet, "check.str", tags=tags).bonus.parts:
        dexterity = dexterity if part in usual else plus(dexterity, part.source, part.value)
    best = max([strength, *([dexterity] if nimbly else [])], key=lambda check: check.bonus.total)
    return plus(best, "More than two legs", _STABILITY * bool(tags and sheet.body.quadruped))
