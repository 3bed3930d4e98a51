"""Moving past a foe, tumbling, and total defense."""

from msgspec.structs import replace

from models.actions.fight.fields import TARGET
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.maneuvers.contests import plus
from models.actions.fight.maneuvers.footing import times_used, use
from models.actions.fight.maneuvers.maneuver import MOVEMENT, Maneuver, fixed_choice, is_free, move
from models.actions.fight.maneuvers.opportunity import opening, provoke
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Tick
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.movement import is_slowed
from models.creature.sheet import Sheet
from models.creature.skills import can_try
from models.encounter.checks import Check, stat_check

CLEAR = "Clear"
SURFACES = {CLEAR: 0, "Lightly obstructed, wet or sloped (+2)": 2, "Severely obstructed or icy (+5)": 5}
SURFACE = fixed_choice("surface", "Surface", SURFACES)
PAST, THROUGH = 15, 25
_TUMBLED = "tumbled past a foe"


def can_tumble(sheet: Sheet) -> bool:
    """SRD, "Tumble": trained only, and not while armor or load slows it."""
    return can_try(sheet, sheet.library.skills["tumble"]) and not is_slowed(sheet)


def tumble_check(sheet: Sheet, dc: int, surface: str = CLEAR) -> Check:
    if not can_tumble(sheet):
        raise MusterError(f"to tumble, {sheet.creature.name} needs ranks in it, and armor and a load that do not slow")
    check = stat_check(sheet, "skill.tumble", dc)
    return replace(check, dc=check.dc and check.dc.plus("Surface", SURFACES[surface]))


def danger(table: Table, mover: str, foe: str) -> str:
    swing, name = opening(table, foe, mover, moving=True), table.creature(foe).name
    return f"{name}'s attack of opportunity hits {percent(swing.hit_chance)}." if swing else f"{name} cannot attack."


class MovePast(Maneuver, frozen=True, kw_only=True):
    kind = "move past"
    target: str
    moving: bool = True

    def outlook(self, table: Table) -> str:
        swing, name = opening(table, self.target, self.actor, self.moving), table.creature(self.target).name
        return f"{name} hits {percent(swing.hit_chance)}." if swing else f"{name} can make no attack of opportunity."

    def play(self, play: Play) -> str:
        label = f"{play.name(self.actor)} {'moves past' if self.moving else 'is open to'} {play.name(self.target)}"
        self.told(play, label)
        provoke(play, self.actor, self.target, self.moving)
        return label


class Tumble(Maneuver, frozen=True, kw_only=True):
    kind = "tumble"
    target: str
    through: bool = False
    fast: bool = False
    surface: str = CLEAR

    def check(self, table: Table) -> Check:
        check = tumble_check(table.sheet(self.actor), THROUGH if self.through else PAST, self.surface)
        earlier = times_used(table, self.actor, _TUMBLED)
        check = replace(check, dc=check.dc and check.dc.plus("Foes passed already", 2 * earlier))
        return plus(check, "At full speed", -10 * self.fast)

    def outlook(self, table: Table) -> str:
        check = adjusted(table, self.check(table))
        roll = f"Tumble {check.bonus.total:+} against DC {check.dc.total if check.dc else 0}."
        return f"{percent(check.chance())} to succeed.\n{roll}\nIf not, {danger(table, self.actor, self.target)}"

    def play(self, play: Play) -> str:
        success = play.test(self.check(play.table)).success
        use(play, self.actor, _TUMBLED)
        verb = "tumbles past" if success else "is stopped by" if self.through else "stumbles past"
        label = self.told(play, f"{play.name(self.actor)} {verb} {play.name(self.target)}")
        if not success:
            provoke(play, self.actor, self.target, moving=True)
        return label


class TotalDefense(Maneuver, frozen=True, kw_only=True):
    kind = "total defense"

    def play(self, play: Play) -> str:
        lift(play, self.actor, "fighting-defensively", "combat-expertise")
        impose(play, self.actor, "total-defense", lasts=1)
        return self.told(play, f"{play.name(self.actor)} takes total defense")


def _tumbles(table: Table, actor: str) -> bool:
    return table.ruleset.combat.tumble_avoids_attacks and is_free(table, actor) and can_tumble(table.sheet(actor))


PARTS = FightParts(
    moves=(
        move(
            MovePast,
            "Provoke an attack of opportunity",
            "Leave a square that a foe threatens, or cast, shoot or drink within its reach.",
            TARGET,
            Tick("moving", "By moving", default=True),
            group=MOVEMENT,
        ),
        move(
            Tumble,
            "Tumble past a foe",
            "At half speed, and without provoking. Each further foe in the round adds 2 to the DC.",
            TARGET,
            Tick("through", "Through its space (DC 25)"),
            Tick("fast", "At full speed (-10)"),
            SURFACE,
            group=MOVEMENT,
            when=_tumbles,
        ),
        move(
            TotalDefense,
            "Total defense",
            "A standard action: +4 dodge to AC for 1 round, and no attacks of opportunity.",
            group=MOVEMENT,
            at_once=True,
        ),
    )
)
