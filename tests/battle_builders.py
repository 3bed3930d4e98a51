"""Short ways to raise armies for a test."""

from msgspec.structs import replace

from models.actions.units import add_army, add_monster_units
from models.core.change import Change
from models.encounter.unit import Army, Unit
from tests.builders import empty_table


def raised(*rules, table=None, **armies):
    """Each army is a list of (creature, figures), with any of a Unit's fields in a dict after them."""
    table = table or empty_table(*rules)
    for name, kinds in armies.items():
        table = table.after(add_army(table, name))
        for kind, count, *fields in kinds:
            added = add_monster_units(table, army(table, name).id, table.library.creatures.find(kind), count)
            put = tuple(replace(r, **fields[0]) if fields and isinstance(r, Unit) else r for r in added.put)
            table = table.after(Change("", put))
    return table


def army(table, name):
    return next(each for each in table.campaign.all(Army) if each.name == name)


def changed(table, record, **fields):
    return table.after(Change("", (replace(record, **fields),)))
