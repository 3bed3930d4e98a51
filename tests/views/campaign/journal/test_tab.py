import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from desktop.frame.going import journal
from models.actions.campaign_info import rename_campaign
from models.actions.journal.directory import Directory
from models.actions.journal.notes import rename_note
from models.campaign.chronicle import Note
from models.store.campaign_file import read_campaign
from tests.views.printing.reading import page_texts
from tests.window_fixtures import choose, command, shown
from views.campaign.journal.tab import JournalTab
from views.document import Document

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def tab(window):
    return journal(window.workspace)


@pytest.fixture
def editor(qtbot, window, tab):
    """In a new note, "Inn", with the keyboard in its text."""
    command(window, "New note")
    type_in(qtbot, "Inn", Qt.Key.Key_Return)
    assert tab.panel.editor.hasFocus()
    return tab.panel.editor


def type_in(qtbot, *keys):
    for key in keys:
        for each in key if isinstance(key, str) else [key]:
            qtbot.keyClick(QApplication.activePopupWidget() or QApplication.focusWidget(), each)


def named(document, name):
    return Directory(document.table).named(name).thing


def stored(document, title="Inn"):
    return document.table.blob(named(document, title).body).decode()


def listed(tab):
    return [row.cells[0].text for row in tab.list.rows.rows]


def test_an_empty_journal_takes_its_first_note(qtbot, document):
    tab = shown(qtbot, JournalTab(document))
    assert not tab.panel.isVisible()
    qtbot.mouseClick(tab.new_button, Qt.MouseButton.LeftButton)
    assert listed(tab) == ["New note"]
    document.undo()
    assert not tab.panel.isVisible()


def test_search_and_tags_narrow_the_list(qtbot, qtmodeltester, window, tab):
    qtmodeltester.check(tab.list.rows)
    command(window, "Search the journal")
    type_in(qtbot, "half-elf")
    assert listed(tab) == ["Baron Aldric"]
    assert "half-elf who counts" in tab.list.rows.rows[0].cells[0].tip
    tab.search.clear()
    tab.tag.setCurrentIndex(tab.tag.findData("threat"))
    assert listed(tab) == ["The old bridge", "The Red Fang"]
    assert tab.panel.title.text() == "The old bridge"


@pytest.mark.parametrize("leave", ["page", "note", "close"])
def test_leaving_stores_the_typing(qtbot, window, tab, editor, leave):
    path = window.document.path
    type_in(qtbot, "Meet <Bob> at noon")
    if leave == "page":
        window.workspace.show_page("Party")
    elif leave == "note":
        tab.list.selectRow(0)
    else:
        window.close()
    campaign = read_campaign(path, whole=True)
    inn = next(note for note in campaign.all(Note) if note.title == "Inn")
    assert next(record for record in campaign if record.id == inn.body).data == b"Meet <Bob> at noon"


def test_typing_outlasts_other_changes_and_a_rename_of_what_it_links(qtbot, sample, editor):
    editor.insertPlainText("[[The mill]]")
    editor.flush()
    type_in(qtbot, " burns")
    sample.apply(rename_campaign, "Other")
    sample.apply(rename_note, named(sample, "The mill").id, "The ruin")
    type_in(qtbot, " on", Qt.Key.Key_Escape)
    assert editor.toPlainText() == "[[The ruin]] burns on"


def test_undo_takes_back_fresh_typing_and_then_each_pause(qtbot, sample, editor):
    for words in ("one", " two"):
        type_in(qtbot, words)
        editor.pause.timeout.emit()
    type_in(qtbot, " three")
    seen = []
    for key in (Qt.Key.Key_Z, Qt.Key.Key_Z, Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_Y):
        qtbot.keyClick(editor, key, CTRL)
        seen.append(editor.toPlainText())
    assert seen == ["one two", "one", "", "one", "one two"]
    assert stored(sample) == "one two"


def test_undo_turns_to_the_note_that_it_changes(qtbot, sample, tab, editor):
    type_in(qtbot, "one")
    tab.list.selectRow(0)
    sample.undo()
    assert (tab.panel.title.text(), editor.toPlainText()) == ("Inn", "")


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_a_link_completes_as_it_is_typed(qtbot, editor, key):
    type_in(qtbot, "See [[harr", key, ".")
    assert editor.toPlainText() == "See [[Harrow Ford]]."


