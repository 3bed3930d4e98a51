"""The open campaign, as the window sees it. The one place where a Change is applied."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal

from models.actions.creatures import edit_creature
from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.content.entry import Entry
from models.content.library import Library
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.houserules.switches import table_for
from models.store.campaign_file import CampaignFile
from views.explanation import Explainer, stat_explainer

P = ParamSpec("P")
ROLES = ("pc", "npc", "troop", "extra")


class Document(QObject):
    changed = Signal(object)  # the Change that was applied, undone or redone
    selected = Signal()  # another creature is the selected one
    explained = Signal(object)  # the Explainer of the number now selected
    refused = Signal(str)  # why an action did nothing
    entry_opened = Signal(object)  # the compendium Entry to show

    def __init__(self, path: Path, dice: Random | None = None) -> None:
        super().__init__()
        self._file = CampaignFile(path)
        try:
            self.table = table_for(self._file.load(), dice)
            self.undo_label, self.redo_label = self._file.step_labels()
        except BaseException:
            self._file.close()
            raise
        self.path = path
        self.creature_id = self._first_creature()

    def close(self) -> None:
        self._file.close()

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @property
    def library(self) -> Library:
        return self.table.library

    @property
    def sheet(self) -> Sheet | None:
        """The selected creature's. None only in a campaign that has no creatures."""
        return self.table.sheet(self.creature_id) if self.creature_id else None

    def creatures(self) -> list[Creature]:
        """Player characters first, then NPCs, then troops; each followed by its companions."""
        everyone = {creature.id: creature for creature in self.campaign.all(Creature)}

        def place(creature: Creature) -> tuple[int, str, bool]:
            head = everyone.get(creature.master or "", creature)
            return ROLES.index(head.role), head.id, head is not creature

        return sorted(everyone.values(), key=place)

    def log_page(self, skip: int, size: int) -> list[LogLine]:
        """Newest first."""
        return self._file.log_page(skip, size)

    # Changing it

    def apply(self, action: Callable[Concatenate[Table, P], Change], /, *args: P.args, **kwargs: P.kwargs) -> Change:
        """Run an action: one transaction, one undo step, one refresh. A refusal raises, for a form to show."""
        change = settle(self.table, action(self.table, *args, **kwargs))
        if change:
            table = self.table.after(change)
            self._file.commit(change, self.campaign.inverse(change))
            self.undo_label, self.redo_label = change.label, None
            self._show(table, change)
        return change

    def act(
        self, action: Callable[Concatenate[Table, P], Change], /, *args: P.args, **kwargs: P.kwargs
    ) -> Change | None:
        """As `apply`, but a refusal is shown in the window, and gives None."""
        try:
            return self.apply(action, *args, **kwargs)
        except MusterError as error:
            self.refused.emit(str(error))
            return None

    def edit(self, what: str, **fields: Any) -> Change | None:
        """Set fields of the selected creature."""
        return self.act(edit_creature, self.creature_id, what, **fields)

    def undo(self) -> None:
        self._step(undo=True)

    def redo(self) -> None:
        self._step(undo=False)

    def _step(self, undo: bool) -> None:
        try:
            change = self._file.step(undo)
            self.undo_label, self.redo_label = self._file.step_labels()
        except MusterError as error:
            self.refused.emit(str(error))
            return
        if change is not None:
            self._show(self.table.after(change), change)

    def _show(self, table: Table, change: Change) -> None:
        self.table = table
        reselect = self.campaign.find(Creature, self.creature_id) is None and self._first_creature() != self.creature_id
        if reselect:
            self.creature_id = self._first_creature()
        self.changed.emit(change)
        if reselect:
            self.selected.emit()

    # Looking at it

    def select(self, creature_id: str) -> None:
        if creature_id != self.creature_id and self.campaign.find(Creature, creature_id):
            self.creature_id = creature_id
            self.selected.emit()

    def explain(self, explainer: Explainer) -> None:
        self.explained.emit(explainer)

    def explain_stat(self, key: str) -> None:
        """Show one of the selected creature's numbers in the side panel."""
        self.explain(stat_explainer(self.creature_id, key))

    def open_entry(self, entry: Entry) -> None:
        self.entry_opened.emit(entry)

    def _first_creature(self) -> str:
        return next((creature.id for creature in self.creatures()), "")
