"""The preview of a Markdown text, printed for the players."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.core.markup import SECRET, picture_ids
from models.core.words import counted
from views.document import Document
from views.preview.preview_dialog import PreviewDialog
from views.printing.markdown import handout
from views.printing.paper import PAPERS
from views.printing.pdf import Printout
from views.widgets.controls import STRETCH, column, heading


def print_handout(document: Document, parent: QWidget, title: str, text: str, under: str = "") -> None:
    """`under` is the line under the title: the campaign's name, unless another is given."""
    HandoutDialog(document, parent, title, text, under or document.campaign.info.name).run()


class HandoutDialog(PreviewDialog):
    def __init__(self, document: Document, parent: QWidget | None, title: str, text: str, under: str) -> None:
        super().__init__(document, parent)
        self.setWindowTitle("Print a handout")
        self._title, self._under, self._text = title, under, text
        self._pictures = {key: document.table.blob(key) for key in picture_ids(text)}  # the file is this thread's
        self._arrange(column(heading("Paper"), self.paper, STRETCH))
        self.resize(900, self.height())
        self._draw()

    def _file_name(self) -> str:
        return self._title

    def _draw(self) -> None:
        paper = PAPERS[self.paper.currentData()]
        work = partial(handout, self._title, self._under, self._text, paper, lambda key: self._pictures.get(key, b""))
        self._offer(None)
        self.status.setText("Drawing…")
        self.drawing.start(work, self._show, self._not_done)

    def _show(self, printout: Printout) -> None:
        self.preview.show_pdf(printout.data)
        self._offer(printout)
        secrets = len(SECRET.findall(self._text))
        left_out = f", without {counted(secrets, 'passage')} for the GM alone" if secrets else ""
        self.status.setText(counted(printout.pages, "page") + left_out)
