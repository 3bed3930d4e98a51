"""What every print dialog has: the paper, a preview, and saving or printing it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QWidget

from models.core.errors import MusterError
from models.core.words import counted
from models.exchange.saving import file_name
from views.document import Document
from views.preferences import recall, remember
from views.preview.pages_view import PagesView
from views.preview.printer import choose_printer, print_pdf
from views.printing.output import save_pdf
from views.printing.paper import PAPERS, usual_paper
from views.printing.pdf import Printout
from views.widgets.controls import ElidedLabel, button, column, combo_box, label, row
from views.widgets.forms import sentence
from views.widgets.work import Work


class PreviewDialog(QDialog):
    """A subclass calls `_arrange` with its choices, and gives `_draw` and `_file_name`."""

    def __init__(self, document: Document, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self._document = document
        self.printout: Printout | None = None  # what the preview shows, once it is up to date
        papers = ((paper.name, name) for name, paper in PAPERS.items())
        self.paper = combo_box("Paper", papers, recall("paper", usual_paper().name.lower()))
        self.preview = PagesView()
        self.drawing, self.printing = Work("Drawing the preview", self), Work("Printing", self)
        self.status, self.warning = ElidedLabel(tone="dim"), label(tone="warning", wrap=True)
        self.save_button = button("Save PDF…", self._save, primary=True)
        self.print_button = button("Print…", self._print)
        self.paper.currentIndexChanged.connect(self._change_paper)

    def _draw(self) -> None:
        raise NotImplementedError

    def _file_name(self) -> str:
        raise NotImplementedError

    @property
    def _two_sided(self) -> bool:
        return False

    def _arrange(self, choices: QLayout) -> None:
        body = row(choices, (self.preview, 1), spacing=12)
        buttons = row((self.status, 1), self.save_button, self.print_button, button("Close", self.reject))
        bars = column(self.drawing, self.printing, spacing=0)
        policy = self.drawing.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the preview does not jump at each tick
        self.drawing.setSizePolicy(policy)
        self.setLayout(column((body, 1), bars, self.warning, buttons, spacing=4, margin=12))
        self.save_button.setDefault(True)
        self.save_button.setMinimumWidth(self.save_button.sizeHint().width() + 16)  # its style pads it once enabled
        self.resize(1040, 660)

    def _suggested_path(self) -> Path:
        return Path(recall("pdf_folder", str(self._document.path.parent)), file_name(self._file_name(), ".pdf"))

    def run(self) -> None:
        self.exec()
        self.deleteLater()

    def done(self, result: int) -> None:
        self.drawing.drop()
        self.preview.discard()
        super().done(result)

    def _change_paper(self) -> None:
        remember("paper", self.paper.currentData())
        self._draw()

    def _offer(self, printout: Printout | None) -> None:
        self.printout = printout
        self.save_button.setEnabled(printout is not None)
        self.print_button.setEnabled(printout is not None and not self.printing.busy)
        self._warn(" ".join(printout.warnings) if printout else "")

    def _warn(self, message: str) -> None:
        self.warning.setText(sentence(message) if message else "")
        self.warning.setVisible(bool(message))

    def _save(self) -> None:
        if not (printout := self.printout):
            return
        chooser = QFileDialog(self, "Save PDF", str(self._suggested_path()), "PDF (*.pdf)")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("pdf")
        path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
        chooser.deleteLater()
        if path is None:
            return
        self._offer(printout)
        try:
            save_pdf(printout.data, path)
        except MusterError as error:
            self._warn(f"not saved. {error}")
        else:
            remember("pdf_folder", str(path.parent))
            self.status.setText(f"Saved {path}")

    def _print(self) -> None:
        if not (printout := self.printout):
            return
        try:
            paper, two_sided = PAPERS[self.paper.currentData()], self._two_sided
            printer = choose_printer(self, paper, printout.pages, two_sided)
        except MusterError as error:
            self._warn(str(error))
            return
        if printer:
            self.status.setText("Printing…")
            self.printing.start(partial(print_pdf, printout.data, printer), self._printed, self._not_done)
            self._offer(printout)

    def _printed(self, pages: int) -> None:
        self._offer(self.printout)
        self.status.setText(f"Sent {counted(pages, 'page')} to the printer.")

    def _not_done(self, message: str) -> None:
        self._offer(self.printout)
        self.status.setText("")
        self._warn(message)
