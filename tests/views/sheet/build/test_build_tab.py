from PySide6.QtCore import Qt

from models.advancement.problems import problems
from models.creature.creature import Swap
from tests.window_fixtures import choose
from views.sheet.build.build_tab import BuildTab
from views.sheet.page import PartyPage


def test_its_models_are_sound(opened, document, qtmodeltester):
    tab = opened(BuildTab, levels="cleric 4, wizard 3, mystic theurge 2")
    for view in (tab.scores.scores, tab.levels.levels, tab.choices.choices, tab.checklist.list):
        qtmodeltester.check(view.rows)
    tab.checklist.fill.click()
    assert problems(document.sheet) == []


def test_a_name_is_stored_and_an_empty_one_refused(opened, document, qtbot):
    name = opened(BuildTab).identity.name
    for typed in ("Mara <b>", " "):
        name.selectAll()
        qtbot.keyClicks(name, typed)
        qtbot.keyClick(name, Qt.Key.Key_Return)
        assert document.sheet.creature.name == name.text() == "Mara <b>"


def test_a_monster_is_picked_as_a_race_after_a_preview(opened, document, answer):
    def pick_ogre(picker):
        picker.search.setText("ogre")
        assert "Str 10 to 20" in picker.about.text()
        picker.accept()

    tab = opened(BuildTab)
    answer(pick_ogre)
    tab.identity.race.click()
    assert document.sheet.level == 5
    assert "effective level 7" in tab.levels.experience.text()


def test_point_buy_counts_the_points_as_the_keys_spend_them(opened, document, qtbot):
    panel = opened(BuildTab).scores
    panel.buy.click()
    panel.scores.select_key("dex")
    qtbot.keyClicks(panel.scores, "++++++++-")
    assert (document.sheet.score("dex"), panel.spent.text()) == (15, "8 points of")


def test_the_array_suits_the_class_and_a_score_can_be_moved(opened, document):
    panel = opened(BuildTab, levels="wizard 1").scores
    panel.array.click()
    panel.scores.select_key("int")
    panel.down.click()
    assert (document.sheet.score("wis"), document.sheet.score("int")) == (15, 12)


def test_scores_damage_and_hit_points_are_typed(opened, document, type_in):
    tab = opened(BuildTab, levels="fighter 2")
    type_in(tab.scores.scores, "str", 0, "17")
    type_in(tab.scores.scores, "str", 5, "3")
    type_in(tab.levels.levels, 1, 2, "9")
    assert (document.sheet.score("str"), document.sheet.stat("hp").total) == (14, 19)


def test_levels_are_added_changed_inserted_and_removed(opened, document, answer, qtbot):
    panel = opened(BuildTab).levels
    answer(choose("rogue"), choose("ranger"), choose("Warblade"))
    panel.count.setValue(2)
    panel.add.click()
    panel.levels.select_key(0, 1)
    qtbot.keyClick(panel.levels, Qt.Key.Key_Return)
    panel.levels.select_key(1)
    panel.insert.click()
    assert document.sheet.creature.levels == ("ranger", "warblade", "rogue", "rogue")
    panel.levels.select_key(0)
    qtbot.keyClick(panel.levels, Qt.Key.Key_Delete)
    assert document.sheet.creature.levels == ("warblade", "rogue", "rogue")


def test_a_closed_class_says_what_it_lacks(opened, answer, texts):
    def look(picker):
        picker.search.setText("horizon")
        assert texts(picker.list, 1)[0] == "needs Knowledge (geography) 8 ranks"
        picker.reject()

    panel = opened(BuildTab, levels="ranger 5").levels
    answer(look)
    panel.add.click()


def test_an_increase_is_chosen_in_its_levels_row(opened, document):
    levels = opened(BuildTab, levels="fighter 4").levels.levels
    levels.rows.setData(levels.rows.index(3, 4), "con")
    assert document.sheet.score("con") == 11


def test_a_domain_is_picked_and_taken_back_with_the_choice_that_it_brought(opened, document, answer, click, qtbot):
    choices = opened(BuildTab, levels="cleric 1").choices.choices
    answer(choose("war"), choose("flail"))
    click(choices, ("domains", 0), 1)
    click(choices, ("favored weapon", 0), 1)
    assert ("weapon-focus", "flail") in document.sheet.feats_in_force
    choices.select_key(("domains", 0))
    qtbot.keyClick(choices, Qt.Key.Key_Delete)
    assert document.sheet.creature.choices == {}


def test_a_prestige_class_advances_the_class_that_is_picked(opened, document, answer, click):
    choices = opened(BuildTab, levels="wizard 7, cleric 1, loremaster 3").choices.choices
    answer(choose("cleric"))
    click(choices, ("loremaster spellcasting class", 1), 1)
    assert [document.sheet.stat(f"caster_level.{name}").total for name in ("wizard", "cleric")] == [8, 3]


def test_a_feature_is_swapped_for_a_name_alone_in_one_undo_step(opened, document, answer):
    tab = opened(BuildTab, levels="wizard 1")
    answer(choose("familiar"), choose("Abrupt jaunt"))
    tab.choices.swap.click()
    assert document.sheet.creature.swaps == (Swap("wizard", "Familiar", "abrupt-jaunt"),)
    document.undo()
    assert not document.sheet.creature.swaps
    assert "abrupt-jaunt" not in document.library.options


def test_filling_in_the_rest_is_one_undo_step(opened, document):
    tab = opened(BuildTab, levels="ranger 9")
    before = document.sheet.creature
    tab.checklist.fill.click()
    assert document.sheet.items
    assert not tab.checklist.list.rows.rows
    document.undo()
    assert (document.sheet.creature, document.sheet.items) == (before, ())


def test_a_line_of_the_checklist_leads_to_its_tab(opened, qtbot):
    page = opened(PartyPage)
    checklist = page.show_tab("Build").checklist.list
    checklist.select_key("2 feats left to choose")
    qtbot.keyClick(checklist, Qt.Key.Key_Return)
    assert page.tabs.tabText(page.tabs.currentIndex()) == "Feats"


def test_the_point_buy_budget_is_the_campaigns_and_undoes(opened, document):
    budget = opened(BuildTab).scores.budget
    budget.setValue(32)
    assert document.campaign.info.point_buy == 32
    document.undo()
    assert (budget.value(), document.redo_label) == (25, "Point buy of 32")
