import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from models.actions.creatures import remove_creature
from models.actions.units import add_army, add_monster_units
from models.creature.creature import Creature
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Army, Unit
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.window_fixtures import choose, shown
from views.encounter.page import EncounterPage
from views.skirmish.page import SkirmishPage
from views.widgets.view import focus_on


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
    controls = (page.new_army, page.edit, page.disband, page.add, page.add_alike, page.remove, page.cards, page.fight)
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
    assert texts(page.armies) == [["Red Hand", "Hostile", "4", "20", "100 of 100", "7"]]
    assert texts(page.roster)[3][:6] == ["4", "Orc", "5", "5 of 5", "none", "13"]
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
    assert [row[0] for row in texts(page.bands)] == ["▸ 16–13", "12–10", "9–7", "6–4", "3–1"]


def test_numbers_explain_themselves_with_wounds_as_a_line(qtbot, page, document):
    muster(document, "Red Hand", "orc", 1)
    assert explained(qtbot, page, page.roster, 0, 5).total == "13"
    armor = explained(qtbot, page, page.bands, 2, 2)
    assert (armor.total, armor.sections[0].breakdown.parts[-1].source) == ("11", "Wounds")
    assert [section.heading for section in explained(qtbot, page, page.bands, 4, 5).sections] == [
        "To hit +0",
        "Damage 2d4",
    ]
    assert "no penalty above 4 hp" in explained(qtbot, page, page.bands, 1, 1).text


def test_a_weak_unit_is_listed_with_the_penalty_that_it_starts_with(page, document):
    muster(document, "Warren", "kobold", 1)
    assert texts(page.roster)[0][3:6] == ["4 of 4", "-1", "14"]


def test_an_army_is_renamed_in_place(qtbot, page, document):
    muster(document, "Red Hand", "orc", 1)
    qtbot.keyClick(page.armies, Qt.Key.Key_F2)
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
    assert (texts(page.armies)[0][2:4], texts(page.roster), texts(page.bands)) == (["0", "0"], [], [])


def test_it_warns_past_200_troops_and_goes_on(page, document):
    muster(document, "Red Hand", "orc", 20)
    muster(document, "Militia", "dwarf", 20)
    assert not page.warning.isVisible()
    page.add_alike.click()
    assert page.warning.isVisible()
    assert page.warning.text().startswith("205 troops")


def test_print_cards_opens_on_the_cards(page, document, answer):
    def look(dialog):
        assert (dialog.kind.currentData(), len(dialog.chooser.records)) == ("cards", 3)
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


def type_result(qtbot, page, text):
    """As a user would: the first key opens the editor, and Enter closes it."""
    if not text:
        qtbot.keyClick(page.roster, Qt.Key.Key_Return)
        return
    qtbot.keyClicks(page.roster, text[0])
    editor = page.roster.indexWidget(page.roster.currentIndex())
    qtbot.keyClicks(editor, text[1:])
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: page.roster.state() is not page.roster.State.EditingState)


def test_results_are_typed_down_one_column_and_applied_as_one_step(qtbot, page, document):
    muster(document, "Red Hand", "bugbear", 3)
    muster(document, "Militia", "gnoll", 1)
    page.enter.click()
    for text in ("12", "", "0", "11 11 4 0 0"):
        type_result(qtbot, page, text)
    assert not any(unit.lost for unit in document.campaign.all(Unit))
    page.apply.click()
    assert [unit.lost for unit in document.campaign.all(Unit)] == [20, 0, 29]
    assert texts(page.roster)[0][2:5] == ["3", "5 of 11", "-2"]
    assert any(line.text.startswith("Casualties of Militia: 2 of 5") for line in document.log_page(0, 9))
    document.undo()
    assert [unit.lost for unit in document.campaign.all(Unit)] == [0, 0, 0, 0]


def test_a_result_that_cannot_be_holds_the_row_and_says_why(qtbot, page, document):
    muster(document, "Red Hand", "orc", 2)
    page.enter.click()
    type_result(qtbot, page, "55")
    assert (page.roster.currentIndex().row(), page.how.text()) == (0, "Orc 1 has 5 hit points at most, not 55.")
    qtbot.keyClick(page.roster, Qt.Key.Key_Delete)
    assert [row[-1] for row in texts(page.roster)] == ["…", "…"]
    qtbot.keyClick(page.roster, Qt.Key.Key_Escape)
    assert page.enter.isVisible()


