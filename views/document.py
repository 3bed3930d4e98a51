"""The open campaign, as the window sees it. The one place where a Change is applied."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, Concatenate, ParamSpec

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from models.actions.creatures import edit_creature
from models.campaign.campaign import Campaign
from models.campaign.fight import Fight, turn_in_progress
from models.campaign.roster import STASH, at_hand, group_of, head_of, regulars
from models.campaign.table import Table
from models.content.entry import Entry
from models.content.library import Library
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.houserules.switches import table_for
from models.store.campaign_file import CampaignFile
from models.store.faults import FileFault
from views.explanation import Explainer, stat_explainer

P = ParamSpec("P")
GROUPS = ("pc", "npc", "troop", "extra", "retired", "dead")


def _loaded(path: Path) -> CampaignFile:
    """Loading tells a file of the fields that it must write back untouched."""
    file = CampaignFile(path)
    try:
        file.load()
    except BaseException:
        file.close()
        raise
    return file


class Document(QObject):
    changed = Signal(object)  # the Change that was applied, undone or redone
    selected = Signal()  # another creature is the selected one
    explained = Signal(object)  # the Explainer of the number now selected
    refused = Signal(str)  # why an action did nothing
    faulted = Signal(object)  # the FileFault that kept a change from being stored
    told = Signal(str)  # news of what changed nothing in the campaign, such as an export
    entry_opened = Signal(object)  # the compendium Entry to show
    record_opened = Signal(object)  # the note, creature, item or encounter to show in its page
    page_wanted = Signal(str)  # the name of the page to turn to
    encounter_wanted = Signal(str)  # the id of the encounter for its page to show
    closed = Signal()

    def __init__(self, path: Path, dice: Random | None = None) -> None:
        super().__init__()
        self._file = CampaignFile(path)
        try:
            self.table = table_for(self._file.load(), dice)
            self.table.archive = self._file
            self.undo_label, self.redo_label = self._file.step_labels()
        except BaseException:
            self._file.close()
            raise
        self.path, self._open = path, True
        self.unsaved: Change | None = None  # what `act` could not store, until it is stored or given up
        self._damage: FileFault | None = None
        self.faulted.connect(self._note_damage)
        self._steps_back = 0  # in the undo or redo that is under way
        self._written = QTimer(self, singleShot=True, interval=0)  # so that the edit does not wait for the look
        self._written.timeout.connect(self._look_at_file)
        self.creature_id = ""
        self.creature_id = self._first_creature()

    def close(self) -> None:
        self.closed.emit()
        self._file.close()
        self._open = False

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

    def creatures(self, fighting: bool = False) -> list[Creature]:
        """Player characters first, then NPCs, then troops, the retired and the dead; each with those who follow it.

        Of the extras there is only the selected one; and with `fighting`, those of the fight that is running.
        """
        listed = (at_hand if fighting else regulars)(self.campaign)
        selected = self.campaign.find(Creature, self.creature_id)
        everyone = {creature.id: creature for creature in (*listed, selected) if creature}

        def place(creature: Creature) -> tuple[int, str, bool, str, bool]:
            head, group = head_of(self.campaign, creature), GROUPS.index(group_of(self.campaign, creature))
            owner = creature.master or creature.id
            return group, head.id, owner != head.id, owner, owner != creature.id

        return sorted(everyone.values(), key=place)

    def log_page(self, skip: int, size: int) -> list[LogLine]:
        """Newest first."""
        return self._file.log_page(skip, size)

    # Changing it

    def apply(self, action: Callable[Concatenate[Table, P], Change], /, *args: P.args, **kwargs: P.kwargs) -> Change:
        """Run an action: one transaction, one undo step, one refresh. A refusal raises, for a form to show."""
        return self.store(self._settled(action(self.table, *args, **kwargs)))

    def act(
        self, action: Callable[Concatenate[Table, P], Change], /, *args: P.args, **kwargs: P.kwargs
    ) -> Change | None:
        """As `apply`, but a refusal is shown in the window, and gives None."""
        change = None
        try:
            change = self._settled(action(self.table, *args, **kwargs))
            return self.store(change)
        except MusterError as error:
            if isinstance(error, FileFault):
                self.unsaved = change  # there is no form to hold it
            self.refused.emit(str(error))
            return None

    def _settled(self, change: Change) -> Change:
        from models.actions.settle import settle  # with all that reacts to a change, which a start need not wait for

        return settle(self.table, change)

    def store(self, change: Change) -> Change:
        """As `apply`, for a change that is settled already."""
        if change:
            table = self.table.after(change)
            self._written.start()
            try:
                self._file.commit(change, self.campaign.inverse(change))
            except FileFault as fault:
                self.faulted.emit(fault)
                raise
            self.undo_label, self.redo_label = change.label, None
            self._show(table, change)
        return change

    def edit(self, what: str, **fields: Any) -> Change | None:
        """Set fields of the selected creature."""
        return self.act(edit_creature, self.creature_id, what, **fields)

    def undo(self) -> None:
        self._step(self._one_step(undo=True))

    def redo(self) -> None:
        self._step(self._one_step(undo=False))

    def undo_turn(self) -> None:
        """Back to the start of this turn; or, if nothing has been done in it, of the one before."""
        self._step(self._back_a_turn())

    def redo_turn(self) -> None:
        """On to the start of the next turn, or as far as has been undone."""
        self._step(self._on_a_turn())

    def _step(self, steps: Iterator[Change]) -> None:
        """However many the steps are, and even if one fails, those that were taken are shown in one refresh."""
        whole, refusal, self._steps_back = None, None, 0
        self._written.start()
        try:
            try:
                for step in steps:
                    whole = replace(whole.then(step), label=step.label) if whole is not None else step
                self.undo_label, self.redo_label = self._file.step_labels()
            except MusterError as error:
                refusal = error
            table = self.table if whole is None else self.table.after(whole)
        except Exception:  # a defect, which must not leave the file ahead of the window
            for _ in range(abs(self._steps_back)):
                self._file.step(undo=self._steps_back < 0)
            self.undo_label, self.redo_label = self._file.step_labels()
            raise
        if whole is not None:
            self._show(table, whole)
        if refusal:
            self.refused.emit(str(refusal))
        if isinstance(refusal, FileFault):
            self.faulted.emit(refusal)

    def _take_step(self, undo: bool) -> Change | None:
        if (change := self._file.step(undo)) is not None:
            self._steps_back += 1 if undo else -1
        return change

    def _one_step(self, undo: bool) -> Iterator[Change]:
        if (change := self._take_step(undo)) is not None:
            yield change

    def _back_a_turn(self) -> Iterator[Change]:
        campaign, turn = self.campaign, None
        Fight.now(campaign)
        while (change := self._take_step(undo=True)) is not None:
            campaign = campaign.after(change)
            reached = turn_in_progress(campaign)
            if reached is None or reached != (turn or reached):
                self._take_step(undo=False)  # that one began the turn, which only undoing it could tell
                break
            turn = reached
            yield change
        if turn is None:
            raise MusterError("there is no earlier turn to go back to")

    def _on_a_turn(self) -> Iterator[Change]:
        campaign, turn = self.campaign, turn_in_progress(self.campaign)
        Fight.now(campaign)
        if self.redo_label is None:
            raise MusterError("nothing has been undone")
        while turn_in_progress(campaign) == turn and (change := self._take_step(undo=False)) is not None:
            campaign = campaign.after(change)
            yield change

    def _show(self, table: Table, change: Change) -> None:
        self.table, self.unsaved = table, None
        reselect = self.campaign.find(Creature, self.creature_id) is None and self._first_creature() != self.creature_id
        if reselect:
            self.creature_id = self._first_creature()
        self.changed.emit(change)
        if reselect:
            self.selected.emit()

    # When its file is at fault

    def displaced(self) -> FileFault | None:
        """Why the file at its path is no longer this campaign, if it is not."""
        return (self._file.watch.fault() or self._damage) if self._open else None

    def store_unsaved(self) -> None:
        if self.unsaved:
            self.store(self.unsaved)

    def save_copy(self, path: Path) -> None:
        """With the unsaved change."""
        self._file.save_copy(path, self.campaign)
        if self.unsaved:
            with closing(_loaded(path)) as copy:
                copy.commit(self.unsaved, self.campaign.inverse(self.unsaved))

    def move_to(self, path: Path) -> None:
        """Save a copy, and carry on in that."""
        self._file.save_copy(path, self.campaign)
        if path.resolve() == self.path.resolve():
            self._file.close()  # to free the lock on the name, which a removed file still holds
        left, self._file = self._file, _loaded(path)
        left.close()
        self.path, self.table.archive, self._damage = path, self._file, None
        self.undo_label, self.redo_label = self._file.step_labels()

    def _note_damage(self, fault: FileFault) -> None:
        if fault.kind == "damaged":
            self._damage = fault

    def _look_at_file(self) -> None:
        self._file.watch.after_writing()

    # Looking at it

    def select(self, creature_id: str) -> None:
        if creature_id not in (self.creature_id, STASH) and self.campaign.find(Creature, creature_id):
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
