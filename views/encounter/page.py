"""The Encounter page: the fight that is running, or else the encounters that are being prepared."""

from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from models.actions.fight.setup.outcome import is_decided
from models.campaign.fight import Fight
from views.document import Document
from views.encounter.key_button import KeyButton
from views.widgets.controls import ElidedLabel, boxed, button, column, row
from views.widgets.lazy import Lazy, load
from views.widgets.view import View, focus_on

if TYPE_CHECKING:
    from views.encounter.fight_view import FightView

_END = "Shift+X"
_DECIDED = "The fight is decided. End it to hand out XP and loot."


class EncounterPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._fight: FightView | None = None
        self._running = ""  # the encounter that was running at the last refresh
        self._prepare = Lazy(document, "encounter.prepare.view.PrepareView")
        self._going_on = ElidedLabel(tone="accent")
        self.back = button("Back to the fight", self.show_fight)
        self._banner = boxed(row((self._going_on, 1), self.back))
        self._banner.setContentsMargins(12, 6, 8, 0)
        self._preparing = boxed(column(self._banner, (self._prepare, 1), spacing=0))
        self.end = KeyButton("End the fight…", _END, lambda: self.fight.press(_END), primary=True)
        self._decided = boxed(row((ElidedLabel(_DECIDED, "accent"), 1), self.end))
        self._decided.setContentsMargins(12, 6, 8, 0)
        self._stack = QStackedLayout()
        self.setLayout(column(self._decided, (self._stack, 1), spacing=0))
        self._stack.addWidget(self._preparing)
        document.encounter_wanted.connect(self._show_encounter)
        self.refresh()  # now, so that only the half that is wanted is ever built

    @property
    def prepare(self) -> Any:
        return self._prepare.view

    @property
    def fight(self) -> "FightView":
        if self._fight is None:
            self._fight = load("encounter.fight_view.FightView")(self.document, self.show_prepared)
            self._stack.addWidget(self._fight)
        return self._fight

    def refresh(self) -> None:
        fight = Fight.running(self.document.campaign)
        self._banner.setVisible(fight is not None)
        self._going_on.setText(f"{fight.encounter.name} is running." if fight else "")
        before, self._running = self._running, fight.encounter.id if fight else ""
        if self._running != before:
            self._turn_to(self.fight if fight else self._preparing)
        self._offer_end()

    def _offer_end(self) -> None:
        fight = Fight.running(self.document.campaign) if self._stack.currentWidget() is self._fight else None
        self._decided.setVisible(fight is not None and is_decided(self.document.table, fight))

    def show_fight(self) -> "FightView":
        Fight.now(self.document.campaign)
        self._turn_to(self.fight)
        return self.fight

    def show_prepared(self) -> None:
        self._turn_to(self._preparing)

    def _show_encounter(self, encounter_id: str) -> None:
        self.show_prepared()
        self.prepare.refresh()
        self.prepare.list.select_key(encounter_id)

    def _turn_to(self, half: QWidget) -> None:
        """The keyboard comes along if it was on this page."""
        focus = self.window().focusWidget()
        had_focus = self.isVisible() and (focus is None or self.isAncestorOf(focus))
        self._stack.setCurrentWidget(half)
        self._offer_end()
        if had_focus:
            focus_on(half)
