"""Offering action points just after a roll."""

from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.moments import Contested, Hit
from models.actions.fight.play import NO, Play
from models.campaign.table import Table
from models.core.words import counted
from models.encounter.checks import Outcome, flat
from models.houserules.resources.action_points.points import DIE, KEY, PASS, SOFTEN, chance_of, cost_of, dice_for, pay
from models.houserules.resources.allowances import left_in
from models.houserules.rule import Settings
from models.stats.breakdown import Line, itemized
from models.stats.modifier import BonusType

_DIE = "Action die"


def after_roll(settings: Settings, play: Play, outcome: Outcome) -> Outcome:
    """One die at a time, for as long as another could matter."""
    check = outcome.check
    who = _spender(play.table, outcome)
    if not who or check.hidden or settings["ask"] == "never" or (settings["ask"] == "saves" and check.kind != "save"):
        return outcome
    sign, bought = 1 if who == check.creature else -1, sum(part.source.startswith(_DIE) for part in outcome.added.parts)
    while options := _options(settings, outcome, sign, bought, left := left_in(play.table, who, KEY)):
        given = play.ask(_question(play, who, outcome, sign, left, _dice(settings, bought, left)), (NO, *options), who)
        if given == NO:
            break
        points, passes = options[given]
        if passes:
            play.do(pay(play.table, who, points, "to pass the save"))
            return replace(outcome, ruling=True)
        rolled, bought = play.roll_dice(DIE, "action point", who).total, bought + 1
        play.do(pay(play.table, who, points, f"to add {DIE}: {rolled}"))
        lines = [Line(part.source, BonusType.UNTYPED, part.value) for part in outcome.added.parts]
        lines.append(Line(f"{_DIE} {bought}", BonusType.UNTYPED, sign * rolled))
        outcome = replace(outcome, added=itemized(lines))
    return outcome


def after_contest(settings: Settings, play: Play, opposed: Contested) -> Contested:
    """Whoever is losing an opposed check knows by then what it would take to win."""

    def pressed(own: Outcome, rival: Outcome, wins_ties: bool) -> Outcome:
        to_win = replace(own.check, dc=flat("To win", rival.total + (not wins_ties)))
        return replace(own, added=after_roll(settings, play, replace(own, check=to_win)).added)

    first = pressed(opposed.first, opposed.second, opposed.lead > 0)
    return replace(opposed, first=first, second=pressed(opposed.second, first, opposed.lead < 0))


def _spender(table: Table, outcome: Outcome) -> str:
    """Whose check it is; or else one who rolls in its maker's place, and wants it to fail."""
    return next((each for each in (outcome.check.creature, outcome.check.roller) if left_in(table, each, KEY)), "")


def _shortfall(outcome: Outcome, sign: int) -> int:
    return -outcome.margin if sign > 0 else outcome.margin + 1


def _dice(settings: Settings, bought: int, left: int) -> int:
    """How many more the points that are left can buy for this roll."""
    return min(left, 1 - bought) if settings["mode"] == "menu" else dice_for(left + cost_of(bought)) - bought


def _options(settings: Settings, outcome: Outcome, sign: int, bought: int, left: int) -> dict[str, tuple[int, bool]]:
    """By their words, each with its cost, and whether it passes the save outright."""
    check, menu, options = outcome.check, settings["mode"] == "menu", {}
    if outcome.ruling is not None or (check.dc and outcome.success == (sign > 0)):
        return {}
    dice = _dice(settings, bought, left)
    cost = cost_of(bought + 1) - cost_of(bought)
    words = f"Add {DIE} for {counted(cost, 'point')}"
    if dice and not check.dc and settings["ask"] == "always" and not check.opponent:
        options[words] = cost, False
    elif dice and check.dc and (check.kind == "check" or outcome.natural not in (1, 20)):
        now, in_all = (chance_of(number, _shortfall(outcome, sign)) for number in (1, dice))
        if in_all and (now or settings["ask"] != "one-die"):
            options[f"{words} ({_percent(now)})"] = cost, False
    if menu and check.kind == "save" and check.dc and sign > 0 and left >= PASS:
        options[f"Pass the save for {PASS} points"] = PASS, True
    return options


def _question(play: Play, who: str, outcome: Outcome, sign: int, left: int, dice: int) -> str:
    short = _shortfall(outcome, sign)
    gap = f", {short} short" if outcome.check.dc and short > 0 else ""
    in_all = chance_of(dice, short) if gap and dice > 1 else 0
    reach = f", enough for {dice} dice ({_percent(Fraction(in_all))})" if in_all else ""
    return f"{play.name(who)}, {outcome.check.label}: {outcome}{gap}. Spend action points? {left} left{reach}."


def _percent(chance: Fraction) -> str:
    """Whole, and 0% or 100% only if certain. A stored prompt is answered by these very words, so they cannot change."""
    return f"{min(99, max(1, round(chance * 100))) if 0 < chance < 1 else chance * 100}%"


def soften_critical(settings: Settings, play: Play, hit: Hit) -> Hit | None:
    who, attacker = hit.swing.check.opponent, hit.swing.check.creature
    if not hit.critical or hit.negated or settings["mode"] != "menu" or settings["ask"] == "never":
        return None
    if (left := left_in(play.table, who, KEY)) < SOFTEN:
        return None
    question = f"{play.name(who)} takes a critical hit from {play.name(attacker)}."
    if not play.agrees(f"{question} Spend {SOFTEN} of {left} action points to make it an ordinary one?", who):
        return None
    play.do(pay(play.table, who, SOFTEN, "to turn a critical hit into an ordinary one"))
    return replace(hit, critical=False)
