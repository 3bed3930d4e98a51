"""What the dialog of a new job asks of a house rule's control for its resource."""

from typing import Any

from PySide6.QtWidgets import QWidget

from models.crafting.rules import Recipe


class Payment(QWidget):
    """How a resource is to be paid, in the dialog of a new job."""

    def show_due(self, crafter_id: str, recipe: Recipe) -> None:
        """Called whenever the crafter or the recipe changes."""

    def choices(self) -> Any:
        """Plain JSON, which the resource's `pay` finds in `job.choices` under its name."""
