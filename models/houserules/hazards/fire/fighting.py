"""Beating a fire back, with typed damage, cold and spells."""

from msgspec.structs import replace

from models.actions.fight.magic.onslaughts import unleash
from models.actions.fight.magic.results import Rolls
from models.actions.fight.magic.specials import Unleashing
from models.actions.fight.magic.spells import Casting
from models.actions.fight.play import NO, Play
from models.campaign.routine import Target
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import listed
from models.encounter.hazard import Assault
from models.encounter.magic.onslaught import Onslaught
from models.houserules.hazards.fire import flames
from models.houserules.hazards.fire.blazes import take_stock
from models.houserules.hazards.fire.construct import Fire, dice_points
from models.houserules.hazards.fire.scene import Scene, scene_now
from models.houserules.hazards.fire.site import Blaze, Spot, around, feet_between, patches, spot_name
from models.houserules.hazards.fire.terms import Terms

_COLD, _ALL = "cold", "All of them"


def burning_fire(table: Table, terms: Terms, figure_id: str) -> tuple[Scene, Fire]:
    scene = scene_now(table, terms)
    if not scene or not (fire := scene.fire_of(figure_id)):
        raise MusterError("that fire is no longer burning")
    return scene, fire


def beat_back(play: Play, terms: Terms, figure_id: str, amount: int, by: str = "") -> None:
    """Each Hit Die's worth puts out a square, nearest to whoever deals it. The last goes out at 0 hit points."""
    scene, fire = burning_fire(play.table, terms, figure_id)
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
