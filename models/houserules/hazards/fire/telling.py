"""What the GM is told of a fire, a square and a creature near them; and what a fire is worth."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from msgspec.structs import replace

from models.actions.fight.parts import adjusted
from models.actions.ledger import change_xp
from models.actions.steps import in_one_step
from models.campaign.aftermath import Aftermath, Offer
from models.campaign.experience import xp_awards
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import span_text
from models.core.words import counted, listed, uncapitalized
from models.encounter.hazard import Profile
from models.encounter.records import Figure
from models.houserules.fields import odds
from models.houserules.hazards.fire import perils
from models.houserules.hazards.fire.construct import Fire, fires
from models.houserules.hazards.fire.scene import Scene, Token, scene_now
from models.houserules.hazards.fire.site import Ordeal, Site, Spot
from models.houserules.hazards.fire.terms import Terms
from models.stats.breakdown import Breakdown

Numbers = tuple[tuple[str, Breakdown], ...]


def fire_text(scene: Scene, fire: Fire) -> str:
    return f"{fire}. {counted(fire.attacks, 'attack')} a round; danger within {fire.danger} ft.\n{_plan(scene, fire)}"


def _plan(scene: Scene, fire: Fire) -> str:
    intent = scene.intent(fire)
    return f"As its turn ends it attacks {intent}." if intent else "Nothing that it can burn is next to it."


def fire_numbers(fire: Fire) -> Numbers:
    named = (("Hit points", fire.hit_points), ("Attack", fire.attack), ("CR", fire.rating), ("AC", fire.armor_class))
    return tuple((f"{name} {found.total:{'+' if name == 'Attack' else ''}}", found) for name, found in named)


def square_lines(scene: Scene, spot: Spot) -> Iterator[str]:
    square = scene.site.at(spot)
    if square.burnt_out:
        yield "Burnt out."
    elif fuel := square.fuel:
        state = "Burning" if square.burning else f"Catches after {square.to_catch} more damage"
        yield f"{state}; {square.left} of {fuel.hit_points} hp left."
    else:
        yield "It does not burn." if square.layers else "Open ground, which does not burn."
    yield from (f"{layer.title()} of {uncapitalized(str(material))}." for layer, material in square.layers.items())
    if contents := square.contents:
        left = contents.hit_points - square.object_damage
        yield f"{contents.name}{', alight' * square.object_alight}: {left} of {contents.hit_points} hp."
    if heat := scene.heat([spot]):
        yield "Extreme heat and smoke." if heat == "extreme" else "Severe heat."


def outlook(scene: Scene, token: Token) -> tuple[list[str], Numbers]:
    """The saves that a creature faces where it stands."""
    table, heat = scene.table, scene.heat(token.spots)
    sheet, ordeal = table.sheet(token.creature), Ordeal.undergone(table.campaign, scene.site.encounter, token.creature)
    lines, checks = [], {}
    if perils.breathes(sheet) and perils.felt_heat(sheet, heat):
        rounds = ceil((perils.HEAT_SAVE - ordeal.heat) / (2 if heat == "extreme" else 1))
        checks["heat"] = adjusted(table, perils.heat_check(sheet, ordeal))
        lines.append(f"Heat, in {span_text(rounds)}. {odds(checks['heat'])}.")
    if perils.breathes(sheet) and heat == "extreme" and not sheet.has("is:fire"):
        checks["smoke"] = adjusted(table, perils.smoke_check(sheet, ordeal))
        lines.append(f"Smoke, each round. {odds(checks['smoke'])}.")
    if perils.may_fall(scene, token):
        what = "A beam or the ceiling" if scene.site.burned >= perils.CEILING_AFTER else "A beam"
        lines.append(f"{what} may fall: {perils.FALL_CHANCE}% a round.")
    return lines, tuple((f"Against {name} {check.bonus.total:+}", check.bonus) for name, check in checks.items())


def profile(terms: Terms, table: Table, blank: Profile) -> Profile:
    scene = scene_now(table, terms)
    if not scene or not (fire := scene.fire_of(blank.figure.id)):
        return blank
    points, text = (fire.left, fire.hit_points.total), fire_text(scene, fire)
    plan = f"{_plan(scene, fire)} Direct it on its grid, in the Rules tab"
    return Profile(blank.figure, points, fire.armor_class.total, text, plan, fire_numbers(fire))


def badges(terms: Terms, table: Table, figure: Figure) -> Iterator[str]:
    if not (scene := scene_now(table, terms)):
        return
    if fire := scene.fire_of(figure.id):
        yield f"{fire.size.title()}, {fire.hit_dice} HD, {fire.attack.total:+}, CR {fire.rating.total}"
        if intent := scene.intent(fire):
            yield f"will attack {intent}"
    elif figure.creature:
        ordeal = Ordeal.undergone(table.campaign, figure.encounter, figure.creature)
        if (token := scene.token_of(figure.creature)) and (heat := scene.heat(token.spots)):
            yield "in the fire" if scene.site.blaze_at(token.spots) else f"{heat} heat"
        if ordeal.metal:
            yield f"{('warm', 'hot', 'searing')[ordeal.metal - 1]} armor"
        if ordeal.items:
            yield f"{counted(len(ordeal.items), 'item')} alight"


def ratings(terms: Terms, table: Table, encounter_id: str) -> list[Fraction]:
    if not (site := Site.of_encounter(table.campaign, encounter_id)):
        return []
    burning = (fire.blaze.rating if site.live else fire.rating.total for fire in fires(terms, site))
    return [Fraction(rating) for rating in (*burning, *site.beaten, *site.spent) if rating]


def offers(table: Table, aftermath: Aftermath) -> Iterator[Offer]:
    site = Site.of_encounter(table.campaign, aftermath.encounter)
    if not site or not aftermath.party:
        return
    outlived = (*site.spent, *(blaze.rating for blaze in site.blazes if blaze.rating))
    for beaten, found in ((True, site.beaten), (False, outlived)):
        if found:
            awards = xp_awards(table, aftermath.party, [Fraction(rating) for rating in found])
            points = {who: award.total for who, award in awards.items()}
            shares = listed(f"{table.creature(who).name} {xp:,}" for who, xp in points.items())
            what = f"{'putting out' if beaten else 'living through'} fire of CR {listed(map(str, found))}"
            yield Offer(f"fire/{beaten}", f"XP for {what}: {shares}", partial(_award, site.id, beaten, points), beaten)


def _award(site_id: str, beaten: bool, points: dict[str, int], table: Table) -> Change:
    """Those fires give none again, if the fight is reopened."""
    site = Site.get(table.campaign, site_id)
    unrated = tuple(replace(blaze, rating=0) for blaze in site.blazes)
    site = replace(site, beaten=()) if beaten else replace(site, spent=(), blazes=unrated)
    steps = (partial(change_xp, creature_id=who, points=xp, reason="A fire") for who, xp in points.items() if xp)
    return in_one_step(table, "XP for a fire", steps).then(Change("", (site.record(table.campaign),)))
