"""What the user has asked to print. An order is a plain value, so another thread can fill it."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from models.actions.creatures import add_monster
from models.actions.designs import store_draft
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.content.items import Design, ItemKind
from models.creature.sheet import Sheet
from models.encounter.unit import Unit
from models.gear.item import Item
from models.houserules.switches import table_for
from models.stats.size import Size
from views.printing.item_cards import ItemCard, item_cards
from views.printing.layouts import LAYOUTS
from views.printing.paper import Paper
from views.printing.pdf import Printout
from views.printing.subject import Subject
from views.printing.unit_cards import Card, card_of, unit_cards

CARDS, ITEMS = "cards", "items"


class Designed(Struct, frozen=True):
    """An item that nobody has yet. `draft` is the entry that it is made on, if the campaign lacks that."""

    name: str
    design: Design
    draft: ItemKind | None = None


class Order(Struct, frozen=True):
    campaign: Campaign
    kind: str  # a layout's name, CARDS or ITEMS
    paper: Paper
    records: tuple[str, ...]  # the ids of creatures; for cards, of units or items
    monsters: tuple[str, ...]  # the ids of compendium creatures
    designs: tuple[Designed, ...] = ()

    def fill(self) -> Printout:
        table = table_for(self.campaign)  # one of its own, as the window's sheets are not for another thread
        if self.kind == ITEMS:
            items = [*(_designed(table, each) for each in self.designs), *_owned(table, self.records)]
            return item_cards(items, self.paper)
        monsters = [_typical(table, monster_id) for monster_id in self.monsters]
        if self.kind == CARDS:
            units = (self.campaign.get(Unit, unit_id) for unit_id in self.records)
            cards = [card_of(unit, table.sheet(unit.creature), self.campaign) for unit in units]
            return unit_cards([*cards, *map(Card, monsters)], self.paper)
        sheets = [*map(table.sheet, self.records), *monsters]
        return LAYOUTS[self.kind]([Subject.at(table, sheet) for sheet in sheets], self.paper)


def _typical(table: Table, monster_id: str) -> Sheet:
    monster = table.library.creatures[monster_id]
    joining = add_monster(table, monster, name=monster.name)
    return table.after(joining).sheet(joining.put[0].id)


def _designed(table: Table, designed: Designed) -> ItemCard:
    table = table.after(store_draft(table, designed.draft, checked=False))
    gear = table.rulebook.outfitter.gear(designed.design, designed.design.size or Size.MEDIUM)
    return ItemCard.of_gear(gear, table.library)


def _owned(table: Table, item_ids: tuple[str, ...]) -> Iterator[ItemCard]:
    """A card goes to a player, and so tells only what the players know."""
    for holder, ids in groupby(item_ids, lambda item_id: table.campaign.get(Item, item_id).holder):
        sheet = table.ruleset.as_known(table.sheet(holder))
        yield from (ItemCard.of_holding(sheet.fitted.by_id[each], sheet.creature.name, sheet.library) for each in ids)
