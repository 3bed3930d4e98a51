from PySide6.QtCore import Qt

from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from views.sheet.build.skills_tab import SkillsTab


def test_the_tab_buys_merged_skills(opened, document, qtbot, qtmodeltester):
    tab = opened(SkillsTab, "skills = { Jump = 2, Tumble = 1 }")
    document.act(switch_rule, RULES["short-skill-list"], True)
    qtmodeltester.check(tab.skills.rows)
    tab.skills.select_key("acrobatics")
    qtbot.keyClicks(tab.skills, "+")
    assert (document.sheet.ranks("acrobatics"), tab.points.text()) == (3, "9 skill points left of 12")


def test_trained_skills_are_ticked_and_counted(opened, document, qtbot, qtmodeltester):
    tab = opened(SkillsTab)
    document.act(switch_rule, RULES["trained-skills"], True)
    qtmodeltester.check(tab.skills.rows)
    tab.skills.select_key("climb")
    qtbot.keyClick(tab.skills, Qt.Key.Key_Space)
    assert (document.sheet.ranks("climb"), tab.points.text()) == (4, "1 of 2 trained")
    qtbot.keyClick(tab.skills, Qt.Key.Key_Space)
    tab.fill.click()
    assert tab.points.text() == "2 of 2 trained"
    document.act(switch_rule, RULES["trained-skills"], False)
    assert tab.points.text() == "12 skill points left of 12"
