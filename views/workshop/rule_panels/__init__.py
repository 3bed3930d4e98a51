"""What house rules add to the workshop: tabs of their own, and controls for paying with their resources."""

from typing import Any

from PySide6.QtWidgets import QWidget

from models.crafting.rules import Recipe
from views.document import Document


class Payment(QWidget):
    """How a resource is to be paid, in the dialog of a new job."""

    def show_due(self, crafter_id: str, recipe: Recipe) -> None:
        """Called whenever the crafter or the recipe changes."""

    def choices(self) -> Any:
        """Plain JSON, which the resource's `pay` finds in `job.choices` under its name."""


def rule_tabs(document: Document) -> list[tuple[str, QWidget]]:
    """New tabs with their titles. Asked again whenever a rule is switched or set."""
    return []


def payment_control(document: Document, resource: str) -> Payment | None:
    """A new control for one of the resources in force, if there is anything to choose."""
    return None
