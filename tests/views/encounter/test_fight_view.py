"""A fight in the real window, by the keyboard."""

import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from desktop.window import MainWindow
from models.actions.fight.setup.staging import add_monsters
from models.campaign.combat import FightParts, TurnMenu
from models.campaign.routine import Target
from models.core.change import Change
from models.core.prompt import Prompt
from models.encounter.records import Figure
from models.houserules.combat.basic_actions import ACTIONS
from models.houserules.consequences import flip_rule
from models.houserules.registry import RULES
from tests.views.encounter.game_master import GameMaster, typing
from tests.window_fixtures import FIGHTERS, choose, command, shown
from views.document import Document
from views.sheet.spells.targets import TargetList


@pytest.fixture
def gm(qtbot, fighting):
    return GameMaster(qtbot, fighting)


def test_a_fight_of_several_rounds_is_played_by_keyboard_alone(gm, answer):
    assert (gm.turn, gm.selected) == ("Round 1, Grusk's turn", ["Goblin 1"])
    gm.dice(15)
    gm.press("H", "Return", "N")
    assert gm.line("Goblin 1").faded
    assert (gm.turn, gm.selected) == ("Round 1, Ilsa's turn", ["Goblin 2"])
    gm.press("D")
    answer(typing("strike the first to come\r"))
    gm.press("R")
    assert (gm.marks("Ilsa").split(",")[0], gm.turn) == ("delaying", "Round 1, Goblin 2's turn")
    assert "ready: strike the first to come" in gm.marks("Dagna")
    gm.go_to("Dagna")
    gm.press("J")
    gm.type("-20\r")
    gm.press("Space")
    assert (gm.turn, gm.line("Goblin 2").faded) == ("Round 1, Troll 1's turn", True)
    before = gm.creature("Grusk").damage
    gm.type("18 2 2\r")
    assert gm.creature("Grusk").damage > before
    gm.press("J")
    assert gm.turn == "Round 1, Ilsa's turn"
    answer(typing("shaken\r"), typing("2 rounds\r"))
    gm.press("E")
    assert "shaken · 2 rounds" in gm.marks("Troll 1")
    gm.press("N", "N", "N")
    assert gm.turn == "Round 2, Grusk's turn"
    assert gm.names == ["Grusk", "Goblin 1", "Dagna", "Goblin 2", "Ilsa", "Troll 1", "Troll 2"]
    gm.press("End", "Shift+Up")
    gm.type("-2d6+3 fire\r")
    assert [gm.creature(name).damage for name in ("Troll 1", "Troll 2")] == [9, 9]
    gm.press(*"NNNNN")
    assert (gm.turn, "shaken" in gm.marks("Troll 1")) == ("Round 3, Grusk's turn", True)
    gm.press(*"NN")
    assert (gm.turn, "shaken" in gm.marks("Troll 1"), gm.refusal) == ("Round 3, Ilsa's turn", False, "")


def test_an_ordinary_attack_takes_two_keystrokes_from_choosing_the_target_to_the_damage(gm):
    gm.dice(15)
    gm.press("Down", "Return")
    assert (gm.strokes, gm.document.undo_label) == (2, "Grusk hits Goblin 2")
    assert gm.creature("Goblin 2").damage > 0


def test_an_ordinary_attack_takes_two_clicks(gm, qtbot):
    board = gm.view.board
    gm.dice(15)
    qtbot.mouseClick(board.viewport(), Qt.MouseButton.LeftButton, pos=board.visualRect(board.rows.index(4, 1)).center())
    qtbot.mouseClick(gm.view.attack.once, Qt.MouseButton.LeftButton)
    assert (gm.document.undo_label, board.hasFocus()) == ("Grusk hits Goblin 2", True)


