"""SRD, "Mounted Combat": mounting, and what riding does to attacks and wounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.maneuvers.edges import friends
from models.actions.fight.maneuvers.footing import (
    footings,
    is_present,
    is_standing,
    keep,
    mount_of,
    riders_of,
    times_used,
    use,
)
from models.actions.fight.maneuvers.maneuver import RIDING, Maneuver, choice, is_free, move
from models.actions.fight.maneuvers.saddle import (
    MOUNTED,
    PRONE,
    Mounting,
    dismount,
    fall_in_behind,
    fall_off,
    has_high_saddle,
    passes,
    ride_check,
    riding,
)
from models.actions.fight.maneuvers.weapons import takes_both_hands
from models.actions.fight.moments import Hit, RoundBegins, StateChanged, Swinging, TurnBegins, TurnEnds, Wounded
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option, Tick
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.shape import has_hands
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.encounter.checks import Check, flat
from models.encounter.records import Figure
from models.encounter.vitality import can_act, is_dead, is_out

_EASY, _FAST, _CONTROL = 5, 20, 20
_KNEES, _ONE_HAND, _NEGATED, _SLUMPED = "guided with knees", "one hand", "mounted combat", "slumped"


class _Remount(Maneuver, frozen=True, kw_only=True):
    fast: bool = False

    def check(self, table: Table, mount: str) -> Check:
        sheet = table.sheet(self.actor)
        if table.sheet(mount).size.steps - sheet.size.steps > 1:
            raise MusterError(f"{table.creature(mount).name} is too large to mount or leave as a free action")
        check = ride_check(table, self.actor, _FAST, "for:a fast mount")
        return replace(check, bonus=check.bonus.plus("Check penalty", sheet.stat("check_penalty").total))

    def odds(self, table: Table, mount: str) -> str:
        if not self.fast:
            return "A move action."
        return f"{percent(adjusted(table, self.check(table, mount)).chance())} to be a free action; else a move action."

    def action(self, play: Play, mount: str) -> str:
        return "a free action" if self.fast and play.test(self.check(play.table, mount)).success else "a move action"


class Mount(_Remount, frozen=True, kw_only=True):
    kind = "mount"
    mount: str

    def outlook(self, table: Table) -> str:
        return self.odds(table, self.mount)

    def play(self, play: Play) -> str:
        if self.mount not in (option.value for option in _steeds(play.table, play.sheet(self.actor))):
            raise MusterError(f"a mount is a friend that is larger than {play.name(self.actor)}, and on its feet")
        label, action = f"{play.name(self.actor)} mounts {play.name(self.mount)}", self.action(play, self.mount)
        keep(play, self.actor, mount=self.mount)
        impose(play, self.actor, MOUNTED)
        lift(play, self.actor, PRONE)
        self.told(play, f"{label}, as {action}")
        _ride_together(play)
        play.review(Mounting(self.actor))
        return label


class Dismount(_Remount, frozen=True, kw_only=True):
    kind = "dismount"

    def _mount(self, table: Table) -> str:
        if mount := mount_of(table, self.actor):
            return mount
        raise MusterError(f"{table.creature(self.actor).name} is not mounted")

    def outlook(self, table: Table) -> str:
        return self.odds(table, self._mount(table))

    def play(self, play: Play) -> str:
        label = f"{play.name(self.actor)} dismounts"
        self.told(play, f"{label}, as {self.action(play, self._mount(play.table))}")
        dismount(play, self.actor)
        return label


class ControlMount(Maneuver, frozen=True, kw_only=True):
    kind = "control mount"

    def check(self, table: Table) -> Check:
        return ride_check(table, self.actor, _CONTROL, "for:controlling a mount")

    def outlook(self, table: Table) -> str:
        return f"{percent(adjusted(table, self.check(table)).chance())} to succeed."

    def play(self, play: Play) -> str:
        calm = play.test(self.check(play.table)).success
        return self.told(play, f"{play.name(self.actor)} {'controls' if calm else 'spends the round on'} the mount")


def _steeds(table: Table, sheet: Sheet) -> list[Option]:
    def bears(mount: Sheet) -> bool:
        afoot = not (is_out(mount) or mount.has("when:prone") or mount.has("when:mounted"))
        person = has_hands(mount.body, table.library) and not mount.body.quadruped
        return afoot and not person and mount.size.steps > sheet.size.steps

    return [option for option in friends(table, sheet) if bears(table.sheet(option.value))]


def _from_the_saddle(table: Table, strike: Strike) -> Strike:
    """A rider is on higher ground than a foe on foot that is smaller than the mount, and shares the mount's charge."""
    charge = Situation(assumed=(Assumed("charging"),))
    if strike.row and (mount := mount_of(table, strike.attacker)):
        steed, target, situation = table.sheet(mount), table.sheet(strike.target), strike.row.situation
        if target.size.steps < steed.size.steps and not target.has("when:mounted"):
            situation += Situation(("vs:smaller foes on foot",))
        if steed.has("when:charging") and not strike.opportunity:
            situation += charge
        strike = replace(strike, row=replace(strike.row, situation=situation))
    partners = filter(None, (mount_of(table, strike.target), *riders_of(table, strike.target)))
    if any(_has_charged(table.sheet(each)) for each in partners) and not _has_charged(table.sheet(strike.target)):
        return replace(strike, cover=strike.cover + charge)
    return strike


