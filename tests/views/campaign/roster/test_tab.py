import pypdfium2
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from desktop.main import main
from models.actions.deadlines import set_deadline
from models.actions.ledger import change_xp
from models.actions.nights.roster import set_portrait
from models.campaign.chronicle import Player
from models.core.errors import MusterError
from views.campaign.ledger import forms
from views.campaign.roster import portraits
from views.preview.print_dialog import PrintDialog


@pytest.fixture
def tab(window):
    return window.workspace.show_page("Campaign").show_tab("Roster")


def who(document, name):
    return next(creature.id for creature in document.creatures() if creature.name == name)


def first_cells(view):
    return [row.cells[0].text.strip() for row in view.rows.rows]


def pick(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def picture(width=1200, height=1600):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.darkCyan)
    return image


def drop(card, path):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    card.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, offered, *keys))


def pictures_in(pdf):
    return sum(isinstance(each, pypdfium2.PdfImage) for each in pypdfium2.PdfDocument(pdf)[0].get_objects())


def test_the_roster_says_where_things_stand(tab, sample, qtmodeltester):
    sample.apply(change_xp, who(sample, "Grusk"), 30_000)
    sample.apply(set_deadline, "The gate falls", sample.campaign.now + 3)
    lines = {caption: line.text() for caption, line in tab.lines.items()}
    assert "Ilsa (41 of 54 hp)" in lines["Hurt"]
    assert "Grusk" in lines["May level"]
    assert lines["Due next"].startswith("The gate falls (in 3 rounds)")
    assert "The mill and the ferry" in lines["Last played"]
    qtmodeltester.check(tab.list.rows)
    qtmodeltester.check(tab.players.list.rows)


def test_a_retired_character_is_listed_apart_and_takes_no_share_until_undo(tab, window, sample):
    tab.list.select_key(who(sample, "Grusk"))
    pick(tab.card.standing, "Retired")
    assert first_cells(tab.list)[-2:] == first_cells(window.workspace.sidebar.roster)[-2:] == ["Retired", "Grusk"]
    assert who(sample, "Grusk") not in forms.sharers_of(sample)
    sample.undo()
    assert tab.card.standing.currentText() == "Active"
    assert who(sample, "Grusk") in forms.sharers_of(sample)


def test_a_cohort_and_its_companion_are_listed_under_their_leader(tab, sample):
    tab.list.select_key(who(sample, "Rowan"))
    pick(tab.card.leader, "Ilsa")
    assert first_cells(tab.list)[:5] == ["Party", "Ilsa", "Rowan", "Ash", "Grusk"]
    assert tab.list.rows.rows[2].cells[1].startswith("Ilsa's cohort")


def test_a_player_is_added_given_a_character_renamed_and_removed(tab, sample, answer, qtbot):
    answer(lambda form: (form.findChild(QLineEdit).setText("Player 5"), form.accept()))
    tab.players.add.click()
    pick(tab.card.player, "Player 5")
    players = tab.players.list
    players.select_key(sample.sheet.creature.player)
    players.rows.setData(players.currentIndex(), "Guest")
    assert (sample.campaign.all(Player)[-1].name, tab.card.player.currentText()) == ("Guest", "Guest")
    qtbot.keyClick(players, Qt.Key.Key_Delete)
    assert tab.card.player.currentText() == "Nobody"


def test_a_dropped_picture_is_scaled_down_and_shown_on_the_party_page(tab, window, sample, tmp_path):
    picture().save(str(tmp_path / "ilsa.png"))
    drop(tab.card, tmp_path / "ilsa.png")
    stored = QImage.fromData(sample.table.blob(sample.sheet.creature.portrait))
    assert (stored.width(), stored.height()) == (360, 480)
    shown = window.workspace.show_page("Party").heading.portrait
    assert shown.isVisible()
    assert not shown.picture.isNull()
    sample.undo()
    assert not shown.isVisible()


def test_a_picture_is_pasted_by_the_keyboard_and_cleared(tab, sample, qtbot):
    QApplication.clipboard().setImage(picture(5000, 2))
    tab.list.setFocus()
    qtbot.keyClick(tab.list, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QApplication.clipboard().clear()
    assert not tab.card.portrait.picture.isNull()
    tab.card.clear.click()
    assert not sample.sheet.creature.portrait


def test_a_bad_or_huge_file_is_refused_with_its_cause(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(portraits, "MOST_MEGAPIXELS", 1)
    picture().save(str(tmp_path / "wide.png"))
    picture(300, 300).save(str(tmp_path / "cut.bmp"))
    (tmp_path / "cut.bmp").write_bytes((tmp_path / "cut.bmp").read_bytes()[:20])
    (tmp_path / "words.png").write_text("no picture at all")
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(41 * 10**6)
    causes = {"wide.png": "1,200 × 1,600", "cut.bmp": "damaged", "words.png": "not a picture", "heavy.png": "40 MB"}
    for name, cause in (causes | {"none.png": "not a file"}).items():
        with pytest.raises(MusterError, match=cause):
            portraits.portrait_from_file(tmp_path / name)


def test_a_portrait_is_on_the_printed_sheet(sample, qtbot, tmp_path):
    offered = QMimeData()
    offered.setImageData(picture())
    sample.apply(set_portrait, sample.creature_id, portraits.portrait_from(offered))
    dialog = PrintDialog(sample, None, "sheet")
    qtbot.addWidget(dialog)
    qtbot.waitUntil(lambda: dialog.printout is not None, timeout=30_000)
    assert pictures_in(dialog.printout.data) == 1
    dialog.reject()
    main(["sheet", str(sample.path), "--who", "Ilsa", "-o", str(tmp_path / "ilsa.pdf")])
    assert pictures_in((tmp_path / "ilsa.pdf").read_bytes()) == 1
