"""Applying an action that may move the clock, which a house rule such as fire can make slow."""

from PySide6.QtWidgets import QWidget

from models.actions.steps import Action
from models.core.change import Change
from models.houserules.workload import is_slow_to_settle
from views.document import Document
from views.widgets.work import apply_apart


def apply_passing_time(parent: QWidget, document: Document, action: Action) -> Change:
    """As `Document.apply`. Only what is slow leaves the UI thread, so no progress dialog flashes for the rest."""
    change = action(document.table)
    if is_slow_to_settle(document.table, change):
        return apply_apart(parent, document, "Letting time pass", action)
    return document.apply(lambda _: change)
