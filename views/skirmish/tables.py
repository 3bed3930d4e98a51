"""The columns and rows of the roster and of a unit's bands."""

from collections.abc import Callable
from functools import partial

from models.campaign.table import Table
from models.creature.attacks import Attack
from models.creature.labels import description, stat_text
from models.encounter.bands import Band, bands, least_damage_text, usual_attacks
from models.encounter.unit import MEMBERS, Unit
from views.skirmish.explaining import explain_band, explain_unit_attack, explain_unit_stat
from views.widgets.rows import Cell, Column, Row

_ARMOR = {"ac": "AC", "ac.touch": "Touch", "ac.flat_footed": "Flat"}
_ROSTER_STATS = {
    "hp": "hp",
    **_ARMOR,
    "save.fort": "Fort",
    "save.ref": "Ref",
    "save.will": "Will",
    "initiative": "Init",
    "speed": "Speed",
}
ROSTER_COLUMNS = (
    Column("No.", 4, ">"),
    Column("Unit"),
    Column("Troops", 5, "^"),
    *(Column(title, 5 if key == "speed" else 4, "^") for key, title in _ROSTER_STATS.items()),
)


def roster_rows(table: Table, units: tuple[Unit, ...], remove: Callable[[str], object]) -> list[Row]:
    unhurt = {creature_id: bands(table.sheet(creature_id))[0] for creature_id in {unit.creature for unit in units}}
    kinds = {creature_id: description(band.sheet) for creature_id, band in unhurt.items()}
    rows = []
    for unit in units:
        band = unhurt[unit.creature]
        name = Cell(band.sheet.creature.name, f"{band.sheet.creature.name}\n{kinds[unit.creature]}", bold=True)
        numbers = (_stat_cell(unit, band, None, key) for key in _ROSTER_STATS)
        cells = [Cell(str(unit.number)), name, Cell(str(MEMBERS)), *numbers]
        explain = partial(explain_unit_stat, unit.id, None, "hp")
        rows.append(Row(unit.id, cells, unit, explain, on_delete=partial(remove, unit.id)))
    return rows


def band_columns(table: Table, unit: Unit | None) -> list[Column]:
    attacks = usual_attacks(table.sheet(unit.creature)) if unit else []
    armor = (Column(title, 4, "^") for title in _ARMOR.values())
    named = [Column(_attack_title(attack)) for attack in attacks] or [Column("Attacks")]
    return [Column("Hit points", 8, "^"), Column("Penalty", 5, "^"), *armor, *named]


def band_rows(table: Table, unit: Unit) -> list[Row]:
    sheet, rows = table.sheet(unit.creature), []
    for band in bands(sheet):
        cells = [Cell(band.range_text, bold=True), Cell(str(band.penalty or "none"))]
        cells += [_stat_cell(unit, band, band.penalty, key) for key in _ARMOR]
        for place, attack in enumerate(map(band.attack, usual_attacks(sheet))):
            damage = " + ".join([least_damage_text(attack), *map(str, attack.extra)])
            explain = partial(explain_unit_attack, unit.id, band.penalty, place)
            cells.append(Cell(f"{attack.bonuses_text} ({damage})", explain=explain))
        rows.append(Row(band.penalty, cells, explain=partial(explain_band, unit.id, band.penalty)))
    return rows


def _attack_title(attack: Attack) -> str:
    return attack.name + (f", {attack.range} ft" if attack.range else "")


def _stat_cell(unit: Unit, band: Band, penalty: int | None, key: str) -> Cell:
    return Cell(stat_text(key, band.stat(key)), explain=partial(explain_unit_stat, unit.id, penalty, key))
