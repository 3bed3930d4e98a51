import pytest
from PySide6.QtCore import Qt

from models.actions.companions import companions
from models.actions.creatures import add_monster
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.window_fixtures import choose
from views.sheet.forms.forms_tab import FormsTab
from views.widgets.rows_view import RowsView

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab_for(qtbot, document):
    def make(levels="", monster=""):
        if monster:
            document.apply(add_monster, document.library.creatures.find(monster))
        else:
            document.apply(read_character, character_file(levels=levels))
        tab = FormsTab(document)
        qtbot.addWidget(tab)
        tab.show()
        return tab

    return make


def texts(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def parts(tab):
    return [tab.parts.tabText(n) for n in range(tab.parts.count()) if tab.parts.isTabVisible(n)]


@pytest.mark.parametrize(
    ("who", "shown", "first"),
    [
        ({"levels": "fighter 3"}, ["Other forms", "Templates"], "Other forms"),
        ({"levels": "paladin 5"}, ["Other forms", "Companions", "Templates"], "Companions"),
        ({"monster": "wolf"}, ["Other forms", "Hit Dice and size", "Templates"], "Hit Dice and size"),
    ],
)
def test_only_the_parts_that_apply_are_shown(tab_for, who, shown, first):
    tab = tab_for(**who)
    assert (parts(tab), tab.parts.tabText(tab.parts.currentIndex())) == (shown, first)


def test_a_druid_previews_a_form_takes_it_and_reverts(qtbot, document, tab_for):
    tab = tab_for("druid 8")
    panel = tab.form
    qtbot.keyClicks(panel.search, "brown bear")
    assert (["Strength", "10", "27"] in texts(panel.preview), document.sheet.form) == (True, None)
    qtbot.keyClick(panel.search, Qt.Key.Key_Return)
    assert (document.sheet.score("str"), panel.means.currentText()) == (27, "Wild shape (2 of 3 left)")
    assert panel.status.text() == "Brown bear form by wild shape, 8 h left."
    qtbot.mouseClick(panel.revert, LEFT)
    assert (document.sheet.score("str"), panel.revert.isEnabled()) == (10, False)
    document.undo()
    assert panel.revert.isEnabled()


def test_a_search_finds_a_closed_form_with_the_reason(qtbot, tab_for):
    tab = tab_for("druid 5")
    assert "Lion" not in [row[0] for row in texts(tab.form.forms)]
    qtbot.keyClicks(tab.form.search, "lion")
    assert texts(tab.form.forms)[0] == ["Lion", "5", "Large forms are not open"]


def test_a_higher_caster_level_opens_more_forms(tab_for):
    tab = tab_for("fighter 12")
    panel = tab.form
    panel.means.setCurrentIndex(panel.means.findData("polymorph"))
    panel.means.activated.emit(panel.means.currentIndex())
    assert (panel.level.value(), texts(panel.forms)[0][1]) == (7, "7")
    panel.level.setValue(12)
    assert texts(panel.forms)[0][1] == "12"


def test_a_template_is_ticked_on_and_its_choice_made(qtbot, document, tab_for, answer):
    tab = tab_for(monster="ogre")
    tab.parts.setCurrentWidget(tab.templates)
    table = tab.templates.templates
    table.select_key("half-dragon")
    assert ["Challenge", "3", "5"] in texts(tab.templates.preview)
    qtbot.keyClick(table, Qt.Key.Key_Space)
    qtbot.keyClick(table, Qt.Key.Key_Down)
    answer(choose("red"))
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert (document.sheet.score("str"), document.sheet.has("has:immune:fire")) == (29, True)


def test_raising_hit_dice_shows_the_new_size_and_challenge(document, tab_for):
    tab = tab_for(monster="wolf")
    tab.growth.hit_dice.setValue(5)
    assert (tab.growth.size_box.currentText(), tab.growth.rating.text()) == (
        "By Hit Dice (Large)",
        "Challenge rating 3",
    )
    document.undo()
    assert (tab.growth.hit_dice.value(), document.redo_label, texts(tab.growth.preview)) == (2, "Wolf: Hit Dice", [])


def test_a_companion_is_added_opened_and_unlinked(qtbot, document, tab_for, answer):
    tab = tab_for("ranger 6")
    panel, master = tab.companions, document.creature_id
    answer(choose("wolf"))
    qtbot.mouseClick(panel.add, LEFT)
    assert texts(panel.linked) == [["Wolf", "Animal companion", "26/26"]]
    qtbot.mouseClick(panel.open, LEFT)
    assert (document.sheet.creature.name, texts(panel.linked)[0][:2]) == ("Wolf", ["Bren", "Master"])
    qtbot.mouseClick(panel.unlink, LEFT)
    assert (companions(document.table, master), document.sheet.level) == ((), 2)


def test_a_creature_of_the_campaign_can_become_the_companion(qtbot, document, tab_for, answer):
    tab = tab_for("druid 3")
    document.apply(add_monster, document.library.creatures["wolf"], name="Greyling")
    answer(choose("greyling"))
    qtbot.mouseClick(tab.companions.add, LEFT)
    assert [each.name for each in companions(document.table, document.creature_id)] == ["Greyling"]


def test_its_tables_are_sound_item_models(qtmodeltester, document, tab_for):
    tab = tab_for(monster="ogre")
    document.edit("levels", levels=("druid",) * 5, extra_hit_dice=2, templates=("ghost",))
    for number in range(tab.parts.count()):
        tab.parts.setCurrentIndex(number)
        for view in tab.parts.currentWidget().findChildren(RowsView):
            qtmodeltester.check(view.model())
