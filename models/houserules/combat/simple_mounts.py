"""A mount of animal wits has no turn of its own."""

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.fields import TARGET
from models.actions.fight.health.conditions import lift
from models.actions.fight.maneuvers.footing import mount_of, riders_of, times_used, use
from models.actions.fight.maneuvers.maneuver import RIDING, Maneuver, choice, move
from models.actions.fight.maneuvers.saddle import Mounting, Riding, fall_in_behind, fall_off, passes
from models.actions.fight.maneuvers.weapons import at_hand, single_row, takes_both_hands, with_arm
from models.actions.fight.moments import Swinging, TurnBegins, TurnEnds
from models.actions.fight.order.turns import FLAT_FOOTED
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.fight import Fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.sheet import Sheet
from models.encounter.checks import stat_check
from models.encounter.records import Figure
from models.encounter.vitality import can_act
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings

_MOST_INT, _BOTH_HANDS_DC = 6, 15
_BALANCED, _LOST = "both hands in the saddle", "lost the seat"


def _is_led(table: Table, mount: str) -> bool:
    return (table.sheet(mount).score("int") or 0) <= _MOST_INT


def _led_mount(table: Table, rider: str) -> str:
    mount = mount_of(table, rider)
    return mount if mount and _is_led(table, mount) else ""


def _terms(table: Table, terms: Riding) -> Riding:
    return replace(terms, shares_initiative=_is_led(table, terms.mount), by_skill=False)


def _led_figure(play: Play, rider: str) -> Figure | None:
    fight, mount = Fight.running(play.table.campaign), _led_mount(play.table, rider)
    return fight.figure_of(mount) if fight and mount and riders_of(play.table, mount)[:1] == [rider] else None


def _take_its_turn(play: Play, rider: str) -> None:
    """The mount's turn passes within the rider's, so that whatever befalls it each round still does."""
    figure = _led_figure(play, rider)
    if figure and figure.last_round != (number := Fight.now(play.table.campaign).encounter.round):
        lift(play, figure.creature or "", FLAT_FOOTED)
        play.put(figure := replace(figure, last_round=number, used=()))
        play.review(TurnBegins(figure))


def _turn_begins(play: Play, begun: TurnBegins) -> None:
    rider = begun.figure.creature or ""
    if not (mount := mount_of(play.table, rider)):
        return
    if can_act(play.sheet(rider)):
        _take_its_turn(play, rider)
        return
    if _is_led(play.table, mount):
        fall_in_behind(play, rider, mount)
    fall_off(play, rider)


def _turn_ends(play: Play, ended: TurnEnds) -> None:
    if figure := _led_figure(play, ended.figure.creature or ""):
        play.review(TurnEnds(figure))


def _both_hands(play: Play, swinging: Swinging) -> Swinging | None:
    """Once a round. A failure loses the rest of a full attack too."""
    swing, rider = swinging.swing, swinging.swing.check.creature
    if times_used(play.table, rider, _LOST) and not swing.opportunity:
        return replace(swinging, called_off=True)
    if swinging.called_off or not mount_of(play.table, rider) or not takes_both_hands(swing.attack):
        return None
    if times_used(play.table, rider, _BALANCED):
        return None
    kept = passes(play, stat_check(play.sheet(rider), "check.dex", _BOTH_HANDS_DC), "use both hands")
    use(play, rider, _BALANCED if kept else _LOST)
    if not kept:
        fall_off(play, rider)
    return replace(swinging, called_off=not kept)


class MountAttacks(Maneuver, frozen=True, kw_only=True):
    kind = "mount attacks"
    target: str
    weapon: str = ""

    def strike(self, table: Table) -> Strike:
        if not (mount := _led_mount(table, self.actor)):
            raise MusterError(f"{table.creature(self.actor).name} has no mount to direct")
        return Strike(attacker=mount, target=self.target, row=single_row(with_arm(table.sheet(mount), self.weapon)))

    def outlook(self, table: Table) -> str:
        swing = swings(table, self.strike(table))[0]
        return f"{percent(swing.hit_chance)} to hit, at {swing.check.bonus.total:+}, for {swing.attack.damage_text}."

    def play(self, play: Play) -> str:
        return self.strike(play.table).play(play)


def _mounts_attacks(table: Table, sheet: Sheet) -> list[Option]:
    mount = _led_mount(table, sheet.creature.id)
    return [Option(key, attack.name) for key, attack in at_hand(table.sheet(mount)).items()] if mount else []


_PARTS = FightParts(
    adjustments=((Riding, _terms),),
    hooks=(
        (Mounting, lambda play, mounting: _take_its_turn(play, mounting.rider)),
        (TurnBegins, _turn_begins),
        (TurnEnds, _turn_ends),
        (Swinging, _both_hands),
    ),
    moves=(
        move(
            MountAttacks,
            "Attack with the mount",
            "Spend your action on one of your mount's attacks.",
            TARGET,
            choice("weapon", "Attack", _mounts_attacks, "it has no mount that can attack"),
            group=RIDING,
            when=lambda table, actor: _mounts_attacks(table, table.sheet(actor)),
        ),
    ),
)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return ruleset.fighting(_PARTS)


RULE = HouseRule(
    id="simple-mounts",
    name="Simple mounts",
    topic="Combat",
    help=(
        "A willing mount with Int 6 or less takes no turn: the pair moves at its speed on the rider's turn, and the "
        "rider may spend an action on one of its attacks. They are still separate targets. A rider who starts a turn "
        "unable to act falls, and the mount acts again, right after the rider. A mount with Int 7 or more keeps its "
        "own turn and carries the rider along. Using both hands takes a DC 15 Dex check, and failure loses the action "
        "and the seat."
    ),
    rulings=(
        "The Dex check is made once a round, before the first attack with two hands or two weapons.",
        "There are no Ride checks to guide or control a mount or to stay on it. A fall is as in the SRD, and the "
        "bonuses and feats for mounted combat stay.",
    ),
    credit=PLAYTEST,
    replaces=("how mounts act",),
    apply=_apply,
)
