from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from models.actions.building import insert_levels
from models.actions.clock import hide_clock, wait
from models.actions.creatures import change_hit_points, edit_creature, remove_creature
from models.actions.deadlines import set_deadline
from models.actions.fight.health.raising import RaiseDead
from models.actions.fight.health.wound_moves import Afflict
from models.actions.fight.play import perform
from models.actions.fight.setup.ending import Ending, end_fight, undefeated
from models.actions.items import give_item
from models.actions.ledger import change_xp
from models.actions.nights.nights import begin_night, remove_night, write_recap
from models.actions.nights.roster import set_standing
from models.campaign.chronicle import GameNight
from models.campaign.fight import Fight
from models.campaign.nights.recap import NOTHING_YET, draft
from models.content.items import Design
from models.core.change import Change
from models.core.clock import DAY
from models.gear.secret import Secret
from tests.views.printing.reading import text_of
from tests.window_fixtures import command


@pytest.fixture
def tab(window):
    return window.workspace.show_page("Campaign").show_tab("Nights")


def who(document, name):
    return next(creature.id for creature in document.creatures() if creature.name == name)


def begin(document):
    return document.apply(begin_night, "2026-04-04").put[0]


def say(document, text, **how):
    document.apply(lambda table: Change("Say", log=table.log(text, **how)))


def test_a_night_begins_today_with_those_who_came_and_is_edited_and_removed(tab, sample, answer, qtbot, qtmodeltester):
    answer(lambda form: (form.came.item(0).setCheckState(Qt.CheckState.Unchecked), form.accept()))
    tab.begin.click()
    assert tab.list.current.date == date.today().isoformat()
    assert tab.byline.text().endswith("with Player 2, Player 3 and Player 4")
    assert tab.recap.page.toPlainText() == NOTHING_YET
    answer(lambda form: (form.title.setText("The toll"), form.accept()))
    tab.edit.click()
    assert tab.name.text().endswith(": The toll")
    qtmodeltester.check(tab.list.rows)
    for _ in sample.campaign.all(GameNight):
        qtbot.keyClick(tab.list, Qt.Key.Key_Delete)
    assert not tab.recap.isVisible()
    sample.undo()
    assert tab.recap.isVisible()


def test_the_draft_tells_of_a_fight_a_death_xp_a_level_an_item_made_and_the_days(fighting):
    night, ilsa, grusk = begin(fighting), who(fighting, "Ilsa"), who(fighting, "Grusk")
    fighting.apply(change_hit_points, who(fighting, "Dagna"), -200)
    foes = tuple(undefeated(Fight.now(fighting.campaign)))
    fighting.apply(end_fight, Ending(defeated=foes, xp={ilsa: 900, grusk: 900}))
    fighting.apply(insert_levels, grusk, "barbarian")
    fighting.apply(wait, 3 * DAY)
    text = draft(fighting.table, night)
    assert text.startswith("The story ran for 3 days, from ")
    assert "- **Ambush** lasted 1 round, and ended with Troll ×2 and Goblin ×2 defeated." in text
    assert "- Dagna is dead." in text
    assert "- Ilsa and Grusk each gain 900 XP (Ambush)." in text
    assert "- Grusk reaches 7th level" in text
    assert "- Sefirel finishes Scroll of web." in text


def test_the_draft_tells_of_the_slain_and_the_raised_in_the_party_alone(sample):
    night, grusk = begin(sample), who(sample, "Grusk")
    for victim in (grusk, who(sample, "Rowan")):
        sample.apply(perform, Afflict(creature=victim, loss="slay"))
    sample.apply(set_standing, grusk, "dead")
    sample.apply(perform, RaiseDead(creature=grusk, spell="true-resurrection"))
    told = draft(sample.table, night).splitlines()[2:]
    assert told == ["- Grusk is dead.", "- Grusk is counted among the dead.", "- Grusk returns to life."]
    assert sample.table.creature(grusk).standing == "active"


def test_each_night_has_its_own_part_of_the_log_which_falls_to_the_one_before(sample):
    first = begin(sample)
    say(sample, "One.", topic="loot")
    second = begin(sample)
    say(sample, "Two.", topic="loot")
    assert [draft(sample.table, night) for night in (first, second)] == [
        f"## Treasure\n\n- {word}.\n" for word in ("One", "Two")
    ]
    sample.apply(remove_night, second.id)
    assert draft(sample.table, first) == "## Treasure\n\n- One.\n- Two.\n"


