"""What the window shows while no campaign is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from views.widgets.controls import STRETCH, button, column, label, row, shortened
from views.widgets.theme import font


class Welcome(QWidget):
    def __init__(
        self,
        icon: QIcon,
        sample: Callable[[], object],
        new: Callable[[], object],
        browse: Callable[[], object],
        bring_in: Callable[[], object],
        recent: Sequence[Path],
        reopen: Callable[[Path], object],
    ) -> None:
        super().__init__()
        picture, title = label(), label("Muster")
        picture.setPixmap(icon.pixmap(96))
        title.setFont(font(2.6, bold=True))
        about = label("Characters and encounters for the 3.5 SRD, with every number explained.", "dim")
        saving = label("A campaign is one file. Every edit is stored at once, and can be undone.", "dim")
        dropping = label("Drop or paste a PCGen character, a stat block or a spreadsheet here to begin with it.", "dim")
        for each in (picture, title, about, saving, dropping):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = (
            button("Try the sample", sample, primary=True),
            button("New campaign…", new),
            button("Open…", browse),
            button("Import…", bring_in),
        )
        again = [button(f"Reopen {shortened(path.stem)}", partial(reopen, path), str(path)) for path in recent]
        choices = row(STRETCH, column(row(*buttons), column(*again, spacing=4), spacing=14), STRETCH)
        self.setLayout(column(STRETCH, picture, title, about, choices, column(saving, dropping), STRETCH, spacing=14))
        self.setFocusProxy((*again, *buttons)[0])