def test_the_odds_follow_the_situations_and_each_is_explained(gm):
    gm.go_to("Troll 1")
    bonus, armor_class = map(int, gm.odds[0][1:3])
    assert armor_class == 14  # flat-footed
    gm.press("L", "V", "B")
    assert gm.odds[0][1:4] == [f"{bonus + 2:+}", "18", f"{(21 - (18 - bonus - 2)) * 4}%"]
    assert "20% miss chance" in gm.view.attack.hindrances.text()
    odds, titles = gm.view.attack.odds, []
    for column in (1, 2, 3, 6):
        odds.setCurrentIndex(odds.rows.index(0, column))
        assert gm.explanation.total == gm.odds[0][column]
        titles.append(gm.explanation.title)
    assert titles[1:] == ["Armor class", "Chance to hit", "Damage dealt"]
    gm.press("Down")
    assert gm.odds[0][2] == "14"  # the cover was the other troll's


def test_the_weapon_and_power_attack_are_remembered_and_a_flank_is_not(gm):
    gm.go_to("Troll 2")
    gm.press("L", "P", "]", "[")
    amount = gm.view.attack.aim.row(gm.document.table, gm.fight.acting).situation.assumed[-1].level
    gm.press("A", *"N" * len(FIGHTERS))
    assert (gm.turn, gm.selected) == ("Round 2, Grusk's turn", ["Troll 2"])
    assert [chip.words for chip in gm.view.attack.own.buttons if chip.isChecked()] == [f"Power Attack {amount}"]
    weapon = gm.view.attack.weapon
    first = weapon.currentText()
    gm.press("W", "A")
    second = weapon.currentText()
    gm.press(*"N" * len(FIGHTERS))
    assert weapon.currentText() == second != first


def test_the_rest_of_a_full_attack_goes_to_the_next_target(gm):
    second_bonus = gm.odds[3][1]
    gm.dice(15)
    gm.press("F")
    assert gm.selected == ["Goblin 2"]
    assert [row[:2] for row in gm.odds[1:]] == [["Rest of the full attack", ""], [gm.odds[0][0], second_bonus]]
    gm.dice(2)
    gm.press("F")
    assert [f"(2{second_bonus})" in line for line in gm.log if "attacks Goblin 2" in line] == [True]
    assert gm.odds[1][0] == "Full attack"


def test_several_full_attacks_are_one_step(gm, answer):
    gm.press("End", "Shift+Up")
    gm.dice(*[2] * 6)
    answer(choose("dagna"))
    gm.press("Shift+F")
    assert Counter(line[:21] for line in gm.log if " attacks " in line) == {
        "Troll 1 attacks Dagna": 3,
        "Troll 2 attacks Dagna": 3,
    }
    gm.press("Ctrl+Z")
    assert not [line for line in gm.log if " attacks " in line]


def test_an_attack_of_opportunity_is_at_the_one_who_acts_and_then_the_turn_goes_on(gm):
    gm.press("End", "O")
    assert gm.view.attack.title.text() == "Troll 2 against Grusk, attack of opportunity (Esc to drop it)"
    gm.press("F")
    assert "single attack" in gm.refusal
    gm.type("2\r")
    assert (gm.document.undo_label, gm.view.attack.title.text()) == ("Troll 2 misses Grusk", "Grusk against Goblin 1")


def test_a_mistyped_line_is_refused_and_kept_until_escape(gm):
    before = gm.document.undo_label
    gm.type("-12 frost\r")
    assert ("frost" in gm.refusal, gm.view.typing.entry.text(), gm.document.undo_label) == (True, "-12 frost", before)
    gm.press("Esc")
    assert (gm.view.typing.entry.text(), gm.view.board.hasFocus()) == ("", True)


def test_typed_initiative_moves_the_row_and_its_turn_is_not_lost(gm):
    gm.press("End")
    gm.type("i25\r")
    assert (gm.names[0], gm.selected) == ("Troll 2", ["Troll 2"])
    gm.press("N")
    assert gm.turn == "Round 1, Troll 2's turn"
    gm.press("N")
    assert gm.turn == "Round 1, Ilsa's turn"


