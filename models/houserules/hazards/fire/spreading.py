"""A fire's turn: it attacks, spreads, and eats what it stands on."""

from collections import defaultdict

from msgspec.structs import replace

from models.actions.fight.play import Play
from models.core.dice import Dice
from models.core.words import listed
from models.encounter.checks import Check, flat
from models.encounter.vitality import is_dead
from models.houserules.hazards.fire.blazes import take_stock
from models.houserules.hazards.fire.construct import FLAME, Fire
from models.houserules.hazards.fire.flames import hits, scorch
from models.houserules.hazards.fire.scene import Scene, scene_now
from models.houserules.hazards.fire.site import Site, Spot, Square, around, feet_between, spot_name
from models.houserules.hazards.fire.terms import Terms

_OBJECT_AC = flat("Base", 10).plus("No Dex", -5).plus("Inanimate", -2)  # SRD, "Smashing an Object"


def take_turn(play: Play, terms: Terms, figure_id: str) -> None:
    scene = scene_now(play.table, terms)
    if not scene or not (fire := scene.fire_of(figure_id)):
        return
    name, burn = scene.name(fire.blaze), _Burn(play, scene.site)
    alight = [spot for spot in burn.objects_alight() if _nearest(scene, spot) is fire]
    for target in scene.targets(fire):
        if target.kind == "square":
            burn.lick(target.spot)
        elif target.kind == "object":
            burn.attack_object(name, fire, target.spot)
        elif not is_dead(play.sheet(target.creature)) and hits(play, name, fire.attack, target.creature):
            scorch(play, target.creature)
    for spot in alight:
        burn.feed(spot)
    burn.spread(name)
    burn.consume(name, fire.blaze.spots, Dice(1, terms.burn_die))
    site, reach = Site.running(play.table.campaign) or scene.site, around(fire.blaze.spots)
    if any(burn.at(spot).burnt_out for spot in fire.blaze.spots):
        site = site.with_blaze(replace(fire.blaze, bonus=0))
    aims = tuple(spot for spot in site.aims if spot not in reach)
    take_stock(play, terms, replace(site.with_squares(burn.changed), aims=aims))


def smolder(play: Play, terms: Terms) -> None:
    """A round of the objects that are alight while no square is."""
    if (site := Site.running(play.table.campaign)) and not site.blazes and site.is_alight:
        burn = _Burn(play, site)
        for spot in burn.objects_alight():
            burn.feed(spot)
        burn.spread("Fire")
        take_stock(play, terms, site.with_squares(burn.changed))


def _nearest(scene: Scene, spot: Spot) -> Fire:
    if (blaze := scene.site.blaze_at([spot])) and (fire := scene.fire_of(blaze.figure)):
        return fire
    return min(scene.fires, key=lambda fire: min(feet_between(spot, own) for own in fire.blaze.spots))


class _Burn:
    """What one round does to the squares."""

    def __init__(self, play: Play, site: Site) -> None:
        self._play, self._site = play, site
        self.changed: dict[Spot, Square] = {}
        self._dealt: defaultdict[Spot, list[tuple[str, int]]] = defaultdict(list)

    def at(self, spot: Spot) -> Square:
        return self.changed.get(spot) or self._site.at(spot)

    def objects_alight(self) -> list[Spot]:
        return sorted(spot for spot, square in self._site.painted() if square.object_alight)

    def lick(self, spot: Spot) -> None:
        rolled, fuel = self._play.roll_dice(FLAME).total, self.at(spot).fuel
        whole = fuel is not None and fuel.burns_well
        self._dealt[spot].append(("Attack", rolled) if whole else (f"Attack, half of {rolled}", rolled // 2))

    def attack_object(self, name: str, fire: Fire, spot: Spot) -> None:
        """SRD, "Smashing an Object": one that nobody holds fails its save, so a hit sets it alight."""
        square = self.at(spot)
        if not (contents := square.contents) or square.object_alight:
            return
        outcome = self._play.roll(Check(kind="attack", creature="", label=name, bonus=fire.attack, dc=_OBJECT_AC))
        verdict = "a hit that sets it alight" if outcome.success else "a miss"
        what = f"the {contents.name.lower()} in {spot_name(spot)}"
        self._play.say(f"{name} attacks {what}: {outcome}, {verdict}.", outcome.detail)
        if outcome.success:
            damage = square.object_damage + max(0, self._play.roll_dice(FLAME).total - contents.hardness)
            self.changed[spot] = replace(square, object_alight=True, object_damage=min(damage, contents.hit_points - 1))

    def feed(self, spot: Spot) -> None:
        """An object that is alight burns its square and, with no hardness, itself."""
        square = self.at(spot)
        if not (contents := square.contents):
            return
        if square.left:
            self._dealt[spot].append((f"{contents.name} alight", self._play.roll_dice(FLAME).total))
        damage = square.object_damage + self._play.roll_dice(FLAME).total
        self.changed[spot] = replace(square, object_damage=damage)
        if damage >= contents.hit_points:
            self.changed[spot] = replace(square, object="", object_damage=0, object_alight=False)
            self._play.say(f"Nothing is left of the {contents.name.lower()} in {spot_name(spot)}.")

    def spread(self, name: str) -> None:
        for spot, dealt in self._dealt.items():
            square = self.at(spot)
            if square.burning or not (fuel := square.fuel):
                continue
            total = sum(amount for _, amount in dealt)
            damage = max(0, total - fuel.hardness)
            catches = damage >= square.to_catch
            square = square.caught(damage) if catches else replace(square, damage=square.damage + damage)
            self.changed[spot] = square
            sums = f"{total}" + f", less hardness {fuel.hardness}" * bool(fuel.hardness)
            state = f"{square.left} of {fuel.hit_points} hp left" + ", and it catches" * catches
            detail = "\n".join(f"{amount:+} {source}" for source, amount in dealt)
            self._play.say(f"{name} scorches {spot_name(spot)} ({sums}): {state}.", detail)

    def consume(self, name: str, spots: tuple[Spot, ...], dice: Dice) -> None:
        lines = []
        for spot in spots:
            square = self.at(spot)
            damage = self._play.roll_dice(dice).total + sum(amount for _, amount in self._dealt.get(spot, ()))
            damage = min(damage, square.left)
            self.changed[spot] = replace(square, damage=square.damage + damage, burning=damage < square.left)
            lines.append(f"{spot_name(spot)}: {damage} damage, {square.left - damage} hp left")
        ashes = [spot_name(spot) for spot in spots if self.at(spot).burnt_out]
        self._play.say(f"{name} burns{f' through {listed(ashes)}' if ashes else ' on'}.", "\n".join(lines))
