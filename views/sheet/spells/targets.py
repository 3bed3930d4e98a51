"""Ticking a spell's targets from the keyboard: a few letters of a name, then Space for one more or Enter to finish."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from models.actions.fight.magic.onslaughts import volleys_at
from models.campaign.fight import Fight
from models.campaign.roster import company
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.core.names import words
from models.core.words import listed
from models.creature.creature import Creature
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import is_out
from views.document import Document
from views.sheet.spells.odds import COLUMNS, has_odds, odds_cells
from views.widgets.controls import ElidedLabel, button, column, line_edit, row
from views.widgets.keys import TargetKey
from views.widgets.picker import ListKeys
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_MOST_ROWS = 8
_MOST_ODDS = 30  # of rows that are not ticked, so that a crowd does not slow the typing


class TargetList(QWidget):
    """If what is `ticked` is only `suggested`, the first tick of another takes its place. So does any, if `single`."""

    changed = Signal()

    def __init__(
        self,
        document: Document,
        creatures: list[Creature],
        ticked: Iterable[Target],
        suggested: bool = False,
        single: bool = False,
    ) -> None:
        super().__init__()
        self._document, self._creatures = document, creatures
        self._onslaught: Onslaught | None = None
        self._on = ""  # the kind of item that the spell lies on
        self._volleys: dict[str, int] = {}
        self._odds: dict[tuple[str, int, bool], list[Cell]] = {}
        self._suggested, self._single, self._touched = suggested, single, False
        present = {creature.id for creature in creatures}
        self._ticked = {target.creature: target.on for target in ticked if target.creature in present}
        self.search = line_edit("Find a target", placeholder="Type a name; Space ticks it")
        self.list = RowsView(None, "Targets", [Column("")], "Nobody has that name.")
        self.list.fit_rows(min(len(creatures), _MOST_ROWS))
        self.summary = ElidedLabel(tone="dim")
        party = button("Party", self._tick_party, "Tick every player character and companion")
        TargetKey.PARTY.press(party)
        party.setParent(self)
        party.setHidden(single)
        foes = button("Foes", self._tick_foes, "Tick every foe of the party that is still up")
        TargetKey.FOES.press(foes)
        foes.setParent(self)
        foes.setHidden(single or not Fight.running(document.campaign))
        self.setLayout(column(row((self.search, 1), party, foes), self.list, self.summary, spacing=4))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        ListKeys(self.search, self.list)
        self._filter()

    def aim(self, onslaught: Onslaught | None) -> None:
        """Show each one's odds against this."""
        self._on = self._document.library.spells[onslaught.spell].on if onslaught and onslaught.spell else ""
        self._onslaught = onslaught if onslaught and has_odds(onslaught.attack) else None
        self._odds, self._volleys = {}, {}
        place = max(0, self.list.currentIndex().row())
        columns = [Column("Target" if self._onslaught else ""), *[Column("")] * bool(self._on)]
        columns += [Column("Volleys", 5, "^")] * self._shares_volleys + list(COLUMNS if self._onslaught else ())
        self.list.set_columns(columns)
        self.list.fit_rows(min(len(self._creatures), _MOST_ROWS))
        self._show()
        self.list.setCurrentIndex(self.list.rows.index(place, 0))

    def suggest(self, creature_ids: Iterable[str]) -> None:
        """Tick these in place of what was suggested before, unless the user has ticked some."""
        if not self._touched:
            self._ticked = dict.fromkeys(each for each in creature_ids if any(c.id == each for c in self._creatures))
            self._suggested = len(self._ticked) < 2
            self._show()

    @property
    def _shares_volleys(self) -> bool:
        return self._onslaught is not None and self._onslaught.volleys > 1 and not self._onslaught.attack.area

    @property
    def chosen(self) -> tuple[Target, ...]:
        return tuple(Target(each, on, self._volleys.get(each, 0)) for each, on in self._ticked.items())

    def targets(self) -> tuple[Target, ...]:
        """Those ticked, and the one whose name is being typed."""
        if self.search.text().strip():
            if not self.list.current:
                raise MusterError(f'nobody is called "{self.search.text().strip()}"')
            self._tick(self.list.current, True)
            self.search.clear()
        return self.chosen

    def _filter(self) -> None:
        self._show()
        self.list.setCurrentIndex(self.list.rows.index(0, 0))

    def _show(self) -> None:
        typed = "".join(words(self.search.text()))
        named = [("".join(words(creature.name)), creature) for creature in self._creatures]
        found = sorted((pair for pair in named if typed in pair[0]), key=lambda pair: not pair[0].startswith(typed))
        volleys: dict[str, int] = {}
        with suppress(MusterError):  # too many targets are refused when the dialog is accepted
            if self._onslaught:
                volleys = dict(zip(self._ticked, volleys_at(self._onslaught, self.chosen), strict=True))
        self.list.set_rows(
            [self._row(creature, volleys, place < _MOST_ODDS) for place, (_, creature) in enumerate(found)]
        )
        names = listed(creature.name for creature in self._creatures if creature.id in self._ticked)
        self.summary.setText(f"On {names}" if names else "On nobody")
        self.changed.emit()

    def _row(self, creature: Creature, volleys: dict[str, int], near: bool) -> Row:
        ticked = creature.id in self._ticked
        cells = [Cell(creature.name, bold=ticked, checked=ticked, on_check=partial(self._tick, creature.id))]
        if self._on and ticked:
            carried = (h for h in self._document.table.sheet(creature.id).fitted if h.carried)
            weapon = self._on == "weapon"
            fitting = [h for h in carried if ((h.gear.weapon or h.gear.kind.ammunition) if weapon else h.gear.armor)]
            names = {None: f"The {self._on} in use"} | {h.item.id: h.name for h in fitting}
            on = self._ticked[creature.id] = self._ticked[creature.id] if self._ticked[creature.id] in names else None
            edit = Edit(on, partial(self._lay_on, creature.id), choices=[(name, i) for i, name in names.items()])
            cells.append(Cell(f"{names[on]} ▾", "Click or press Enter to choose another", "accent", edit=edit))
        if (onslaught := self._onslaught) and (ticked or near):
            count = volleys.get(creature.id, onslaught.volleys)
            if self._shares_volleys:
                edit = Edit(count, partial(self._give_volleys, creature.id), (1, onslaught.volleys))
                cells.append(Cell(str(count), "Type how many are for it", "accent", edit=edit) if ticked else Cell())
            key = creature.id, count, creature.id == next(iter(self._ticked), creature.id)
            if key not in self._odds:
                self._odds[key] = odds_cells(self._document.table, onslaught, *key)
            cells += self._odds[key]
        return Row(creature.id, cells, creature.id)

    def _give_volleys(self, creature_id: str, count: int) -> None:
        self._volleys[creature_id] = count
        self._show()

    def _tick(self, creature_id: str, ticked: bool) -> None:
        on = self._ticked.pop(creature_id, None)
        if ticked and (self._single or self._suggested):
            self._ticked.clear()
        self._suggested, self._touched = False, True
        self._ticked |= {creature_id: on} if ticked else {}
        self._show()

    def _lay_on(self, creature_id: str, item_id: str | None) -> None:
        self._ticked[creature_id] = item_id
        self._show()

    def _tick_party(self) -> None:
        friends = {creature.id for creature in company(self._document.campaign)}
        self._tick_all(creature.id for creature in self._creatures if creature.id in friends)

    def _tick_foes(self) -> None:
        table, fight = self._document.table, Fight.now(self._document.campaign)
        foes = {figure.creature for figure in fight.order if not fight.encounter.side(figure.side).friendly}
        self._tick_all(each.id for each in self._creatures if each.id in foes and not is_out(table.sheet(each.id)))

    def _tick_all(self, creature_ids: Iterable[str]) -> None:
        self._ticked, self._suggested = dict.fromkeys(creature_ids) | ({} if self._suggested else self._ticked), False
        self._touched = True
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Space:
            if current := self.list.current:
                self._tick(current, bool(self.search.text()) or current not in self._ticked)
                self.search.clear()
            return True
        return super().eventFilter(watched, event)
