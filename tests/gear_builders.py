"""Short ways to hand out and find items in a test."""

from models.actions.items import give_item
from models.gear.reading import read_item
from tests.builders import do


def given(table, holder, name, *, action=give_item, **options):
    design, count = read_item(name, table.library)
    return do(table, action, holder, design, count, **options)


def holding(table, holder, name):
    """The first stack whose label begins so."""
    return next(h for h in table.sheet(holder).inventory if h.label.lower().startswith(name.lower()))


def item_id(table, holder, name):
    return holding(table, holder, name).item.id


def belongings(table, holder):
    """Each stack's label, after those of the containers around it, with its use."""
    inventory = table.sheet(holder).inventory
    return {" > ".join(o.label for o in (*inventory.around(h)[::-1], h)): str(h.use) for h in inventory}
