"""Short ways to use what a house rule offers at the table, as its form would."""

from models.campaign.desk import Number, OneOf, Tick
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.builders import do


def action_of(table, label):
    return next(action for desk in table.ruleset.desks for action in desk.actions if action.label == label)


def filled(table, action, given):
    """A field that is not given has its default, or its first option."""
    values = {}
    for field in action.fields:
        if isinstance(field, OneOf):
            default = next((option.value for option in field.options(table, values)), None)
        else:
            default = field.default if isinstance(field, Number | Tick) else ""
        values[field.id] = given.pop(field.id, default)
    assert not given, "no such field"
    return values


def use(table, label, **given):
    action = action_of(table, label)
    return do(table, action.perform, filled(table, action, given))


def outlook(table, label, **given):
    action = action_of(table, label)
    return action.foresee(table, filled(table, action, given))


def lines(table, desk_title, title):
    desk = next(desk for desk in table.ruleset.desks if desk.title == desk_title)
    return [line.cells for listing in desk.listings if listing.title == title for line in listing.lines(table)]


def setting(table, rule, name, value):
    return do(table, set_rule, RULES[rule], name, value)


def item_named(table, creature_id, name):
    return next(holding.item for holding in table.sheet(creature_id).fitted if name in holding.name.lower())
