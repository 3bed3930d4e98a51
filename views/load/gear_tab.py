"""The Party page's Gear tab: the load calculator for the selected creature."""

from views.document import Document
from views.load.panel import LoadPanel


class GearTab(LoadPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document, party=False, margin=8)
