"""The base of the tabs that each show one part of an encounter."""

from models.campaign.fight import Fight
from models.encounter.records import Encounter
from views.document import Document
from views.widgets.view import View


class EncounterPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.encounter_id = ""

    def turn_to(self, encounter_id: str) -> None:
        if encounter_id != self.encounter_id:
            self.encounter_id = encounter_id
            self._follow()

    def refresh(self) -> None:
        if encounter := self.document.campaign.find(Encounter, self.encounter_id):
            self.show_fight(Fight(self.document.campaign, encounter))

    def show_fight(self, fight: Fight) -> None:
        """Show the encounter as it is now."""
