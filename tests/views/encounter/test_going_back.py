"""Undoing turns, and coming back to a fight."""

import subprocess
import sys

from desktop.frame.recent import Bookmark, add_recent
from desktop.window import MainWindow
from tests.views.encounter.game_master import GameMaster
from tests.window_fixtures import command, shown
from views.document import Document


def test_undoing_the_turn_goes_to_its_start_and_then_to_the_one_before_in_one_refresh(gm):
    states = [gm.document.campaign]
    gm.type("-1\r-1\r")
    gm.press("N")
    states.append(gm.document.campaign)
    gm.type("-1\r+2\r")
    states.append(gm.document.campaign)
    log, refreshes = gm.log, []
    gm.document.changed.connect(refreshes.append)
    for key, state in (("Z", 1), ("Z", 0), ("Shift+Z", 1), ("Shift+Z", 2)):
        gm.press(key)
        assert gm.document.campaign == states[state]
    assert (len(refreshes), gm.log) == (4, log)
    assert [line.text for line in gm.view.tabs.log.model.lines] == log


def test_undoing_the_turn_never_undoes_the_start_of_the_fight(gm):
    before, log = gm.document.campaign, gm.log
    gm.press("Z")
    assert ("no earlier turn" in gm.refusal, gm.document.campaign, gm.log) == (True, before, log)
    assert gm.document.undo_label == "Start Ambush"


PLAY_ON = """
import sys
from pathlib import Path
from models.actions.fight.order.board import set_own_dice
from models.actions.fight.play import perform
from models.actions.fight.attack.strike import Strike
from models.actions.fight.order.turns import NextTurn
from views.document import Document

document = Document(Path(sys.argv[1]))
document.apply(perform, NextTurn())
document.apply(set_own_dice, True)
document.apply(perform, Strike(attacker=sys.argv[2], target=sys.argv[3]))
print("asked", flush=True)
sys.stdin.read()
"""


def test_killed_in_a_fight_it_reopens_on_the_same_turn_with_its_question(fighting, qtbot, pytestconfig):
    ids = {creature.name: creature.id for creature in fighting.creatures(fighting=True)}
    fighting.close()
    add_recent(fighting.path, Bookmark("Party"))  # where it was last closed in peace
    program = [sys.executable, "-c", PLAY_ON, str(fighting.path), ids["Ilsa"], ids["Goblin 1"]]
    with subprocess.Popen(program, cwd=pytestconfig.rootpath, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as muster:
        assert muster.stdout.readline().strip() == b"asked"
        muster.kill()
    again = GameMaster(qtbot, Document(fighting.path))
    assert (again.turn, again.view.isVisible()) == ("Round 1, Ilsa's turn", True)
    again.type("1\r")
    again.press("N")
    assert (again.turn, again.log[-1].endswith("a miss.")) == ("Round 1, Dagna's turn", True)


def test_without_a_fight_its_commands_say_so(qtbot, document):
    window = shown(qtbot, MainWindow(document))
    for name in ("Next turn", "Undo the turn"):
        window.workspace.refusal.clear()
        command(window, name)
        assert "No fight is running" in window.workspace.refusal.text()
