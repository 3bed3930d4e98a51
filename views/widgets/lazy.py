"""Pages, tabs and dialogs are imported and built when first wanted, so that none of them slows the start."""

from importlib import import_module
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from views.document import Document
from views.widgets.controls import column


def load(path: str) -> Any:
    """What a path such as "load.page.LoadPage" names under `views`."""
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"views.{module}"), name)


class Lazy(QWidget):
    """Holds the place of the View that `path` names."""

    def __init__(self, document: Document, path: str) -> None:
        super().__init__()
        self._document, self._path = document, path
        self._view: QWidget | None = None

    @property
    def view(self) -> Any:
        if self._view is None:
            self._view = load(self._path)(self._document)
            layout = column(self._view)
            self.setLayout(layout)
            self._view.show()  # a child added to a visible widget starts hidden, and so is left out of the layout
            layout.activate()
        return self._view

    def showEvent(self, event: QShowEvent) -> None:
        self.view.update()
        super().showEvent(event)
