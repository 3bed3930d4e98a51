"""Crafters and their orders, for tests."""

from models.actions.crafting import plan_job, start_job
from models.crafting.job import Job, Method
from models.crafting.plan import Order
from models.gear.item import Item
from models.gear.reading import read_item
from tests.builders import do, with_character

WIZARD = """
abilities = { int = 18 }
xp = 70000
coins = { gp = 50000 }
feats = ["Craft Magic Arms and Armor", "Craft Wand", "Brew Potion", "Craft Wondrous Item", "Forge Ring"]
gear = [GEAR]
[spells.wizard]
known = ["fireball", "magic missile", "stoneskin", "invisibility", "shield", "haste"]
"""


class Loaded:
    """Dice that fall as they are told to."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, least, most):
        return self.faces.pop(0)


def wizard(gear="", **options):
    return with_character(WIZARD.replace("GEAR", gear), name="Mira", levels="wizard 12", **options)


def smith(*faces, gold=1000, gear='"artisan\'s tools"', **options):
    """With +10 in weaponsmithing."""
    body = f'coins = {{ gp = {gold} }}\ngear = [{gear}]\n[skills]\n"Craft (weaponsmithing)" = 10'
    table, smith_id = with_character(body, levels="fighter 7", **options)
    table.dice = Loaded(*faces)
    return table, smith_id


def order(table, name, upgrading="", waived="", **method):
    design, count = read_item(name, table.library)
    return Order(design, count, upgrading, Method(**method), waived=waived)


def planned(table, crafter, name, **options):
    return plan_job(table, crafter, order(table, name, **options))


def started(table, crafter, name, **options):
    return do(table, start_job, crafter, order(table, name, **options))


def last_job(table):
    return table.campaign.all(Job)[-1]


def last_item(table):
    return table.campaign.all(Item)[-1].id


def owned(table, creature_id):
    return [holding.label for holding in table.sheet(creature_id).fitted]
