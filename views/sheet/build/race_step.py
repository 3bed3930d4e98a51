"""The guide's first step: the common races laid out, and what the chosen one gives."""

from functools import partial

from models.actions.building import choose_race
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.build.identity import Identity
from views.sheet.build.pickers import pick_race, race_note
from views.widgets.controls import (
    STRETCH,
    button,
    column,
    heading,
    row,
)
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class RaceStep(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.identity = Identity(document)
        self.races = RowsView(document, "Races", [Column("", 16), Column("", 26), Column("")])
        self.traits = RowsView(document, "Racial traits", [Column("", 22), Column("")], "No racial traits.")
        other = button("A monster or another race…", lambda: pick_race(document, self))
        title = row(heading("Race"), STRETCH, other)
        self.setLayout(column(self.identity, title, self.races, heading("Traits"), (self.traits, 1), margin=10))
        self.start = self.identity.name
        self.identity.name.returnPressed.connect(self._go_to_races)

    def show_sheet(self, sheet: Sheet) -> None:
        library, creature = sheet.library, sheet.creature
        own = library.race(creature.race)
        rows = []
        for race in {race.id: race for race in (*library.races, own)}.values():
            take = partial(self._take, race.id)
            name = Cell(race.name, bold=race is own, checked=race.id == own.id, on_check=take, on_click=take)
            rows.append(Row(race.id, [name, race_note(race), Cell(race.summary, tone="dim")], on_activate=take))
        self.races.set_rows(rows)
        self.races.fit_rows(min(len(rows), 9))
        traits = enumerate(sheet.own_shape.body.features)
        self.traits.set_rows([Row(n, [Cell(trait.name, bold=True), trait.summary]) for n, trait in traits])

    def _go_to_races(self) -> None:
        self.races.select_key(self.sheet.creature.race)
        self.races.setFocus()

    def _take(self, race_id: str, _ticked: bool = True) -> None:
        self.document.act(choose_race, self.document.creature_id, race_id)
