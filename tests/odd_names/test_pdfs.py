"""Each kind of PDF prints odd names as typed, within its margins and clear of other text."""

from contextlib import closing

import pytest

from desktop.main import main
from models.campaign.chronicle import GameNight, Note
from models.campaign.nights.recap import recap_of
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Unit
from models.gear.item import Item
from models.houserules.switches import table_for
from models.store.campaign_file import CampaignFile
from tests.odd_names.campaign import NAMES, odd_story
from tests.odd_names.sweep import misread
from tests.views.printing.reading import faults, page_texts, text_of
from views.preview.order import CARDS, ITEMS, Battle, Order
from views.printing import pdf
from views.printing.battle.printout import PARTS
from views.printing.layouts import LAYOUTS
from views.printing.markdown import handout
from views.printing.paper import PAPERS

PAPER = PAPERS["a4"]


@pytest.fixture(autouse=True)
def no_text_strays_or_collides(monkeypatch):
    found, draw, depth = [], pdf._Pen.draw, []

    def watched(pen, marks):
        marks = list(marks)
        if not depth:  # a page, and not a group within one
            found.extend(faults(marks, 0, 0, PAPER.width, PAPER.height))
        depth.append(marks)
        draw(pen, marks)
        depth.pop()

    monkeypatch.setattr(pdf._Pen, "draw", watched)
    yield
    assert found == []


def printed(kind, records, battle=None):
    ids = tuple(record.id for record in records)
    printout = Order(odd_story().table.campaign, kind, PAPER, ids, (), battle=battle or Battle()).fill()
    assert not printout.warnings
    return text_of(printout)


def lacking(text, letters=None):
    """The names whose first so many letters are not there. A line may end anywhere."""
    unspaced = text.replace(" ", "")
    assert not misread(unspaced)
    return [name[:20] for name in NAMES if name[:letters].replace(" ", "") not in unspaced]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_has_the_whole_name(layout):
    story = odd_story()
    assert lacking(printed(layout, [story.table.creature(story.who(name)) for name in NAMES])) == []


def test_homebrew_keeps_its_capitals_where_the_srd_has_none():
    campaign = odd_story().table.campaign
    text = printed(CARDS, campaign.all(Figure), Battle(campaign.all(Encounter)[0].id))
    assert "Effects: Žofie; Žofie" in text
    assert "magic missile" in text


def test_item_cards_have_the_whole_name():
    assert lacking(printed(ITEMS, [item for item in odd_story().table.campaign.all(Item) if item.name])) == []


@pytest.mark.parametrize("part", sorted(set(PARTS) - {"summary"}))
def test_each_part_of_a_battle_has_as_much_of_a_name_as_fits(part):
    campaign, parts = odd_story().table.campaign, frozenset([part])
    assert lacking(printed(CARDS, campaign.all(Unit), Battle(parts=parts)), 10) == []
    assert lacking(printed(CARDS, campaign.all(Figure), Battle(campaign.all(Encounter)[0].id, parts)), 10) == []


def test_a_note_has_the_whole_name():
    table = odd_story().table
    notes = (handout(note.title, "", table.blob(note.body).decode(), PAPER) for note in table.campaign.all(Note))
    assert lacking("".join(map(text_of, notes))) == []


def test_a_recap_has_the_whole_name(campaign_path):
    with closing(CampaignFile(campaign_path)) as file:
        table = table_for(file.load())
        table.archive = file
        recaps = [recap_of(table, night) for night in table.campaign.all(GameNight)]
    assert lacking("".join(text_of(handout("Recap", "", recap, PAPER)) for recap in recaps)) == []


@pytest.mark.parametrize("command", ["sheet", "cards"])
def test_the_commands_print_the_names(command, campaign_path, tmp_path):
    assert not main([command, str(campaign_path), "--paper", "a4", "-o", str(tmp_path / "odd.pdf")])
    assert lacking(" ".join(page_texts((tmp_path / "odd.pdf").read_bytes())), 10) == []
