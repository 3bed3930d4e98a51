"""Tripping, being tripped in return, and standing up."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import swing_at
from models.actions.fight.fields import TARGET
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.maneuvers.attempt import Attempt, Opposed, check_subject, decide, final
from models.actions.fight.maneuvers.contests import Verdict, balance, might
from models.actions.fight.maneuvers.footing import is_standing, mount_of
from models.actions.fight.maneuvers.hands import drop
from models.actions.fight.maneuvers.maneuver import FLANKING, MOVEMENT, WHICH_ATTACK, Maneuver, choice, is_free, move
from models.actions.fight.maneuvers.opportunity import provoke_all
from models.actions.fight.maneuvers.saddle import PRONE, fall_off, ride_check, throw_riders
from models.actions.fight.maneuvers.weapons import at_hand, is_unarmed, single_row, swing_with, touch_with, with_arm
from models.actions.fight.moments import Struck
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.table import Table
from models.content.items import Weapon
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.creature.sources import UNARMED
from models.encounter.vitality import can_act


def knock_down(play: Play, creature: str) -> None:
    if mount_of(play.table, creature):
        fall_off(play, creature)
    else:
        impose(play, creature, PRONE)
        throw_riders(play, creature)


def _can_trip_with(attack: Attack) -> bool:
    return is_unarmed(attack) or not {"trip", "tripping"}.isdisjoint(attack.wielding.weapon.traits)


def _toppling(table: Table, actor: str, target: str, weapon: Weapon | None = None) -> Attempt:
    """The opposed checks alone. SRD, "Tripping a Mounted Opponent": a rider may resist with Ride."""
    sheet, foe = table.sheet(actor), table.sheet(target)
    check_subject(sheet, foe, "tripping")
    if foe.has("when:prone"):
        raise MusterError(f"{foe.creature.name} is prone already")
    ways = [balance(foe, actor, "vs:trip"), *([ride_check(table, target, None)] if mount_of(table, target) else [])]
    resists = max(ways, key=lambda check: check.bonus.total)
    return Attempt(name="trip", own=might(sheet, target, "for:trip"), against=(resists,), weapon=weapon)


def _free_trip(table: Table, actor: str, target: str) -> Attempt | None:
    """One that needs no touch attack, if it can be tried at all."""
    try:
        found = final(table, _toppling(table, actor, target))
    except MusterError:
        return None
    return found if can_act(table.sheet(actor)) and is_standing(table, target) else None


class Trip(Opposed, frozen=True, kw_only=True):
    kind = "trip"
    weapon: str = UNARMED

    def plan(self, table: Table) -> Attempt:
        sheet = table.sheet(self.actor)
        attack = with_arm(sheet, self.weapon)
        if not _can_trip_with(attack):
            raise MusterError(f"{attack.name} is not a weapon that trips")
        return replace(
            _toppling(table, self.actor, self.target, attack.wielding.weapon),
            provokes=is_unarmed(attack) and not sheet.has("has:improved-trip"),
            touch=touch_with(table, self.actor, self.target, single_row(attack)),
        )

    def _answer(self, table: Table, attempt: Attempt) -> Attempt | None:
        """SRD, "Bolas": there is no return trip at range."""
        in_melee = attempt.touch and attempt.touch.attack.kind == "melee"
        return _free_trip(table, self.target, self.actor) if in_melee else None

    def stakes(self, table: Table) -> str:
        answer = self._answer(table, self.attempt(table))
        return f"If the check is lost, the return trip succeeds {percent(answer.chance)}." if answer else ""

    def win(self, play: Play, verdict: Verdict) -> str:
        label = self.told(play, f"{play.name(self.actor)} trips {play.name(self.target)}")
        knock_down(play, self.target)
        sheet = play.sheet(self.actor)
        in_melee = self.weapon == UNARMED or self.weapon in at_hand(sheet)
        if sheet.has("has:improved-trip") and in_melee and is_standing(play.table, self.target):
            attack = with_arm(sheet, "" if self.weapon == UNARMED else self.weapon)
            swing = swing_with(play.table, self.actor, self.target, single_row(attack))
            swing_at(play, replace(swing, check=self.attack_roll(play.table, swing.check)))
        return label

    def lose(self, play: Play, attempt: Attempt) -> None:
        if not (answer := self._answer(play.table, attempt)):
            return
        actor, target = play.name(self.actor), play.name(self.target)
        play.say(f"{target} tries to trip {actor} in return.", about=self.target)
        if not decide(play, answer).won:
            self.told(play, f"{actor} stays up")
            return
        attack = with_arm(play.sheet(self.actor), self.weapon)
        question = f"{actor} is about to be tripped. Drop {attack.name} instead?"
        if not is_unarmed(attack) and attack.wielding.arm.holding and play.agrees(question, self.actor):
            drop(play, self.weapon)
            self.told(play, f"{actor} drops {attack.name}, and stays up")
        else:
            self.told(play, f"{target} trips {actor}")
            knock_down(play, self.actor)


class StandUp(Maneuver, frozen=True, kw_only=True):
    kind = "stand up"

    def play(self, play: Play) -> str:
        """The attacks of opportunity come first, while it is still prone."""
        if not provoke_all(play, self.actor):
            return self.told(play, f"{play.name(self.actor)} fails to stand up")
        lift(play, self.actor, PRONE)
        return self.told(play, f"{play.name(self.actor)} stands up")


def _trip_on_a_hit(play: Play, struck: Struck) -> None:
    """A wolf's: it risks nothing, and so is always tried."""
    swing = struck.swing
    actor, target = swing.check.creature, swing.check.opponent
    if struck.toll is None or not swing.attacker.has(f"has:trips:{swing.attack.wielding.arm.id}"):
        return
    if attempt := _free_trip(play.table, actor, target):
        won = decide(play, attempt).won
        play.say(f"{play.name(actor)} {'trips' if won else 'fails to trip'} {play.name(target)}.", about=actor)
        if won:
            knock_down(play, target)


def _tripping_weapons(table: Table, sheet: Sheet) -> Iterator[Option]:
    for key, attack in (at_hand(sheet, "ranged") | at_hand(sheet)).items():
        if key != UNARMED and _can_trip_with(attack):
            yield Option(key, attack.name)
    yield Option(UNARMED, "Unarmed")


PARTS = FightParts(
    hooks=((Struck, _trip_on_a_hit),),
    moves=(
        move(
            Trip,
            "Trip",
            "In place of an attack, knock a foe prone. If you lose the check, it may trip you.",
            TARGET,
            choice("weapon", "With", _tripping_weapons, "choose who trips"),
            WHICH_ATTACK,
            FLANKING,
            key="T",
        ),
        move(
            StandUp,
            "Stand up",
            "A move action that provokes.",
            group=MOVEMENT,
            when=lambda table, actor: table.sheet(actor).has("when:prone") and is_free(table, actor),
            at_once=True,
        ),
    ),
)
