"""Being in the saddle, and falling out of it."""

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.health.wounds import hurt
from models.actions.fight.maneuvers.contests import plus
from models.actions.fight.maneuvers.footing import keep, mount_of, riders_of
from models.actions.fight.moments import Moment
from models.actions.fight.order.initiative import just_after
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.dice import Dice
from models.encounter.checks import Check, stat_check
from models.encounter.harm import Harm, Portion
from models.encounter.vitality import can_act

MOUNTED, PRONE = "mounted", "prone"
STAYING = "for:staying in the saddle"
_SOFT_FALL = 15


class Riding(Struct, frozen=True):
    """The terms on which one creature rides another. A rule may adjust them."""

    rider: str
    mount: str
    shares_initiative: bool = True
    by_skill: bool = True  # Ride checks free the rider's hands and keep its seat


class Mounting(Moment, frozen=True):
    """A rider has got into the saddle."""

    rider: str


def riding(table: Table, rider: str) -> Riding | None:
    mount = mount_of(table, rider)
    return adjusted(table, Riding(rider, mount)) if mount else None


def has_high_saddle(table: Table, *creatures: str) -> bool:
    return any(table.sheet(creature).has("has:military-saddle") for creature in creatures if creature)


def ride_check(table: Table, rider: str, dc: int | None, purpose: str = STAYING) -> Check:
    """A military saddle counts whichever of the two has it among its gear."""
    check = stat_check(table.sheet(rider), "skill.ride", dc, (purpose,))
    on_mount = has_high_saddle(table, mount_of(table, rider)) and not has_high_saddle(table, rider)
    return plus(check, "Military saddle", 2 * (on_mount and purpose == STAYING))


def passes(play: Play, check: Check, what: str) -> bool:
    """One that cannot fail is not rolled."""
    check = replace(check, label=f"{check.label} to {what}")
    return adjusted(play.table, check).chance() == 1 or play.test(check).success


def fall_in_behind(play: Play, rider: str, mount: str) -> None:
    """The mount takes the rider's initiative count, and acts right after it."""
    fight = Fight.running(play.table.campaign)
    places = {figure.creature: place for place, figure in enumerate(fight.order)} if fight else {}
    if fight and rider in places and mount in places and places[mount] != places[rider] + 1:
        play.put(just_after(fight, fight.order[places[mount]], fight.order[places[rider]]))


def dismount(play: Play, rider: str) -> None:
    keep(play, rider, mount="")
    lift(play, rider, MOUNTED)


def fall_off(play: Play, rider: str) -> None:
    """SRD, "Ride": a soft fall does no damage, and any other 1d6."""
    dismount(play, rider)
    impose(play, rider, PRONE)
    play.say(f"{play.name(rider)} falls from the saddle.", about=rider)
    check = ride_check(play.table, rider, _SOFT_FALL, "for:a soft fall")
    if not (can_act(play.sheet(rider)) and passes(play, check, "fall softly")):
        damage = Portion(play.roll_dice(Dice(1, 6), "falling damage").total)
        hurt(play, Harm(target=rider, portions=(damage,), origin="hazard"))


def throw_riders(play: Play, mount: str) -> None:
    for rider in riders_of(play.table, mount):
        fall_off(play, rider)
