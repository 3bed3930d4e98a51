"""What the campaign ought to be: a plain stack of snapshots, which uses none of the code that keeps the real one."""

import re
from dataclasses import dataclass

from models.core.blob import Blob
from models.encounter.records import Encounter

BLOB_ID = re.compile(r"blob-[0-9a-f]{32}")


def written_out(records):
    """As text, so that a record which is altered in place does not alter what is expected of it."""
    return {(type(each).__name__, each.id): repr(each) for each in records if not isinstance(each, Blob)}


@dataclass(frozen=True)
class Snapshot:
    label: str | None  # of the step that led to it
    records: dict
    log: tuple
    turns: dict  # by the id of each running encounter, its round and whose turn it is


class Expected:
    def __init__(self, contents):
        self.blobs = {}
        self.stack = [self._after(Snapshot(None, {}, (), {}), contents, None)]
        self.place = 0

    @property
    def now(self):
        return self.stack[self.place]

    @property
    def labels(self):
        """What undo and redo would do."""
        return self.now.label, next((later.label for later in self.stack[self.place + 1 :]), None)

    @property
    def blobs_named(self):
        return {name: self.blobs[name] for name in BLOB_ID.findall("".join(self.now.records.values()))}

    def do(self, change):
        if change.put or change.deleted or change.log:
            self.stack[self.place + 1 :] = [self._after(self.now, change, change.label)]
            self.place += 1

    def undo(self):
        self.place = max(0, self.place - 1)

    def redo(self):
        self.place = min(len(self.stack) - 1, self.place + 1)

    def undo_turn(self):
        """To the first snapshot of the turn that the last step was taken in."""
        if self.now.turns and self.place and self.stack[self.place - 1].turns:
            self.undo()
            while self.place and self.stack[self.place - 1].turns == self.now.turns:
                self.undo()

    def redo_turn(self):
        turns = self.now.turns
        while turns and self.now.turns == turns and self.place < len(self.stack) - 1:
            self.redo()

    def _after(self, before, change, label):
        self.blobs |= {each.id: each.data for each in change.put if isinstance(each, Blob)}
        gone = written_out(change.deleted)
        records = {key: text for key, text in before.records.items() if key not in gone} | written_out(change.put)
        put = {each.id: each for each in change.put if isinstance(each, Encounter)}
        turns = {key: turn for key, turn in before.turns.items() if key not in put and ("Encounter", key) not in gone}
        turns |= {key: (each.round, each.turn) for key, each in put.items() if each.stage == "running"}
        return Snapshot(label, records, before.log + change.log, turns)
