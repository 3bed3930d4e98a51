"""Keeping the fires true to the squares that burn: each has a figure, and they join, part and go out."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.order.initiative import just_after, set_initiative
from models.actions.fight.play import Deed, Play
from models.actions.fight.setup.staging import check_room
from models.campaign.fight import Fight
from models.content.magic import Status
from models.encounter.checks import Check
from models.encounter.records import FOES, Figure
from models.houserules.hazards.fire.construct import DEX, Fire
from models.houserules.hazards.fire.scene import Scene
from models.houserules.hazards.fire.site import Blaze, Site, Spot, around, patches, spot_name
from models.houserules.hazards.fire.terms import Terms
from models.houserules.hazards.naming import next_name
from models.stats.breakdown import itemized
from models.stats.modifier import BonusType, Modifier, Op

IN_SMOKE = Status(
    name="In smoke",
    summary="Within a fire's danger distance: attacks on you miss 20% of the time.",
    tags=("ends-with-the-fight", "plain-to-see"),
    modifiers=(Modifier("miss_chance", BonusType.UNTYPED, 20, Op.FLOOR),),
)


def burning_patches(site: Site) -> list[set[Spot]]:
    return patches(spot for spot, square in site.painted() if square.burning)


def as_prepared(site: Site) -> Site:
    """With fires that have no figures and no wounds."""
    return replace(site, blazes=tuple(Blaze(tuple(sorted(patch))) for patch in burning_patches(site)))


def store(play: Play, site: Site) -> None:
    play.put(site.record(play.table.campaign))


def take_stock(play: Play, terms: Terms, site: Site, fought: bool = False) -> None:
    """Store a live grid whose squares or tokens have changed. A fire that is gone was `fought`, or burned out."""
    old = sorted((each for each in site.blazes if each.figure), key=lambda each: len(each.spots), reverse=True)
    blazes, heirless = list[Blaze](), list(old)
    for patch in burning_patches(site):
        kin = [each for each in old if not patch.isdisjoint(each.spots)]
        kin = kin or [each for each in old if not around(patch).isdisjoint(each.spots)]  # it has left its ashes behind
        joined = [each for each in kin if each in heirless]
        heirless = [each for each in heirless if each not in joined]
        blazes.append(_blaze(play, terms, site, tuple(sorted(patch)), joined, kin))
    for blaze in heirless:
        _remove(play, blaze, "is put out" if fought else "burns out")
    ended = tuple(blaze.rating for blaze in heirless if blaze.rating)
    site = replace(site, beaten=site.beaten + ended) if fought else replace(site, spent=site.spent + ended)
    store(play, site := replace(site, blazes=tuple(blazes)))
    scene = Scene(play.table, terms, site)
    in_smoke = {token.creature for token in scene.living if scene.heat(token.spots) == "extreme"}
    for creature in scene.fight.creatures:
        (impose if creature in in_smoke else lift)(play, creature, IN_SMOKE.id)


def _blaze(
    play: Play, terms: Terms, site: Site, spots: tuple[Spot, ...], joined: list[Blaze], kin: list[Blaze]
) -> Blaze:
    blaze = replace(joined[0], spots=spots) if joined else Blaze(spots)
    for other in joined[1:]:
        _remove(play, other, f"joins {Scene(play.table, terms, site).name(blaze)}")
        blaze = replace(blaze, damage=blaze.damage + other.damage, rating=max(blaze.rating, other.rating))
    fire = Fire(terms, site, blaze)
    if blaze.rating or not kin:
        blaze = replace(blaze, rating=max(blaze.rating, fire.rating.total))
    if not play.table.campaign.find(Figure, blaze.figure):
        parent = play.table.campaign.find(Figure, kin[0].figure) if kin else None
        blaze = replace(blaze, figure=_enter(play, site, fire, parent))
    return blaze


def _enter(play: Play, site: Site, fire: Fire, parent: Figure | None) -> str:
    """One that breaks off acts just after the fire that it left; any other rolls initiative."""
    fight = Fight.of(play.table.campaign, site.encounter)
    if not parent:  # one that breaks off must not stop the round
        check_room(fight, 1)
    name = next_name(fight, "Fire")
    side = next((side.id for side in fight.encounter.sides if not side.friendly), FOES)
    figure = Figure(id=play.table.new_id(), encounter=site.encounter, name=name, side=side, surprised=True)
    if parent:
        play.put(replace(just_after(fight, figure, parent), last_round=parent.last_round, hidden=parent.hidden))
        play.say(f"{name} breaks off from {parent.name}: {fire}.")
        return figure.id
    outcome = play.roll(Check(creature="", label="Initiative", bonus=itemized([DEX])))
    play.put(figure)
    play.do(set_initiative(play.table, [figure.id], outcome.total))
    play.say(f"{name} burns at {spot_name(fire.blaze.spots[0])}: {fire}. Initiative: {outcome}.", outcome.detail)
    return figure.id


def _remove(play: Play, blaze: Blaze, how: str) -> None:
    if figure := play.table.campaign.find(Figure, blaze.figure):
        play.say(f"{figure.name} {how}.", hidden=figure.hidden)
        play.delete(figure)


class Kindle(Deed, frozen=True):
    """The fight is played on a copy of the grid, so that the encounter can be reset."""

    kind = "fire/kindle"
    terms: Terms
    encounter: str

    def play(self, play: Play) -> str:
        if site := Site.of_encounter(play.table.campaign, self.encounter):
            take_stock(play, self.terms, site if site.live else replace(site, id=play.table.new_id(), live=True))
        return "The fire begins"
