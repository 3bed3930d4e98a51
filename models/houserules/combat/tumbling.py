"""Tumbling makes attacks of opportunity harder to land, and does not prevent them."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.fight.fields import TARGET
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.maneuvers.contests import plus
from models.actions.fight.maneuvers.footing import is_grappling, times_used, use
from models.actions.fight.maneuvers.maneuver import MOVEMENT, Maneuver, fixed_choice, move
from models.actions.fight.maneuvers.moving import CLEAR, PAST, SURFACE, THROUGH, can_tumble, danger, tumble_check
from models.actions.fight.maneuvers.opportunity import OPPORTUNITY, opening, opportunities_left, provoke
from models.actions.fight.moments import Hit, TurnEnds
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.magic import Status
from models.core.words import percent
from models.encounter.checks import Check, flat
from models.encounter.vitality import can_act
from models.houserules.credits import ALEXANDER
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.modifier import BonusType, Modifier

HALF, FULL, RUNNING = "Half speed", "Full speed (-10)", "Running (-20)"
_PACES = {HALF: 0, FULL: -10, RUNNING: -20}
_SWIFT = "swift action"
_TUMBLING = Status(
    name="Tumbling",
    summary="+4 dodge to AC against attacks of opportunity for moving, until the turn ends.",
    modifiers=(Modifier("ac", BonusType.DODGE, 4, when="vs:attacks of opportunity for moving"),),
)


class TumblingMove(Maneuver, frozen=True, kw_only=True):
    kind = "tumbling move"
    pace: str = HALF
    surface: str = CLEAR

    def check(self, table: Table, dc: int = PAST) -> Check:
        check = tumble_check(table.sheet(self.actor), dc, self.surface)
        return plus(check, self.pace.partition(" (")[0], _PACES[self.pace])

    def outlook(self, table: Table) -> str:
        return f"{percent(adjusted(table, self.check(table)).chance())} to succeed."

    def play(self, play: Play) -> str:
        if success := play.test(self.check(play.table)).success:
            impose(play, self.actor, _TUMBLING.id, lasts=1)
        return self.told(play, f"{play.name(self.actor)} {'tumbles' if success else 'fails to tumble'}")


class TumblePast(TumblingMove, frozen=True, kw_only=True):
    kind = "tumble past"
    target: str

    def chance(self, table: Table) -> Fraction:
        swing = opening(table, self.target, self.actor, moving=True)
        return adjusted(table, self.check(table, THROUGH)).chance() * (1 - (swing.hit_chance if swing else 0))

    def outlook(self, table: Table) -> str:
        return f"{percent(self.chance(table))} to get past.\n{danger(table, self.actor, self.target)}"

    def play(self, play: Play) -> str:
        check, name = self.check(play.table, THROUGH), play.name(self.actor)
        struck = provoke(play, self.actor, self.target, moving=True)
        if (struck is None or struck.toll is None) and play.test(check).success:
            return self.told(play, f"{name} tumbles past {play.name(self.target)}")
        return self.told(play, f"{name} is put back 5 ft, and stops")


def _avoid(pay_with_opportunity: bool, play: Play, hit: Hit) -> Hit | None:
    table, tumbler = play.table, hit.swing.check.opponent
    if hit.negated or not hit.swing.opportunity or not can_act(table.sheet(tumbler)) or not _tumbles(table, tumbler):
        return None
    cost = OPPORTUNITY if times_used(table, tumbler, _SWIFT) else _SWIFT
    if cost == OPPORTUNITY and not (pay_with_opportunity and opportunities_left(table, tumbler)):
        return None
    check = replace(tumble_check(table.sheet(tumbler), 0), dc=flat("More than the attack roll", hit.outcome.total + 1))
    chance = adjusted(table, check).chance()
    question = f"Does {play.name(tumbler)} spend the {cost} to tumble out of the way? {percent(chance)}."
    if not chance or not play.agrees(question, tumbler, usually=True):
        return None
    use(play, tumbler, cost)
    return replace(hit, negated="a tumble") if play.test(check).success else None


def _turn_ends(play: Play, ended: TurnEnds) -> None:
    lift(play, ended.figure.creature or "", _TUMBLING.id)


def _tumbles(table: Table, actor: str) -> bool:
    return can_tumble(table.sheet(actor)) and not is_grappling(table, actor)


_PACE = fixed_choice("pace", "Pace", _PACES)
_MOVES = (
    move(
        TumblingMove,
        "Tumbling move",
        "DC 15: +4 dodge to AC against attacks of opportunity for moving.",
        _PACE,
        SURFACE,
        group=MOVEMENT,
        when=_tumbles,
    ),
    move(
        TumblePast,
        "Tumble past",
        "DC 25, and it provokes. If that attack hits or the check fails, you are put back 5 ft and stop.",
        TARGET,
        _PACE,
        SURFACE,
        group=MOVEMENT,
        when=_tumbles,
    ),
)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    hooks = ((Hit, partial(_avoid, bool(settings["opportunity-pays"]))), (TurnEnds, _turn_ends))
    return ruleset.fighting(FightParts(hooks=hooks, moves=_MOVES), tumble_avoids_attacks=False)


RULE = HouseRule(
    id="tumbling",
    name="Tumbling",
    topic="Combat",
    help=(
        "Tumbling no longer keeps a move from provoking. A tumbling move, DC 15, gives +4 dodge to AC against attacks "
        "of opportunity for moving: at half speed, at full speed for -10, or at a run for -20. Tumbling past a foe is "
        "DC 25 and provokes; if that attack hits or the check fails, the tumbler is put back 5 ft and stops. One who "
        "is hit by an attack of opportunity may spend a swift action, and avoids it with a Tumble check above the "
        "attack roll."
    ),
    rulings=(
        "The first version also let an attack of opportunity pay for avoiding a hit, which its author withdrew. That "
        "is a setting, and is offered once the round's swift action is spent.",
        "The pace changes the check to tumble past too. The SRD's surfaces count, and its limits on armor and load.",
    ),
    credit=ALEXANDER,
    settings=(SettingSpec("opportunity-pays", "An attack of opportunity can pay for avoiding a hit", False),),
    replaces=("tumbling past foes",),
    apply=_apply,
    content=lambda settings: (_TUMBLING,),
)
