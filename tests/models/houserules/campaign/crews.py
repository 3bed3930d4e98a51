"""Two characters, for a skill challenge or a project."""

from tests.builders import with_character


def listed(table):
    return [[line.cells for line in listing.lines(table)] for desk in table.ruleset.desks for listing in desk.listings]


def pair(rule):
    table, first = with_character(rules=[rule])
    table, second = with_character(table=table, name="Cora")
    return table, first, second
