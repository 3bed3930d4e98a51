"""An army roster: armies, their units of five, and the heroes who stand alone."""

import re

from msgspec.structs import replace

from models.actions.creatures import add_creature, add_monster
from models.actions.fight.setup.encounters import COLORS
from models.actions.units import add_army, add_units, edit_army, troop_of, units_for
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.names import choose, slug, spellings, unknown_name
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.objects import is_object
from models.encounter.unit import MEMBERS, Army
from models.exchange.importing.imported import Imported
from models.exchange.tables.grid import Grid, Row, yes_or_no
from models.exchange.tables.numbers import Numbers

_MOST_ROWS, _MOST_ARMIES, _MOST_KINDS = 2000, 100, 300
_RACE_AND_CLASS = re.compile(r"(.+) ([^\W\d]+)(?: ([1-9][0-9]?))?")
_UNNAMED = "Imported army"
_ALONE = ("hero", "alone", "solo", "leader")
_COLORS = COLORS | {
    "Grey": COLORS["Gray"],
    "Yellow": "#b89b1e",
    "Black": "#2b2b2b",
    "White": "#d9d6d0",
    "Brown": "#7a5230",
}


def read_roster(table: Table, grid: Grid, label: str) -> Imported:
    grid.limit(len(grid.rows), _MOST_ROWS, "rows of troops")
    grid.limit(len({row.text("army").casefold() for row in grid.rows}), _MOST_ARMIES, "armies")
    grid.limit(
        len({(row.text("creature"), row.text("name"), row.text("unit")) for row in grid.rows}),
        _MOST_KINDS,
        "kinds of troop",
    )
    return _Reader(table, grid).read(label)


