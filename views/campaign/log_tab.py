"""The whole log."""

from views.document import Document
from views.widgets.controls import column
from views.widgets.log_view import LogView
from views.widgets.view import View


class LogTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.log = LogView(document)
        self.setLayout(column(self.log, margin=10))
