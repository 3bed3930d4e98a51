"""The GM's notes on an encounter."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from models.actions.fight.setup import encounters
from models.campaign.fight import Fight
from models.encounter.records import Encounter
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.widgets.controls import column


class NotesPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.text = _Notes(self)
        self._shown = ("", "")  # the encounter, and its notes as they were stored
        self.setLayout(column(self.text))

    def show_fight(self, fight: Fight) -> None:
        if self._shown != (now := (fight.encounter.id, fight.encounter.notes)):
            self._shown = now
            if self.text.toPlainText() != now[1]:
                self.text.setPlainText(now[1])

    def store(self) -> None:
        encounter_id, before = self._shown
        if self.text.toPlainText() != before and self.document.campaign.find(Encounter, encounter_id):
            self.document.act(encounters.write_notes, encounter_id, self.text.toPlainText())


class _Notes(QPlainTextEdit):
    def __init__(self, panel: NotesPanel) -> None:
        super().__init__(placeholderText="Ground, tactics, morale. The players never see this.", tabChangesFocus=True)
        self.setAccessibleName("Notes")
        self._panel = panel

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._panel.store()
