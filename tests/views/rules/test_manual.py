from models.houserules.registry import RULES
from views.rules.manual import PAGE, manual


def test_the_manual_page_is_not_stale():
    assert PAGE.read_text(encoding="utf-8") == manual(), "run: python -m views.rules.manual"


def test_the_manual_has_all_that_each_rule_declares():
    text = manual()
    for rule in RULES.values():
        for words in (rule.id, rule.help, rule.credit, *rule.rulings, *(spec.label for spec in rule.settings)):
            assert words in text
