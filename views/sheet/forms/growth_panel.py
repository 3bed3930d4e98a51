"""Advancing a monster by Hit Dice, and the challenge rating that results."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from models.actions.forms import set_associated, set_hit_dice, set_size
from models.content.bounds import HIT_DICE
from models.content.creatures import Race
from models.creature.challenge import challenge, is_associated
from models.creature.growth import stages, usual_size
from models.creature.sheet import Sheet
from models.gear.item import Item
from models.stats.size import Size
from views.document import Document
from views.sheet.forms.comparison import Comparison
from views.widgets.controls import column, combo_box, heading, label, row, spin_box
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class GrowthPanel(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.hit_dice = spin_box("Hit Dice", 0, HIT_DICE)
        self.size_box = combo_box("Size", [("", ""), *((size.title(), size.value) for size in Size)])
        self.advancement = label(tone="dim", wrap=True)
        self.rating = heading("")
        self.steps = RowsView(document, "Challenge rating", [Column(""), Column("", 5, ">")])
        self.classes_heading = heading("Classes that play to its strengths")
        self.classes = RowsView(document, "Associated classes", [Column("")])
        self.preview = Comparison(document, "This one is typical of its kind. Raise its Hit Dice to advance it.")
        self.hit_dice.valueChanged.connect(lambda number: document.act(set_hit_dice, document.creature_id, number))
        self.size_box.activated.connect(self._on_size)
        controls = row(label("Hit Dice"), self.hit_dice, label("Size"), (self.size_box, 1))
        left = column(controls, self.advancement, self.rating, (self.steps, 1), self.classes_heading, self.classes)
        self.setLayout(row((left, 5), (self.preview, 6), spacing=10, margin=10))

    def show_sheet(self, sheet: Sheet) -> None:
        creature, library = sheet.creature, sheet.rulebook.library
        race, found = library.race(creature.race), challenge(sheet)
        with QSignalBlocker(self.hit_dice):
            self.hit_dice.setMinimum(race.hit_dice)
            self.hit_dice.setValue(race.hit_dice + creature.extra_hit_dice)
        self.size_box.setItemText(0, f"By Hit Dice ({usual_size(race, creature.extra_hit_dice).title()})")
        self.size_box.setCurrentIndex(self.size_box.findData(str(creature.size or "")))
        self.advancement.setText(_advancement_text(race))
        self.rating.setText(f"Challenge rating {found}")
        self.steps.set_rows([Row(n, [cause, str(rating)]) for n, (cause, rating) in enumerate(found.steps)])
        classes = [entry for name in sheet.class_levels if (entry := library.classes[name]).category != "npc"]
        rows = []
        for entry in classes:
            switch = partial(self._associate, entry.id)
            cell = Cell(entry.name, checked=is_associated(creature, entry.id, library), on_check=switch)
            rows.append(Row(entry.id, [cell]))
        self.classes.set_rows(rows)
        self.classes.fit_rows(min(4, len(rows)))
        for part in (self.classes_heading, self.classes):
            part.setVisible(bool(rows))
        typical = sheet.but(replace(creature, extra_hit_dice=0, size=None), _refitted(sheet, race.size))
        self.preview.compare(typical, sheet, ("Typical", "Advanced"))

    def _associate(self, class_id: str, associated: bool) -> None:
        self.document.act(set_associated, self.document.creature_id, class_id, associated)

    def _on_size(self) -> None:
        value = self.size_box.currentData()
        self.document.act(set_size, self.document.creature_id, Size(value) if value else None)


def _refitted(sheet: Sheet, size: Size) -> list[Item]:
    own = sheet.own_shape.body.size
    return [replace(i, design=replace(i.design, size=size)) if i.design.size is own else i for i in sheet.items]


def _advancement_text(race: Race) -> str:
    spans = [f"{least}{f'–{most}' if most > least else ''} HD ({size.title()})" for size, least, most in stages(race)]
    if not spans:
        return "Its entry gives no advancement by Hit Dice. Class levels are added on the Build tab."
    return f"It advances to {', '.join(spans)}. New feats, skills and increases are chosen on the Build tab."
