"""The campaign's encounters, and the one that is being prepared."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup import encounters
from models.actions.fight.setup.loot import loot_of
from models.actions.fight.setup.staging import add_encounter
from models.campaign.fight import Fight
from models.campaign.skirmish import too_many_troops
from models.campaign.table import Table
from models.core.change import Change
from models.encounter.records import Encounter
from views.document import Document
from views.encounter.desks import Desks
from views.encounter.prepare.explaining import explain_level, level_text
from views.encounter.prepare.figures import FiguresPanel
from views.encounter.prepare.forecast import ForecastPanel
from views.encounter.prepare.notes import NotesPanel
from views.encounter.prepare.sides import SidesPanel
from views.encounter.prepare.treasure import TreasurePanel
from views.encounter.skirmish.strength import StrengthPanel
from views.widgets.controls import STRETCH, ElidedLabel, Tone, button, column, combo_box, heading, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View, finish_typing

_COLUMNS = Column("Encounter"), Column("EL", 4, "^"), Column("For the party", 19), Column("Stage", 16)
_STAGES = ("running", "prepared", "over")
_INITIATIVES = (("Initiative by kind", "kind"), ("Initiative by side", "side"), ("Initiative for each", ""))


class PrepareView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = RowsView(document, "Encounters", _COLUMNS, "Choose “New encounter”, then add creatures.")
        self.new = button("New encounter…", self._new, "Ctrl+Shift+E")
        self.new.setShortcut("Ctrl+Shift+E")
        self.rename = button("Rename", lambda: self.list.edit(self.list.currentIndex().siblingAtColumn(0)), "F2")
        self.duplicate = button("Duplicate", self._duplicate, "As it was prepared, with creatures of its own")
        self.remove = button("Remove", partial(self._act, encounters.remove_encounter), "With its extras")
        self.players = button("Player window", lambda: load("encounter.players.window.show_players")(self, document))
        self.print = button("Print…", self._print, "Cards, roster, rules and counters")
        self.name, self.outcome = ElidedLabel(tone="accent"), ElidedLabel(tone="dim")
        self.name.setFont(font(1.15, bold=True))
        self.fight = button("Start the fight", self._start, "Ctrl+Enter", primary=True)
        self.fight.setShortcut("Ctrl+Return")
        self.initiative = combo_box("Who shares a roll of initiative", _INITIATIVES, "kind")
        self.initiative.setMinimumContentsLength(15)
        self.loot = button("Take loot…", self._take_loot, "What was left when the fight ended")
        self.reopen = button("Reopen", partial(self._act, encounters.reopen_encounter), "Go on with the fight")
        self.reset = button("Reset", partial(self._act, encounters.reset_encounter), "Make it ready to be run again")
        self.figures, self.forecast = FiguresPanel(document), ForecastPanel(document)
        self.treasure, self.sides, self.notes = TreasurePanel(document), SidesPanel(document), NotesPanel(document)
        self._panels = {
            "Creatures": self.figures,
            "Forecast": self.forecast,
            "Treasure": self.treasure,
            "Sides": self.sides,
            "Notes": self.notes,
        }
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Parts of the encounter")
        for title, panel in self._panels.items():
            panel.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(panel, title)
        self.strength = StrengthPanel(document)
        self.tabs.addTab(self.strength, "Strength")
        self.desks = Desks(document)
        self.tabs.addTab(self.desks, "Rules")
        top = row(
            heading("Encounters"), STRETCH, self.new, self.rename, self.duplicate, self.remove, self.print, self.players
        )
        stage = row((self.name, 1), self.initiative, self.fight, self.loot, self.reopen, self.reset, spacing=8)
        self.setLayout(
            column(column(top, self.list), (column(stage, self.outcome, (self.tabs, 1)), 1), spacing=12, margin=10)
        )
        self._showing = False
        self.list.selectionModel().currentRowChanged.connect(self._show_current)

    def refresh(self) -> None:
        found = sorted(self.document.campaign.all(Encounter), key=lambda each: _STAGES.index(each.stage))
        self._showing, self.list.document = True, None  # a row that is current by default takes no side panel
        try:
            self.list.set_rows([self._row(encounter) for encounter in found])
            if found and self.list.current is None:
                self.list.select_key(found[0].id)
        finally:
            self._showing, self.list.document = False, self.document
        self.list.fit_rows(min(max(2, len(found)), 4))
        self.start = self.list if found else self.new
        self.desks.refresh_in(self.tabs)
        self._show_current()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.list.current:
            self.document.explain(partial(explain_level, self.list.current))

    def _row(self, encounter: Encounter) -> Row:
        table, over = self.document.table, encounter.stage == "over"
        level, word = level_text(table, Fight(table.campaign, encounter))
        rename = Edit(encounter.name, lambda name: self.document.act(encounters.rename_encounter, encounter.id, name))
        stage = encounter.stage + (", loot left" if over and loot_of(table, encounter.id) else "")
        tone: Tone = "dim" if over else ""
        cells = [
            Cell(encounter.name, tone=tone, edit=rename),
            *(Cell(text, tone=tone) for text in (level, word, stage)),
        ]
        remove = partial(self.document.act, encounters.remove_encounter, encounter.id)
        return Row(encounter.id, cells, encounter.id, partial(explain_level, encounter.id), on_delete=remove)

    def _print(self) -> None:
        load("preview.print_dialog.print_battle")(self.document, self, self.list.current)

    def _show_current(self) -> None:
        if self._showing:
            return
        encounter = self.document.campaign.find(Encounter, self.list.current)
        stage = encounter.stage if encounter else ""
        self.name.setText(encounter.name if encounter else "")
        fight = Fight(self.document.campaign, encounter) if encounter else None
        remark = fight and (fight.encounter.outcome or too_many_troops(self.document.table, fight))
        self.outcome.setText(f"{remark}." if remark else "")
        self.outcome.setVisible(bool(remark))
        self.strength.refresh_in(self.tabs, fight)
        for control in (self.rename, self.duplicate, self.remove, self.print):
            control.setEnabled(encounter is not None)
        for part in (self.fight, self.initiative):
            part.setVisible(stage == "prepared")
        for control in (self.loot, self.reopen, self.reset):
            control.setVisible(stage == "over")
        self.tabs.setVisible(encounter is not None)
        if encounter:
            self.loot.setEnabled(stage == "over" and bool(loot_of(self.document.table, encounter.id)))
            for panel in self._panels.values():
                panel.turn_to(encounter.id)
            self.desks.turn_to(encounter.id)

    def _act(self, action: Callable[[Table, str], Change]) -> Change | None:
        finish_typing(self.window())
        return self.document.act(action, self.list.current)

    def _new(self) -> None:
        name = line_edit("Name")

        def submit() -> None:
            self.list.select_key(self.document.apply(add_encounter, name.text()).put[0].id)

        if FormDialog(self, "New encounter", [("Name", name)], submit, "Make").run():
            self.tabs.setCurrentWidget(self.figures)
            self.figures.add.setFocus()

    def _duplicate(self) -> None:
        if change := self._act(encounters.duplicate_encounter):
            self.list.select_key(change.put[0].id)

    def _start(self) -> None:
        self.fight.setFocus()  # its key works from the sidebar too, whence the board would not take the keyboard
        shared = self.initiative.currentData()
        start = partial(StartFight, grouped=bool(shared), by_side=shared == "side")
        self._act(lambda table, encounter_id: perform(table, start(encounter=encounter_id)))

    def _take_loot(self) -> None:
        load("encounter.ending.loot.take_loot_later")(self, self.document, self.list.current)
