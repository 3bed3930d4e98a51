import pytest
from PySide6.QtCore import Qt

from models.content.items import ItemKind, Weapon
from models.core.money import GP
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from tests.views.printing.reading import text_of
from tests.window_fixtures import choose, shown
from views.armory.page import ArmoryPage

FIGHTER = """
abilities = { str = 16 }
coins = { gp = 20000 }
gear = [{ item = "+1 longsword", use = "main hand" }, { item = "chain shirt", use = "worn" }]
"""


@pytest.fixture
def page(qtbot, document):
    document.apply(read_character, character_file(FIGHTER))
    return shown(qtbot, ArmoryPage(document))


def texts(table):
    return [[getattr(cell, "text", cell).strip() for cell in row.cells] for row in table.rows.rows]


def owned(page):
    return [holding.label for holding in page.document.sheet.fitted]


def start_on(page, answer, name):
    answer(choose(name))
    page.choose_button.click()


def tick(qtbot, page, property_id):
    page.form.properties.select_key((property_id, ""))
    qtbot.keyClick(page.form.properties, Qt.Key.Key_Space)


def select(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def test_name_statistics_price_and_cost_to_make_follow_the_controls(qtbot, page, answer):
    start_on(page, answer, "battleaxe")
    select(page.form.material, "Cold iron")
    tick(qtbot, page, "flaming")
    facts = dict(texts(page.facts))
    assert page.name.text() == "+1 flaming cold iron battleaxe"
    assert (facts["Damage"], facts["Price"]) == ("1d8+1", "10,320 gp")
    assert facts["Cost to make"] == "5,320 gp, 400 XP, 10 days"


def test_what_is_not_allowed_stays_visible_with_its_reason(qtbot, page, answer):
    start_on(page, answer, "warhammer")
    assert "keen works only" in next(note for name, _, note in texts(page.form.properties) if name == "Keen")
    assert page.form.material.findText("Darkwood (not allowed)") > 0
    tick(qtbot, page, "keen")
    assert "Keen works only" in page.objections.text()
    assert not any(each.isEnabled() for each in (page.buy_button, page.give_button, page.save_button))


def test_a_house_rules_objection_is_shown_too(qtbot, page):
    page.document.apply(switch_rule, RULES["one-property"], True)
    tick(qtbot, page, "flaming")
    assert next(note for name, _, note in texts(page.form.properties) if name == "Frost").startswith("✕")


def test_a_property_asks_for_its_choice_and_can_be_taken_for_another(qtbot, page, answer):
    for foe in ("dragon", "undead"):
        answer(choose(foe))
        tick(qtbot, page, "bane")
    assert page.name.text() == "+1 dragon bane undead bane longsword"


def test_spikes_and_the_other_end_are_made_on_their_own_tab(qtbot, page, answer):
    start_on(page, answer, "full plate")
    assert not page.form.part.isVisible()
    page.form.spikes.click()
    page.form.part.setCurrentIndex(1)
    tick(qtbot, page, "frost")
    assert page.name.text() == "Spiked full plate (spikes: +1 frost)"
    start_on(page, answer, "two-bladed sword")
    page.form.part.setCurrentIndex(1)
    page.form.masterwork.click()
    assert page.name.text() == "Two-bladed sword (other end: masterwork)"


def test_graded_armor_is_picked_by_grade_and_type(page, answer):
    start_on(page, answer, "chain shirt")
    assert not page.graded.isVisible()
    page.document.apply(switch_rule, RULES["graded-armor"], True)
    select(page.graded.grade, "Heavy")
    select(page.graded.type, "Chain")
    assert page.name.text() == "Heavy chain armor"
    page.document.undo()
    assert page.bench.design.item in page.document.library.items


def test_the_weapon_in_hand_is_improved_for_the_difference_and_that_undoes(page):
    page.form.enhancement.setValue(2)
    assert page.buy_button.text() == "Buy improvement"
    page.buy_button.click()
    assert (owned(page), page.document.sheet.creature.coins.value) == (["+2 longsword", "Chain shirt"], 14_000 * GP)
    page.document.undo()
    assert (owned(page), page.document.sheet.creature.coins.value) == (["+1 longsword", "Chain shirt"], 20_000 * GP)


def test_ammunition_is_bought_by_the_lot(page, answer):
    start_on(page, answer, "arrow")
    page.form.enhancement.setValue(1)
    page.buy_button.click()
    assert owned(page)[-1] == "+1 arrow ×50"


def test_a_saved_design_opens_again(qtbot, page, answer):
    def name_it(dialog):
        dialog.form.itemAt(1).widget().setText("Ember")
        dialog.accept()

    tick(qtbot, page, "flaming")
    answer(name_it)
    page.save_button.click()
    start_on(page, answer, "dagger")
    start_on(page, answer, "ember")
    assert (page.name.text(), page.form.enhancement.value()) == ("+1 flaming longsword", 1)


def test_a_new_entry_is_stored_with_the_gift_and_undone_with_it(page):
    page.bench.design_on(ItemKind(name="Hook", weapon=Weapon(damage="1d6")))
    assert "hook" not in page.document.library.items
    page.give_button.click()
    assert owned(page)[-1] == "+1 Hook"
    page.document.undo()
    assert "hook" not in page.document.library.items
    assert page.name.text() == "+1 Hook"


def test_a_new_entry_is_stored_with_the_job_and_undone_with_it(page, answer):
    def start(dialog):
        dialog.waiver.setText("a patron helps")
        dialog.accept()

    page.bench.design_on(ItemKind(name="Hook", price=9, weapon=Weapon(damage="1d6")))
    page.form.enhancement.setValue(0)
    answer(start)
    page.send_button.click()
    assert "hook" in page.document.library.items
    page.document.undo()
    assert "hook" not in page.document.library.items


def test_the_comparison_has_the_changes_and_the_plots_figures_as_text(qtbot, page, answer):
    panel = page.comparison
    page.results.setCurrentWidget(panel)
    start_on(page, answer, "full plate")
    assert texts(panel.changes)[0] == ["AC", "14", "18", "+4"]
    start_on(page, answer, "longsword")
    tick(qtbot, page, "holy")
    assert texts(panel.damage)[5] == ["15", "5.14", "5.14", "same"]
    select(panel.foe, next(text for text in map(panel.foe.itemText, range(panel.foe.count())) if "evil" in text))
    assert texts(panel.damage)[5] == ["15", "5.14", "8.99", "+3.85"]
    assert "AC 15: 5.1 now, 9.0 with the design" in panel.plot.accessibleDescription()
    assert not panel.plot.grab().isNull()


def test_an_upgrade_within_the_budget_is_bought_and_put_to_use(qtbot, qtmodeltester, page):
    tab = page.upgrades
    page.tabs.setCurrentWidget(tab)
    assert tab.budget.value() == 20_000
    tab.budget.setValue(1500)
    qtbot.waitUntil(lambda: not tab.busy)
    qtmodeltester.check(tab.list.model())
    tab.list.select_key(next(row.key for row in tab.list.rows.rows if row.cells[0] == "Full plate"))
    tab.buy_button.click()
    assert page.document.sheet.stat("ac").total == 18


def test_the_tables_are_sound_models(qtmodeltester, page):
    page.results.setCurrentWidget(page.comparison)
    for table in (page.facts, page.form.properties, page.comparison.changes, page.comparison.damage):
        assert table.rows.rows
        qtmodeltester.check(table.model())


def test_cards_print_for_the_design_and_for_owned_items(qtbot, page, answer):
    printed = []

    def read(dialog):
        for _ in range(2):
            qtbot.waitUntil(lambda: dialog.printout is not None)
            printed.append(text_of(dialog.printout))
            dialog.chooser.all.click()
        dialog.reject()

    tick(qtbot, page, "keen")
    answer(read)
    page.card_button.click()
    assert "+1 keen longsword" in printed[0]
    assert "8,315 gp" in printed[0]
    assert ["Chain shirt" in text for text in printed] == [False, True]


def test_a_campaign_with_nobody_can_still_design(qtbot, document):
    page = shown(qtbot, ArmoryPage(document))
    page.results.setCurrentWidget(page.comparison)
    assert "Make a character" in page.comparison.about.text()
    assert (page.save_button.isEnabled(), page.give_button.isEnabled()) == (True, False)


def test_a_specific_item_shows_its_make_and_takes_no_more(qtbot, page, answer):
    start_on(page, answer, "flame tongue")
    tick(qtbot, page, "keen")
    assert (page.name.text(), page.form.enhancement.value()) == ("Flame tongue", 1)
    assert not page.form.enhancement.isEnabled()


def test_masterwork_is_named_where_magic_does_not_bring_it(page, answer):
    page.document.apply(switch_rule, RULES["graded-armor"], True)
    start_on(page, answer, "heavy chain armor")
    page.form.enhancement.setValue(1)
    page.form.masterwork.click()
    assert page.name.text() == "+1 masterwork heavy chain armor"
