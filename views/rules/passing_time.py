"""Applying an action that may move the clock, which a house rule such as fire can make slow."""

from PySide6.QtWidgets import QWidget

from models.actions.steps import Action
from models.core.change import Change
from models.core.errors import MusterError
from models.houserules.workload import is_slow_to_settle
from views.document import Document
from views.widgets.work import apply_apart

_DOING = "Letting time pass"


def apply_passing_time(parent: QWidget, document: Document, action: Action) -> Change:
    """As `Document.apply`. Only what is slow leaves the UI thread, so no progress dialog flashes for the rest."""
    change = action(document.table)
    if is_slow_to_settle(document.table, change):
        return apply_apart(parent, document, _DOING, action)
    return document.apply(lambda _: change)


def pass_time_by(parent: QWidget, document: Document, action: Action) -> None:
    """As `Document.act`, for a key or a button."""
    try:
        change = action(document.table)
        if is_slow_to_settle(document.table, change):
            apply_apart(parent, document, _DOING, action)
        else:
            document.act(lambda _: change)
    except MusterError as error:
        document.refused.emit(str(error))