def test_the_wounded_regroup_rest_and_are_reinforced(qtbot, page, document):
    muster(document, "Red Hand", "bugbear", 2)
    page.enter.click()
    for text in ("4", "3"):
        type_result(qtbot, page, text)
    page.apply.click()
    shown = []
    for control in (page.regroup, page.rest, page.reinforce):
        control.click()
        shown += [row[3] for row in texts(page.roster)]
    assert shown == ["7 of 16", "8 of 16", "16 of 16"]


def test_troops_heroes_and_engines_are_added(page, document, answer):
    muster(document, "Red Hand", "orc", 1)
    for way, count, kind in (("troops", 7, "goblin"), ("troops", 2, "ballista"), ("standing alone", 1, "ogre")):
        page.way.setCurrentText(way)
        page.count.setValue(count)
        answer(choose(kind))
        page.add.click()
    assert [row[2] for row in texts(page.roster)] == ["5", "5", "5", "object", "object", "alone"]
    assert [row[1] for row in texts(page.bands)] == ["none"]


def test_an_army_changes_its_color_and_friendliness(page, document, answer):
    def fill(dialog):
        dialog.findChild(QComboBox).setCurrentText("Teal")
        dialog.findChild(QCheckBox).click()
        dialog.accept()

    muster(document, "Red Hand", "orc", 1)
    answer(fill)
    page.edit.click()
    assert (document.campaign.all(Army)[0].color, texts(page.armies)[0][1]) == ("#238a8d", "Friendly")


def test_all_units_of_a_kind_move_to_another_army(page, document, answer):
    def fill(dialog):
        dialog.findChild(QCheckBox).click()
        dialog.accept()

    muster(document, "Red Hand", "orc", 2)
    muster(document, "Militia", "gnoll", 1)
    answer(fill)
    page.move_unit.click()
    assert [row[2] for row in texts(page.armies)] == ["0", "3"]


def test_an_armys_level_and_hit_points_explain_themselves(qtbot, page, document):
    muster(document, "Red Hand", "ogre", 2)
    assert "Ogre ×10, CR 3: EL 10" in explained(qtbot, page, page.armies, 0, 5).text
    assert explained(qtbot, page, page.armies, 0, 4).total == "290"


def test_fight_prepares_the_ticked_armies_and_shows_that_encounter(qtbot, page, document, answer):
    def leave_one_out(dialog):
        dialog.findChildren(QCheckBox)[2].click()
        dialog.accept()

    encounters = EncounterPage(document)
    qtbot.addWidget(encounters)
    for name in ("Red Hand", "Militia", "Warren"):
        muster(document, name, "orc", 2)
    answer(lambda dialog: dialog.accept(), leave_one_out)
    page.fight.click()
    with qtbot.waitSignal(document.page_wanted):
        page.fight.click()
    battle = document.campaign.all(Encounter)[-1].id
    assert (len(document.campaign.where(Figure, "encounter", battle)), encounters.prepare.list.current) == (4, battle)


@pytest.mark.parametrize(
    ("typed", "units", "troops"), [("18 dwarves", "4", "20"), ("2 ballistas", "2", "0"), ("bren", "1", "1")]
)
def test_a_typed_number_is_of_troops_and_a_player_character_stands_alone(page, document, answer, typed, units, troops):
    document.apply(read_character, character_file())
    document.apply(add_army, "Guard")
    answer(choose(typed))
    page.add.click()
    assert texts(page.armies)[0][2:4] == [units, troops]


def test_two_armies_are_mustered_and_sent_to_fight_by_keys(qtbot, document, answer):
    page = shown(qtbot, SkirmishPage(document))
    focus_on(page)
    assert page.focusWidget() is page.new_army

    def press(keys, step):
        page.activateWindow()
        qtbot.waitUntil(page.isActiveWindow)
        answer(step)
        qtbot.keySequence(page, QKeySequence(keys))

    for name in ("orc", "goblin"):
        press("Ctrl+Shift+E", lambda form, name=name: qtbot.keyClicks(form.findChild(QLineEdit), f"{name}s\r"))
        press("Ins", choose(name))
    press("Alt+W", lambda dialog: dialog.reject())
    press("Ctrl+Return", lambda form: form.accept())
    assert [each.name for each in document.campaign.all(Encounter)] == ["orcs against goblins"]
