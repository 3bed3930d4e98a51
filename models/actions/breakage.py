"""Damaging items, and mending them. The item is each change's first record."""

from msgspec.structs import replace

from models.actions.stacks import holding_of, parted
from models.campaign.table import Table
from models.content.items import Use
from models.core.change import Change
from models.core.errors import MusterError
from models.gear.hardness import sturdiness
from models.gear.item import Item


def damage_item(table: Table, item_id: str, amount: int) -> Change:
    """One of a stack loses hit points, its hardness being past. At none it is broken, and goes out of use."""
    holding = holding_of(table, item_id)
    item, most = holding.item, sturdiness(holding.gear).hit_points
    if not amount:
        return Change(f"Strike {holding.name}", (item,), log=table.log(f"{holding.name} is unharmed."))
    others = parted(table, item, 1).put if item.count > 1 else (item,)
    assert isinstance(others[0], Item)
    struck = replace(others[0], damage=min(most, item.damage + amount))
    if struck.damage == most:
        struck = replace(struck, broken=True, use=item.use if item.use is Use.STORED else Use.CARRIED)
    state = "is broken" if struck.broken else f"has {most - struck.damage} of {most} hit points left"
    return Change(f"Damage {holding.name}", (struck, *others[1:]), log=table.log(f"{holding.name} {state}."))


def mend_item(table: Table, item_id: str) -> Change:
    holding = holding_of(table, item_id)
    if not holding.item.damage:
        raise MusterError(f"{holding.name} is not damaged")
    mended = replace(holding.item, damage=0, broken=False)
    return Change(f"Mend {holding.name}", (mended,), log=table.log(f"{holding.name} is mended."))
