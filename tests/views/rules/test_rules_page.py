import pytest
from PySide6.QtCore import Qt

from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import is_on, settings_of
from tests.builders import character_file
from views.rules.handout import handout
from views.rules.page import RulesPage


@pytest.fixture
def page(qtbot, document):
    document.apply(read_character, character_file('gear = [{ item = "full plate", use = "worn" }]'))
    made = RulesPage(document)
    qtbot.addWidget(made)
    made.show()
    return made


def rules_on(page):
    return [rule.id for rule in RULES.values() if is_on(page.document.campaign, rule)]


def test_the_page_says_what_a_rule_would_do_either_way(page, qtmodeltester):
    page.list.select_key("graded-armor")
    assert page.card.effects.text() == "Bren: AC 18 to 17, flat-footed 18 to 17"
    page.card.switch.click()
    assert page.card.effects.text() == "Bren: AC 17 to 18, flat-footed 17 to 18"
    qtmodeltester.check(page.list.rows)


def test_ticking_a_rule_turns_off_its_rival_as_it_said_and_undoes_at_once(page, qtbot):
    page.list.select_key("graded-armor")
    page.card.switch.click()
    page.list.select_key("flat-armor")
    assert "turns graded armor off" in page.card.excludes.text()
    qtbot.keyClick(page.list, Qt.Key_Space)
    assert rules_on(page) == ["flat-armor"]
    page.document.undo()
    assert rules_on(page) == ["graded-armor"]


@pytest.mark.parametrize(
    ("rule", "setting", "key", "value"),
    [
        ("graded-armor", "composite-price", Qt.Key_Down, 79),
        ("flat-armor", "shield", Qt.Key_Down, "ac"),
        ("strength-load", "light-gear", Qt.Key_Space, False),
    ],
)
def test_each_type_of_setting_is_edited_and_follows_undo(page, qtbot, rule, setting, key, value):
    page.list.select_key(rule)
    for _ in range(2):
        qtbot.keyClick(page.card.editors[setting], key)
        assert settings_of(page.document.campaign, RULES[rule])[setting] == value
        page.document.undo()


def test_a_rule_brings_the_rule_that_it_needs_and_goes_with_it(page):
    page.list.select_key("masterwork-traits")
    assert "Needs trait weapons" in page.card.excludes.text()
    page.card.switch.click()
    assert rules_on(page) == ["trait-weapons", "masterwork-traits"]
    page.list.select_key("trait-weapons")
    assert "turns masterwork traits off" in page.card.excludes.text()
    page.card.switch.click()
    assert rules_on(page) == []


def test_free_text_is_kept_only_if_the_rule_can_read_it(page, qtbot):
    page.list.select_key("materia")
    editor = page.card.editors["factors"]
    qtbot.keyClicks(editor, "dragon")
    with qtbot.waitSignal(page.document.refused):
        qtbot.keyClick(editor, Qt.Key_Return)
    qtbot.keyClicks(editor, " 2")
    qtbot.keyClick(editor, Qt.Key_Return)
    assert settings_of(page.document.campaign, RULES["materia"])["factors"] == "dragon 2"


def test_a_search_finds_rules_by_their_rulings_and_shows_the_first(page, qtbot):
    qtbot.keyClicks(page.search, "studded leath")
    assert [page.list.rows.index(n, 0).data() for n in range(page.list.rows.rowCount())] == [
        "Weapons and armor",
        "Flat armor",
    ]
    assert page.card.subject.id == "flat-armor"
    qtbot.keyClicks(page.search, "zzz")
    assert page.list.rows.rowCount() == 0


def test_a_preset_says_what_it_would_move_and_is_one_step(page):
    page.list.select_key("flat-armor")
    page.card.switch.click()
    page.list.select_key("The smith's craft")
    assert page.card.moves.text().endswith("It turns off flat armor.")
    page.card.switch.click()
    assert (len(rules_on(page)), page.card.moves.text()) == (6, "It is in use.")
    page.document.undo()
    assert rules_on(page) == ["flat-armor"]


def test_the_handout_has_the_rules_that_are_on_and_the_tables_own_settings(page):
    page.list.select_key("buff-limit")
    page.card.switch.click()
    page.card.editors["most"].setValue(5)
    text = handout(page.document.campaign)
    assert ("## Buff limit" in text, "work at once: 5" in text, text.count("## ")) == (True, True, 1)
