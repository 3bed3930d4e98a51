"""What the GM does to the selected rows, and the waiting of the acting one."""

from collections.abc import Iterator
from functools import partial

from models.actions.effects import switch_effect
from models.actions.fight.order import board as actions
from models.actions.fight.order.turns import NextTurn, StepIn
from models.actions.fight.play import perform
from models.actions.steps import in_one_step
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Effect
from models.creature.time_left import time_left
from models.encounter.records import Figure
from views.encounter.board import Board
from views.encounter.command import Command
from views.encounter.figure_line import effect_name
from views.widgets.controls import line_edit
from views.widgets.forms import FormDialog
from views.widgets.lazy import load
from views.widgets.picker import Choice, pick

TURN, ROWS = "Turn", "Selected rows"
_LONGEST = 200  # characters of a name or a trigger


class FigureCommands:
    def __init__(self, board: Board) -> None:
        self.board, self.document = board, board.document

    def of_turn(self) -> Iterator[Command]:
        yield Command("Next turn", TURN, "N", self.next_turn, "Space does the same.")
        yield Command("Delay", TURN, "D", self.delay, "Wait, and step in later in the order.")
        yield Command("Ready an action…", TURN, "R", self.ready, "Wait for something, and act just before it.")
        nobody = not any(figure.waiting for figure in self._fight.order)
        yield Command("Step in", TURN, "J", self.step_in, "One who is delaying or ready acts now.", idle=nobody)
        yield Command("Undo the turn", TURN, "Z", self.document.undo_turn, "Back to its start, or to the one before.")
        yield Command("Redo the turn", TURN, "Shift+Z", self.document.redo_turn, idle=not self.document.redo_label)

    def of_rows(self) -> Iterator[Command]:
        yield Command("Add an effect or condition…", ROWS, "E", self.add_effect)
        yield Command("End an effect or condition…", ROWS, "Shift+E", self.end_effect)
        yield Command("Move up the order", ROWS, "Alt+Up", partial(self.move, True))
        yield Command("Move down the order", ROWS, "Alt+Down", partial(self.move, False))
        yield Command("Hide or reveal", ROWS, "Shift+H", self.hide, "The players see nothing of one who is hidden.")
        yield Command("Leave or rejoin", ROWS, "Del", self.leave, "One who has left takes no turns.")
        yield Command("Change side", ROWS, "Shift+S", self.change_side)
        yield Command("Rename…", ROWS, "F2", self.rename)
        yield Command("Open its sheet", ROWS, "Shift+Return", self.open_sheet)

    @property
    def _fight(self) -> Fight:
        return Fight.now(self.document.campaign)

    @property
    def _current(self) -> Figure:
        if figure := self.board.current:
            return figure
        raise MusterError("select a figure first")

    @property
    def _ids(self) -> tuple[str, ...]:
        return tuple(figure.id for figure in self.board.chosen)

    @property
    def creatures(self) -> tuple[str, ...]:
        if found := tuple(figure.creature for figure in self.board.chosen if figure.creature):
            return found
        raise MusterError("select a creature first")

    def next_turn(self) -> None:
        self.document.apply(perform, NextTurn())

    def delay(self) -> None:
        self.document.apply(perform, NextTurn(waiting="delay"))

    def ready(self) -> None:
        if not (acting := self._fight.acting):
            raise MusterError("it is nobody's turn")
        trigger = line_edit("What it waits for", placeholder="shoot whoever begins a spell")
        trigger.setMaxLength(_LONGEST)

        def submit() -> None:
            self.document.apply(perform, NextTurn(waiting="ready", trigger=" ".join(trigger.text().split())))

        title, hint = f"{self._fight.name(acting)} readies an action", "When that happens, J has it step in."
        FormDialog(self.board, title, [("Action and trigger", trigger)], submit, "Ready", hint).run()

    def step_in(self) -> None:
        """The selected one if it is waiting, or the only one that is; or else the GM says which."""
        fight = self._fight
        waiting = [figure for figure in fight.order if figure.waiting]
        if not waiting:
            raise MusterError("nobody is delaying or ready")
        figure = self.board.current if self.board.current in waiting else waiting[0] if len(waiting) == 1 else None
        choices = [Choice(fight.name(each), each, each.trigger or each.waiting) for each in waiting]
        if figure := figure or pick(self.board, "Who steps in?", choices):
            self.document.apply(perform, StepIn(figure=figure.id))

    def add_effect(self) -> None:
        load("sheet.effect_dialog.add_effect_dialog")(self.document, self.board, self.creatures)

    def end_effect(self) -> None:
        """On all of the selected creatures that have it."""
        table, alike = self.document.table, dict[str, list[Effect]]()
        for effect in (e for creature in self.creatures for e in table.sheet(creature).effects if e.active):
            alike.setdefault(effect_name(table, effect), []).append(effect)
        if not alike:
            raise MusterError("no effect or condition is on the selected rows")
        now = table.campaign.now
        choices = [
            Choice(name, name, time_left(found[0], now) if len(found) == 1 else f"on {counted(len(found), 'creature')}")
            for name, found in alike.items()
        ]
        if name := pick(self.board, "End an effect", choices):
            self.document.apply(in_one_step, f"End {name}", [partial(_end, effect=each) for each in alike[name]])

    def move(self, earlier: bool) -> None:
        self.document.apply(actions.move_in_order, self._current.id, earlier)
        self.board.bring_into_view(self._current.id)

    def hide(self) -> None:
        self.document.apply(actions.hide, self._ids, not self._current.hidden)

    def leave(self) -> None:
        alike = tuple(figure.id for figure in self.board.chosen if figure.gone == self._current.gone)
        if self._current.gone:
            self.document.apply(perform, actions.Rejoin(figures=alike))
        else:
            self.document.apply(actions.leave, alike)

    def change_side(self) -> None:
        choices = [Choice(side.name, side.id) for side in self._fight.encounter.sides if side.id != self._current.side]
        if side := choices[0].value if len(choices) == 1 else pick(self.board, "To which side?", choices):
            self.document.apply(actions.change_side, self._ids, side)

    def rename(self) -> None:
        figure = self._current
        name = line_edit("Name", self._fight.name(figure))
        name.setMaxLength(_LONGEST)
        name.selectAll()

        def submit() -> None:
            self.document.apply(actions.rename, figure.id, name.text())

        FormDialog(self.board, "Rename", [("Name", name)], submit, "Rename").run()

    def open_sheet(self) -> None:
        self.document.select(self.creatures[0])
        self.document.page_wanted.emit("Party")


def _end(table: Table, effect: Effect) -> Change:
    """One that an earlier ending has taken with it is left alone."""
    return switch_effect(table, effect.id, False) if table.campaign.find(Effect, effect.id) else Change("")
