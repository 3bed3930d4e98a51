"""The rows of a fight's board."""

from msgspec.structs import replace

from models.actions.fight.setup.staging import add_monsters
from models.core.change import Change
from models.encounter.records import Figure
from tests.views.encounter.game_master import typing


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
