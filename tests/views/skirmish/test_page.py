import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from models.actions.creatures import remove_creature
from models.actions.units import add_army, add_monster_units
from models.creature.creature import Creature
from models.encounter.unit import Army, Unit
from tests.window_fixtures import choose
from views.skirmish.page import SkirmishPage


@pytest.fixture
def page(qtbot, document):
    made = SkirmishPage(document)
    qtbot.addWidget(made)
    made.show()
    return made


def muster(document, army, kind, count):
    army_id = document.apply(add_army, army).put[0].id
    document.apply(add_monster_units, army_id, document.library.creatures.find(kind), count)


def texts(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def explained(qtbot, page, view, row, column):
    with qtbot.waitSignal(page.document.explained) as signal:
        view.setCurrentIndex(view.model().index(row, column))
    return signal.args[0](page.document.table)


def test_an_empty_page_offers_only_a_new_army(page):
    controls = (page.new_army, page.rename, page.disband, page.add, page.add_alike, page.remove, page.cards)
    assert [control for control in controls if control.isEnabled()] == [page.new_army]


def test_a_user_makes_an_army_and_adds_units_from_the_compendium(qtbot, page, document, answer):
    def name_it(dialog):
        dialog.accept()
        assert dialog.error.text() == "An army needs a name."
        qtbot.keyClicks(dialog.findChild(QLineEdit), "Red Hand")
        dialog.accept()

    answer(name_it, choose("orc"))
    page.new_army.click()
    page.count.setValue(2)
    page.add.click()
    page.add_alike.click()
    assert texts(page.armies) == [["Red Hand", "4", "20"]]
    assert texts(page.roster)[3][:7] == ["4", "Orc", "5", "5", "13", "10", "13"]
    assert [creature.role for creature in document.campaign.all(Creature)] == ["troop"]
    document.undo()
    document.undo()
    assert (texts(page.roster), texts(page.bands), document.campaign.all(Creature)) == ([], [], [])


def test_the_roster_and_bands_follow_the_selection(page, document):
    muster(document, "Red Hand", "orc", 1)
    muster(document, "Black Fang", "bugbear", 2)
    assert texts(page.bands)[2] == ["3", "-2", "11", "8", "11", "+2 (2d4+2)", "-1 (1d6+1)"]
    page.armies.selectRow(1)
    assert [row[1] for row in texts(page.roster)] == ["Bugbear", "Bugbear"]
    assert [row[0] for row in texts(page.bands)] == ["16–13", "12–10", "9–7", "6–4", "3–1"]


def test_numbers_explain_themselves_with_wounds_as_a_line(qtbot, page, document):
    muster(document, "Red Hand", "orc", 1)
    assert explained(qtbot, page, page.roster, 0, 4).total == "13"
    armor = explained(qtbot, page, page.bands, 2, 2)
    assert (armor.total, armor.sections[0].breakdown.parts[-1].source) == ("11", "Wounds")
    assert [section.heading for section in explained(qtbot, page, page.bands, 4, 5).sections] == [
        "To hit +0",
        "Damage 2d4",
    ]
    assert "no penalty above 4 hp" in explained(qtbot, page, page.bands, 1, 1).text


def test_a_weak_unit_is_listed_with_the_penalty_that_it_starts_with(page, document):
    muster(document, "Warren", "kobold", 1)
    assert texts(page.roster)[0][3:5] == ["4", "14"]


def test_an_army_is_renamed_in_place(qtbot, page, document):
    muster(document, "Red Hand", "orc", 1)
    page.rename.click()
    editor = page.armies.findChild(QLineEdit)
    qtbot.keyClicks(editor, "<b>R&D")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: document.campaign.all(Army)[0].name == "<b>R&D")


def test_delete_removes_a_unit_or_an_army_and_undo_brings_it_back(qtbot, page, document):
    muster(document, "Red Hand", "orc", 3)
    page.roster.selectRow(1)
    qtbot.keyClick(page.roster, Qt.Key.Key_Delete)
    assert [row[0] for row in texts(page.roster)] == ["1", "3"]
    qtbot.keyClick(page.armies, Qt.Key.Key_Delete)
    assert (texts(page.armies), document.campaign.all(Unit)) == ([], [])
    document.undo()
    assert [row[0] for row in texts(page.roster)] == ["1", "3"]


def test_units_go_when_their_creature_does(page, document):
    muster(document, "Red Hand", "orc", 3)
    document.apply(remove_creature, document.campaign.all(Creature)[0].id)
    assert (texts(page.armies), texts(page.roster), texts(page.bands)) == ([["Red Hand", "0", "0"]], [], [])


def test_it_warns_past_200_troops_and_goes_on(page, document):
    muster(document, "Red Hand", "orc", 20)
    muster(document, "Militia", "dwarf", 20)
    assert not page.warning.isVisible()
    page.add_alike.click()
    assert page.warning.isVisible()
    assert page.warning.text().startswith("205 troops")


def test_print_cards_opens_on_the_cards(page, document, answer):
    def look(dialog):
        assert (dialog.kind.currentText(), len(dialog.chooser.records)) == ("Unit cards", 3)
        dialog.reject()

    muster(document, "Red Hand", "orc", 3)
    answer(look)
    page.cards.click()


@pytest.mark.parametrize("name", ["armies", "roster", "bands"])
def test_its_models_are_sound(page, document, qtmodeltester, name):
    muster(document, "Red Hand", "troll", 2)
    qtmodeltester.check(getattr(page, name).model())
    document.undo()
    assert texts(page.roster) == []
