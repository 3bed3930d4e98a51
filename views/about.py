"""What Muster is, and the license that must go with the SRD's content."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from resources import RESOURCES
from views.widgets.controls import STRETCH, button, column, heading, label, row

_ABOUT = (
    "Characters and encounters for the 3.5 SRD. Muster's code is © the Muster authors, under the MIT License. "
    "Qt (LGPL 3) and the DejaVu fonts have their own licenses. The game's rules and content are used under this one."
)


def show_about(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("About Muster")
    terms = QPlainTextEdit((RESOURCES / "packs" / "srd" / "OGL.txt").read_text("utf-8"), readOnly=True)
    terms.setAccessibleName("Open Game License")
    close = row(STRETCH, button("Close", dialog.accept))
    dialog.setLayout(column(heading("Muster"), label(_ABOUT, wrap=True), (terms, 1), close, margin=12))
    dialog.resize(720, 560)
    dialog.exec()
    dialog.deleteLater()
