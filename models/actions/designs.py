"""What becomes of a design from the armory: an entry in the compendium, or an improvement to an owned item."""

from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from models.actions.homebrew import add_entry, namesake, save_entry
from models.actions.items import buy_item, gear_for
from models.actions.ledger import pay
from models.actions.packing import split_stack
from models.actions.stacks import check_count, holding_of
from models.actions.steps import Action, in_one_step
from models.armory.comparing import use_for
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.items import Design, ItemKind
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import GP
from models.core.weight import POUND
from models.crafting.upgrades import upgrade_objection
from models.gear.gear import AS_BUILT, is_as_built
from models.gear.legality import check_design
from models.gear.price import cost, improvement_price


def store_draft(table: Table, draft: ItemKind | None, checked: bool = True) -> Change:
    """Put in the compendium the new entry that a design is made on, if there is one."""
    if not draft:
        return Change("")
    return save_entry(table, draft) if checked else Change("", (Homebrew.of(draft),))


def with_draft(table: Table, draft: ItemKind | None, action: Action) -> Change:
    """An action on a design, and the storing of the entry that it is made on, as one step."""
    stored = store_draft(table, draft)
    return action(table.after(stored)).then(stored)


def save_design(table: Table, design: Design, name: str, summary: str = "", draft: ItemKind | None = None) -> Change:
    """An entry built on the design. Its price, weight and cost to make follow the rules in force."""
    name, summary = " ".join(name.split()), summary.strip()
    if not name:
        raise MusterError("a design needs a name")
    if namesake(table, ItemKind(name=name, id="?")):
        raise MusterError(f'the compendium has an item named "{name}" already; give this one another name')
    stored = store_draft(table, draft)
    table = table.after(stored)
    check_design(design, table.rulebook.outfitter)
    if draft and design == Design(item=draft.id):
        return replace(
            save_entry(table, replace(draft, name=name, summary=summary or draft.summary)), label=f"Add {name}"
        )
    gear = table.rulebook.outfitter.gear(design)
    if gear.kind.built_on and not is_as_built(gear.kind):
        raise MusterError(f"{gear.kind.name} is a specific item; copy it in the compendium to make another like it")
    magic = any(part.enhancement for part in gear.parts)
    entry = ItemKind(
        name=name,
        summary=summary or f"{table.rulebook.outfitter.gear(gear.design).name}.",
        category=("magic armor" if gear.armor else "magic weapon") if magic else gear.ordinary.category,
        price=Decimal(cost(gear, table.library).price.total) / GP,
        weight=Decimal(gear.weight) / POUND,
        built_on=gear.design,
        tags=(AS_BUILT,),
    )
    return add_entry(table, entry).then(stored)


def buy_in_use(table: Table, holder_id: str, design: Design) -> Change:
    """Buy an item and put it to use at once. Whatever is in its way is put away."""
    sheet = table.sheet(holder_id)
    return buy_item(table, holder_id, design, use=use_for(sheet, gear_for(sheet, design)))


def buy_improvement(table: Table, item_id: str, design: Design, count: int = 1) -> Change:
    """Pay the difference in price to have so many of an owned stack enchanted further."""
    holding = holding_of(table, item_id)
    sheet, outfitter = table.sheet(holding.item.holder), table.rulebook.outfitter
    design = replace(design, size=design.size or holding.item.design.size)
    check_count(count, holding.item.count)
    check_design(design, outfitter)
    before, after = (outfitter.gear(each, sheet.body.size) for each in (holding.item.design, design))
    if reason := upgrade_objection(before, after, outfitter):
        raise MusterError(reason)
    price = improvement_price(before, after, table.library) * count
    # The rest of a stack is split off, so that what is improved keeps its place in the hand and in attack rows.
    rest = split_stack(table, item_id, holding.item.count - count) if holding.item.count > count else Change("")
    kept = holding.item.name or (before.kind.name if is_as_built(before.kind) else "")
    improved = Change("", (replace(holding.item, design=design, count=count, name=kept),))
    reason = f"to have {before.name} made {after.name}"
    steps = (
        lambda _: rest.then(improved),
        partial(pay, creature_id=holding.item.holder, copper=price, reason=reason),
    )
    return in_one_step(table, f"{sheet.creature.name} has {holding.name} improved", steps)
