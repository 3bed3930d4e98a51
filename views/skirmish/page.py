"""Mustering armies, sending them to fight, and tending them afterwards."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from models.actions.unit_wounds import enter_results, regroup, regroupable, reinforce, rest_army
from models.actions.units import add_monster_units, add_units, remove_army, remove_units, rename_army, units_for
from models.campaign.armies import Standing, roster, standing
from models.content.creatures import Monster
from models.creature.creature import Creature
from models.creature.labels import description
from models.encounter.objects import is_object
from models.encounter.unit import MOST_FIGURES, USUAL_TROOPS, Army, Unit
from views.document import Document
from views.skirmish import tables
from views.skirmish.dialogs import ask_army, ask_battle, ask_kind, ask_move
from views.skirmish.explaining import explain_unit_stat
from views.skirmish.meter import Meter, MeterDelegate
from views.skirmish.roster import Roster
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    Part,
    boxed,
    button,
    column,
    combo_box,
    heading,
    label,
    row,
    spin_box,
)
from views.widgets.forms import sentence
from views.widgets.keys import SkirmishKey
from views.widgets.lazy import load
from views.widgets.rows import Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_UNITS, _TROOPS, _ALONE = "units", "troops", "alone"
_WAYS = ("units of five", _UNITS), ("troops", _TROOPS), ("standing alone", _ALONE)
_HOW_TO_ENTER = (
    "Type the hit points left on each card and press Enter: 0 if it is destroyed, five numbers if it split, "
    "nothing if it is as it was."
)


class SkirmishPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.armies = RowsView(document, "Armies", tables.ARMY_COLUMNS, "Choose “New army”, then add its units.")
        self.roster = Roster(document)
        self.bands = RowsView(document, "Wound bands", [], "Select a unit to see what wounds cost it.")
        self.bands.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._army_meters = MeterDelegate(self.armies, tables.ARMY_METER)
        self._unit_meters = MeterDelegate(self.roster, tables.ROSTER_METER)
        self.setLayout(column(self._top(), (self._middle(), 1), self._bottom(), spacing=10, margin=10))
        SkirmishKey.NEW.press(self.new_army)
        SkirmishKey.ADD.press(self.add)
        SkirmishKey.WHO_WINS.press(self.who_wins)
        SkirmishKey.FIGHT.press(self.fight)
        self._showing = False
        self.armies.selectionModel().currentRowChanged.connect(self._follow_selection)
        self.roster.selectionModel().currentRowChanged.connect(self._follow_selection)
        self.roster.typed.connect(self._follow_selection)
        self.roster.ran_out.connect(self._next_army)
        self.roster.given_up.connect(partial(self._take_results, False))

    def _top(self) -> QWidget:
        document = self.document
        self.new_army = button("New army…", self._new_army)
        self.edit = button("Edit…", lambda: ask_army(self, document, self._army), "Its name, color and friendliness")
        self.disband = button("Remove army", lambda: document.act(remove_army, self.armies.current))
        self.who_wins = button("Who wins?…", lambda: load("skirmish.who_wins.dialog.ask_who_wins")(self, document))
        self.cards = button("Print…", lambda: load("preview.print_dialog.print_battle")(document, self))
        self.fight = button("Fight…", self._fight, "Prepare an encounter of these armies", primary=True)
        self.fight.setMinimumWidth(self.fight.sizeHint().width() + 16)  # its style pads it once enabled
        self.warning = label(tone="warning", wrap=True)
        own, battle = (self.new_army, self.edit, self.disband), (self.who_wins, self.cards, self.fight)
        return _panel(row(heading("Armies"), *own, STRETCH, *battle), self.armies, self.warning)

    def _middle(self) -> QWidget:
        act = self.document.act
        self.army_name = ElidedLabel(tone="dim")
        self.count, self.way = spin_box("How many to add", 1, MOST_FIGURES, 1), combo_box("Add them as", _WAYS)
        self.add = button("Add…", self._add_units, "Any creature or character, a siege engine, a gate or a wall")
        self.add_alike = button("Add more of these", self._add_alike)
        self.move_unit = button("Move…", lambda: ask_move(self, self.document, self.roster.current), "To another army")
        self.reinforce = button("Reinforce", lambda: act(reinforce, [self.roster.current.id]), "Make this unit whole")
        self.remove = button("Remove unit", lambda: act(remove_units, [self.roster.current.id]))
        self.enter = button("Enter results", partial(self._take_results, True), "From cards, after a battle on paper")
        self.rest = button("Night’s rest", lambda: act(rest_army, self.armies.current), "This army’s living heal")
        self.regroup = button("Regroup", lambda: act(regroup, self.armies.current), "Join wounded units of one kind")
        self.reinforce_all = button("Reinforce all", self._reinforce_all, "Make this whole army whole")
        self.how = label(_HOW_TO_ENTER, "dim", wrap=True)
        self.apply = button("Apply results", self._apply_results, primary=True)
        self.cancel = button("Cancel", partial(self._take_results, False))
        army = self.enter, self.rest, self.regroup, self.reinforce_all
        self._tending = _panel(row(self.move_unit, self.reinforce, self.remove, STRETCH, *army))
        self._entering = _panel(row((self.how, 1), self.apply, self.cancel))
        self._entering.hide()
        head = row(heading("Units"), (self.army_name, 1), self.count, self.way, self.add, self.add_alike)
        return _panel(head, (self.roster, 1), self._tending, self._entering)

    def _bottom(self) -> QWidget:
        self.band_title = heading("Wound bands")
        self.unit_name, self.note = ElidedLabel(tone="dim"), ElidedLabel(tone="dim")
        self._details = _panel(row(self.band_title, (self.unit_name, 1)), self.bands, self.note)
        return self._details

    @property
    def _army(self) -> Army:
        return self.document.campaign.get(Army, self.armies.current)

    def refresh(self) -> None:
        self._showing = True  # rows come and go one by one, and a selection among them may name what is gone
        try:
            rosters = {army.id: roster(self.document.table, army.id) for army in self.document.campaign.all(Army)}
            self._show_armies(rosters)
            self._show_roster(rosters.get(self.armies.current, []))
            self._show_unit()
        finally:
            self._showing = False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if unit := self.roster.current:
            self.document.explain(partial(explain_unit_stat, unit.id, None, "ac"))

    def _follow_selection(self) -> None:
        if not self._showing:
            self.refresh()

    def _show_armies(self, rosters: dict[str, list[Standing]]) -> None:
        act, rows = self.document.act, []
        for army in self.document.campaign.all(Army):
            units = rosters[army.id]
            rename, remove = partial(self._rename, army.id), partial(act, remove_army, army.id)
            rows.append(tables.army_row(army, units, rename, remove))
            self._army_meters.meters[army.id] = Meter(army.color, *tables.army_hit_points(units))
        _fill(self.armies, rows)
        self.start = self.armies if rows else self.new_army
        self.armies.fit_rows(min(max(2, len(rows)), 4))
        everyone = [each for units in rosters.values() for each in units]
        troops = sum(each.troops for each in everyone)
        self.warning.setText(f"{troops:,} troops: more than the {USUAL_TROOPS} that the skirmish rules are meant for.")
        self.warning.setVisible(troops > USUAL_TROOPS)
        able = sum(any(each.pool for each in units) for units in rosters.values())
        _enable(bool(rows), self.edit, self.disband, self.count, self.way, self.add)
        _enable(bool(everyone), self.cards, self.enter)
        self.fight.setEnabled(able > 0)
        self.who_wins.setEnabled(able > 1)

    def _show_roster(self, units: list[Standing]) -> None:
        army = self._army if self.armies.current else None
        self.army_name.setText(f"of {army.name}" if army else "")
        self.roster.empty = (
            "A unit is five alike. Choose “Add”, or press Insert." if army else "Units belong to an army."
        )
        color = army.color if army else ""
        self._unit_meters.meters = {each.unit.id: Meter(color, each.pool, each.whole) for each in units}
        result = None if self.roster.results is None else self.roster.result_cell
        _fill(self.roster, tables.roster_rows(units, lambda each: self.document.act(remove_units, [each]), result))
        _enable(bool(units), self.add_alike, self.remove)
        self.move_unit.setEnabled(bool(units) and self.armies.rows.rowCount() > 1)
        self.rest.setEnabled(any(each.pool < each.whole for each in units))
        self.regroup.setEnabled(any(regroupable(units)))
        self.reinforce_all.setEnabled(any(each.unit.lost for each in units))

    def _show_unit(self) -> None:
        unit = standing(self.document.table, self.roster.current.id) if self.roster.current else None
        self.reinforce.setEnabled(bool(unit and unit.unit.lost))
        self.bands.set_columns(tables.band_columns(unit))
        self.bands.set_rows(tables.band_rows(unit) if unit else [])
        self.bands.fit_rows(5)
        self.band_title.setText("Standing alone" if unit and unit.unit.alone else "Wound bands")
        self.unit_name.setText(f"{unit.name} · {description(unit.sheet)}" if unit else "")
        self.note.setText(tables.note_on(unit) if unit else "")
        fault = self.roster.fault(unit.unit.id) if unit else ""
        self.how.setText(sentence(fault) if fault else _HOW_TO_ENTER)

    def _new_army(self) -> None:
        if army_id := ask_army(self, self.document):
            self.armies.select_key(army_id)
            self.add.setFocus()

    def _rename(self, army_id: str, name: str) -> None:
        self.document.act(rename_army, army_id, name)

    def _fight(self) -> None:
        if battle := ask_battle(self, self.document):
            self.document.page_wanted.emit("Encounter")
            self.document.encounter_wanted.emit(battle)

    def _add_units(self) -> None:
        """There is only one of a player character, who therefore stands alone."""
        chosen, troops = ask_kind(self, self.document, self._army)
        if isinstance(chosen, Creature) and chosen.role == "pc":
            self._add_of(chosen, True, troops or 1)
        elif chosen:
            self._add_of(chosen, self.way.currentData() == _ALONE, troops)

    def _add_alike(self) -> None:
        self._add_of(self.document.table.creature(self.roster.current.creature), self.roster.current.alone)

    def _add_of(self, kind: Creature | Monster, alone: bool, troops: int | None = None) -> None:
        self.count.interpretText()
        document, army_id, count = self.document, self.armies.current, self.count.value()
        alone = alone or (kind.stands_apart if isinstance(kind, Monster) else is_object(document.table.sheet(kind.id)))
        if troops is not None:
            count = troops if alone else units_for(troops)
        elif self.way.currentData() == _TROOPS and not alone:
            count = units_for(count)
        if isinstance(kind, Monster):
            change = document.act(add_monster_units, army_id, kind, count, alone)
        else:
            change = document.act(add_units, army_id, kind.id, count, alone)
        if change:
            self.roster.select_key(change.put[0].id)

    def _reinforce_all(self) -> None:
        self.document.act(reinforce, [unit.id for unit in self.document.campaign.where(Unit, "army", self._army.id)])

    def _take_results(self, wanted: bool) -> None:
        """The bands make way, so that more of the roster shows."""
        self.roster.setFocus()
        self.roster.take_results(wanted)
        self._entering.setVisible(wanted)
        self._tending.setHidden(wanted)
        self._details.setHidden(wanted)
        self.refresh()
        if wanted:
            self.roster.go_to_result(0)

    def _next_army(self) -> None:
        for later in self.armies.rows.rows[self.armies.currentIndex().row() + 1 :]:
            if self.document.campaign.where(Unit, "army", later.value):
                self.armies.select_key(later.key)
                self.roster.go_to_result(0)
                return
        self.apply.setFocus()

    def _apply_results(self) -> None:
        typed = (self.roster.results or {}).items()
        if self.document.act(enter_results, {u: text for u, text in typed if self.document.campaign.find(Unit, u)}):
            self._take_results(False)


def _panel(*parts: Part) -> QWidget:
    return boxed(column(*parts))


def _enable(enabled: bool, *controls: QWidget) -> None:
    for control in controls:
        control.setEnabled(enabled)


def _fill(view: RowsView, rows: list[Row]) -> None:
    """Some row is always current, without taking the side panel from what it shows."""
    document, view.document = view.document, None
    view.set_rows(rows)
    if rows and not view.currentIndex().isValid():
        view.select_key(rows[0].key)
    view.document = document
    view.viewport().update()  # a meter's color is no part of its row
