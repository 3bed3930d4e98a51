"""What the turn's menu offers near a fire: fighting it, moving through it, and putting out one who is alight."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.fields import ACTOR
from models.actions.fight.health.conditions import impose
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Values
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.checks import Check
from models.encounter.records import Figure
from models.houserules.fields import odds
from models.houserules.hazards.fire import flames
from models.houserules.hazards.fire.construct import FLAME
from models.houserules.hazards.fire.fighting import beat_back, burning_fire
from models.houserules.hazards.fire.scene import scene_now
from models.houserules.hazards.fire.site import Site, feet_between
from models.houserules.hazards.fire.terms import Terms

_GROUP = "Fire"


class FightFire(Deed, frozen=True):
    kind = "fire/fight"
    terms: Terms
    actor: str
    fire: str
    gallons: int = 0  # with none it is smothered

    def play(self, play: Play) -> str:
        scene, fire = burning_fire(play.table, self.terms, self.fire)
        how = f"throws {counted(self.gallons, 'gallon')} of water on" if self.gallons else "smothers"
        label = f"{play.name(self.actor)} {how} {scene.name(fire.blaze)}"
        roll = play.roll_dice(FLAME.times(self.gallons or 1), "damage", self.actor)
        play.say(f"{label}: {roll}.", about=self.actor)
        beat_back(play, self.terms, self.fire, roll.total, self.actor)
        return label


class PassThrough(Deed, frozen=True):
    kind = "fire/pass through"
    terms: Terms
    actor: str
    fire: str

    def play(self, play: Play) -> str:
        scene, fire = burning_fire(play.table, self.terms, self.fire)
        name = scene.name(fire.blaze)
        label = f"{play.name(self.actor)} moves through {name}"
        play.say(f"{label}, and provokes it.", about=self.actor)
        if flames.hits(play, name, fire.attack, self.actor, provoked=True):
            flames.scorch(play, self.actor)
        return label


def _rolling_check(table: Table, actor: str) -> Check:
    check = flames.catch_check(table.sheet(actor))
    return replace(check, bonus=check.bonus.plus("Rolling on the ground", 4))


class PutOut(Deed, frozen=True):
    kind = "fire/put out"
    who: str
    water: bool

    def play(self, play: Play) -> str:
        label = f"{play.name(self.who)} {'is doused' if self.water else 'rolls on the ground'}"
        if not flames.is_burning(play.table, self.who):
            raise MusterError(f"{play.name(self.who)} is not on fire")
        play.say(f"{label}.", about=self.who)
        if self.water or play.test(_rolling_check(play.table, self.who), "burning").success:
            flames.put_out(play, self.who)
        if not self.water:
            impose(play, self.who, "prone")
        return label


def _burning(table: Table, _: Values) -> Iterator[Option]:
    fight = Fight.running(table.campaign)
    present = fight.creatures if fight else ()
    return (Option(who, table.creature(who).name) for who in present if flames.is_burning(table, who))


def _fires(terms: Terms, table: Table, values: Values) -> Iterator[Option]:
    """The nearest to the actor first."""
    if scene := scene_now(table, terms):
        token = scene.token_of(values.get("actor", ""))
        near = token.corner if token else (0, 0)
        for fire in sorted(scene.fires, key=lambda fire: min(feet_between(near, spot) for spot in fire.blaze.spots)):
            yield Option(fire.blaze.figure, f"{scene.name(fire.blaze)}: {fire}")


def _is_any_fire(table: Table, _: Figure) -> bool:
    return bool((site := Site.running(table.campaign)) and site.blazes)


def turn_moves(terms: Terms) -> tuple[Move, ...]:
    which = OneOf("fire", "Fire", partial(_fires, terms), "nothing is burning")

    def fight(table: Table, actor: str, fire: str, gallons: int = 0) -> Change:
        return perform(table, FightFire(terms=terms, actor=actor, fire=fire, gallons=gallons))

    def damage(table: Table, actor: str, fire: str, gallons: int = 1) -> str:
        left = burning_fire(table, terms, fire)[1].left
        return f"{FLAME.times(gallons)} against its {left} hit points. Every 5½ puts out a square."

    def danger(table: Table, actor: str, fire: str) -> str:
        check = flames.attack_check(
            table, "Its attack", burning_fire(table, terms, fire)[1].attack, actor, provoked=True
        )
        return odds(adjusted(table, check))

    gallons = Number("gallons", "Gallons", 1, 1, 100)
    water = RuleAction("Throw water on the fire", "1d6 for each gallon.", (ACTOR, which, gallons), fight, damage)
    smother = RuleAction("Smother the fire", "1d6, with a cloak, sand or the like.", (ACTOR, which), fight, damage)
    through = RuleAction(
        "Move through the fire",
        "It provokes an attack. Moving a token through it on the grid does the same.",
        (ACTOR, which),
        lambda table, actor, fire: perform(table, PassThrough(terms=terms, actor=actor, fire=fire)),
        danger,
    )
    roll = RuleAction(
        "Roll on the ground",
        "A full round, for a save at +4 against burning. It leaves one prone.",
        (ACTOR,),
        lambda table, actor: perform(table, PutOut(who=actor, water=False)),
        lambda table, actor: odds(adjusted(table, _rolling_check(table, actor))),
    )
    douse = RuleAction(
        "Douse one who is on fire",
        "Water puts out the creature and its gear.",
        (OneOf("who", "Who is doused", _burning, "nobody is on fire"),),
        lambda table, who: perform(table, PutOut(who=who, water=True)),
    )
    return (
        *(Move(action, _GROUP, offered=_is_any_fire) for action in (water, smother, through)),
        Move(roll, _GROUP, offered=lambda table, actor: flames.is_burning(table, actor.creature or "")),
        Move(douse, _GROUP, offered=lambda table, _: any(_burning(table, {}))),
    )
