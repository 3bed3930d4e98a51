"""What a creature can do once it is in a grapple. SRD, "If You're Grappling"."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from models.actions.fight.attack.strike import rolled_damage, swing_at
from models.actions.fight.health.wounds import hurt
from models.actions.fight.maneuvers.attempt import Attempt, Opposed
from models.actions.fight.maneuvers.contests import Verdict, plus
from models.actions.fight.maneuvers.footing import Hold, all_holds, hold_between, holds_of, is_pinning, pinners_of
from models.actions.fight.maneuvers.holds import change_holds, grapple_check
from models.actions.fight.maneuvers.maneuver import GRAPPLE, WHICH_ATTACK, Maneuver, choice, move
from models.actions.fight.maneuvers.weapons import FIST, swing_with
from models.actions.fight.moments import GrappleWon
from models.actions.fight.play import Play
from models.actions.packing import move_item, set_use
from models.campaign.combat import FightParts
from models.campaign.desk import Option, Tick
from models.campaign.table import Table
from models.content.items import Use
from models.core.errors import MusterError
from models.creature.creature import AttackRow
from models.creature.movement import SQUARE
from models.creature.sheet import Sheet
from models.encounter.checks import Check, stat_check

_LETHAL = -4
_DRAGGING_THE_PINNED = 4


class _InGrapple(Opposed, frozen=True, kw_only=True):
    name: ClassVar[str]
    while_pinned: ClassVar[bool] = False
    while_pinning: ClassVar[bool] = True

    def hold(self, table: Table) -> Hold:
        if hold := hold_between(table, self.actor, self.target):
            return hold
        raise MusterError(f"{table.creature(self.actor).name} is not grappling {table.creature(self.target).name}")

    def check(self, table: Table) -> Check:
        return self.later(grapple_check(table, self.actor, self.target))

    def opponents(self, table: Table) -> list[str]:
        return [self.target]

    def plan(self, table: Table) -> Attempt:
        self.hold(table)
        if not self.while_pinned and pinners_of(table, self.actor):
            raise MusterError(f"{table.creature(self.actor).name} is pinned, and must escape the pin first")
        if not self.while_pinning and is_pinning(table, self.actor):
            raise MusterError(f"{table.creature(self.actor).name} cannot do that while pinning")
        against = tuple(grapple_check(table, opponent, self.actor) for opponent in self.opponents(table))
        return Attempt(name=self.name, own=self.check(table), against=against)

    def squeeze(self, play: Play, hold: Hold) -> None:
        """SRD, "Improved Grab": each check won deals the damage of the attack that took the hold."""
        if hold.grab and hold.holder == self.actor:
            hurt(play, rolled_damage(play, swing_with(play.table, self.actor, self.target, hold.grab)))
        play.review(GrappleWon(self.actor, self.target))


class Crush(_InGrapple, frozen=True, kw_only=True):
    kind, name = "grapple damage", "damage"
    lethal: bool = False

    def check(self, table: Table) -> Check:
        sheet, hold = table.sheet(self.actor), self.hold(table)
        skilled = sheet.stat("unarmed_level").total or sheet.has("has:lethal-grapple")
        awkward = self.lethal and not skilled and not (hold.grab and hold.holder == self.actor)
        return plus(super().check(table), "Lethal damage", _LETHAL * awkward)

    def win(self, play: Play, verdict: Verdict) -> str:
        hold = self.hold(play.table)
        if not (hold.grab and hold.holder == self.actor):
            harm = rolled_damage(play, swing_with(play.table, self.actor, self.target, FIST))
            hurt(play, replace(harm, nonlethal=not self.lethal))
        self.squeeze(play, hold)
        return f"{play.name(self.actor)} hurts {play.name(self.target)} in a grapple"


class Pin(_InGrapple, frozen=True, kw_only=True):
    kind, name, while_pinning = "pin", "pin", False

    def win(self, play: Play, verdict: Verdict) -> str:
        hold = self.hold(play.table)
        change_holds(play, [hold], [replace(hold, pinner=self.actor)])
        label = self.told(play, f"{play.name(self.actor)} pins {play.name(self.target)}")
        self.squeeze(play, hold)
        return label


class Escape(_InGrapple, frozen=True, kw_only=True):
    """From a pin, if it is pinned, and else from the whole grapple."""

    kind, name, while_pinned, while_pinning = "escape", "escape", True, False
    artfully: bool = False

    def check(self, table: Table) -> Check:
        if self.artfully:
            return stat_check(table.sheet(self.actor), "skill.escape_artist", opponent=self.target)
        return super().check(table)

    def opponents(self, table: Table) -> list[str]:
        return pinners_of(table, self.actor) or [hold.other(self.actor) for hold in holds_of(table, self.actor)]

    def win(self, play: Play, verdict: Verdict) -> str:
        holds = holds_of(play.table, self.actor)
        if pins := [hold for hold in holds if hold.pinner]:
            change_holds(play, pins, [replace(hold, pinner="") for hold in pins])
        else:
            change_holds(play, holds)
        return self.told(play, f"{play.name(self.actor)} escapes the {'pin' if pins else 'grapple'}")


class BreakPin(_InGrapple, frozen=True, kw_only=True):
    kind, name, while_pinning = "break pin", "break the pin of", False

    def plan(self, table: Table) -> Attempt:
        if not is_pinning(table, self.target):
            raise MusterError(f"{table.creature(self.target).name} is pinning nobody")
        return super().plan(table)

    def win(self, play: Play, verdict: Verdict) -> str:
        pins = [hold for hold in all_holds(play.table) if hold.pinner == self.target]
        change_holds(play, pins, [replace(hold, pinner="") for hold in pins])
        return self.told(play, f"{play.name(self.actor)} breaks {play.name(self.target)}'s pin")


class Drag(_InGrapple, frozen=True, kw_only=True):
    kind, name = "move grapple", "move"

    def opponents(self, table: Table) -> list[str]:
        """Everyone else in the tangle."""
        tangle = [self.actor]
        for creature in tangle:
            tangle += [other for hold in holds_of(table, creature) if (other := hold.other(creature)) not in tangle]
        return tangle[1:]

    def check(self, table: Table) -> Check:
        alone = self.hold(table).pinner == self.actor and len(self.opponents(table)) == 1
        return plus(super().check(table), "Moving a pinned foe", _DRAGGING_THE_PINNED * alone)

    def win(self, play: Play, verdict: Verdict) -> str:
        feet = play.sheet(self.actor).stat("speed").total // 2 // SQUARE * SQUARE
        label = self.told(play, f"{play.name(self.actor)} moves the grapple up to {feet} ft")
        self.squeeze(play, self.hold(play.table))
        return label


class DrawInGrapple(_InGrapple, frozen=True, kw_only=True):
    kind, name, while_pinning = "draw in grapple", "draw a weapon on", False
    item: str

    def win(self, play: Play, verdict: Verdict) -> str:
        name = play.sheet(self.actor).inventory.by_id[self.item].name
        play.do(set_use(play.table, self.item, Use.MAIN_HAND), quietly=True)
        return self.told(play, f"{play.name(self.actor)} draws {name}")


class TurnWeapon(_InGrapple, frozen=True, kw_only=True):
    kind, name = "use opponent's weapon", "turn a weapon on"
    item: str

    def win(self, play: Play, verdict: Verdict) -> str:
        """The weapon changes hands only to work out the attack."""
        taken = move_item(play.table, self.item, self.actor, count=1)
        swing_at(play, swing_with(play.table.after(taken), self.actor, self.target, AttackRow(taken.put[0].id)))
        return f"{play.name(self.actor)} uses {play.name(self.target)}'s weapon"


class Release(Maneuver, frozen=True, kw_only=True):
    kind = "release"
    target: str

    def play(self, play: Play) -> str:
        if not (hold := hold_between(play.table, self.actor, self.target)) or not _controls(hold, self.actor):
            raise MusterError(f"{play.name(self.actor)} has no hold on {play.name(self.target)} to release")
        change_holds(play, [hold])
        return self.told(play, f"{play.name(self.actor)} releases {play.name(self.target)}")


def _controls(hold: Hold, creature: str) -> bool:
    return (hold.pinner or hold.holder) == creature


def _grapplers(table: Table, sheet: Sheet) -> Iterator[Option]:
    others = (hold.other(sheet.creature.id) for hold in holds_of(table, sheet.creature.id))
    return (Option(other, table.creature(other).name) for other in others)


def _light_weapons(sheet: Sheet, in_hand: bool) -> list[Option]:
    light = (arm for arm in sheet.arms.values() if arm.effort == "light" and "unarmed" not in arm.weapon.traits)
    return [
        Option(arm.key, arm.name)
        for arm in light
        if arm.holding and not arm.holding.gear.armor and "melee" in arm.kinds and arm.holding.in_hand == in_hand
    ]


def _is_unpinned(table: Table, actor: str) -> bool:
    return bool(holds_of(table, actor)) and not pinners_of(table, actor)


def _is_even(table: Table, actor: str) -> bool:
    return _is_unpinned(table, actor) and not is_pinning(table, actor)


_FOE = choice("target", "Opponent", _grapplers, "it is grappling nobody")

PARTS = FightParts(
    moves=(
        move(
            Crush,
            "Damage in a grapple",
            "In place of an attack, deal unarmed damage, or that of the attack that grabbed.",
            _FOE,
            Tick("lethal", "Lethal damage (-4, but for a monk)"),
            WHICH_ATTACK,
            group=GRAPPLE,
            when=_is_unpinned,
        ),
        move(Pin, "Pin", "Hold a foe immobile for 1 round.", _FOE, WHICH_ATTACK, group=GRAPPLE, when=_is_even),
        move(
            Escape,
            "Escape",
            "Get out of a pin, or else out of the grapple by beating everyone who has a hold.",
            _FOE,
            Tick("artfully", "With Escape Artist (a standard action)"),
            WHICH_ATTACK,
            group=GRAPPLE,
            when=lambda table, actor: holds_of(table, actor) and not is_pinning(table, actor),
        ),
        move(
            BreakPin,
            "Break a pin",
            "In place of an attack, free someone from your opponent's pin.",
            _FOE,
            WHICH_ATTACK,
            group=GRAPPLE,
            when=lambda table, actor: (
                _is_even(table, actor) and any(is_pinning(table, h.other(actor)) for h in holds_of(table, actor))
            ),
        ),
        move(
            Drag,
            "Move the grapple",
            "As a standard action, beat all the others and move half your speed with them.",
            _FOE,
            group=GRAPPLE,
            when=_is_unpinned,
        ),
        move(
            DrawInGrapple,
            "Draw a light weapon",
            "A move action, and a grapple check.",
            _FOE,
            choice("item", "Weapon", lambda table, sheet: _light_weapons(sheet, False), "it has no light weapon"),
            group=GRAPPLE,
            when=lambda table, actor: _is_even(table, actor) and _light_weapons(table.sheet(actor), False),
        ),
        move(
            TurnWeapon,
            "Use the opponent's weapon",
            "Win a grapple check, and attack at -4 with the light weapon that your opponent holds.",
            _FOE,
            choice(
                "item", "Weapon", lambda _, sheet: _light_weapons(sheet, True), "it holds none that is light", "target"
            ),
            WHICH_ATTACK,
            group=GRAPPLE,
            when=lambda table, actor: (
                _is_unpinned(table, actor)
                and any(_light_weapons(table.sheet(h.other(actor)), True) for h in holds_of(table, actor))
            ),
        ),
        move(
            Release,
            "Release",
            "Let go of a foe that you hold or have pinned.",
            _FOE,
            group=GRAPPLE,
            when=lambda table, actor: any(_controls(hold, actor) for hold in holds_of(table, actor)),
            at_once=True,
        ),
    )
)
