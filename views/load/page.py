"""The Load page: who carries what."""

from collections.abc import Sequence

from models.campaign.roster import company
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from views.document import Document
from views.load.inventory_rows import Spot
from views.load.panel import LoadPanel


class LoadPage(LoadPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document, party=True, margin=10)
        self._selected = ""
        self.table.empty = "Nobody is here to carry anything. Make a character on the Party page."

    def sheets(self) -> Sequence[Sheet]:
        """The player characters with their companions, whoever is selected, and the stash."""
        document = self.document
        shown = {document.creature_id, *(creature.id for creature in company(document.campaign))}
        holders = [creature for creature in document.creatures() if creature.id in shown]
        return [
            document.table.sheet(each.id) for each in (*holders, *document.campaign.where(Creature, "role", "stash"))
        ]

    def refresh(self) -> None:
        super().refresh()
        if self._selected != self.document.creature_id:
            self._selected = self.document.creature_id
            self.table.select_spot(Spot(self._selected))
            self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtTop)
