"""Making armies and their units."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from models.actions.units import add_army, add_monster_units, add_units, remove_army, remove_units, rename_army
from models.content.creatures import Monster
from models.creature.creature import Creature
from models.creature.labels import description
from models.encounter.bands import hero_blow_text
from models.encounter.unit import MEMBERS, MOST_FIGURES, USUAL_TROOPS, Army, Unit
from views.document import Document
from views.skirmish.explaining import explain_unit_stat
from views.skirmish.tables import ROSTER_COLUMNS, band_columns, band_rows, roster_rows
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    heading,
    label,
    line_edit,
    row,
    shortened,
    spin_box,
)
from views.widgets.forms import FormDialog
from views.widgets.lazy import load
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_ARMY_COLUMNS = Column("Army"), Column("Units", 6, ">"), Column("Troops", 7, ">")


class SkirmishPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.armies = RowsView(document, "Armies", _ARMY_COLUMNS, "Make an army with “New army”, then add its units.")
        self.roster = RowsView(document, "Units", ROSTER_COLUMNS)
        self.bands = RowsView(document, "Wound bands", [], "Select a unit to see what wounds cost it.")
        self.bands.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.new_army = button("New army…", self._new_army)
        self.rename = button("Rename", self._rename)
        self.disband = button("Remove army", lambda: self._remove_army(self.armies.current))
        self.cards = button("Print cards…", lambda: load("preview.print_dialog.print_cards")(document, self), "", True)
        self.count = spin_box("How many units to add", 1, MOST_FIGURES, 1)
        self.add = button("Add units…", self._add_units, "Of any creature in the campaign or the compendium")
        self.add_alike = button("Add more of these", lambda: self._add_of(self._creature()))
        self.remove = button("Remove unit", lambda: self._remove_unit(self.roster.current.id))
        self.warning = label(tone="warning", wrap=True)
        self.unit_name, self.hero = ElidedLabel(tone="dim"), ElidedLabel(tone="dim")
        adding = label("How many"), self.count, self.add, self.add_alike, self.remove
        armies = row(heading("Armies"), STRETCH, self.new_army, self.rename, self.disband, self.cards)
        self.setLayout(
            column(
                column(armies, self.armies, self.warning),
                (column(row(heading("Units"), STRETCH, *adding), self.roster), 1),
                column(row(heading("Wound bands"), (self.unit_name, 1)), self.bands, self.hero),
                spacing=12,
                margin=10,
            )
        )
        self.cards.setMinimumWidth(self.cards.sizeHint().width() + 16)  # its style pads it once enabled
        self._showing = False
        self.armies.selectionModel().currentRowChanged.connect(self._follow_selection)
        self.roster.selectionModel().currentRowChanged.connect(self._follow_selection)

    def refresh(self) -> None:
        self._showing = True  # rows come and go one by one, and a selection among them may name what is gone
        try:
            self._show_armies()
            self._show_roster()
            self._show_bands()
        finally:
            self._showing = False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if unit := self.roster.current:
            self.document.explain(partial(explain_unit_stat, unit.id, None, "ac"))

    def _follow_selection(self) -> None:
        if not self._showing:
            self.refresh()

    def _show_armies(self) -> None:
        campaign, rows = self.document.campaign, []
        for army in campaign.all(Army):
            units = len(campaign.where(Unit, "army", army.id))
            name = Cell(army.name, edit=Edit(army.name, partial(self._name_army, army.id)))
            cells = [name, Cell(f"{units:,}"), Cell(f"{MEMBERS * units:,}")]
            rows.append(Row(army.id, cells, army.id, on_delete=partial(self._remove_army, army.id)))
        _fill(self.armies, rows)
        self.armies.fit_rows(min(max(2, len(rows)), 4))
        troops = MEMBERS * len(campaign.all(Unit))
        self.warning.setText(f"{troops:,} troops: more than the {USUAL_TROOPS} that the skirmish rules are meant for.")
        self.warning.setVisible(troops > USUAL_TROOPS)
        self.cards.setEnabled(troops > 0)
        for control in (self.rename, self.disband, self.count, self.add):
            control.setEnabled(bool(rows))

    def _show_roster(self) -> None:
        army_id = self.armies.current
        units = self.document.campaign.where(Unit, "army", army_id)
        self.roster.empty = "A unit is five alike. Choose “Add units”." if army_id else "Units belong to an army."
        _fill(self.roster, roster_rows(self.document.table, units, self._remove_unit))
        self.roster.viewport().update()
        self.add_alike.setEnabled(bool(units))
        self.remove.setEnabled(bool(units))

    def _show_bands(self) -> None:
        table, unit = self.document.table, self.roster.current
        sheet = table.sheet(unit.creature) if unit else None
        self.bands.set_columns(band_columns(table, unit))
        self.bands.set_rows(band_rows(table, unit) if unit else [])
        self.bands.fit_rows(5)
        self.unit_name.setText(f"{sheet.creature.name} {unit.number} · {description(sheet)}" if sheet else "")
        blow = hero_blow_text(max(1, sheet.stat("hp").total)) if sheet else ()
        self.hero.setText(f"A hero’s blow, on the card: {' '.join(blow)}" if blow else "")

    def _creature(self) -> Creature:
        return self.document.table.creature(self.roster.current.creature)

    def _new_army(self) -> None:
        name = line_edit("Name")

        def submit() -> None:
            self.armies.select_key(self.document.apply(add_army, name.text()).put[0].id)

        if FormDialog(self, "New army", [("Name", name)], submit, "Make").run():
            self.add.setFocus()

    def _rename(self) -> None:
        self.armies.edit(self.armies.currentIndex().siblingAtColumn(0))

    def _name_army(self, army_id: str, name: str) -> None:
        self.document.act(rename_army, army_id, name)

    def _remove_army(self, army_id: str) -> None:
        self.document.act(remove_army, army_id)

    def _remove_unit(self, unit_id: str) -> None:
        self.document.act(remove_units, [unit_id])

    def _add_units(self) -> None:
        own = sorted(self.document.creatures(), key=lambda creature: creature.role != "troop")
        choices: list[Choice[Creature | Monster]] = [Choice(each.name, each, "in the campaign") for each in own]
        for monster in self.document.library.creatures.offered:
            choices.append(Choice(monster.name, monster, f"CR {monster.challenge}, {monster.size} {monster.type}"))
        army = self.document.campaign.get(Army, self.armies.current)
        if chosen := pick(self, f"Add units to {shortened(army.name)}", choices):
            self._add_of(chosen)

    def _add_of(self, kind: Creature | Monster) -> None:
        self.count.interpretText()
        army_id, count = self.armies.current, self.count.value()
        if isinstance(kind, Monster):
            change = self.document.act(add_monster_units, army_id, kind, count)
        else:
            change = self.document.act(add_units, army_id, kind.id, count)
        if change:
            self.roster.select_key(change.put[0].id)


def _fill(view: RowsView, rows: list[Row]) -> None:
    """Some row is always current, without taking the side panel from what it shows."""
    document, view.document = view.document, None
    view.set_rows(rows)
    if rows and not view.currentIndex().isValid():
        view.select_key(rows[0].key)
    view.document = document