def test_completion_binds_the_one_that_was_chosen(qtbot, sample, editor):
    type_in(qtbot, "[[orc", Qt.Key.Key_Return, " [[orc", Qt.Key.Key_Down, Qt.Key.Key_Return)
    editor.flush()
    assert editor.toPlainText() == "[[Orc]] [[Orc (compendium creature)]]"
    assert [link.target.partition(":")[0] for link in named(sample, "Inn").links] == ["creature", "compendium/creature"]


def test_each_link_opens_its_thing_in_its_page(window, sample, tab):
    workspace = window.workspace

    def page_after(name):
        tab.panel.reader.followed.emit(name)
        return workspace.sidebar.pages.current

    assert (page_after("The mill"), tab.panel.title.text()) == ("Campaign", "The mill")
    assert (page_after("Dagna"), sample.sheet.creature.name) == ("Party", "Dagna")
    assert page_after("Fireball") == "Compendium"
    assert page_after("Old Mossjaw's toll") == "Encounter"
    toll = workspace.page("Encounter").prepare.list
    assert toll.rows.rows[toll.currentIndex().row()].key == named(sample, "Old Mossjaw's toll").id
    assert page_after("+1 mithral chain shirt") == "Party"
    assert QApplication.focusWidget().current.item == named(sample, "+1 mithral chain shirt").id


def test_a_link_to_nothing_offers_to_make_the_note(answer, tab):
    answer(lambda dialog: dialog.accept())
    tab.panel.reader.followed.emit("the hermit's cave")
    assert (tab.panel.title.text(), tab.window().focusWidget()) == ("the hermit's cave", tab.panel.editor)
    assert [note.title for note in tab.panel.mentions.notes] == ["The mill"]


def test_a_character_shows_the_notes_that_mention_it(window):
    mentions = window.workspace.show_page("Party").show_tab("Features").mentions
    assert [note.title for note in mentions.notes] == ["Baron Aldric", "The ferryman's bargain"]
    mentions.linkActivated.emit("1")
    assert journal(window.workspace).panel.title.text() == "The ferryman's bargain"


def test_the_palette_opens_a_note(answer, window):
    answer(choose("old bridge"))
    command(window, "Find anything…")
    assert window.workspace.sidebar.pages.current == "Campaign"
    assert journal(window.workspace).panel.title.text() == "The old bridge"


@pytest.mark.parametrize("dropped", [True, False])
def test_a_picture_is_scaled_and_outlasts_a_restart(window, sample, editor, tmp_path, dropped):
    image, data = QImage(3200, 800, QImage.Format.Format_RGB32), QMimeData()
    image.fill(Qt.GlobalColor.red)
    image.save(str(tmp_path / "map.png"))
    data.setUrls([QUrl.fromLocalFile(tmp_path / "map.png")]) if dropped else data.setImageData(image)
    editor.insertFromMimeData(data)
    window.close()
    reopened = Document(sample.path)
    (picture,) = named(reopened, "Inn").pictures
    assert QImage.fromData(reopened.table.blob(picture)).size().toTuple() == (1600, 400)
    reopened.close()


def test_a_file_that_is_no_picture_is_refused(window, editor, tmp_path):
    (tmp_path / "map.png").write_text("not one")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "map.png")])
    editor.insertFromMimeData(data)
    assert "png is not a picture" in window.workspace.refusal.text()
    assert editor.toPlainText() == ""


def test_a_handout_has_no_secrets_and_a_gms_note_has_no_handout(qtbot, answer, window, tab):
    printed = []

    def read(dialog):
        qtbot.waitUntil(lambda: dialog.printout is not None)
        printed.extend(page_texts(dialog.printout.data))
        dialog.reject()

    answer(read)
    command(window, "Print the open note…")
    assert "spoons" in printed[0] and "strongbox" not in printed[0]
    tab.panel.hidden.click()
    command(window, "Print the open note…")
    assert "for the GM alone" in window.workspace.refusal.text()
