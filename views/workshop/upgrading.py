"""Choosing an item that someone has, and what it is to become."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.crafting import bench_of
from models.campaign.roster import is_active, regulars
from models.campaign.table import Table
from models.content.items import Design
from models.crafting.ideas import improvements
from models.crafting.plan import Order
from models.crafting.upgrades import can_be_upgraded, upgrade_objection
from models.gear.inventory import Holding
from models.gear.outfitter import is_fitted
from views.document import Document
from views.widgets.picker import Choice, pick


def upgradable(table: Table, crafter_id: str, also: str = "") -> Iterator[tuple[str, Holding]]:
    """What the crafter and the party have that can take more magic, each under a name that says whose it is."""
    for creature in sorted(regulars(table.campaign), key=lambda each: each.id != crafter_id):
        for holding in table.sheet(creature.id).fitted if creature.role != "troop" or creature.id == crafter_id else ():
            in_party = (creature.role == "pc" and is_active(table.campaign, creature)) or creature.id == crafter_id
            if holding.item.id == also or (in_party and can_be_upgraded(holding.gear, table.rulebook.outfitter)):
                yield f"{holding.label} ({creature.name})", holding


def starting_points(table: Table, crafter_id: str, design: Design, also: str = "") -> list[tuple[str, str]]:
    """The name and id of each item that can become this design, and of the item `also`."""
    outfitter = table.rulebook.outfitter
    unsized = not design.size and is_fitted(table.library.items[design.item])

    def fits(holding: Holding) -> bool:
        after = outfitter.gear(replace(design, size=holding.gear.size) if unsized else design)
        return holding.item.id == also or not upgrade_objection(holding.gear, after, outfitter)

    return [(name, holding.item.id) for name, holding in upgradable(table, crafter_id, also) if fits(holding)]


def pick_upgrade(document: Document, parent: QWidget) -> tuple[Design, Holding] | None:
    table = document.table
    owned = [Choice(name, holding) for name, holding in upgradable(table, document.creature_id)]
    if not owned:
        document.refused.emit("the party has no masterwork or magic item to upgrade")
        return None
    if not (holding := pick(parent, "Upgrade which item?", owned)):
        return None
    bench, choices = bench_of(table, document.creature_id), []
    for design in improvements(holding.item.design, holding.gear, bench.outfitter):
        plan = bench.plan(Order(design, holding.item.count), holding.gear)
        if plan.recipe and not plan.faults:
            missing = ", ".join(need.text for need in plan.prerequisites if need.standing == "missing")
            choices.append(Choice(plan.gear.name, design, plan.recipe.cost_text, missing and f"Lacks {missing}"))
    if not choices:
        document.refused.emit(f"{holding.name} has no listed upgrade; “Custom item” can add abilities to a worn item")
        return None
    chosen = pick(parent, "Into what?", choices)
    return (chosen, holding) if chosen else None
