"""The Load page: who carries what."""

from collections.abc import Sequence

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
        """The player characters with their companions, and whoever is selected."""
        document = self.document

        def is_shown(creature: Creature) -> bool:
            head = document.campaign.find(Creature, creature.master) or creature
            return head.role == "pc" or creature.id == document.creature_id

        return [document.table.sheet(creature.id) for creature in document.creatures() if is_shown(creature)]

    def refresh(self) -> None:
        super().refresh()
        if self._selected != self.document.creature_id:
            self._selected = self.document.creature_id
            self.table.select_spot(Spot(self._selected))
            self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtTop)
