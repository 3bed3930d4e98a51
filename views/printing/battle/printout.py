"""All that a battle needs on paper, in one file."""

from collections.abc import Iterator

from msgspec.structs import replace

from views.printing.battle.cards import Card
from views.printing.battle.counters import counter_pages
from views.printing.battle.roster import roster_pages
from views.printing.battle.skirmish_rules import rules_pages
from views.printing.battle.unit_cards import card_pages
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.typesetting.marks import FAINT, Style
from views.printing.typesetting.text import label

CARDS, ROSTER, RULES, COUNTERS = "cards", "roster", "summary", "counters"
PARTS = {CARDS: "Cards", ROSTER: "GM’s roster", RULES: "Rules summary", COUNTERS: "Counters"}
CARDS_ALONE = frozenset({CARDS})


def battle_printout(
    cards: list[Card], paper: Paper, parts: frozenset[str] = CARDS_ALONE, wounds: bool = False
) -> Printout:
    cards = cards if wounds else [replace(card, pool=None) for card in cards]
    return render(_pages(cards, paper, parts), paper, "Unit cards" if parts == CARDS_ALONE else "Battle")


def _pages(cards: list[Card], paper: Paper, parts: frozenset[str]) -> Iterator[Page]:
    """Cards are printed on both sides, so with them each page of counters gets a sheet to itself."""
    two_sided = CARDS in parts and bool(cards)
    if two_sided:
        yield from card_pages(cards, paper)
    pages = roster_pages(cards, paper) if ROSTER in parts and cards else []
    pages += rules_pages(paper) if RULES in parts else []
    note = label(0, paper.height / 2, paper.width, "Blank, for printing on both sides", Style(8, ink=FAINT), "center")
    for counters in counter_pages(cards, paper) if COUNTERS in parts else ():
        pages += [[note], counters] if two_sided and len(pages) % 2 else [counters]
    yield from pages
