"""The choices that go with a Craft check."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from models.crafting.job import Method
from views.widgets.controls import STRETCH, row

_CHOICES = {
    "take_ten": ("Take 10", "No die is rolled"),
    "raised": ("DC +10", "Harder, and faster if it succeeds"),
    "daily": ("By the day", "A check each day, with progress in copper pieces"),
    "borrowed_tools": ("Borrowed tools", "No penalty for lacking artisan’s tools"),
}


class MethodBox(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = {field: QCheckBox(text) for field, (text, _) in _CHOICES.items()}
        for field, box in self.boxes.items():
            box.setToolTip(_CHOICES[field][1])
            box.clicked.connect(self.chosen)
        self.setLayout(row(*self.boxes.values(), STRETCH, spacing=12))

    def method(self, skill: str = "") -> Method:
        return Method(skill, **{field: box.isChecked() for field, box in self.boxes.items()})

    def show_method(self, method: Method) -> None:
        for field, box in self.boxes.items():
            box.setChecked(getattr(method, field))
