"""What the window shows while no campaign is open."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from views.widgets.controls import STRETCH, button, column, label, row
from views.widgets.theme import font


class Welcome(QWidget):
    def __init__(
        self, icon: QIcon, sample: Callable[[], object], new: Callable[[], object], browse: Callable[[], object]
    ) -> None:
        super().__init__()
        picture, title = label(), label("Muster")
        picture.setPixmap(icon.pixmap(96))
        title.setFont(font(2.6, bold=True))
        about = label("Characters and encounters for the 3.5 SRD, with every number explained.", "dim")
        saving = label("A campaign is one file. Every edit is stored at once, and can be undone.", "dim")
        for each in (picture, title, about, saving):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = button("Try the sample", sample, primary=True), button("New campaign…", new), button("Open…", browse)
        self.setLayout(
            column(STRETCH, picture, title, about, row(STRETCH, *buttons, STRETCH), saving, STRETCH, spacing=14)
        )
