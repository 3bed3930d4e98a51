from PySide6.QtWidgets import QTextBrowser, QWidget

from models.advancement.problems import problems
from models.creature.labels import description
from tests.window_fixtures import choose
from views.document import Document
from views.sheet.build.guide import level_up, new_character
from views.sheet.build.levels_panel import LevelsPanel
from views.sheet.build.skills_tab import SkillsTab
from views.widgets.view import focus_on


def show_step(guide, name):
    guide.list.select_key([step.name for step in guide.steps].index(name))
    focus_on(guide.page)
    return guide.page


def run(qtbot, function, document):
    parent = QWidget()
    qtbot.addWidget(parent)
    function(document, parent)


def take_levels(guide, count=1):
    panel = show_step(guide, "Class").findChild(LevelsPanel)
    panel.count.setValue(count)
    panel.add.click()


def test_a_ninth_level_character_is_a_name_a_race_a_class_and_one_button(document, answer, qtbot, qtmodeltester):
    def build(guide):
        qtbot.keyClicks(guide.page.identity.name, "Thora\r")
        guide.page.races.select_key("dwarf")
        qtbot.keyClicks(guide.page.races, " ")
        take_levels(guide, 9)
        guide.checklist.fill.click()
        for view in (guide.list, guide.numbers.table, show_step(guide, "Race").races):
            qtmodeltester.check(view.rows)
        guide.finish.click()

    answer(build, choose("cleric"))
    run(qtbot, new_character, document)
    document.close()
    reopened = Document(document.path)
    sheet = reopened.sheet
    reopened.close()
    assert (sheet.creature.name, description(sheet), problems(sheet)) == ("Thora", "Dwarf cleric 9", [])
    assert sheet.inventory.suits


def test_every_step_opens_and_rolled_gold_is_what_the_gear_costs(document, answer, qtbot):
    def build(guide):
        take_levels(guide)
        for _ in guide.steps[2:]:
            guide.next.click()
        guide.page.roll.click()
        assert guide.checklist.wealth.value() == document.sheet.creature.coins.gp > 0
        guide.finish.click()

    answer(build, choose("wizard"))
    run(qtbot, new_character, document)


def test_an_entry_opens_over_the_guide(document, answer, qtbot):
    def build(guide):
        skills = show_step(guide, "Skills").skills
        skills.select_key("tumble")
        qtbot.keyClicks(skills, "\r")
        guide.finish.click()

    def read(dialog):
        assert dialog.findChild(QTextBrowser).toPlainText().startswith("Tumble")
        dialog.accept()

    answer(build, read)
    run(qtbot, new_character, document)


def test_escape_leaves_no_untouched_character_behind(document, answer, qtbot):
    answer(lambda guide: guide.reject())
    run(qtbot, new_character, document)
    assert document.creatures() == []


def test_undo_in_the_guide_stops_at_its_start(document, answer, qtbot):
    def build(guide):
        take_levels(guide)
        guide.undo_button.click()
        assert (document.sheet.level, guide.undo_button.isEnabled()) == (0, False)
        guide.checklist.fill.click()
        assert "Choose a class first" in guide.message.text()
        guide.finish.click()

    answer(build, choose("bard"))
    run(qtbot, new_character, document)


def test_levelling_up_offers_the_last_class_first_and_adds_no_gear(opened, document, answer, qtbot):
    opened(SkillsTab, levels="fighter 1, rogue 2")

    def finish(guide):
        guide.checklist.fill.click()
        guide.finish.click()

    answer(choose(""), finish)
    run(qtbot, level_up, document)
    assert (description(document.sheet), problems(document.sheet)) == ("Human fighter 1 / rogue 3", [])
    assert not document.sheet.items


def test_discarding_takes_back_the_level_and_all_that_followed(opened, document, answer, qtbot):
    opened(SkillsTab, levels="fighter 3")
    before = document.sheet.creature

    def discard(guide):
        guide.checklist.fill.click()
        guide.discard.click()

    answer(choose("fighter"), discard)
    run(qtbot, level_up, document)
    assert document.sheet.creature == before


def test_a_companion_is_a_step_only_for_a_class_that_has_one(document, answer, qtbot):
    def steps(guide):
        return [row.cells[0].strip() for row in guide.list.rows.rows]

    def build(guide):
        assert "Companion" not in steps(guide)
        take_levels(guide)
        assert "Ability scores left to choose" in [row.key for row in guide.checklist.list.rows.rows]
        show_step(guide, "Spells")
        guide.next.click()
        guide.page.add.click()
        qtbot.keyClicks(guide.page.linked, "\r")
        guide.finish.click()

    answer(build, choose("druid"), choose("wolf"))
    run(qtbot, new_character, document)
    druid, wolf = document.creatures()
    assert (wolf.name, wolf.master, document.creature_id) == ("Wolf", druid.id, druid.id)
