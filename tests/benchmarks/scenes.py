"""What the benchmark works on: a character who has everything, and campaigns of a given size."""

from itertools import cycle, islice
from random import Random

from models.actions.creatures import add_monster
from models.actions.effects import add_effect
from models.actions.filling import fill_in
from models.actions.items import give_item
from models.actions.journal.directory import reference
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Link, Note
from models.content.items import Design, Use
from models.core.blob import Blob
from models.core.change import Change, LogLine
from models.creature.creature import Creature
from models.exchange.characters.reading import read_character
from models.gear.item import Item
from models.houserules.switches import table_for
from resources import RESOURCES
from tests.builders import do

SAMPLE_CHARACTER = RESOURCES / "sample" / "ilsa.toml"
ITEMS = 150
EFFECTS = (
    *("bless", "haste", "barkskin", "shield of faith", "divine favor", "bull's strength"),
    *("prayer", "heroism", "mage armor", "protection from evil", "freedom of movement", "shaken"),
)
USUAL = {"creatures": 30, "items": 500, "notes": 200, "log lines": 10_000}

_HERO = """
name = "Veteran"
race = "dwarf"
alignment = "lawful good"
abilities = { str = 16, dex = 13, con = 14, int = 13, wis = 16, cha = 10 }
levels = ["fighter 6", "ranger 3", "cleric 11"]
gear = [
  { item = "+3 flaming holy dwarven waraxe", use = "main hand" },
  { item = "+3 heavy steel shield", use = "off hand" },
  { item = "+4 mithral full plate", use = "worn" },
  { item = "belt of giant strength +6", use = "worn" },
  { item = "periapt of wisdom +6", use = "worn" },
  { item = "gloves of dexterity +4", use = "worn" },
  { item = "cloak of resistance +5", use = "worn" },
  { item = "ring of protection +4", use = "worn" },
  { item = "boots of speed", use = "worn" },
  "+2 composite longbow",
  "+1 cold iron warhammer",
  "dagger",
  "backpack",
]
"""
_NOTE = "The miller saw lights on the far bank again, and wants forty gold pieces to say how many."


def hero_table():
    """A table with one creature, of 20 levels with all its feats, skills and spells chosen; and its id."""
    table = do(table_for(Campaign(), Random(1)), read_character, _HERO)
    hero = table.campaign.all(Creature)[0].id
    table = do(table, fill_in, hero)
    pack = next(item.id for item in table.sheet(hero).items if item.design.item == "backpack")
    for number, kind in enumerate(_oddments(table.library)):
        if len(table.campaign.all(Item)) < ITEMS:
            table = do(table, give_item, hero, Design(item=kind.id), 1, Use.CARRIED, pack if number % 2 else None)
    for name in EFFECTS:
        table = do(table, add_effect, hero, table.library.find_lasting(name).id, level=11)
    sheet = table.sheet(hero)
    assert (sheet.level, len(sheet.items), len(sheet.effects_in_force)) == (20, ITEMS, len(EFFECTS))
    return table, hero


def campaign(table, times):
    """The hero's table, filled out to so many times the usual campaign, as the contents of a file."""
    creatures, items, notes, lines = (times * number for number in USUAL.values())
    monsters = [monster for monster in table.library.creatures if len(monster.gear) <= 3]
    for monster in Random(1).sample(monsters, creatures - 1):
        table = do(table, add_monster, monster)
    others = [creature.id for creature in table.campaign.all(Creature)[1:]]
    owned = islice(zip(cycle(others), cycle(_oddments(table.library))), items - len(table.campaign.all(Item)))
    more = (Item(id=table.new_id(), holder=holder, design=Design(item=kind.id)) for holder, kind in owned)
    log = tuple(LogLine(table.campaign.now, f"Veteran takes {number % 20} damage.") for number in range(lines))
    return Change("", (*table.campaign, *more, *_journal(table, notes)), log=log)


def _journal(table, count):
    """Notes of a few paragraphs with their texts, each tagged and linked to the one before."""
    links = ()
    for number in range(count):
        body = Blob.of("\n\n".join([*[_NOTE] * 5, *(f"See [[{link.written}]]." for link in links)]))
        note = Note(id=table.new_id(), title=f"Rumor {number}", body=body.id, tags=(f"act {number % 12}",), links=links)
        links = (Link(note.title, reference(note), note.title),)
        yield from (note, body)


def _oddments(library):
    """Light things, each of another kind so that none stack, and no kit, which would arrive as several."""
    light = (item for item in library.items if item.weight <= 2 and not (item.contents or item.stores_spell))
    return [item for item in light if item.category in ("gear", "tool", "alchemical", "wondrous item")]
