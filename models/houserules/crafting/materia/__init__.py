"""Materia: magic items are made from a stuff that is harvested, gathered, bought or reclaimed."""

from functools import partial

from msgspec.structs import replace

from models.actions.events import TimeReached
from models.campaign.combat import FightParts
from models.campaign.desk import Desk
from models.campaign.ruleset import Ruleset
from models.content.library import Library
from models.crafting.job import JobFinished
from models.crafting.rules import Resource
from models.houserules.crafting.materia import feats, harvest, items, jobs, markets, places, slain, spoils, stocks
from models.houserules.credits import WILL
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    crafting, creature = ruleset.crafting, ruleset.creature
    listings = (
        *stocks.listings(settings),
        harvest.listing(settings),
        places.LISTING,
        markets.listing(settings),
        items.listing(settings),
    )
    resource = Resource(jobs.MATERIA, jobs.held, jobs.pay, jobs.refund)
    return replace(
        ruleset.fighting(FightParts(offers=(partial(spoils.offers, settings),))),
        content=(*ruleset.content, *feats.amended(Library(ruleset.content))),
        unlisted=(*ruleset.unlisted, feats.is_replaced),
        creature=replace(creature, readings=(*creature.readings, feats.translated)),
        crafting=replace(crafting, recipe=partial(jobs.recipe_of, settings), resources=(*crafting.resources, resource)),
        reactions=(*ruleset.reactions, (TimeReached, slain.note_deaths), (JobFinished, jobs.remember)),
        sale_price=partial(items.selling_price, settings),
        desks=(*ruleset.desks, Desk("Materia", "Workshop", listings)),
        item_notes=(*ruleset.item_notes, items.story),
        printing=(*ruleset.printing, items.with_stories),
    )


RULE = HouseRule(
    id="materia",
    name="Materia",
    topic="Crafting",
    help=(
        "Three feats replace the eight: Craft Minor Magic Item (caster level up to 6, and a wizard's in place of "
        "Scribe Scroll), Medium (up to 12) and Major. Spell prerequisites stay. An item costs no XP, takes 1, 2 or 3 "
        "days by the same bands, and uses Materia worth half its price. Materia from a creature or a place has a type, "
        "and counts double or triple toward an item that it suits. It is harvested from the slain within the hour, "
        "gathers in places, is sold in settlements, and comes from taking items apart. Magic items sell for 20%. "
        "The Workshop page has a tab for all of it."
    ),
    rulings=(
        "The price is the magic's base price when crafting, as the masterwork item is supplied, and the market price "
        "when taking apart.",
        "Below CR 1 the yield is 6 x CR, rounded down. Above 20, it is twice that of two CRs lower.",
        "Each SRD creation feat that a character has counts as the next of the three that they lack.",
        "A spell's own costly components and XP are still paid, unless Materia pays for them.",
        "A Search check to harvest is DC 10 + CR, and a failure spoils the body.",
        "A settlement stocks Materia worth its gp limit, and is fully stocked again 30 days after a sale.",
    ),
    credit=WILL,
    settings=(
        SettingSpec("harvest", "Harvesting takes a crafting feat, or a Search check", "feat", ("feat", "search")),
        SettingSpec("search-dc", "DC of that Search check, before adding CR", 10),
        SettingSpec(
            "factors",
            "Factors on the yield, by creature type",
            "",
            check=lambda text, _: harvest.read_factors(text),
            example="dragon 2; humanoid 1/2",
        ),
        SettingSpec("low-yield", "Yield below CR 1, times the CR", 6),
        SettingSpec("high-yield", "Growth of the yield for each two CRs above 20", 2, least=1, most=10),
        SettingSpec("components", "Materia pays for spells' costly components and XP", False),
        SettingSpec("xp-rate", "Materia for each point of a spell's XP cost", 25, most=1000),
        SettingSpec("reclaim", "Yield of an item taken apart, in percent of its price", 25),
        SettingSpec("sale", "What a magic item sells for, in percent of its price", 20),
        SettingSpec("stock", "A settlement's stock, in percent of its gp limit", 100, most=10_000),
        SettingSpec("restock", "Days until a settlement is fully stocked again", 30, least=1, most=3650),
    ),
    replaces=("the cost of making magic items",),
    apply=_apply,
    content=lambda settings: feats.FEATS,
)
