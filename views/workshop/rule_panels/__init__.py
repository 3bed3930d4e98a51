"""What house rules add to the workshop: tabs of their own, and controls for paying with their resources."""

from PySide6.QtWidgets import QWidget

from views.document import Document
from views.rules.desk_panel import DeskPanel
from views.widgets.lazy import load
from views.workshop.rule_panels.payment import Payment

__all__ = ["Payment", "payment_control", "rule_tabs"]

_PAYMENTS = {"materia": "workshop.rule_panels.materia.MateriaPayment"}  # by resource


def rule_tabs(document: Document) -> list[tuple[str, QWidget]]:
    """New tabs with their titles. Asked again whenever a rule is switched or set."""
    return [(desk.title, DeskPanel(document, desk)) for desk in document.table.ruleset.desks if desk.page == "Workshop"]


def payment_control(document: Document, resource: str) -> Payment | None:
    """A new control for one of the resources in force, if there is anything to choose."""
    return load(_PAYMENTS[resource])(document) if resource in _PAYMENTS else None