def test_a_hidden_clock_keeps_the_time_out_of_the_draft(sample):
    night = begin(sample)
    sample.apply(hide_clock, True)
    sample.apply(wait, 3 * DAY)
    assert draft(sample.table, night) == NOTHING_YET + "\n"


def test_a_name_is_not_read_as_markdown(tab, sample):
    name = "*Il* [[sa]] <b> 100%%% &amp;"
    sample.apply(edit_creature, sample.creature_id, "", name=name)
    begin(sample)
    sample.apply(change_xp, sample.creature_id, 5)
    assert f"{name} gains 5 XP." in tab.recap.page.toPlainText()


def test_the_handout_has_none_of_the_gms_secrets(window, sample, answer, qtbot):
    night = begin(sample)
    say(sample, "The baron's spy is paid.", topic="loot", hidden=True)
    sample.apply(set_deadline, "The traitor strikes", sample.campaign.now + 1, hidden=True)
    sample.apply(wait, 5)
    ring = sample.apply(give_item, sample.creature_id, Design(item="ring-of-invisibility")).put[0]
    say(sample, "Ilsa takes Ring of invisibility.", topic="loot")
    sample.apply(lambda _: Change("Hide", (Secret(unidentified=True).on(ring),)))
    sample.apply(write_recap, night.id, draft(sample.table, night) + "\nThe ferryman waved. %%He is a doppelganger.%%")
    printed = []

    def read(dialog):
        qtbot.waitUntil(lambda: dialog.printout is not None, timeout=30_000)
        printed.append(text_of(dialog.printout))
        dialog.reject()

    answer(read)
    command(window, "Print the last recap…")
    assert all(told in printed[0] for told in ("4 April 2026", "Ilsa takes Ring.", "The ferryman waved."))
    assert not [secret for secret in ("spy", "traitor", "invisibility", "doppelganger") if secret in printed[0]]


def test_edits_are_kept_from_the_log_and_from_a_new_draft_unless_the_gm_says(tab, sample, answer, qtbot):
    begin(sample)
    recap = tab.recap
    recap.write.click()
    recap.editor.selectAll()
    qtbot.keyClicks(recap.editor, "My own words.")
    recap.write.click()
    sample.apply(change_xp, sample.creature_id, 5)
    assert recap.page.toPlainText() == "My own words."
    answer(lambda form: form.accept())
    recap.again.click()
    assert recap.editor.toPlainText() == "My own words.\n\n---\n\n## Experience\n\n- Ilsa gains 5 XP.\n"
    answer(lambda form: (form.findChild(QComboBox).setCurrentIndex(1), form.accept()))
    recap.again.click()
    assert "My own words." not in recap.page.toPlainText()
    sample.undo()
    assert "My own words." in recap.page.toPlainText()


def test_what_is_being_typed_stays_with_its_night_when_another_begins(tab, sample, qtbot):
    first = begin(sample)
    tab.recap.write.click()
    qtbot.keyClicks(tab.recap.editor, "Half a thou")
    begin(sample)
    assert b"Half a thou" in sample.table.blob(sample.campaign.get(GameNight, first.id).recap)
    assert tab.recap.editor.toPlainText().strip() == NOTHING_YET


def test_changes_are_shown_since_whichever_night_is_chosen(tab, window, sample, qtmodeltester):
    def xp_change():
        return next((row.cells[3].text for row in tab.history.changes.rows.rows if row.key == ("Experience", "")), None)

    first = begin(sample)
    sample.apply(change_xp, sample.creature_id, 100)
    begin(sample)
    command(window, "What has changed since a game night")
    assert xp_change() is None
    tab.list.select_key(first.id)
    assert xp_change() == "+100"
    qtmodeltester.check(tab.history.changes.rows)


def test_a_removed_character_is_shown_as_they_were(tab, sample):
    sample.apply(remove_creature, who(sample, "Grusk"))
    tab.show_history()
    box = tab.history.who
    box.setCurrentIndex(box.findText("Grusk (removed)"))
    box.activated.emit(box.currentIndex())
    level = next(row for row in tab.history.changes.rows.rows if row.key == ("Levels", "barbarian"))
    assert [cell.text for cell in level.cells[1:]] == ["6", "", ""]
