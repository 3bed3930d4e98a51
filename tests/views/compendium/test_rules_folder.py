import threading

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.views.compendium.browsing import command, follow, listed, text_of
from views import preferences
from views.compendium import rules_folder

RULES = """# Feats
## Cleave [General]
One more swing at a neighbor. ![map](map.png)
# Combat
## Shoving
Push the <b>wheelbarrow</b>.
<table><tr><th>DC</th><td>15</td></tr></table>
"""


@pytest.fixture
def choose_rules(qtbot, page, tmp_path, monkeypatch):
    folder = tmp_path / "rules"
    folder.mkdir()
    (folder / "rules.md").write_text(RULES, "utf-16")

    def point_at(path=folder):
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        command(page.rules.button, "Choose a folder…").trigger()
        qtbot.waitUntil(lambda: not page.rules.work.busy)

    return point_at


def test_the_rules_are_searched_and_read_beside_the_entries(page, find, choose_rules):
    choose_rules()
    find("wheelbarrow")
    assert listed(page) == ["§ Shoving"]
    assert text_of(page) == "Shoving Combat Push the wheelbarrow. DC 15"
    assert [mark.cursor.selectedText() for mark in page.reader.extraSelections()] == ["wheelbarrow"]
    follow(page, "Combat")
    assert text_of(page).startswith("Combat rules.md Shoving")


def test_an_entry_shows_the_section_of_its_name_and_no_image(page, find, choose_rules):
    find("cleave")
    choose_rules()
    assert text_of(page).endswith("From the rules: Cleave [General] Feats One more swing at a neighbor. map")
    assert "<img" not in page.reader.toHtml()


def test_the_folder_is_remembered_until_it_is_forgotten(qtbot, choose_rules, open_page):
    choose_rules()
    again = open_page()
    qtbot.waitUntil(lambda: len(again.rules.book.sections) == 4)
    command(again.rules.button, "Forget it").trigger()
    assert not again.rules.book.sections
    assert not preferences.recall(rules_folder.RULES_FOLDER)


def test_a_folder_that_will_not_do_is_told_and_the_old_one_stays(page, choose_rules, tmp_path):
    choose_rules()
    choose_rules(tmp_path / "gone")
    assert "is not a folder" in page.rules.status.text()
    assert page.rules.book.sections
    assert preferences.recall(rules_folder.RULES_FOLDER) == str(tmp_path / "rules")


def test_the_folder_is_read_off_the_ui_thread(choose_rules, monkeypatch):
    threads, read = [], rules_folder.read_folder
    monkeypatch.setattr(rules_folder, "read_folder", lambda *a: threads.append(threading.current_thread()) or read(*a))
    choose_rules()
    assert threads
    assert threading.main_thread() not in threads
