"""The rows that need no window."""

from itertools import cycle, islice

from models.creature.creature import Creature
from models.creature.sheet import Sheet
from tests.benchmarks.timing import median_time, within
from views.printing.battle.cards import Card
from views.printing.battle.printout import battle_printout
from views.printing.paper import PAPERS
from views.printing.sheet.character_sheet import character_sheets
from views.printing.subject import Subject

CARDS = 40


def whole_sheet(table, hero):
    sheet = _anew(table, hero)
    return [sheet.stat(key) for key in sheet.keys], sheet.attacks, sheet.load, sheet.pools


def hero_pdf(table, hero):
    return character_sheets([Subject.at(table, _anew(table, hero))], PAPERS["a4"])


def cards_pdf(sample):
    troops = [_anew(sample, troop.id) for troop in sample.campaign.where(Creature, "role", "troop")]
    cards = [Card(sheet, "Levy", number) for number, sheet in enumerate(islice(cycle(troops), CARDS), 1)]
    return battle_printout(cards, PAPERS["a4"])


def sheet_row(table, hero):
    time = median_time(lambda: whole_sheet(table, hero), 60)
    return within("Whole sheet of a 20th-level character with 150 items and 12 effects", time, 10)


def pdf_rows(table, hero, sample):
    yield within("That character's PDF", median_time(lambda: hero_pdf(table, hero), 7), 300)
    yield within(f"{CARDS} unit cards", median_time(lambda: cards_pdf(sample), 7), 300)


def _anew(table, creature_id):
    """A sheet with nothing worked out yet."""
    kept = table.sheet(creature_id)
    return Sheet(kept.creature, kept.items, kept.effects, table.rulebook)