class _Reader:
    def __init__(self, table: Table, grid: Grid) -> None:
        self._table, self._grid, self._numbers = table, grid, Numbers(grid, ())
        self._put: dict[str, Record] = {}
        self._creatures: dict[tuple[str, str], Creature] = {}
        self._colored: dict[str, str] = {}

    def read(self, label: str) -> Imported:
        name, figures = "", dict[str, int]()
        for row in self._grid.rows:
            name = self._grid.name(row, "army") or name  # as under a merged cell
            if not name:
                self._grid.remark("assumed", f'No army is named, so it is "{_UNNAMED}".', row.line)
            army = self._army(row, name or _UNNAMED)
            figures[army.name] = figures.get(army.name, 0) + self._muster(row, army)
        lines = [f"Mustered for {army}: {counted(count, 'unit')}." for army, count in figures.items()]
        for line in lines:
            self._grid.remark("understood", line)
        change = Change(label, tuple(self._put.values()), log=self._table.log(*lines))
        return Imported(change, "an army roster", self._grid.remarks)

    def _do(self, change: Change) -> None:
        self._table = self._table.after(change)
        self._put |= {record.id: record for record in change.put}

    def _army(self, row: Row, name: str) -> Army:
        armies, spelled = self._table.campaign.all(Army), slug(name)
        exact = (each for each in armies if each.name.casefold() == name.casefold())
        army = next(exact, None) or next((each for each in armies if spelled and slug(each.name) == spelled), None)
        if not army:
            self._do(raised := add_army(self._table, name))
            army = self._table.campaign.get(Army, raised.put[0].id)
        elif army.id not in self._put:
            self._grid.remark("assumed", f"These troops join {army.name}, which the campaign has already.", row.line)
        friendly, color = self._grid.flag(row, "friendly"), self._grid.name(row, "color")
        with self._grid.at(row, "color"):
            color = _color(color) if color else ""
            if color and self._colored.setdefault(army.id, color) != color:
                self._grid.remark("assumed", f"{army.name} has two colors, and keeps the first.", row.line)
            color = self._colored.get(army.id, army.color)
            self._do(edit_army(self._table, army.id, army.name, color, army.friendly if friendly is None else friendly))
        return army

    def _muster(self, row: Row, army: Army) -> int:
        """How many units the row adds."""
        grid, hero = self._grid, self._grid.name(row, "alone")
        troops, units = self._numbers.whole(row, "troops"), self._numbers.whole(row, "units")
        kind, name, unit = (grid.name(row, field) for field in ("creature", "name", "unit"))
        kind, name = (kind, name or unit) if kind else (unit, name)
        alone = True if hero.lower() in _ALONE else yes_or_no(hero)
        if hero and alone is None:  # the column names the hero
            if kind or name:
                led = Row(row.line, {field: text for field, text in row.cells.items() if field != "alone"})
                return self._muster(led, army) + self._muster(Row(row.line, {"alone": hero}), army)
            name, alone = hero, True
        if 0 in (troops, units) and not troops and not units:
            grid.remark("assumed", f'Passed over "{name or kind}", as there are none.', row.line)
            return 0
        if not (kind or name or troops or units):
            return 0
        with grid.at(row, next((field for field in ("creature", "unit", "name") if field in row.cells), "creature")):
            creature = self._creature(row, kind, name)
        if alone is None and not units and (troops or 1) == 1 and (troops or creature.role != "troop"):
            alone = True
            grid.remark("assumed", f"{creature.name} is one, and so stands alone.", row.line)
        alone = bool(alone) or is_object(self._table.sheet(creature.id))
        members = 1 if alone else MEMBERS
        count = units or (troops if alone else units_for(troops or 1)) or 1
        if not alone and troops != count * members and (troops or not units):
            given = counted(troops, "troop") if troops else "no number"
            grid.remark("assumed", f"{creature.name}, with {given}, is {counted(count, 'unit')} of five.", row.line)
        with grid.at(row, "units" if units else "troops"):
            self._do(add_units(self._table, army.id, creature.id, count, alone))
        return count

    def _creature(self, row: Row, kind: str, name: str) -> Creature:
        if (kind, name) not in self._creatures:
            self._creatures[kind, name] = self._find(row, kind, name)
        return self._creatures[kind, name]

    def _find(self, row: Row, kind: str, name: str) -> Creature:
        """One of the campaign's own by that name, or else a troop of the compendium's creature."""
        if not (wanted := name or kind):
            raise MusterError("is empty, though the row is not")
        table, own = self._table, regulars(self._table.campaign)
        monster = table.library.creatures.match(kind or name)
        for level, key in enumerate(spellings(wanted)):
            for each in own:
                if spellings(each.name)[level] == key and (
                    not (name and kind and monster) or each.role != "troop" or each.race == monster.id
                ):
                    return each
        if not monster and (recruit := _recruit(table, kind or name, wanted)):
            self._do(add_creature(table, recruit))
            self._grid.remark("assumed", f"{wanted} is a new troop, with plain scores and no gear yet.", row.line)
            return recruit
        if not monster:
            known = (each.name for each in (*own, *table.library.creatures, *table.library.creatures.apart))
            raise unknown_name("creature", kind or name, known)
        renamed = {"name": name} if name and kind and slug(name) != slug(monster.name) else {}
        if not renamed and (troop := troop_of(table, monster)):
            return troop
        self._do(joining := replace(add_monster(table, monster, role="troop", **renamed), log=()))
        return self._table.creature(joining.put[0].id)


def _recruit(table: Table, typed: str, name: str) -> Creature | None:
    """A troop such as "human warrior 2", which is a race and a class."""
    match = _RACE_AND_CLASS.fullmatch(typed)
    race, trade = (
        (table.library.races.match(match[1]), table.library.classes.match(match[2])) if match else (None, None)
    )
    if not (match and race and trade):
        return None
    return Creature(id=table.new_id(), name=name, race=race.id, role="troop", levels=(trade.id,) * int(match[3] or 1))


def _color(typed: str) -> str:
    digits = typed.removeprefix("#").lower()
    if len(digits) in (3, 6) and not digits.strip("0123456789abcdef"):
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    return _COLORS[choose("color", typed, _COLORS)]
