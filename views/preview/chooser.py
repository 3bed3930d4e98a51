"""The list in which the user ticks whom to print."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from models.campaign import roster
from models.campaign.fight import Fight
from models.content.creatures import Monster
from models.core.words import counted
from models.encounter.records import Figure
from models.encounter.unit import Army, Unit
from views.document import Document
from views.preview.order import CARDS, ITEMS, Designed
from views.widgets.controls import button, column, row
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_ROLES = {"pc": "PC", "npc": "NPC", "troop": "troop", "extra": "in an encounter"}
_DESIGN = "design"


class Chooser(QWidget):
    """Each kind of printout keeps its own ticks."""

    changed = Signal()

    def __init__(self, document: Document, designed: Designed | None = None) -> None:
        super().__init__()
        self._document, self._kind, self._encounter = document, "", ""
        self._designed = designed
        creatures = document.creatures()
        party = {creature.id for creature in roster.party(document.campaign)}
        self._ticked: dict[str, set[str]] = {
            "sheet": {document.creature_id},
            "summary": set(party),
            "blocks": {creature.id for creature in creatures if roster.is_active(document.campaign, creature)} - party,
            CARDS: {each.id for each in (*document.campaign.all(Unit), *document.campaign.all(Figure))},
            ITEMS: {_DESIGN} if designed else set(_notable_items(document)),
        }
        self._monsters: dict[str, Monster] = {}
        empty = "There is nobody to print yet. Add a creature from the compendium."
        self.list = RowsView(None, "Whom to print", [Column(""), Column("", 7, ">")], empty)
        self.all = button("All", lambda: self._tick(self._keys(), True))
        self.none = button("None", lambda: self._tick(self._keys(), False))
        self.add = button("Add from the compendium…", self._add_monster, "Prints it without adding it to the campaign")
        self.setLayout(column((self.list, 1), row(self.all, self.none), self.add))

    @property
    def records(self) -> tuple[str, ...]:
        ticked = self._ticked[self._kind] - {_DESIGN, *self._monsters}
        return tuple(key for key in self._keys() if key in ticked)

    @property
    def designs(self) -> tuple[Designed, ...]:
        return (self._designed,) if self._designed and _DESIGN in self._ticked[self._kind] else ()

    @property
    def monsters(self) -> tuple[str, ...]:
        return tuple(monster.id for key, monster in self._monsters.items() if key in self._ticked[self._kind])

    def show_kind(self, kind: str, encounter: str = "") -> None:
        """Cards are of an encounter's figures, or else of the armies' units."""
        self._kind, self._encounter = kind, encounter
        self.add.setVisible(kind != ITEMS)
        self._refresh()

    def _keys(self) -> list[str]:
        return [found.value for found in self.list.rows.rows if found.value]

    def _tick(self, keys: Iterable[str], on: bool) -> None:
        ticked = self._ticked[self._kind]
        (ticked.update if on else ticked.difference_update)(keys)
        self._refresh()

    def _refresh(self) -> None:
        cards = self._figure_rows() if self._encounter else self._unit_rows()
        own = cards if self._kind == CARDS else self._creature_rows()
        added = (self._row(key, monster.name, f"CR {monster.challenge}") for key, monster in self._monsters.items())
        self.list.set_rows(list(self._item_rows()) if self._kind == ITEMS else [*own, *added])
        self.changed.emit()

    def _row(self, key: str, name: str, note: str) -> Row:
        tick = Cell(name, checked=key in self._ticked[self._kind], on_check=partial(self._tick, [key]))
        return Row(key, [tick, Cell(note, tone="dim")], key)

    def _creature_rows(self) -> Iterator[Row]:
        return (self._row(each.id, each.name, _ROLES[each.role]) for each in self._document.creatures())

    def _unit_rows(self) -> Iterator[Row]:
        campaign = self._document.campaign
        for army in campaign.all(Army):
            if units := campaign.where(Unit, "army", army.id):
                yield self._group(army.id, army.name, [unit.id for unit in units], "card")
                for unit in units:
                    yield self._row(unit.id, self._document.table.creature(unit.creature).name, f"no. {unit.number}")

    def _figure_rows(self) -> Iterator[Row]:
        fight = Fight.of(self._document.campaign, self._encounter)
        present = [figure for figure in fight.figures if figure.creature and not figure.gone]
        for side in dict.fromkeys(figure.side for figure in present):
            own = [figure for figure in present if figure.side == side]
            yield self._group(side, fight.encounter.side(side).name, [figure.id for figure in own], "card")
            yield from (self._row(figure.id, fight.name(figure), "") for figure in own)

    def _group(self, key: str, name: str, ids: list[str], noun: str) -> Row:
        whole = self._ticked[self._kind].issuperset(ids)
        tick = Cell(name, bold=True, checked=whole, on_check=partial(self._tick, ids))
        return Row(key, [tick, Cell(counted(len(ids), noun), tone="dim")])

    def _item_rows(self) -> Iterator[Row]:
        document = self._document
        if self._designed:
            yield self._row(_DESIGN, self._designed.name, "design")
        for creature in sorted(document.creatures(), key=lambda each: each.id != document.creature_id):
            if holdings := list(document.table.sheet(creature.id).fitted):
                yield self._group(creature.id, creature.name, [holding.item.id for holding in holdings], "item")
                yield from (self._row(holding.item.id, holding.label, "") for holding in holdings)

    def _add_monster(self) -> None:
        offered = self._document.library.creatures.offered
        choices = [Choice(each.name, each, f"CR {each.challenge}, {each.size} {each.type}") for each in offered]
        if monster := pick(self, "Add from the compendium", choices):
            key = f"monster:{monster.id}"
            self._monsters[key] = monster
            self._tick([key], True)
            self.list.select_key(key)


def _notable_items(document: Document) -> Iterator[str]:
    """The selected creature's weapons, armor and magic."""
    holdings = document.sheet.fitted if document.sheet else ()
    return (h.item.id for h in holdings if h.gear.form != "other" or h.gear.kind.magic or h.gear.design.spell)
