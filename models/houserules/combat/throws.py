"""Throwing a foe, and two feats for those who wrestle."""

from models.actions.fight.attack.strike import rolled_damage
from models.actions.fight.fields import TARGET
from models.actions.fight.health.wounds import hurt
from models.actions.fight.maneuvers.attempt import Attempt, Opposed, Resisted, check_subject
from models.actions.fight.maneuvers.contests import Verdict
from models.actions.fight.maneuvers.grapple import Grapple
from models.actions.fight.maneuvers.maneuver import WHICH_ATTACK, move
from models.actions.fight.maneuvers.weapons import FIST, swing_with, touch_with
from models.actions.fight.play import NO, Play
from models.campaign.combat import FightParts
from models.campaign.desk import Tick
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.characters import Feat
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.abilities import ability_line
from models.creature.progression import base_attack_line
from models.creature.sheet import Sheet
from models.encounter.checks import Check
from models.encounter.vitality import can_act
from models.houserules.credits import STINSON
from models.houserules.rule import HouseRule, Settings
from models.stats.breakdown import resolve

_FEATS = (
    Feat(
        name="Improved Throw",
        summary="Your throws do not provoke. When you win against a throw, you may spend an attack to throw back.",
        lists=("fighter",),
        tags=("improved-throw",),
    ),
    Feat(
        name="Grappler",
        summary=(
            "Starting a grapple does not provoke, and lethal damage in one takes no -4. When you win against a "
            "grapple, you may spend an attack to grapple back."
        ),
        lists=("fighter",),
        tags=("improved-grapple", "lethal-grapple", "grapples-back"),
    ),
)


def distance(margin: int) -> int:
    """In feet."""
    return 5 + margin // 2


def _leverage(sheet: Sheet, opponent: str) -> Check:
    bonus = resolve([base_attack_line(sheet), ability_line(sheet, "str")])
    bonus = bonus.plus(f"{sheet.size.title()} size", sheet.size.grapple_modifier)
    return Check(creature=sheet.creature.id, label="Throw", bonus=bonus, opponent=opponent)


class Throw(Opposed, frozen=True, kw_only=True):
    kind = "throw"
    obstacle: bool = False
    in_contact: bool = False  # a throw back, of which only the opposed check is left

    def plan(self, table: Table) -> Attempt:
        sheet, target = table.sheet(self.actor), table.sheet(self.target)
        check_subject(sheet, target, "grappling", most_larger=None)
        return Attempt(
            name="throw",
            own=self.later(_leverage(sheet, self.target)),
            against=(_leverage(target, self.actor),),
            provokes=not self.in_contact and not sheet.has("has:improved-throw"),
            foiled_by="hit",
            touch=None if self.in_contact else touch_with(table, self.actor, self.target),
        )

    def win(self, play: Play, verdict: Verdict) -> str:
        label = f"{play.name(self.actor)} throws {play.name(self.target)} {distance(verdict.margin)} ft"
        self.told(play, label)
        question = f"{label}. Is something in the way?"
        if self.obstacle or (self.in_contact and play.agrees(question)):
            hurt(play, rolled_damage(play, swing_with(play.table, self.actor, self.target, FIST)))
        return label


def _answer(play: Play, resisted: Resisted) -> None:
    """What a winning defender may spend an attack on."""
    name, attacker, defender = resisted.attempt.name, resisted.attempt.own.creature, resisted.attempt.own.opponent
    if name not in ("throw", "grapple") or not can_act(sheet := play.sheet(defender)):
        return
    open_to_it: dict[str, Opposed] = {}
    if name == "throw" or sheet.has("has:grapples-back"):
        open_to_it["Grapple"] = Grapple(actor=defender, target=attacker, in_contact=True)
    if name == "throw" and sheet.has("has:improved-throw"):
        open_to_it["Throw back"] = Throw(actor=defender, target=attacker, in_contact=True)
    ways = {}
    for label, deed in open_to_it.items():
        try:
            ways[f"{label} ({percent(deed.chance(play.table))})"] = deed
        except MusterError:  # the attacker is too large to hold, say
            continue
    question = f"Does {sheet.creature.name} spend an attack on {play.name(attacker)} in return?"
    if ways and (answer := play.ask(question, (NO, *ways), defender)) in ways:
        ways[answer].play(play)


_THROW = move(
    Throw,
    "Throw",
    "Enter a foe's space and send it 5 ft, plus half the margin by which you win.",
    TARGET,
    Tick("obstacle", "Something is in the way (unarmed damage)"),
    WHICH_ATTACK,
)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return ruleset.fighting(FightParts(hooks=((Resisted, _answer),), moves=(_THROW,)))


RULE = HouseRule(
    id="throws",
    name="Throws",
    topic="Combat",
    help=(
        "A thrower enters the defender's space and provokes, and a hit ends the attempt. An attack roll follows, and "
        "then opposed checks of base attack, Str and the size modifier for grappling. A thrower who wins sends the "
        "defender 5 ft plus half the margin, with unarmed damage if something is in the way. A defender who wins may "
        "spend an attack to grapple. Improved Throw provokes nothing, and lets a winning defender throw back. Grappler "
        "provokes nothing on starting a grapple, lets a winning defender grapple back, and deals lethal damage in a "
        "grapple without the -4."
    ),
    rulings=(
        'Both feats were published under one name, and the first said "grapple" for "throw". Neither has '
        "prerequisites, and both are fighter feats.",
        "The attack roll is a touch attack. Distance rounds down to the foot.",
        "The two are in contact by then, so a defender's grapple or throw goes straight to the opposed check.",
        "What cannot be grappled cannot be thrown.",
    ),
    credit=STINSON,
    apply=_apply,
    content=lambda settings: _FEATS,
)
