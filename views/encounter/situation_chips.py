"""A row of switches for the situations of one side of an attack."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from models.content.magic import Status
from models.creature.situation import Assumed, Situation
from views.encounter.key_button import KeyButton
from views.widgets.controls import STRETCH, row


def without(situation: Situation, entry_id: str) -> Situation:
    return Situation(situation.tags, tuple(each for each in situation.assumed if each.entry != entry_id))


def assumed_in(situation: Situation, entry_id: str) -> Assumed | None:
    return next((each for each in situation.assumed if each.entry == entry_id), None)


class SituationChips(QWidget):
    def __init__(self, toggle: Callable[[Status], object]) -> None:
        super().__init__()
        self.offered: Sequence[tuple[Status, str]] = ()  # each with its key
        self.buttons: list[KeyButton] = []
        self._toggle, self._row = toggle, row(STRETCH, spacing=4)
        self.setLayout(self._row)

    def show_situation(self, offered: Sequence[tuple[Status, str]], situation: Situation) -> None:
        self.offered = offered
        for place in range(len(self.buttons), len(offered)):
            self.buttons.append(KeyButton("", "", partial(self._press, place)))
            self._row.insertWidget(place, self.buttons[-1])
        for chip, (status, key) in zip(self.buttons, offered, strict=False):
            assumed = assumed_in(situation, status.id)
            amount = f" {assumed.level}" if assumed and assumed.level else ""
            tip = status.summary + "\n[ and ] change the amount." * bool(status.amount)
            chip.relabel(status.name + amount, key, tip)
            chip.set_on(assumed is not None)
        for place, chip in enumerate(self.buttons):
            chip.setVisible(place < len(offered))

    def _press(self, place: int) -> None:
        self._toggle(self.offered[place][0])
