"""Short ways to arm a character under house rules."""

from models.gear.legality import objections
from models.gear.reading import read_item
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.builders import do, empty_table, sheet_of


def table_with(*rules, **settings):
    """The settings are those of the last rule."""
    table = empty_table(*rules)
    for name, value in settings.items():
        table = do(table, set_rule, RULES[rules[-1]], name.replace("_", "-"), value)
    return table


def gear_lines(main, off="", worn=()):
    uses = [(main, "main hand"), *([(off, "off hand")] if off else []), *((name, "worn") for name in worn)]
    return "gear = [" + ", ".join(f'{{ item = "{name}", use = "{use}" }}' for name, use in uses) + "]\n"


def armed(table, main, off="", *, worn=(), more="", **options):
    return sheet_of(gear_lines(main, off, worn) + more, table=table, **options)


def gear_of(table, name):
    return table.rulebook.outfitter.gear(read_item(name, table.library)[0])


def faults(table, name):
    return "; ".join(objections(read_item(name, table.library)[0], table.rulebook.outfitter))


def lost(breakdown):
    return {line.source: line.reason for line in breakdown.suppressed}
