"""The turn's menu, the palette and the tabs beside the log."""

from collections import Counter

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from models.campaign.combat import FightParts, TurnMenu
from models.campaign.routine import Target
from models.houserules.combat.basic_actions import ACTIONS
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from tests.views.encounter.game_master import typing
from tests.window_fixtures import FIGHTERS, choose, command, shown
from views.sheet.spells.targets import TargetList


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
