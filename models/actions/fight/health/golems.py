"""Magical energy that mends or slows what it would otherwise harm. SRD, "Golem"."""

from models.actions.fight.health.conditions import impose, impose_at_least, lift
from models.actions.fight.health.wounds import mend
from models.actions.fight.moments import Wounded
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.core.dice import parse_dice
from models.core.words import counted
from models.encounter.harm import tagged
from models.encounter.vitality import is_dead

_SLOW, _SPARE = "slow", "temporary-hit-points"
_POINTS_FOR_ONE = 3


def _after_wound(play: Play, wounded: Wounded) -> None:
    who = wounded.toll.harm.target
    for stop in (stop for stop in wounded.toll.stops if stop.key.startswith("immune:")):
        sheet, energy = play.sheet(who), stop.key.removeprefix("immune:")
        if is_dead(sheet):
            return
        if sheet.has(f"has:mended-by:{energy}"):
            _mend(play, who, stop.amount // _POINTS_FOR_ONE, energy)
        for dice in tagged(sheet.tags, f"has:slowed-by:{energy}:"):
            rounds = play.roll_dice(parse_dice(dice)).total
            if impose_at_least(play, who, _SLOW, rounds):
                play.say(f"{play.name(who)} is slowed for {counted(rounds, 'round')}.", about=who)


def _mend(play: Play, who: str, points: int, energy: str) -> None:
    lift(play, who, _SLOW)
    if spare := points - mend(play, who, points, 0, f"by {energy}", magical=True):
        impose(play, who, _SPARE, level=spare)
        play.say(f"{play.name(who)} gains {counted(spare, 'temporary hit point')}.", about=who)


PARTS = FightParts(hooks=((Wounded, _after_wound),))
