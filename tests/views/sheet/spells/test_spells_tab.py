import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.spell_builders import SCORES, effects_on, item_of, level_of, listed
from tests.window_fixtures import choose
from views.document import Document
from views.sheet.spells.casting import use_item
from views.sheet.spells.spells_tab import SpellsTab

LEFT, DC, CASTER_LEVEL = 2, 3, 4


@pytest.fixture
def tab_of(qtbot, document):
    """The tab on Ilsa, with Bren and Grusk beside her."""

    def make(levels, body="", race="human"):
        document.apply(read_character, character_file(f"{SCORES}\n{body}", name="Ilsa", race=race, levels=levels))
        for name in ("Bren", "Grusk"):
            document.apply(read_character, character_file('gear = ["dagger"]', name=name))
        tab = SpellsTab(document)
        qtbot.addWidget(tab)
        tab.show()
        return tab

    return make


def names(table):
    return [table.rows.index(number, 0).data().strip() for number in range(table.rows.rowCount())]


def press(table, name, key, column=0):
    table.setCurrentIndex(table.rows.index(names(table).index(name), column))
    QTest.keyClick(table, key)


def typing(text):
    def step(dialog):
        QTest.keyClicks(dialog.focusWidget(), text)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    return step


def buffed(document, spell):
    return [c.name for c in document.creatures() if spell in effects_on(document.table, c.id)]


def test_a_spell_is_cast_on_typed_targets_and_undone_in_one_step(tab_of, document, answer, qtmodeltester):
    tab = tab_of("wizard 5", 'spells = { wizard = ["haste"] }')
    qtmodeltester.check(tab.spells.rows)
    before = document.campaign
    answer(typing("br gru"))
    press(tab.spells, "Haste", Qt.Key.Key_Space)
    assert buffed(document, "haste") == ["Bren", "Grusk"]
    assert tab.spells.currentIndex().siblingAtColumn(LEFT).data() == "0 of 1"
    document.undo()
    assert document.campaign == before


@pytest.mark.parametrize(("typed", "who"), [("", ["Ilsa"]), ("gru", ["Grusk"])])
def test_a_harmless_touch_is_for_its_caster_unless_another_is_named(tab_of, document, answer, typed, who):
    tab = tab_of("sorcerer 1", 'spells = { sorcerer = ["mage armor", "sleep"] }')
    answer(choose("mage"), typing(typed))
    tab.cast.click()
    assert buffed(document, "mage-armor") == who


def test_a_name_that_is_nobodys_casts_nothing(tab_of, document, answer):
    tab = tab_of("sorcerer 1", 'spells = { sorcerer = ["sleep"] }')

    def mistype(dialog):
        typing("zed")(dialog)
        assert dialog.error.text() == 'Nobody is called "zed".'
        dialog.reject()

    answer(mistype)
    press(tab.spells, "Sleep", Qt.Key.Key_Space)
    assert level_of(document.table, document.creature_id, 1).used == 0


def test_a_sorcerer_ticks_metamagic_while_casting(tab_of, document, answer):
    tab = tab_of("sorcerer 6", 'feats = ["heighten spell"]\nspells = { sorcerer = ["sleep"] }')

    def heighten(dialog):
        dialog.terms.metamagic.ticks["heighten-spell"].click()
        dialog.terms.metamagic.levels.setValue(2)
        assert "3rd-level slot" in dialog.terms.numbers.text() and "DC 16" in dialog.terms.numbers.text()
        dialog.accept()

    answer(heighten)
    press(tab.spells, "Sleep", Qt.Key.Key_Space)
    assert level_of(document.table, document.creature_id, 3).used == 1


def test_a_cleric_gives_up_a_prepared_spell_for_a_cure(tab_of, document, answer):
    tab = tab_of("cleric 1", 'alignment = "LG"\nspells = { cleric = ["light", "bless"] }')
    answer(typing("bren"))
    press(tab.spells, "Cure Light Wounds", Qt.Key.Key_Space)
    texts = [line.text for line in document.log_page(0, 2)]
    assert "Ilsa casts Cure Light Wounds on Bren (caster level 1, DC 14), in place of Bless." in texts


def test_a_spell_on_a_weapon_is_laid_on_the_one_chosen(tab_of, document, answer):
    tab = tab_of("cleric 1", 'spells = { cleric = ["magic weapon"] }')
    bren = document.creatures()[1].id

    def on_the_dagger(dialog):
        QTest.keyClicks(dialog.focusWidget(), "bren ")
        rows = dialog.targets.list.rows
        cell = rows.index(1, 1)
        rows.setData(cell, dict(rows.cell(cell).edit.choices)["Dagger"])
        dialog.accept()

    answer(on_the_dagger)
    press(tab.spells, "Magic Weapon", Qt.Key.Key_Space)
    assert effects_on(document.table, bren)["magic-weapon"].on == item_of(document.table, bren).id


