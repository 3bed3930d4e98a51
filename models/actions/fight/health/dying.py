"""Dying, becoming stable, and acting while disabled. SRD, "Injury and Death"."""

from msgspec import Struct

from models.actions.fight.health.conditions import derive, lift, take_stock
from models.actions.fight.health.wounds import deduct
from models.actions.fight.moments import Attacked, TurnBegins
from models.actions.fight.play import Deed, Play
from models.campaign.combat import FightParts
from models.campaign.fight import figure_in_fight
from models.core.errors import MusterError
from models.creature.sheet import Sheet
from models.encounter.checks import Check, stat_check
from models.encounter.vitality import STABLE, UNTENDED, current_hit_points, derived

RALLY = 10  # the percent chance to become stable, to wake, or to begin to heal
FIRST_AID_DC = 15


class Bleeding(Struct, frozen=True):
    """A dying creature's round. A hook may change its chance, or have it stabilized."""

    creature: str
    chance: int = RALLY
    helped: bool = False


def bleed(play: Play, creature_id: str) -> None:
    """One round of dying."""
    bleeding = play.review(Bleeding(creature_id, helped=play.sheet(creature_id).has("has:stabilizes")))
    if bleeding.helped:
        take_stock(play, creature_id, stable=True)
    elif play.percent(bleeding.chance):
        take_stock(play, creature_id, stable=True)
        if STABLE in derived(play.sheet(creature_id)):
            derive(play, creature_id, UNTENDED)
    else:
        lose_a_point(play, creature_id, "is dying, and")


def lose_a_point(play: Play, creature_id: str, why: str, stable: bool = False) -> None:
    deduct(play, creature_id, 1)
    left = current_hit_points(play.sheet(creature_id))
    if play.table.creature(creature_id).role != "extra" or figure_in_fight(play.table.campaign, creature_id):
        play.say(f"{play.name(creature_id)} {why} loses 1 hit point, to {left}.", about=creature_id)
    take_stock(play, creature_id, stable)


def exert(play: Play, creature_id: str) -> None:
    """After a standard action or any other strenuous one. It costs only the disabled anything."""
    if play.sheet(creature_id).has("has:disabled"):
        lose_a_point(play, creature_id, "acts while disabled, and")


def needs_aid(sheet: Sheet) -> bool:
    return sheet.has("has:dying") or UNTENDED in derived(sheet)


def first_aid_check(healer: Sheet) -> Check:
    return stat_check(healer, "skill.heal", FIRST_AID_DC, ("for:first aid",))


class FirstAid(Deed, frozen=True):
    """One who is stable already needs only to be tended, which takes no check."""

    kind = "first aid"
    healer: str
    patient: str

    def play(self, play: Play) -> str:
        patient = play.sheet(self.patient)
        label = f"{play.name(self.healer)} tends {patient.creature.name}"
        if not needs_aid(patient):
            raise MusterError(f"{patient.creature.name} is not dying")
        play.say(f"{label}.", about=self.patient)
        if not patient.has("has:dying") or play.test(first_aid_check(play.sheet(self.healer))).success:
            lift(play, self.patient, UNTENDED)
            take_stock(play, self.patient, stable=True)
        exert(play, self.healer)
        return label


class Exert(Deed, frozen=True):
    kind = "exert"
    creature: str

    def play(self, play: Play) -> str:
        exert(play, self.creature)
        return f"{play.name(self.creature)} acts while disabled"


def _at_turn(play: Play, turn: TurnBegins) -> None:
    if (creature := turn.figure.creature) and play.sheet(creature).has("has:dying"):
        bleed(play, creature)


def _after_attacking(play: Play, attacked: Attacked) -> None:
    exert(play, attacked.attacker)


PARTS = FightParts(hooks=((TurnBegins, _at_turn), (Attacked, _after_attacking)))