def test_a_row_is_moved_hidden_renamed_turned_and_sent_away(gm, answer):
    gm.press("End", "Alt+Up", "Shift+H", "Shift+S")
    answer(typing("<b>Gnash\r"))
    gm.press("F2")
    assert gm.names[-2:] == ["<b>Gnash", "Troll 1"]
    assert (gm.line("<b>Gnash").side.name, "hidden" in gm.marks("<b>Gnash")) == ("Party", True)
    gm.press("Del")
    assert (gm.names[-1], gm.selected, gm.lines[-1].faded) == ("<b>Gnash", ["<b>Gnash"], True)
    gm.press("Del")
    assert (gm.names[-2], gm.lines[-2].faded) == ("<b>Gnash", False)


def test_an_effect_is_added_to_and_ended_on_all_selected_rows(gm, answer):
    gm.press("End", "Shift+Up")
    answer(typing("prone\r"), typing("\r"))
    gm.press("E")
    assert [line.name for line in gm.lines if "prone" in gm.marks(line.name)] == ["Troll 1", "Troll 2"]
    answer(typing("prone\r"))
    gm.press("Shift+E")
    assert not [line.name for line in gm.lines if "prone" in gm.marks(line.name)]


def test_each_number_of_a_row_is_explained(gm):
    gm.press("End")
    gm.type("-10 acid\r")
    gm.press("Right", "Right")
    assert (gm.explanation.title, gm.explanation.total) == ("Hit points", "53")
    gm.press("Right")
    assert (gm.explanation.title, gm.explanation.total) == ("Armor class", "14")


def test_an_extras_sheet_opens_from_its_row(gm):
    gm.press("End", "Shift+Return")
    assert (gm.window.workspace.sidebar.pages.current, gm.document.sheet.creature.name) == ("Party", "Troll 2")


def test_a_figure_without_a_creature_takes_its_turn(gm):
    fire = Figure(id=gm.document.table.new_id(), encounter=gm.fight.encounter.id, name="Fire", initiative=19)
    gm.document.apply(lambda _: Change("Light a fire", (fire,)))
    gm.go_to("Fire")
    gm.type("-3\r")
    assert "select a creature" in gm.refusal.lower()
    gm.press("Esc", "N", "A")
    assert (gm.turn, gm.refusal) == ("Round 1, Fire's turn", "⚠ Fire makes no attacks.")
    assert "Next turn" in [command.label for _, command in gm.view.offered()]
    gm.window.grab()
    gm.press("N")
    assert gm.turn == "Round 1, Ilsa's turn"


def test_only_the_rows_in_view_are_worked_out_and_the_acting_one_is_among_them(gm, monkeypatch):
    gm.document.apply(add_monsters, gm.fight.encounter.id, gm.document.library.creatures.find("orc"), 100)
    placed = tuple(replace(figure, initiative=1, rank=-n) for n, figure in enumerate(gm.fight.figures[7:]))
    gm.document.apply(lambda _: Change("Place", placed))
    gm.press(*"N" * 30)
    board, asked = gm.view.board, set()
    line = board.rows.line
    monkeypatch.setattr(board.rows, "line", lambda row: asked.add(row) or line(row))
    gm.press("N")
    assert board.viewport().rect().contains(board.visualRect(board.rows.index(31, 1)))
    assert len(asked) < 30


# The menu


def test_the_menu_filters_and_runs(gm, answer):
    answer(typing("dela\r"))
    gm.press("M")
    assert gm.document.undo_label == "Grusk delays"


def test_a_rule_can_regroup_the_menu(gm):
    def regroup(table, menu):
        return replace(menu, entries=(("Waiting", "Delay"), ("Other", "Attack"), ("Waiting", "Next turn")))

    table = gm.document.table
    table.ruleset = table.ruleset.fighting(FightParts(adjustments=((TurnMenu, regroup),)))
    listed = [(group, command.label) for group, command in gm.view.offered()]
    assert listed == [("Waiting", "Delay"), ("Waiting", "Next turn"), ("Other", "Attack")]


