"""Sending a PDF to a printer, at its actual size."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from models.core.errors import MusterError
from views.printing.paper import Paper

_DOTS_A_POINT = 300 / 72


def choose_printer(parent: QWidget, paper: Paper, pages: int, two_sided: bool) -> QPrinter | None:
    if not QPrinterInfo.availablePrinterNames():
        raise MusterError("no printer is set up on this computer; save the PDF and print it elsewhere")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(QSizeF(paper.width, paper.height), QPageSize.Unit.Point))
    if two_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)  # Save PDF keeps text as text
    dialog.setMinMax(1, pages)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return printer if accepted else None


def print_pdf(data: bytes, printer: QPrinter) -> int:
    """Returns how many pages were sent. It touches no widget, so it can run on any thread."""
    with TemporaryDirectory(prefix="muster-", ignore_cleanup_errors=True) as folder:
        path, pdf = Path(folder, "print.pdf"), QPdfDocument()
        path.write_bytes(data)
        pdf.load(str(path))
        try:
            return _paint(pdf, printer)
        finally:
            pdf.close()


def _paint(pdf: QPdfDocument, printer: QPrinter) -> int:
    wanted = printer.pageRanges()
    pages = [page for page in range(pdf.pageCount()) if wanted.isEmpty() or wanted.contains(page + 1)]
    if not pages:
        raise MusterError("there are no such pages to print")
    pages = pages[::-1] if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst else pages
    pages *= 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise MusterError("the printer did not take the job")
    for place, page in enumerate(pages):
        if place:
            printer.newPage()
        size = pdf.pagePointSize(page)
        area = QRectF(0, 0, size.width() * printer.logicalDpiX() / 72, size.height() * printer.logicalDpiY() / 72)
        painter.drawImage(area, pdf.render(page, (size * _DOTS_A_POINT).toSize()))
    if not painter.end() or printer.printerState() is QPrinter.PrinterState.Error:
        raise MusterError("the printer did not finish the job")
    return len(pages)
