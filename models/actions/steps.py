"""Several actions as one change."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from models.campaign.table import Table
from models.core.change import Change

Action = Callable[[Table], Change]


def in_one_step(table: Table, label: str, actions: Iterable[Action]) -> Change:
    """Each action sees what the ones before it did, and the whole undoes at once."""
    whole = Change(label)
    for action in actions:
        step = action(table)
        whole, table = whole.then(step), table.after(step)
    return whole


def led_by(record_id: str, change: Change) -> Change:
    """With this record first, which is where a caller looks for what an action has made."""
    return replace(change, put=tuple(sorted(change.put, key=lambda record: record.id != record_id)))
