"""The Armory page."""

from views.armory.bench import Bench
from views.armory.rule_panels import rule_panels
from views.document import Document
from views.widgets.controls import column
from views.widgets.view import View


class ArmoryPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.bench = Bench(document, self)
        self.setLayout(column(*rule_panels(self)))

    def refresh(self) -> None:
        self.bench.changed.emit()
