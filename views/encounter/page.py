"""The Encounter page: the fight that is running, or else the encounters that are being prepared."""

from typing import Any

from views.document import Document
from views.widgets.controls import column
from views.widgets.lazy import Lazy
from views.widgets.view import View


class EncounterPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._prepare = Lazy(document, "encounter.prepare.view.PrepareView")
        self.setLayout(column(self._prepare))

    @property
    def prepare(self) -> Any:
        return self._prepare.view
