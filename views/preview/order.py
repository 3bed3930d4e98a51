"""What the user has asked to print. An order is a plain value, so another thread can fill it."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.actions.designs import store_draft
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.content.items import Design, ItemKind
from models.creature.sheet import Sheet
from models.gear.item import Item
from models.houserules.switches import table_for
from models.stats.size import Size
from views.printing.battle.cards import Card, army_cards, encounter_cards
from views.printing.battle.printout import CARDS_ALONE, RULES, battle_printout
from views.printing.item_cards import ItemCard, item_cards
from views.printing.layouts import LAYOUTS
from views.printing.paper import Paper
from views.printing.pdf import Printout
from views.printing.subject import Subject

CARDS, ITEMS = "cards", "items"


class Designed(Struct, frozen=True):
    """An item that nobody has yet. `draft` is the entry that it is made on, if the campaign lacks that."""

    name: str
    design: Design
    draft: ItemKind | None = None


class Battle(Struct, frozen=True):
    """What is printed with the cards, and of what."""

    encounter: str = ""  # none is the armies
    parts: frozenset[str] = CARDS_ALONE
    wounds: bool = False


class Order(Struct, frozen=True):
    campaign: Campaign
    kind: str  # a layout's name, CARDS or ITEMS
    paper: Paper
    records: tuple[str, ...]  # the ids of creatures; for cards, of units, figures or items
    monsters: tuple[str, ...]  # the ids of compendium creatures
    designs: tuple[Designed, ...] = ()
    battle: Battle = Battle()
    portraits: dict[str, bytes] = {}  # by creature, as the campaign's file is not for another thread

    @property
    def is_wanted(self) -> bool:
        """Whether it comes to any page. The summary of the rules needs nobody."""
        anyone = bool(self.records or self.monsters or self.designs)
        return (RULES in self.battle.parts or (anyone and bool(self.battle.parts))) if self.kind == CARDS else anyone

    def fill(self) -> Printout:
        table = table_for(self.campaign)  # one of its own, as the window's sheets are not for another thread
        if self.kind == ITEMS:
            items = [*(_designed(table, each) for each in self.designs), *_owned(table, self.records)]
            return item_cards(items, self.paper)
        monsters = [_typical(table, monster_id) for monster_id in self.monsters]
        if self.kind == CARDS:
            battle, ticked = self.battle, set(self.records)
            found = encounter_cards(table, battle.encounter) if battle.encounter else army_cards(table)
            cards = [*(card for key, card in found.items() if key in ticked), *map(Card, monsters)]
            return battle_printout(cards, self.paper, battle.parts, battle.wounds)
        sheets = [*map(table.sheet, self.records), *monsters]
        subjects = (Subject.at(table, sheet) for sheet in sheets)
        pictured = [replace(each, portrait=self.portraits.get(each.sheet.creature.id, b"")) for each in subjects]
        return LAYOUTS[self.kind](pictured, self.paper)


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