def test_a_rules_desk_is_beside_the_log_while_the_rule_is_on(gm):
    tabs, rule = gm.view.tabs, RULES["action-points"]
    gm.press(".", ".")
    assert tabs.log.isVisible()
    gm.document.apply(flip_rule, rule)
    gm.press(".", ".")
    assert (tabs.desks.isVisible(), tabs.desks.area.widget().desk.title) == (True, tabs.desks.choice.currentText())
    gm.document.apply(flip_rule, rule)
    assert (tabs.desks.isVisible(), tabs.desks.area.widget()) == (False, None)


def test_a_rules_desk_is_there_while_preparing_too(gm):
    command(gm.window, "Prepare encounters")
    view = gm.window.workspace.page("Encounter").prepare
    assert not view.tabs.isTabVisible(view.tabs.indexOf(view.desks))
    gm.document.apply(flip_rule, RULES["ability-initiative"])
    assert view.tabs.isTabVisible(view.tabs.indexOf(view.desks))
    assert view.desks.area.widget().desk.title == "Initiative"


def test_the_menu_begins_with_actions_and_leaves_out_what_is_idle(gm):
    def labels():
        return [command.label for _, command in gm.view.offered()]

    assert (labels()[0], "Step in" in labels()) == ("Attack", False)
    gm.press("J")
    assert "Nobody is delaying" in gm.refusal
    gm.press("D")
    assert "Step in" in labels()


def test_basic_actions_keeps_the_bookkeeping_on_the_menu(gm):
    gm.document.apply(flip_rule, RULES["basic-actions"])
    labels = {command.label for _, command in gm.view.offered()}
    assert labels >= {"Next turn", "Next weapon", "Damage…", "Area effect, poison or disease…", "End the fight…"}
    assert [each.label.rstrip("…") for group, each in gm.view.offered() if group == "Actions"] == list(ACTIONS)
    assert labels.isdisjoint({"Grapple…", "Full attack"})


def test_the_chance_of_a_fumble_is_by_the_odds_and_six_saves_are_in_the_side_panel(gm):
    gm.document.apply(flip_rule, RULES["critical-misses"])
    gm.document.apply(flip_rule, RULES["ability-saves"])
    assert "Fumbles" in gm.view.attack.hindrances.text()
    assert ("Cha " in gm.explanation.text, "Fort" in gm.explanation.text) == (True, False)


def test_a_moves_form_begins_at_the_first_field_that_is_not_filled_in(gm, answer):
    answer(typing("temporary\r"), typing("7\r"))
    gm.press("M")
    assert gm.line("Goblin 1").health.temporary == 7


def test_the_dot_passes_through_every_rules_desk(gm):
    for rule in ("action-points", "ability-initiative"):
        gm.document.apply(flip_rule, RULES[rule])
    gm.press(".")
    seen = set()
    for _ in range(2):
        gm.press(".")
        seen.add(gm.view.tabs.currentWidget().choice.currentText())
    gm.press(".")
    assert (seen, gm.view.tabs.log.isVisible()) == ({"Action points", "Initiative"}, True)


def test_one_key_ticks_the_foes_who_are_up_or_the_party_in_place_of_the_suggested_target(gm, qtbot):
    gm.type("-50\r")
    for key, names in (("Alt+F", {"Goblin 2", "Troll 1", "Troll 2"}), ("Alt+P", {"Grusk", "Ilsa", "Dagna"})):
        creatures, suggested = [gm.creature(name) for name in gm.names], Target(gm.creature("Troll 1").id)
        targets = shown(qtbot, TargetList(gm.document, creatures, [suggested], suggested=True))
        qtbot.keySequence(targets.search, key)
        qtbot.waitUntil(lambda targets=targets: len(targets.chosen) > 1)
        assert {gm.document.table.creature(each.creature).name for each in targets.chosen} == names