def _has_charged(sheet: Sheet) -> bool:
    return sheet.has("when:charging") or sheet.has("when:after a charge")


def _guide_with_knees(play: Play, swinging: Swinging) -> Swinging | None:
    """Once a round, when the rider first needs both hands."""
    rider = swinging.swing.check.creature
    terms = riding(play.table, rider)
    if swinging.called_off or not terms or not terms.by_skill or not takes_both_hands(swinging.swing.attack):
        return None
    if not times_used(play.table, rider, _KNEES):
        use(play, rider, _KNEES)
        if not passes(play, ride_check(play.table, rider, _EASY, "for:guiding with knees"), "guide with the knees"):
            use(play, rider, _ONE_HAND)
    wielding = swinging.swing.attack.wielding
    if not times_used(play.table, rider, _ONE_HAND) or (wielding.paired and not wielding.accompanies):
        return None
    play.say(f"{play.name(rider)} needs a hand for the reins this round.", about=rider)
    return replace(swinging, called_off=True)


def _negate(play: Play, hit: Hit) -> Hit | None:
    """SRD, "Mounted Combat" (the feat): once a round, a Ride check above the attack roll negates a hit on the mount."""
    mount = hit.swing.check.opponent
    for rider in () if hit.negated else riders_of(play.table, mount):
        sheet = play.sheet(rider)
        if not sheet.has("has:mounted-combat") or not can_act(sheet) or times_used(play.table, rider, _NEGATED):
            continue
        check = ride_check(play.table, rider, None, "for:mounted combat")
        check = replace(check, dc=flat("More than the attack roll", hit.outcome.total + 1))
        chance = adjusted(play.table, check).chance()
        question = f"Does {sheet.creature.name} try to negate the hit on {play.name(mount)}? Ride, {percent(chance)}."
        if chance and play.agrees(question, rider, usually=True):
            use(play, rider, _NEGATED)
            if play.test(check).success:
                return replace(hit, negated="Mounted Combat")
    return None


def _keep_seat(play: Play, wounded: Wounded) -> None:
    rider, terms = wounded.toll.harm.target, riding(play.table, wounded.toll.harm.target)
    shaken = terms and terms.by_skill and wounded.toll.amount and can_act(play.sheet(rider))
    if shaken and not passes(play, ride_check(play.table, rider, _EASY), "stay in the saddle"):
        fall_off(play, rider)
    _unseat(play)


def _unseat(play: Play, _: object = None) -> None:
    """Those whose mount has fallen or left, and those who have dropped."""
    for rider in footings(play.table, "mount"):
        terms, sheet = riding(play.table, rider), play.sheet(rider)
        if not is_present(play.table, rider):
            continue
        if not terms:
            dismount(play, rider)
        elif is_dead(sheet) or not is_standing(play.table, terms.mount) or play.sheet(terms.mount).has("when:prone"):
            fall_off(play, rider)
        elif terms.by_skill and is_out(sheet) != bool((tallies := footings(play.table)[rider].tallies).get(_SLUMPED)):
            keep(play, rider, tallies=tallies | {_SLUMPED: int(is_out(sheet))})
            if is_out(sheet) and not play.percent(75 if has_high_saddle(play.table, rider, terms.mount) else 50):
                fall_off(play, rider)
            elif is_out(sheet):
                play.say(f"{sheet.creature.name} stays in the saddle, and the mount avoids the fight.", about=rider)


def _ride_together(play: Play, _: object = None) -> None:
    _unseat(play)
    for rider in footings(play.table, "mount"):
        terms = riding(play.table, rider)
        if terms and terms.shares_initiative and riders_of(play.table, terms.mount)[:1] == [rider]:
            fall_in_behind(play, rider, terms.mount)


def _turn_begins(play: Play, begun: TurnBegins) -> None:
    if begun.figure.creature and mount_of(play.table, begun.figure.creature):
        _ride_together(play)


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if figure.creature:
        if mount := mount_of(table, figure.creature):
            yield f"rides {table.creature(mount).name}"
        yield from (f"bears {table.creature(rider).name}" for rider in riders_of(table, figure.creature))


_FAST_TICK = Tick("fast", "As a free action (Ride DC 20)")

PARTS = FightParts(
    adjustments=((Strike, _from_the_saddle),),
    hooks=(
        (Swinging, _guide_with_knees),
        (Hit, _negate),
        (Wounded, _keep_seat),
        (StateChanged, _unseat),
        (RoundBegins, _ride_together),
        (TurnBegins, _turn_begins),
        (TurnEnds, _unseat),
    ),
    badges=(_badges,),
    moves=(
        move(
            Mount,
            "Mount",
            "Get on a larger friend, which from then on acts on your initiative count.",
            choice("mount", "Mount", _steeds, "no friend in the fight is a steed large enough to ride"),
            _FAST_TICK,
            group=RIDING,
            when=lambda t, actor: is_free(t, actor) and not mount_of(t, actor) and _steeds(t, t.sheet(actor)),
        ),
        move(Dismount, "Dismount", "Get down from your mount.", _FAST_TICK, group=RIDING, when=mount_of),
        move(
            ControlMount,
            "Control the mount",
            "A move action each round, for a mount that is not trained for war. On a failure you do nothing else.",
            group=RIDING,
            when=lambda table, actor: (terms := riding(table, actor)) and terms.by_skill,
        ),
    ),
)
