"""Weights and prices for the side panel."""

from msgspec.structs import replace

from models.actions.stacks import holding_of
from models.campaign.table import Table
from models.core.money import money_text
from models.core.weight import weight_text
from models.creature.labels import load_costs
from models.creature.sheet import Sheet
from models.gear.item import Item
from models.gear.labels import statistics
from models.gear.load import Burden
from models.gear.worth import worth
from models.stats.breakdown import Line, itemized
from models.stats.modifier import BonusType
from views.explanation import Explanation, Section


def costs_text(sheet: Sheet, burden: Burden) -> str:
    return load_costs(sheet, burden) or "no penalty"


def explain_load(creature_id: str, table: Table) -> Explanation:
    sheet = table.sheet(creature_id)
    load, strength = sheet.load, sheet.stat("carry_strength")
    show = load.measure.text
    limits = (f"{b.label}, to {show(b.most)}: {costs_text(sheet, b)}." for b in load.bands if b.most is not None)
    carried = Section(load.measure.carried(sheet.inventory), show=show)
    capacity = Section(replace(strength, notes=tuple(limits)), f"Limits for Strength {strength.total}")
    sections = (carried,) if strength.absent else (carried, capacity)
    title = f"{sheet.creature.name}'s load"
    return Explanation(title, load.text, sections, creature=creature_id, target="carry_strength")


def explain_weight(item_id: str, table: Table) -> Explanation:
    holding = table.sheet(table.campaign.get(Item, item_id).holder).inventory.by_id[item_id]
    gear, container, more = holding.gear, holding.gear.kind.container, holding.item.count - 1
    usual = table.rulebook.plain.outfitter.gear(gear.design, gear.size)
    lines = [
        (f"{gear.ordinary.name}, {gear.size.title()}" if gear.design.size else gear.ordinary.name, usual.plain_weight),
        (gear.material.name if gear.material else "Its make", usual.weight - usual.plain_weight),
        ("House rules" if table.ruleset.gear.translations else "Resized by magic", gear.weight - usual.weight),
        (f"{more:,} more", gear.weight * more),
        *((inner.label, inner.weight) for inner in holding.contents if inner.carried or not holding.carried),
        ("Its contents weigh nothing", -holding.contents_weight if container and container.weightless else 0),
    ]
    breakdown = itemized(Line(source, BonusType.BASE, value) for source, value in lines)
    facts = [f"{name}: {value.rstrip('.')}." for name, value in statistics(gear)]
    if not holding.weighs_on_holder:
        facts.append("Its container bears its weight." if holding.carried else "Stored, and no part of the load.")
    text = " ".join(filter(None, (gear.kind.summary, *facts)))
    return Explanation(holding.label, weight_text(breakdown.total), (Section(breakdown, "Weight", weight_text),), text)


def explain_price(item_id: str, table: Table) -> Explanation:
    holding = holding_of(table, item_id)
    price = worth(holding, table.library)
    text = f"It sells for {money_text(table.ruleset.sale_price(holding, table.library, None))}."
    return Explanation(holding.label, money_text(price.total), (Section(price, "Price", money_text),), text)
