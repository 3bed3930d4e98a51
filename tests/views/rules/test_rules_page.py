import pytest
from PySide6.QtCore import Qt

from models.exchange.character_file import read_character
from models.houserules.registry import RULES
from models.houserules.switches import is_on, settings_of
from tests.builders import character_file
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
