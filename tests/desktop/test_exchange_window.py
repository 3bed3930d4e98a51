from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from desktop.window import MainWindow
from models.campaign.roster import regulars
from models.gear.item import Item
from models.store.campaign_file import read_campaign
from tests.desktop.exchange_files import BLOCK, BREN, BROKEN, LOOT, write_files
from tests.desktop.keyboard import keys
from tests.window_fixtures import command, shown
from views.widgets.rows_view import RowsView

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def files(tmp_path, qapp):
    write_files(tmp_path)
    yield
    qapp.clipboard().clear()


@pytest.fixture
def ready(qtbot):
    return lambda dialog: qtbot.waitUntil(lambda: dialog.preview is not None, timeout=20_000)


@pytest.fixture
def accept(ready):
    return lambda dialog: (ready(dialog), dialog.import_button.click())


@pytest.fixture
def choose_files(monkeypatch, tmp_path):
    def choose(*names):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / n) for n in names], ""))

    return choose


@pytest.fixture
def save_as(monkeypatch):
    """Gives the list of the names that the file dialog suggested."""

    def save(path):
        suggested = []

        def ask(_parent, _title, start, *_, **__):
            suggested.append(Path(start).name)
            return str(path), ""

        monkeypatch.setattr(QFileDialog, "getSaveFileName", ask)
        return suggested

    return save


def texts(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def drop(window, *paths, text=""):
    data = QMimeData()
    if text:
        data.setText(text)
    else:
        data.setUrls([path if isinstance(path, QUrl) else QUrl.fromLocalFile(path) for path in paths])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    entering = QDragEnterEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *keys)
    QApplication.sendEvent(window, entering)
    if entering.isAccepted():
        QApplication.sendEvent(window, QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *keys))
    return entering.isAccepted()


def test_several_files_are_previewed_then_one_undo_step(window, answer, ready, choose_files, qtmodeltester):
    before = window.document.campaign

    def look(dialog):
        ready(dialog)
        assert [row[0] for row in texts(dialog.files)] == ["bren.toml", "pack.toml"]
        assert texts(dialog.panel.creatures) == [["Bren", "10", "10", "+2/+0/+0", "Longsword +1 (1d8)"]]
        dialog.files.selectRow(1)
        assert dialog.panel.what.text() == "A homebrew pack of 1 feat"
        assert [row[1] for row in texts(dialog.panel.remarks)] == ["Not understood", "Understood"]
        for table in (dialog.files, dialog.panel.remarks, dialog.panel.creatures):
            qtmodeltester.check(table.model())
        assert window.document.campaign is before
        dialog.import_button.click()

    window.workspace.show_page("Rules")
    choose_files("bren.toml", "pack.toml")
    answer(look)
    command(window, "Import…")
    assert (window.document.sheet.creature.name, window.workspace.sidebar.pages.current) == ("Bren", "Party")
    assert regulars(read_campaign(window.document.path))[-1].name == "Bren"
    command(window, "Undo")
    assert window.document.campaign == before


def test_a_bad_file_shows_its_line_and_holds_back_the_rest_until_left_out(window, answer, ready, choose_files):
    def look(dialog):
        ready(dialog)
        assert 'unknown race "hooman"' in dialog.panel.error.text()
        assert (dialog.source.toPlainText(), dialog.source.marked_line) == (BROKEN, 3)
        assert not dialog.import_button.isEnabled()
        dialog.leave_out.click()
        ready(dialog)
        assert dialog.source.toPlainText() == BREN
        dialog.import_button.click()

    choose_files("bren.toml", "broken.toml")
    answer(look)
    command(window, "Import…")
    assert window.document.undo_label == "Import Bren"


def test_a_pasted_block_has_remarks_that_lead_to_their_lines(window, answer, ready, qtbot):
    def look(dialog):
        ready(dialog)
        remarks = dialog.panel.remarks
        number = next(n for n, row in enumerate(texts(remarks)) if row[1] == "Differs" and "Will" in row[2])
        spot = remarks.visualRect(remarks.model().index(number, 2)).center()
        qtbot.mouseClick(remarks.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        assert dialog.source.textCursor().block().text().startswith("Saves:")
        dialog.import_button.click()

    QApplication.clipboard().setText(BLOCK)
    answer(look)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_V, CONTROL)
    assert window.document.sheet.stat("save.will").total == 9


def test_a_field_keeps_its_own_paste(window, qtbot):
    field = window.workspace.show_page("Party").heading.wound
    QApplication.clipboard().setText("12")
    qtbot.keyClick(field, Qt.Key.Key_V, CONTROL)
    assert field.text() == "12"


def test_the_preview_follows_typing_and_never_imports_an_older_text(window, answer, ready):
    def type_in(dialog):
        assert not dialog.import_button.isEnabled()
        dialog.source.setPlainText(BROKEN)
        ready(dialog)
        assert dialog.panel.error.isVisible()
        dialog.source.setPlainText(BREN)
        ready(dialog)
        dialog.source.setPlainText(BREN.replace("Bren", "<b>Bo"))
        dialog.accept()
        assert dialog.isVisible()
        ready(dialog)
        dialog.accept()

    answer(type_in)
    command(window, "Paste a stat block or table…")
    assert window.document.sheet.creature.name == "<b>Bo"


