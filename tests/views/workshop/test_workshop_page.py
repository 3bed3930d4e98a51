import pytest
from PySide6.QtCore import Qt

from models.actions.clock import pass_time
from models.core.clock import DAY
from models.crafting.job import Job
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.crafting_builders import WIZARD, owned
from tests.window_fixtures import choose
from views.document import Document
from views.workshop.page import WorkshopPage


@pytest.fixture
def page(qtbot, document):
    body = WIZARD.replace("GEAR", '"masterwork longsword", "cloak of resistance +1"')
    document.apply(read_character, character_file(body, name="Mira", levels="wizard 12"))
    made = WorkshopPage(document)
    qtbot.addWidget(made)
    made.show()
    return made


def texts(view):
    return [[cell if isinstance(cell, str) else cell.text for cell in row.cells] for row in view.rows.rows]


def has(page):
    return owned(page.document.table, page.document.creature_id)


def take_on(page, answer, name):
    def step(dialog):
        dialog.item.setText(name)
        dialog.start_button.click()

    answer(step)
    page.new.click()


def test_a_job_is_planned_started_finished_and_undone(page, answer, qtbot, qtmodeltester):
    def plan(dialog):
        qtbot.keyClicks(dialog.item, "wand of fireball")
        dialog.caster_level.setValue(10)
        assert texts(dialog.costs) == [["Gold", "11,250 gp"], ["XP", "900"], ["Time", "23 days"]]
        assert ["Craft Wand", "✓ Met", ""] in texts(dialog.checklist)
        for view in (dialog.costs, dialog.checklist):
            qtmodeltester.check(view.model())
        qtbot.keyClick(dialog.item, Qt.Key.Key_Return)

    before = page.document.campaign
    answer(plan)
    page.new.click()
    assert texts(page.jobs.table) == [["Wand of fireball (caster level 10)", "Mira", "0%", "In hand", "Day 24, 08:00"]]
    for view in (page.jobs.table, page.ideas.table):
        qtmodeltester.check(view.model())
    page.jobs.work.click()
    assert "Wand of fireball (caster level 10)" in has(page) and not texts(page.jobs.table)
    page.document.undo()
    page.document.undo()
    assert page.document.campaign == before


def test_a_refusal_is_shown_in_place_until_the_gm_waives_it(page, answer):
    def step(dialog):
        dialog.item.setText("wand of blss")
        assert "Bless" in dialog.fault.text() and not dialog.start_button.isEnabled()
        dialog.item.setText("wand of bless")
        dialog.start_button.click()
        assert "lacks Bless" in dialog.fault.text()
        dialog.waiver.setText("a hired priest")
        dialog.start_button.click()

    answer(step)
    page.new.click()
    assert texts(page.jobs.table)[0][0] == "Wand of bless"


def test_a_masterwork_item_is_supplied_from_the_inventory(page, answer):
    def step(dialog):
        dialog.item.setText("+1 longsword")
        assert texts(dialog.costs)[0] == ["Gold", "1,315 gp"]
        dialog.source.setCurrentText("Masterwork longsword (Mira)")
        assert texts(dialog.costs)[0] == ["Gold", "1,000 gp"]
        dialog.start_button.click()

    answer(step)
    page.new.click()
    page.jobs.work.click()
    assert has(page) == ["+1 longsword", "Cloak of resistance +1"]


def test_an_idea_is_started_with_enter_and_shows_its_odds(page, answer, qtbot):
    def step(dialog):
        assert ["Success: item", "50%"] in texts(dialog.costs)
        dialog.method.boxes["raised"].click()
        assert not dialog.start_button.isEnabled()
        dialog.method.boxes["raised"].click()
        dialog.start_button.click()

    page.ideas.search.setText("acid")
    page.ideas.category.setCurrentText("Alchemical")
    page.ideas.table.setCurrentIndex(page.ideas.table.rows.index(0, 0))
    answer(step)
    qtbot.keyClick(page.ideas.table, Qt.Key.Key_Return)
    page.jobs.method.boxes["daily"].click()
    assert [(job.name, job.method.daily) for job in page.document.campaign.all(Job)] == [("Acid", True)]


def test_an_upgrade_is_picked_from_what_the_party_has(page, answer):
    answer(choose("cloak"), choose("resistance +3"), lambda dialog: dialog.start_button.click())
    page.upgrade.click()
    page.jobs.work.click()
    assert has(page) == ["Masterwork longsword", "Cloak of resistance +3"]


def test_a_custom_item_is_invented_and_made(page, answer, qtmodeltester):
    def invent(dialog):
        dialog.editor.kind.setCurrentText("Spell effect")
        dialog.editor.spell.setCurrentText("Haste")
        dialog.editor.per_day.setValue(1)
        dialog.add_button.click()
        qtmodeltester.check(dialog.list.model())
        assert "5,400 gp" in dialog.price.toPlainText()
        dialog.make_button.click()
        assert dialog.fault.text() == "An item needs a name."
        dialog.name.setText("Torc of <b>hurry")
        dialog.make_button.click()

    answer(invent, lambda dialog: dialog.start_button.click())
    page.custom.click()
    page.jobs.work.click()
    assert has(page)[-1] == "Torc of <b>hurry"


def test_a_job_is_set_aside_resumed_and_refunded(page, answer):
    take_on(page, answer, "+2 dagger")
    page.document.apply(pass_time, 2 * DAY)
    page.jobs.pause.click()
    assert texts(page.jobs.table)[0][2:] == ["25%", "Set aside", "—"]
    page.jobs.pause.click()
    assert texts(page.jobs.table)[0][3] == "In hand"
    page.jobs.refund.click()
    assert (texts(page.jobs.table), page.document.sheet.creature.xp) == ([], 70_000)


def test_jobs_outlast_a_restart(page, answer):
    take_on(page, answer, "masterwork dagger")
    take_on(page, answer, "potion of haste")
    jobs = page.document.campaign.all(Job)
    page.document.close()
    again = Document(page.document.path)
    assert again.campaign.all(Job) == jobs and len(jobs) == 2
    again.close()
