"""The forms that begin and edit a game night."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from models.actions.nights.nights import begin_night, edit_night
from models.campaign.chronicle import GameNight, Player
from views.document import Document
from views.widgets.controls import line_edit
from views.widgets.forms import FormDialog

_TICKED = Qt.CheckState.Checked


def ask_to_begin(document: Document, parent: QWidget) -> None:
    everyone = tuple(player.id for player in document.campaign.all(Player))
    tonight = GameNight(id="", date=date.today().isoformat(), players=everyone)
    hint = "Muster notes each character as they are now, and drafts a recap from what happens next."
    NightForm(document, parent, tonight, lambda *told: document.apply(begin_night, *told), "Begin", hint).run()


def ask_to_edit(document: Document, parent: QWidget, night: GameNight) -> None:
    NightForm(document, parent, night, lambda *told: document.apply(edit_night, night.id, *told), "Save").run()


class NightForm(FormDialog):
    def __init__(
        self,
        document: Document,
        parent: QWidget,
        night: GameNight,
        store: Callable[[str, str, list[str]], object],
        verb: str,
        hint: str = "",
    ) -> None:
        title, day = line_edit("Title", night.title, "It can wait"), line_edit("Date", night.date, "2026-03-14")
        players, came = document.campaign.all(Player), QListWidget()
        came.setAccessibleName("Who came")
        for player in players:
            QListWidgetItem(player.name, came).setCheckState(
                _TICKED if player.id in night.players else Qt.CheckState.Unchecked
            )

        def submit() -> None:
            ticked = [player.id for n, player in enumerate(players) if came.item(n).checkState() is _TICKED]
            store(day.text(), title.text(), ticked)

        super().__init__(
            parent, "Game night", [("Title", title), ("Date", day), ("Who came", came)], submit, verb, hint
        )
        self.form.setRowVisible(came, bool(players))
        self.title, self.date, self.came = title, day, came
