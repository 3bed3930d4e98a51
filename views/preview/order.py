"""What the user has asked to print. An order is a plain value, so another thread can fill it."""

from msgspec import Struct

from models.actions.creatures import add_monster
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.creature.sheet import Sheet
from models.encounter.unit import Unit
from models.houserules.switches import table_for
from views.printing.layouts import LAYOUTS
from views.printing.paper import Paper
from views.printing.pdf import Printout
from views.printing.subject import Subject
from views.printing.unit_cards import Card, card_of, unit_cards

CARDS = "cards"


class Order(Struct, frozen=True):
    campaign: Campaign
    kind: str  # a layout's name, or CARDS
    paper: Paper
    records: tuple[str, ...]  # the ids of creatures; for cards, of units
    monsters: tuple[str, ...]  # the ids of compendium creatures

    def fill(self) -> Printout:
        table = table_for(self.campaign)  # one of its own, as the window's sheets are not for another thread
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
