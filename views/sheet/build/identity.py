"""Who a character is: name, race, alignment and role."""

from models.actions.building import set_choice
from models.core.words import capitalized
from models.creature.alignment import ALIGNMENTS, DEITY
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.build.pickers import pick_race
from views.widgets.controls import (
    button,
    combo_box,
    label,
    line_edit,
    literal,
    row,
    set_choices,
    shortened,
    tooltip,
)
from views.widgets.view import CreatureView

_ALIGNMENTS = [("No alignment", ""), *((capitalized(name), name) for name in ALIGNMENTS)]
_ROLES = (("Player character", "pc"), ("NPC", "npc"), ("Troop", "troop"))


class Identity(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.name = line_edit("Name")
        self.race = button("Race", lambda: pick_race(document, self), "Choose a race, or a monster to play")
        self.alignment, self.role = combo_box("Alignment", _ALIGNMENTS), combo_box("Role", _ROLES)
        self.role.setMinimumContentsLength(14)
        for control in (self.race, self.alignment, self.role):
            control.setMinimumWidth(8 * self.fontMetrics().averageCharWidth())
        self.setLayout(row(label("Name"), (self.name, 1), label("Race"), self.race, self.alignment, self.role))
        self.name.editingFinished.connect(self._rename)
        self.alignment.activated.connect(self._align)
        self.role.activated.connect(lambda: document.edit("role", role=self.role.currentData()))
        self._shown = ("", "")

    def show_sheet(self, sheet: Sheet) -> None:
        creature = sheet.creature
        if self._shown != (creature.id, creature.name):  # else a name that is half typed would be lost
            self._shown = creature.id, creature.name
            self.name.setText(creature.name)
        self.race.setText(literal(shortened(sheet.library.race(creature.race).name, 24)) + "…")
        self._show_alignment(sheet)
        self.role.setPlaceholderText("In one encounter")  # an extra, which any role keeps in the campaign
        self.role.setCurrentIndex(self.role.findData(creature.role))

    def _show_alignment(self, sheet: Sheet) -> None:
        """Under a house rule it is a deity's, or it follows from what the creature is."""
        shape, box = sheet.own_shape, self.alignment
        offered, chosen = _ALIGNMENTS, sheet.creature.alignment
        if deity := next((offer for offer in shape.offers if offer.key == DEITY), None):
            offered = [(option.name, option.id) for option in sheet.library.options_in(deity.group)]
            chosen = next(iter(sheet.creature.choices.get(DEITY, ())), deity.usual)
        elif shape.aligned_by:
            offered, chosen = [(capitalized(shape.alignment), "")], ""
        if offered != [(box.itemText(place), box.itemData(place)) for place in range(box.count())]:
            set_choices(box, offered)
        box.setPlaceholderText("Deity")
        box.setCurrentIndex(box.findData(chosen) if deity else max(0, box.findData(chosen)))
        box.setEnabled(len(offered) > 1)
        box.setToolTip(tooltip(shape.aligned_by))

    def _align(self) -> None:
        chosen = self.alignment.currentData()
        if self.sheet.own_shape.aligned_by:
            self.document.act(set_choice, self.document.creature_id, DEITY, 0, chosen)
        else:
            self.document.edit("alignment", alignment=chosen)

    def _rename(self) -> None:
        creature_id, old = self._shown
        name = " ".join(self.name.text().split())
        if creature_id != self.document.creature_id or name == old or not self.document.edit("name", name=name):
            self.name.setText(self._shown[1])