def test_the_dice_box_keeps_its_typing_from_the_board(gm):
    gm.type("/2d6 fall\r")
    gm.press("Esc")
    assert ("fall" in gm.log[-1].lower(), gm.turn, gm.view.board.hasFocus()) == (True, "Round 1, Grusk's turn", True)


def test_no_two_commands_on_offer_share_a_key_or_a_label(gm):
    for _ in FIGHTERS:
        offered = [command for command in gm.view.commands() if command.offered()]
        names = Counter(name for command in offered for name in (command.key, command.label) if name)
        assert [name for name, count in names.items() if count > 1 or name == "M"] == []
        gm.press("N")


def test_every_command_of_the_menu_runs_and_every_dialog_can_be_left(gm):
    leave = QTimer(gm.window, interval=5)
    leave.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    leave.start()
    gm.press("N", "N")
    start, label = gm.document.campaign, gm.document.undo_label
    for name in [each.label for _, each in gm.view.offered() if "the turn" not in each.label]:
        for found in [each for _, each in gm.view.offered() if each.label == name]:
            gm.view.run(found)
        while gm.document.undo_label != label:
            gm.document.undo()
    assert gm.document.campaign == start


def test_the_palette_has_the_fights_commands_on_any_page(gm, answer):
    command(gm.window, "Rules page")
    answer(choose("full attack"))
    gm.press("Ctrl+K")
    assert (gm.document.undo_label.split()[0], gm.view.isVisible()) == ("Grusk", True)


def test_other_encounters_can_be_prepared_while_the_fight_goes_on(gm, qtbot):
    command(gm.window, "Prepare encounters")
    page = gm.window.workspace.page("Encounter")
    assert page.prepare.isVisible()
    qtbot.mouseClick(page.back, Qt.MouseButton.LeftButton)
    gm.press("N")
    assert gm.turn == "Round 1, Ilsa's turn"


def test_the_keyboard_follows_the_page_when_a_fight_ends_and_when_it_is_back(gm, answer):
    page = gm.window.workspace.page("Encounter")
    answer(lambda dialog: dialog.accept())
    gm.press("Shift+X")
    assert page.prepare.isAncestorOf(gm.window.focusWidget())
    gm.press("Ctrl+Z", "N")
    assert gm.turn == "Round 1, Ilsa's turn"


# Questions


def test_a_players_dice_are_asked_for_and_the_keyboard_comes_back(gm):
    gm.view.own_dice.click()
    gm.press("A")
    bar = gm.window.workspace.prompt.view
    assert "the d20?" in bar.question.text()
    gm.type("21\r")
    assert "1 to 20" in gm.refusal
    gm.type("15\r")
    assert "a hit" in bar.story.text()
    gm.type("7\r")
    while bar.isVisible():
        gm.press("Return")
    assert (gm.document.undo_label, gm.view.board.hasFocus()) == ("Grusk hits Goblin 1", True)
    assert any(line.startswith("Damage:") and ": 7)" in line for line in gm.log)


def test_a_question_is_dismissed_with_all_that_led_to_it(gm):
    gm.view.own_dice.click()
    before = gm.document.campaign
    gm.press("A", "N", "Esc")
    assert (gm.document.campaign, gm.window.workspace.prompt.isVisible()) == (before, False)


def test_a_question_shows_on_any_page_and_its_options_have_keys(window, qtbot):
    assert not window.workspace.prompt.children()
    options = ("Bless", "Barkskin", *(f"Spell {number}" for number in range(9)))
    prompt = Prompt(id="q", text="Which <b>ends?", options=options, kind="gone")
    window.document.apply(lambda _: Change("Ask", (prompt,)))
    bar = window.workspace.prompt.view
    assert (bar.hasFocus(), bar.all_options.isVisible()) == (True, True)
    assert [button.key for button in bar.options[:3]] == ["B or Enter", "A", "S"]
    qtbot.keyClick(bar, Qt.Key.Key_Escape)
    assert (bar.isVisible(), window.workspace.sidebar.pages.hasFocus()) == (False, True)


# Going back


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
