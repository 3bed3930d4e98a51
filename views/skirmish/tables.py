"""The columns and rows of the armies, the roster and a unit's bands."""

from collections.abc import Callable
from functools import partial

from models.campaign.armies import Standing, army_level
from models.creature.attacks import Attack
from models.creature.labels import description, stat_text
from models.encounter.bands import Band, hero_blow_text, least_damage_text, usual_attacks
from models.encounter.objects import hardness, is_object
from models.encounter.unit import Army
from views.skirmish import explaining
from views.widgets.rows import Cell, Column, Edit, Row

_ARMOR = {"ac": "AC", "ac.touch": "Touch", "ac.flat_footed": "Flat"}
_ROSTER_STATS = {"ac": "AC", "save.fort": "Fort", "save.ref": "Ref", "save.will": "Will", "initiative": "Init"}
ARMY_METER, ROSTER_METER = 4, 3
ARMY_COLUMNS = (
    Column("Army"),
    Column("To the party", 11),
    Column("Units", 6, "^"),
    Column("Troops", 8, "^"),
    Column("Hit points", 26, "^"),
    Column("EL", 5, "^"),
)
ROSTER_COLUMNS = (
    Column("No.", 3, ">"),
    Column("Unit"),
    Column("Troops", 6, "^"),
    Column("Hit points", 12, "^"),
    Column("Band", 8, "^"),
    *(Column(title, 3, "^") for title in _ROSTER_STATS.values()),
    Column("Speed", 5, "^"),
)


def army_hit_points(units: list[Standing]) -> tuple[int, int]:
    """What its troops have left, and their whole. A wall's hundreds would hide how they fare."""
    troops = [each for each in units if not is_object(each.sheet)]
    return sum(each.pool for each in troops), sum(each.whole for each in troops)


def army_row(army: Army, units: list[Standing], rename: Callable[[str], object], remove: Callable[[], object]) -> Row:
    strength, level = partial(explaining.explain_strength, army.id), army_level(units)
    cells = (
        Cell(army.name, bold=True, edit=Edit(army.name, rename)),
        Cell("Friendly" if army.friendly else "Hostile", tone="dim"),
        Cell(f"{sum(each.pool > 0 for each in units):,}"),
        Cell(f"{sum(each.troops for each in units):,}", explain=strength),
        Cell("{:,} of {:,}".format(*army_hit_points(units)), explain=strength),
        Cell(str(level or "—"), bold=True),
    )
    return Row(army.id, cells, army.id, partial(explaining.explain_level, army.id), on_delete=remove)


def roster_rows(
    units: list[Standing], remove: Callable[[str], object], result: Callable[[Standing], Cell] | None
) -> list[Row]:
    """Units of one kind in one band have the same numbers, which are worked out once."""
    numbers: dict[tuple[str, bool, int], tuple[str, int, list[str]]] = {}
    rows = []
    for each in units:
        unit, name = each.unit, each.sheet.creature.name
        if (alike := (unit.creature, unit.alone, each.hit_points)) not in numbers:
            band = explaining.present_band(each)
            texts = [stat_text(key, band.stat(key)) for key in (*_ROSTER_STATS, "speed")]
            numbers[alike] = description(each.sheet), band.penalty, texts
        kind, penalty, texts = numbers[alike]
        cells = [
            Cell(str(unit.number)),
            Cell(name, f"{name}\n{kind}", "" if each.pool else "dim", bold=each.pool > 0),
            Cell("object" if is_object(each.sheet) else "alone", tone="dim") if unit.alone else Cell(str(each.troops)),
            Cell(f"{each.hit_points:,} of {each.each:,}"),
            _band_cell(each, penalty),
        ]
        for key, text in zip((*_ROSTER_STATS, "speed"), texts, strict=True):
            explain = partial(explaining.explain_unit_stat, unit.id, None, key)
            moot = not each.pool or (key.startswith("save.") and is_object(each.sheet))
            cells.append(Cell("—", tone="dim") if moot else Cell(text, explain=explain))
        cells += [result(each)] if result else []
        explain = partial(explaining.explain_unit_stat, unit.id, None, "hp")
        rows.append(Row(unit.id, cells, unit, explain, on_delete=partial(remove, unit.id)))
    return rows


def _band_cell(unit: Standing, penalty: int) -> Cell:
    if not unit.pool:
        return Cell("down", tone="bad")
    if unit.unit.alone:
        return Cell()
    explain = partial(explaining.explain_band, unit.unit.id, None)
    return Cell(str(penalty or "none"), tone="warning" if penalty else "dim", explain=explain)


def band_columns(unit: Standing | None) -> list[Column]:
    attacks = usual_attacks(unit.sheet) if unit else []
    armor = (Column(title, 4, "^") for title in _ARMOR.values())
    named = [Column(_attack_title(attack)) for attack in attacks] or [Column("Attacks")]
    return [Column("Hit points", 9, "^"), Column("Penalty", 5, "^"), *armor, *named]


def band_rows(unit: Standing) -> list[Row]:
    """The band that it is in is marked."""
    unit_id, found, rows = unit.unit.id, explaining.bands_of(unit), []
    for band in found:
        present = len(found) > 1 and band.least <= unit.hit_points <= band.most
        cells = [Cell("▸ " * present + band.range_text, bold=True), Cell(str(band.penalty or "none"))]
        cells += [_stat_cell(unit_id, band, key) for key in _ARMOR]
        for place, attack in enumerate(map(band.attack, usual_attacks(unit.sheet))):
            damage = " + ".join([least_damage_text(attack), *map(str, attack.extra)])
            explain = partial(explaining.explain_unit_attack, unit_id, band.penalty, place)
            cells.append(Cell(f"{attack.bonuses_text} ({damage})", explain=explain))
        rows.append(Row(band.penalty, cells, explain=partial(explaining.explain_band, unit_id, band.penalty)))
    return rows


def note_on(unit: Standing) -> str:
    """A line for under the bands."""
    sheet = unit.sheet
    if not unit.unit.alone:
        return f"A hero’s blow, on the card: {' '.join(hero_blow_text(unit.each))}"
    if not is_object(sheet):
        return "One figure, whose wounds cost it nothing until it falls."
    crew = sheet.stat("special.crew").total
    return f"Hardness {hardness(sheet)}{f', crew {crew}' * bool(crew)}. {sheet.body.summary}"


def _attack_title(attack: Attack) -> str:
    return attack.name + (f", {attack.range} ft" if attack.range else "")


def _stat_cell(unit_id: str, band: Band, key: str) -> Cell:
    explain = partial(explaining.explain_unit_stat, unit_id, band.penalty, key)
    return Cell(stat_text(key, band.stat(key)), explain=explain)