def test_dropped_loot_goes_to_whom_the_preview_names(window, answer, ready, qtbot):
    def give(dialog):
        ready(dialog)
        assert (dialog.panel.holder.isVisible(), dialog.panel.way.isVisible()) == (True, False)
        pick(dialog.panel.holder, "Dagna")
        ready(dialog)
        assert not dialog.panel.way.isVisible()
        dialog.import_button.click()

    before = window.document.campaign.all(Item)
    answer(give)
    assert drop(window, text=LOOT)
    qtbot.waitUntil(lambda: bool(window.document.undo_label))
    added = [item for item in window.document.campaign.all(Item) if item not in before]
    assert {window.document.table.creature(item.holder).name for item in added} == {"Dagna"}


@pytest.mark.parametrize(
    ("way", "levels"), [("Update the one in the campaign", [2]), ("Add it as a new character", [1, 2])]
)
def test_a_character_that_comes_again_is_updated_or_added(window, answer, accept, ready, way, levels):
    def decide(dialog):
        ready(dialog)
        assert dialog.panel.way.isVisible()
        assert ["", "Differs", "Fighter: 1 → 2"] in texts(dialog.panel.remarks)
        pick(dialog.panel.way, way)
        accept(dialog)

    for text, step in ((BREN, accept), (BREN.replace("fighter 1", "fighter 2"), decide)):
        QApplication.clipboard().setText(text)
        answer(step)
        command(window, "Paste a stat block or table…")
    assert [len(each.levels) for each in window.document.creatures() if each.name.startswith("Bren")] == levels


def test_a_drop_on_the_welcome_page_makes_a_campaign(qtbot, answer, accept, save_as, tmp_path):
    window = shown(qtbot, MainWindow())
    save_as(tmp_path / "Ours")
    answer(accept)
    assert not drop(window, QUrl("mailto:nobody"))
    assert drop(window, tmp_path / "bren.toml")
    qtbot.waitUntil(lambda: window.open_document is not None)
    assert (window.document.campaign.info.name, window.document.sheet.creature.name) == ("Ours", "Bren")


def test_a_campaign_dropped_on_the_welcome_page_is_opened(qtbot, document):
    document.close()
    window = shown(qtbot, MainWindow())
    drop(window, document.path)
    qtbot.waitUntil(lambda: window.open_document is not None)
    assert window.document.path == document.path


def test_a_stat_block_goes_to_the_clipboard(window, answer):
    command(window, "Copy the stat block")
    plain = QApplication.clipboard().text()
    assert plain.startswith(window.document.sheet.creature.name)
    assert "Copied" in window.workspace.news.text()
    answer(lambda dialog: (dialog.kind.setCurrentText("Stat block in Markdown"), dialog.copy_button.click()))
    command(window, "Export the stat block…")
    assert "**" in QApplication.clipboard().text()
    assert "**" not in plain


def test_a_character_is_saved_under_a_safe_name(window, answer, save_as, tmp_path):
    window.document.edit("name", name="../Ilsa: the <Bold>")
    suggested = save_as(tmp_path / "her")
    answer(lambda dialog: dialog.save_button.click())
    command(window, "Export as a character file…")
    assert suggested == ["Ilsa the Bold.toml"]
    assert "the <Bold>" in (tmp_path / "her.toml").read_text("utf-8")


def test_an_export_that_cannot_be_saved_says_so_in_place(window, answer, save_as):
    def fail(dialog):
        dialog.save_button.click()
        assert "a campaign's name" in dialog.error.text()
        dialog.reject()

    save_as(window.document.path)
    answer(fail)
    command(window, "Export inventory as CSV…")
    assert read_campaign(window.document.path) == window.document.campaign


def test_the_campaign_gets_a_folder_of_its_own_and_comes_back(window, answer, accept, save_as, monkeypatch, tmp_path):
    campaign = window.document.campaign
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    command(window, "Export the campaign as a folder…")
    command(window, "Close campaign")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / campaign.info.name))
    save_as(tmp_path / "again.muster")
    answer(accept)
    command(window, "Import a folder…")
    assert window.document.campaign == campaign


def test_a_players_copy_has_the_ticked_characters(window, answer, save_as, tmp_path, qtbot, qtmodeltester):
    wanted = []

    def tick_another(dialog):
        table = dialog.findChild(RowsView)
        qtmodeltester.check(table.model())
        table.selectRow(1)
        qtbot.keyClick(table, Qt.Key.Key_Space)
        wanted.extend(row[0] for row in texts(table)[:2])
        dialog.accept()

    save_as(tmp_path / "theirs")
    answer(tick_another)
    command(window, "Export a player's copy…")
    assert [each.name for each in regulars(read_campaign(tmp_path / "theirs.muster")) if not each.master] == wanted


def test_keys_move_the_divider_of_the_import_dialog(qtbot, window, answer):
    widths = []

    def resize(dialog):
        dialog.activateWindow()
        qtbot.waitUntil(dialog.isActiveWindow)
        widths.append(dialog.source.width())
        for key in ("Ctrl+.", "Ctrl+,"):
            keys(key)
            widths.append(dialog.source.width())
        dialog.reject()

    answer(resize)
    keys("Ctrl+Shift+V")
    assert [width - widths[0] for width in widths] == [0, 40, 0]
