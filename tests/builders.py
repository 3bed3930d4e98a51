"""Short ways to set a table for a test."""

from random import Random

from models.actions.creatures import add_monster
from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.creature.creature import Creature
from models.creature.situation import read_situation
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule, table_for


def empty_table(*rules):
    table = table_for(Campaign(), Random(1))
    for rule in rules:
        table = do(table, switch_rule, RULES[rule], True)
    return table


def do(table, action, *arguments, **keywords):
    """The table after an action and all that follows from it."""
    return table.after(settle(table, action(table, *arguments, **keywords)))


def character_file(body="", *, name="Bren", race="human", levels="fighter 1"):
    return f'name = "{name}"\nrace = "{race}"\nlevels = "{levels}"\n{body}'


def with_character(body="", *, table=None, rules=(), **head):
    """A table with one more character, from the lines of a character file; and that character's id."""
    table = do(table or empty_table(*rules), read_character, character_file(body, **head))
    return table, table.campaign.all(Creature)[-1].id


def with_monster(name, *, table=None, **fields):
    table = table or empty_table()
    table = do(table, add_monster, table.library.creatures.find(name), **fields)
    return table, table.campaign.all(Creature)[-1].id


def sheet_of(body="", *, when=(), **options):
    table, creature_id = with_character(body, **options)
    return table.sheet(creature_id).under(read_situation(when, table.library))


def totals(sheet, *keys):
    return tuple(sheet.stat(key).total for key in keys)


def attack_with(sheet, weapon, kind="melee"):
    return next(attack for attack in sheet.attacks if weapon in attack.name.lower() and attack.kind == kind)
