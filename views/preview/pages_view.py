"""The preview of a PDF."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMargins
from PySide6.QtGui import QColor, QPalette
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView

from views.widgets.theme import colors


class PagesView(QPdfView):
    """It reads from a scratch file. Qt draws pages on a thread that must not call back into Python for their bytes."""

    def __init__(self) -> None:
        super().__init__()
        self.pdf = QPdfDocument(self)
        self._folder = TemporaryDirectory(prefix="muster-", ignore_cleanup_errors=True)
        self.setDocument(self.pdf)
        self.setPageMode(QPdfView.PageMode.MultiPage)
        self.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        self.setDocumentMargins(QMargins(12, 12, 12, 12))
        self.setPageSpacing(12)
        self.setAccessibleName("Preview")
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Dark, QColor(colors().line))
        self.setPalette(palette)

    def show_pdf(self, data: bytes) -> None:
        """The place scrolled to is kept. With no data, nothing is shown."""
        place, path = self.verticalScrollBar().value(), Path(self._folder.name, "preview.pdf")
        self.pdf.close()
        if data:
            path.write_bytes(data)
            self.pdf.load(str(path))
            self.verticalScrollBar().setValue(place)

    def discard(self) -> None:
        self.pdf.close()
        self._folder.cleanup()