def test_a_wizard_prepares_with_metamagic_and_the_spell_is_written_in_the_book(tab_of, document, answer):
    tab = tab_of("wizard 3", 'feats = ["extend spell"]')

    def extend(dialog):
        dialog.findChild(QCheckBox).click()
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    answer(choose("mage armor"), extend)
    press(tab.spells, "2 empty slots", Qt.Key.Key_Return)
    assert listed(document.table, document.creature_id, "Extended Mage Armor").slot.level == 2
    press(tab.spells, "Extended Mage Armor", Qt.Key.Key_Delete)
    assert "Mage Armor" in names(tab.spells)
    press(tab.spells, "Mage Armor", Qt.Key.Key_Delete)
    assert document.sheet.creature.spells == {}


def test_a_domain_slot_offers_the_domains_spells(tab_of, document, answer):
    tab = tab_of("cleric 1", 'choices = { domains = ["fire", "war"] }')

    def look(picker):
        assert names(picker.list) == ["Burning Hands", "Magic Weapon"]
        picker.accept()

    answer(look)
    press(tab.spells, "Empty domain slot", Qt.Key.Key_Space)
    assert "Burning Hands (domain)" in names(tab.spells)


@pytest.mark.parametrize(("levels", "row"), [("sorcerer 1", "2 spells to choose"), ("druid 1", "2 empty slots")])
def test_an_unknown_name_is_accepted_at_once_and_outlasts_a_restart(tab_of, document, answer, levels, row):
    tab = tab_of(levels)
    answer(choose("<b>Orb & Zzz"))
    press(tab.spells, row, Qt.Key.Key_Return)
    assert "<b>Orb & Zzz" in names(tab.spells)
    document.close()
    reopened = Document(document.path)
    assert listed(reopened.table, reopened.creature_id, "<b>Orb & Zzz").slot.level == 1
    reopened.close()


def test_fill_in_clears_the_problems_of_the_class_that_is_shown(tab_of):
    tab = tab_of("bard 2 / wizard 1")
    tab.classes.setCurrentIndex(1)
    tab.fill.click()
    assert "Magic Missile" in names(tab.spells)
    assert "bard" in tab.problems.text() and "wizard" not in tab.problems.text()


def test_numbers_explain_themselves_and_a_name_opens_its_entry(tab_of, document):
    tab = tab_of("cleric 1", 'choices = { domains = "law" }\nspells = { cleric = ["protection from chaos"] }')
    explained, opened = [], []
    document.explained.connect(lambda explainer: explained.append(explainer(document.table).total))
    document.entry_opened.connect(lambda entry: opened.append(entry.id))
    for name, column in (("1st level", LEFT), ("1st level", DC), ("Protection from Chaos", CASTER_LEVEL)):
        press(tab.spells, name, Qt.Key.Key_Return, column)
    assert (explained, opened) == (["2+1", "14", "2"], ["protection-from-chaos"])


def test_typing_what_is_left_ticks_spells_off(tab_of, document):
    tab = tab_of("druid 1", 'spells = { druid = ["light x3"] }')
    tab.spells.rows.setData(tab.spells.rows.index(names(tab.spells).index("Light"), LEFT), 1)
    assert listed(document.table, document.creature_id, "Light").used == 2


def test_a_fighter_drinks_a_potion_from_the_list_of_items(tab_of, document, answer, qtmodeltester):
    tab = tab_of("fighter 1", 'gear = ["potion of bull\'s strength"]')
    qtmodeltester.check(tab.items.rows)
    assert (tab.spells.isVisible(), tab.items.isVisible()) == (False, True)
    answer(typing(""))
    press(tab.items, "Potion of bull's strength", Qt.Key.Key_Space)
    assert (document.sheet.score("str"), names(tab.items)) == (14, [])


def test_using_a_staff_asks_which_spell(tab_of, document, answer):
    tab = tab_of("wizard 1", 'gear = ["staff of abjuration"]')

    def against_fire(dialog):
        dialog.terms.choice.setCurrentText("fire")
        dialog.accept()

    answer(choose("resist"), against_fire)
    use_item(document, tab, item_of(document.table, document.creature_id).id)
    assert document.sheet.stat("resist.fire").total == 30


def test_a_monster_casts_as_a_class_in_which_it_has_no_levels(tab_of, document, answer):
    tab = tab_of("fighter 1", 'spells = { sorcerer = ["haste"] }', race="rakshasa")
    answer(typing("bren"))
    press(tab.spells, "Haste", Qt.Key.Key_Space)
    assert level_of(document.table, document.creature_id, 3).used == 1
    assert "casts Haste on Bren (caster level 7" in document.log_page(0, 1)[0].text
