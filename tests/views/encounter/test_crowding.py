"""Crowds and mobs in the real window."""

from PySide6.QtTest import QTest

from models.houserules.hazards.crowds.crowd import get_crowd
from models.houserules.hazards.crowds.staging import FRIENDS, add_crowd
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule, table_for
from models.store.campaign_file import read_campaign
from tests.views.encounter.game_master import GameMaster, typing


def in_a_crowd(qtbot, document, **state):
    document.apply(switch_rule, RULES["crowds"], True)
    gm = GameMaster(qtbot, document)
    document.apply(lambda table: add_crowd(table, gm.fight.encounter.id, "Pilgrims", FRIENDS, **state))
    return gm


def test_a_crowd_is_added_from_the_menu(qtbot, fighting, answer):
    fighting.apply(switch_rule, RULES["crowds"], True)
    gm = GameMaster(qtbot, fighting)

    def fill(form):
        form.editors["members"].setCurrentText("Halfling")
        assert (form.values["size"], form.values["speed"]) == ("small", 20)
        form.editors["who"].setCurrentText(FRIENDS)
        QTest.keyClicks(form.editors["name"], "<b>Fair\r")

    answer(typing("add a crowd\r"), fill)
    gm.press("M")
    assert (gm.names[-1], gm.marks("<b>Fair")) == ("<b>Fair", "standing about, indifferent")
    assert "in a crowd" in gm.marks("Grusk")


def test_one_key_plays_a_crowds_turn_whose_odds_are_in_view_and_one_undoes_it(qtbot, fighting):
    gm = in_a_crowd(qtbot, fighting, mood="calm", heavy=True)
    gm.press(*"N" * 7)
    assert ["Grusk", "Reflex, or entangled", "+2", "DC 12", "55%"] in gm.odds
    gm.dice(20, 20, 20)
    gm.press("N")
    assert ("Pilgrims moves 30 ft." in gm.log, "flowing" in gm.marks("Pilgrims")) == (True, True)
    gm.press("Ctrl+Z")
    assert "flowing" not in gm.marks("Pilgrims")


def test_one_key_moves_in_a_crowd_or_struggles_free_of_it(qtbot, fighting, answer):
    gm = in_a_crowd(qtbot, fighting)
    gm.dice(1, 20)
    answer(typing("\r"), typing("\r"))
    gm.press("Y")
    assert "entangled" in gm.marks("Grusk")
    gm.press("Y")
    assert "entangled" not in gm.marks("Grusk")


def test_a_crowd_is_there_after_a_restart(qtbot, fighting):
    gm = in_a_crowd(qtbot, fighting, mood="running", toward="the gate")
    table = table_for(read_campaign(fighting.path))
    crowd = get_crowd(table, gm.line("Pilgrims").figure.id)
    assert (crowd.mood, crowd.toward, len(crowd.inside)) == ("running", "the gate", 3)


def test_a_throng_is_added_as_mobs(qtbot, fighting, answer):
    fighting.apply(switch_rule, RULES["mobs"], True)
    gm = GameMaster(qtbot, fighting)

    def add(dialog):
        dialog.throngs.click()
        QTest.keyClicks(dialog.search, "24 orcs\r")
        dialog.reject()

    answer(add)
    gm.press("Ins")
    assert [gm.line(f"Orc mob {number}").armor_class for number in (1, 2)] == ["12", "12"]
