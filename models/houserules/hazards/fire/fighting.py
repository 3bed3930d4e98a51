"""Fighting a fire with water, smothering, cold and spells; and the moves of those who are caught in it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.fields import ACTOR
from models.actions.fight.health.conditions import impose
from models.actions.fight.magic.onslaughts import unleash
from models.actions.fight.magic.results import Rolls
from models.actions.fight.magic.specials import Unleashing
from models.actions.fight.magic.spells import Casting
from models.actions.fight.parts import adjusted
from models.actions.fight.play import NO, Deed, Play, perform
from models.campaign.combat import Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Values
from models.campaign.fight import Fight
from models.campaign.routine import Target
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.encounter.checks import Check
from models.encounter.hazard import Assault
from models.encounter.magic.onslaught import Onslaught
from models.encounter.records import Figure
from models.houserules.fields import odds
from models.houserules.hazards.fire import flames
from models.houserules.hazards.fire.blazes import take_stock
from models.houserules.hazards.fire.scene import Scene, scene_now
from models.houserules.hazards.fire.site import Blaze, Site, Spot, around, feet_between, patches, spot_name
from models.houserules.hazards.fire.terms import FLAME, Fire, Terms, dice_points

_GROUP, _COLD, _ALL = "Fire", "cold", "All of them"


def _found(table: Table, terms: Terms, figure_id: str) -> tuple[Scene, Fire]:
    scene = scene_now(table, terms)
    if not scene or not (fire := scene.fire_of(figure_id)):
        raise MusterError("that fire is no longer burning")
    return scene, fire


def beat_back(play: Play, terms: Terms, figure_id: str, amount: int, by: str = "") -> None:
    """Each Hit Die's worth puts out a square, nearest to whoever deals it. The last goes out at 0 hit points."""
    scene, fire = _found(play.table, terms, figure_id)
    spots, damage, token = set(fire.blaze.spots), fire.blaze.damage + amount, scene.token_of(by)
    if amount >= fire.left:
        spots.clear()
    while len(spots) > 1 and damage >= (worth := dice_points(len(spots)) - dice_points(len(spots) - 1)):
        damage -= worth
        spots.remove(_edge(spots, token.corner if token else None))
    lost = sorted(set(fire.blaze.spots) - spots)
    outcome = f", which puts out {listed(map(spot_name, lost))}" if lost else ""
    play.say(f"{scene.name(fire.blaze)} takes {amount} damage{outcome}.")
    site = scene.site.with_squares({spot: scene.site.at(spot).put_out() for spot in lost})
    take_stock(play, terms, site.with_blaze(replace(fire.blaze, damage=damage, bonus=fire.bonus)), fought=True)


def _edge(spots: set[Spot], near: Spot | None) -> Spot:
    """One whose loss leaves the fire whole."""
    ranked = sorted(spots, key=lambda s: (feet_between(s, near) if near else 0, len(around([s]) & spots), s))
    return next(spot for spot in ranked if len(patches(spots - {spot})) == 1)


def when_typed(terms: Terms, play: Play, assault: Assault) -> Assault | None:
    """Damage with no type stands for water or smothering."""
    scene = scene_now(play.table, terms)
    if not scene or not scene.fire_of(assault.figure):
        return None
    if assault.type not in ("", _COLD):
        raise MusterError(f"only water, smothering and cold hurt a fire; type -{assault.amount}, or add cold")
    beat_back(play, terms, assault.figure, assault.amount)
    return replace(assault, taken=True)


def when_cast(terms: Terms, play: Play, casting: Casting) -> Casting | None:
    if casting.handled:
        return None
    if "quenches" in casting.spell.tags:
        _quench(terms, play, casting.onslaught)
        return None
    return replace(casting, handled=_chill(terms, play, casting.onslaught, casting.targets))


def when_unleashed(terms: Terms, play: Play, used: Unleashing) -> Unleashing | None:
    return None if used.handled else replace(used, handled=_chill(terms, play, used.onslaught, used.targets))


def _reached(play: Play, scene: Scene, onslaught: Onslaught, wide: bool, usually: bool) -> list[Blaze]:
    names = {f"{scene.name(f.blaze)} ({spot_name(f.blaze.spots[0])})": f.blaze for f in scene.fires}
    if not names:
        return []
    options = [*[_ALL] * (len(names) > 1 and wide), *names]
    options = [*options, NO] if usually else [NO, *options]
    given = play.ask(f"Does {onslaught.name} reach a fire?", options, onslaught.user)
    return [blaze for name, blaze in names.items() if given in (name, _ALL)]


def _quench(terms: Terms, play: Play, onslaught: Onslaught) -> None:
    if not (scene := scene_now(play.table, terms)) or not scene.fires:
        return
    spots = around(spot for blaze in _reached(play, scene, onslaught, wide=True, usually=True) for spot in blaze.spots)
    take_stock(play, terms, scene.site.with_squares({s: scene.site.at(s).put_out() for s in spots}), fought=True)
    for token in scene.living:
        if not spots.isdisjoint(token.spots) and flames.is_burning(play.table, token.creature):
            flames.put_out(play, token.creature)


def _chill(terms: Terms, play: Play, onslaught: Onslaught, targets: tuple[Target, ...]) -> bool:
    """Gives whether cold reached a fire. Then one roll has served the fire and the creatures."""
    attack, scene = onslaught.attack, scene_now(play.table, terms)
    cold = [roll for roll in (*attack.always.damage, *attack.failed.damage) if roll.type == _COLD]
    if not scene or not cold or attack.sustained or (targets and not attack.area):
        return False
    if not (blazes := _reached(play, scene, onslaught, wide=bool(attack.area), usually=not targets)):
        return False
    rolls = Rolls(play, onslaught)
    amount = sum(rolls.damage(roll, volley) for roll in cold for volley in range(onslaught.volleys))
    for blaze in blazes:
        beat_back(play, terms, blaze.figure, amount, onslaught.user)
    unleash(play, onslaught, targets, rolls)
    return True


class FightFire(Deed, frozen=True):
    kind = "fire/fight"
    terms: Terms
    actor: str
    fire: str
    gallons: int = 0  # with none it is smothered

    def play(self, play: Play) -> str:
        scene, fire = _found(play.table, self.terms, self.fire)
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
        scene, fire = _found(play.table, self.terms, self.fire)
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


def _is_fire(table: Table, _: Figure) -> bool:
    return bool((site := Site.running(table.campaign)) and site.blazes)


def moves(terms: Terms) -> tuple[Move, ...]:
    which = OneOf("fire", "Fire", partial(_fires, terms), "nothing is burning")

    def fight(table: Table, actor: str, fire: str, gallons: int = 0) -> Change:
        return perform(table, FightFire(terms=terms, actor=actor, fire=fire, gallons=gallons))

    def damage(table: Table, actor: str, fire: str, gallons: int = 1) -> str:
        left = _found(table, terms, fire)[1].left
        return f"{FLAME.times(gallons)} against its {left} hit points. Every 5½ puts out a square."

    def danger(table: Table, actor: str, fire: str) -> str:
        check = flames.attack_check(table, "Its attack", _found(table, terms, fire)[1].attack, actor, provoked=True)
        return odds(adjusted(table, check)).replace("DC", "AC")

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
        *(Move(action, _GROUP, offered=_is_fire) for action in (water, smother, through)),
        Move(roll, _GROUP, offered=lambda table, actor: flames.is_burning(table, actor.creature or "")),
        Move(douse, _GROUP, offered=lambda table, _: any(_burning(table, {}))),
    )
