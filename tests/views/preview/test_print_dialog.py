import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QLineEdit

from models.actions.fight.setup.staging import add_encounter, add_monsters
from models.actions.units import add_army, add_monster_units
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.views.printing.reading import page_texts, text_of
from tests.window_fixtures import choose
from views.preview import preview_dialog
from views.preview.print_dialog import PrintDialog


@pytest.fixture
def opened(qtbot, document):
    """Opens the dialog on a campaign of Bren, Ilsa and two units of orcs, and waits for its preview."""
    for name in ("Bren", "Ilsa"):
        document.apply(read_character, character_file(name=name))
    army_id = document.apply(add_army, "Red Hand").put[0].id
    document.apply(add_monster_units, army_id, document.library.creatures.find("orc"), 2)

    def open_dialog(kind="sheet"):
        dialog = PrintDialog(document, None, kind)
        qtbot.addWidget(dialog)
        dialog.show()
        return settled(qtbot, dialog)

    return open_dialog


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.drawing.busy and not dialog.printing.busy, timeout=60_000)
    return dialog


def tick(qtbot, dialog, row):
    dialog.chooser.list.selectRow(row)
    qtbot.keyClick(dialog.chooser.list, Qt.Key.Key_Space)


def save_as(path):
    def step(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    return step


def test_it_opens_on_the_selected_character_and_the_preview_follows_the_ticks(qtbot, opened):
    dialog = opened()
    assert (dialog.preview.pdf.pageCount(), dialog.status.text()) == (2, "2 pages")
    tick(qtbot, dialog, 1)
    assert not dialog.save_button.isEnabled()
    settled(qtbot, dialog)
    assert dialog.preview.pdf.getAllText(2).text().startswith("Ilsa")


def test_with_nobody_ticked_there_is_nothing_to_save(qtbot, opened):
    dialog = opened()
    dialog.chooser.none.click()
    settled(qtbot, dialog)
    assert (dialog.preview.pdf.pageCount(), dialog.save_button.isEnabled()) == (0, False)
    assert dialog.status.text() == "Tick whom to print."


def test_the_summary_has_the_party_and_no_troops(opened):
    text = text_of(opened("summary").printout)
    assert ("Bren" in text, "Ilsa" in text, "Orc" in text) == (True, True, False)


def test_a_compendium_creature_gets_a_block_without_joining_the_campaign(qtbot, opened, document, answer):
    dialog, before = opened("blocks"), document.campaign
    answer(choose("dire wolf"))
    dialog.chooser.add.click()
    text = text_of(settled(qtbot, dialog).printout)
    assert ("Orc CR 1/2" in text, "Dire wolf CR 3" in text) == (True, True)
    assert document.campaign is before


def test_cards_are_ticked_by_unit_or_by_army(qtbot, opened, qtmodeltester):
    dialog = opened("cards")
    qtmodeltester.check(dialog.chooser.list.model())
    tick(qtbot, dialog, 1)
    assert page_texts(settled(qtbot, dialog).printout.data)[0].count("Red Hand") == 1
    tick(qtbot, dialog, 0)
    assert page_texts(settled(qtbot, dialog).printout.data)[0].count("Red Hand") == 2


def test_the_paper_is_remembered(qtbot, opened):
    dialog = opened()
    dialog.paper.setCurrentText("A4")
    dialog.paper.setCurrentText("Letter")
    dialog.reject()
    assert opened().preview.pdf.pagePointSize(0).width() == 612


def test_save_writes_what_the_preview_shows(opened, answer, tmp_path):
    dialog = opened()
    answer(save_as(tmp_path / "bren"))
    dialog.save_button.click()
    assert (tmp_path / "bren.pdf").read_bytes() == dialog.printout.data


def test_saving_as_a_campaign_is_refused(opened, answer, tmp_path):
    dialog = opened()
    answer(save_as(tmp_path / "other.muster"))
    dialog.save_button.click()
    assert "that is a campaign" in dialog.warning.text()
    assert not (tmp_path / "other.muster").exists()


def test_print_sends_the_pages_asked_for(qtbot, opened, monkeypatch, tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "spool.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    printer.setPageRanges(QPageRanges.fromString("2"))
    monkeypatch.setattr(preview_dialog, "choose_printer", lambda *_: printer)
    dialog = opened()
    dialog.print_button.click()
    assert settled(qtbot, dialog).status.text() == "Sent 1 page to the printer."
    (page,) = pypdfium2.PdfDocument((tmp_path / "spool.pdf").read_bytes())
    assert page.render(grayscale=True).to_pil().getextrema() == (0, 255)


def test_with_no_printer_it_says_so(opened, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    dialog = opened()
    dialog.print_button.click()
    assert dialog.warning.text().startswith("No printer is set up")


def test_closing_while_it_draws_drops_the_preview(qtbot, opened):
    dialog = opened()
    dialog.chooser.all.click()
    dialog.reject()
    assert settled(qtbot, dialog).preview.pdf.pageCount() == 0


def test_each_part_of_a_battle_can_be_ticked(qtbot, opened):
    dialog = opened("cards")
    for part in ("cards", "roster", "counters"):
        qtbot.keyClick(dialog.battle.parts[part], Qt.Key.Key_Space)
    roster, counters = page_texts(settled(qtbot, dialog).printout.data)
    assert roster.startswith("Roster")
    assert counters.count("Red Hand") == 2


def test_an_encounter_prints_its_own_figures(qtbot, opened, document, qtmodeltester):
    encounter = document.apply(add_encounter, "Ambush").put[0].id
    document.apply(add_monsters, encounter, document.library.creatures.find("wolf"), 2)
    dialog = opened("cards")
    dialog.battle.choose_whole(encounter)
    qtmodeltester.check(dialog.chooser.list.model())
    text = text_of(settled(qtbot, dialog).printout)
    assert ("Wolf" in text, "Skirmish rules" in text, "Red Hand" in text) == (True, True, False)
