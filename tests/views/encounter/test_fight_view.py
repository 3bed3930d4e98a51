"""A fight in the real window, by the keyboard: attacks."""

from collections import Counter

from PySide6.QtCore import Qt

from models.actions.effects import add_effect
from models.actions.fight.setup.staging import add_monsters
from models.actions.homebrew import add_entry
from models.content.magic import Status
from tests.views.encounter.game_master import typing
from tests.window_fixtures import FIGHTERS, choose
from views.encounter.figure_line import NAME, explain_figure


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


def test_a_full_attack_is_divided_among_foes_who_do_not_fall(gm):
    bonuses = [row[1] for row in gm.odds[2:]]
    gm.dice(2)
    gm.press("Shift+D")
    gm.dice(2)
    assert gm.odds[1][0] == "Rest of the full attack"
    gm.view.board.select([next(f.id for f in gm.view.board.rows.figures if gm.view.attack.fight.name(f) == "Goblin 2")])
    gm.press("Shift+D")
    made = [line for line in gm.log if " attacks Goblin" in line]
    assert [("Goblin 2" in line, f"(2{bonus})" in line) for line, bonus in zip(made, bonuses, strict=True)] == [
        (False, True),
        (True, True),
    ]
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


def test_the_odds_give_extra_dice_without_their_kind_so_that_they_fit(gm):
    damage = gm.view.attack.odds.rows.rows[0].cells[5]
    assert (damage.text, damage.tip) == ("1d12+8+1d6", "1d12+8 + 1d6 fire")


def test_a_figures_damage_reduction_is_written_as_in_a_stat_block(gm):
    gm.document.apply(add_monsters, gm.fight.encounter.id, gm.document.library.creatures.find("vampire spawn"))
    figure = gm.line("Vampire spawn").figure
    assert "Damage reduction 5/silver" in explain_figure(figure.id, NAME, gm.document.table).text.splitlines()


def test_the_board_keeps_the_case_of_a_homebrew_condition(gm):
    gm.document.apply(add_entry, Status(name="Orm-cursed"))
    gm.document.apply(add_effect, gm.creature("Grusk").id, "orm-cursed")
    assert "Orm-cursed" in gm.marks("Grusk")


def test_an_effect_in_its_last_round_says_so(gm):
    gm.press(*["N"] * (len(gm.names) - 1))
    gm.document.apply(add_effect, gm.creature("Ilsa").id, "shaken", lasts=1)
    gm.press("N")
    assert "shaken · ends this round" in gm.marks("Ilsa")
