"""The real window, driven whole: making, opening and refusing campaigns."""

import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPushButton,
)

from desktop import application
from desktop.window import MainWindow
from models.creature.labels import description
from tests.views.printing.reading import page_texts
from tests.window_fixtures import choose, command, shown


def press(qtbot, parent, text):
    QApplication.processEvents()  # what has just been laid out is shown
    found = next(b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible())
    qtbot.mouseClick(found, Qt.MouseButton.LeftButton)


def name_file(path):
    def step(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    return step


def armor_class(window):
    return window.document.sheet.stat("ac").total


def test_a_character_is_made_equipped_undone_reopened_and_printed(qtbot, answer, tmp_path):
    path, pdf = tmp_path / "Ford.muster", tmp_path / "Thora.pdf"
    window = shown(qtbot, MainWindow())
    answer(name_file(path))
    press(qtbot, window, "New campaign…")
    assert window.windowTitle() == "Ford – Muster"

    def build(guide):
        qtbot.keyClicks(guide.page.identity.name, "Thora\r")
        guide.page.races.select_key("dwarf")
        qtbot.keyClicks(guide.page.races, " ")
        press(qtbot, guide, "Next")
        press(qtbot, guide, "Add…")
        guide.checklist.with_gear.setChecked(False)
        press(qtbot, guide, "Fill in the rest")
        press(qtbot, guide, "Done")

    answer(build, choose("fighter"))
    press(qtbot, window, "New character…")
    assert description(window.document.sheet) == "Dwarf fighter 1"
    bare = armor_class(window)

    def equip(dialog):
        qtbot.keyClicks(dialog.search, "+1 dwarven waraxe\rchain shirt\r")
        press(qtbot, dialog, "Close")

    command(window, "Gear tab")
    answer(equip)
    press(qtbot, window, "Add gear…")
    assert armor_class(window) == bare + 4
    command(window, "Undo")
    assert armor_class(window) == bare
    command(window, "Redo")
    assert armor_class(window) == bare + 4
    window.close()

    window = shown(qtbot, MainWindow())
    answer(name_file(path))
    command(window, "Open…")
    assert armor_class(window) == bare + 4
    qtbot.mouseClick(window.workspace.undo_button, Qt.MouseButton.LeftButton)
    assert armor_class(window) == bare
    press(qtbot, window, "Redo")

    def save(dialog):
        qtbot.waitUntil(dialog.save_button.isEnabled, timeout=60_000)
        press(qtbot, dialog, "Save PDF…")
        press(qtbot, dialog, "Close")

    answer(save, name_file(pdf))
    command(window, "Print sheets…")
    fight = page_texts(pdf.read_bytes())[0].lower()
    assert "thora" in fight
    assert f"armor class {bare + 4}" in fight
    assert "+1 dwarven waraxe" in fight


def told_on_opening(window, answer, path):
    told = []
    answer(name_file(path), lambda box: (told.append(box.text()), box.accept()))
    command(window, "Open…")
    return told[0]


def test_a_second_window_on_the_same_file_is_told_so(window, qtbot, answer):
    second, before = shown(qtbot, MainWindow()), window.document.path.read_bytes()
    assert "open in another Muster" in told_on_opening(second, answer, window.document.path)
    assert (second.windowTitle(), window.document.path.read_bytes()) == ("Muster", before)
    command(window, "Pass: hour")
    assert window.document.undo_label


def test_a_file_that_is_no_campaign_is_refused_and_the_open_one_stays(window, sample, answer, tmp_path):
    path = tmp_path / "notes.muster"
    path.write_text("Buy rope.")
    assert "is not a Muster campaign" in told_on_opening(window, answer, path)
    assert (window.document, path.read_text()) == (sample, "Buy rope.")


def test_a_newer_file_is_refused_untouched(window, sample, sample_path, answer, tmp_path):
    path = shutil.copy(sample_path, tmp_path / "newer.muster")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    assert "from a newer version of Muster" in told_on_opening(window, answer, path)
    assert (window.document, path.read_bytes()) == (sample, before)


def test_a_new_campaign_never_replaces_a_file(window, sample, sample_path, answer):
    before = sample_path.read_bytes()
    answer(name_file(sample_path), lambda box: box.accept())
    command(window, "New campaign…")
    assert (window.document, sample_path.read_bytes()) == (sample, before)


def test_muster_starts_on_the_last_campaign_unless_it_was_closed(qtbot, qapp, answer, tmp_path, monkeypatch):
    titles = []

    def use_and_quit():
        window = next(w for w in qapp.topLevelWidgets() if isinstance(w, MainWindow) and w.isVisible())
        titles.append(window.windowTitle())
        if len(titles) == 1:
            answer(name_file(tmp_path / "Ford"))
            command(window, "New campaign…")
        elif len(titles) == 2:
            command(window, "Close campaign")
        command(window, "Quit")

    monkeypatch.setattr(application, "start", lambda: Namespace(exec=use_and_quit))
    for _ in range(3):
        application.open_window(Namespace(campaign=None, sample=False))
    assert titles == ["Muster", "Ford – Muster", "Muster"]
