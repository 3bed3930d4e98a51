"""Bringing units into an encounter: whole armies, or units of any creature."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from models.actions.fight.setup.encounters import COLORS
from models.actions.fight.setup.staging import checked_name, fresh_copy, remove_figures, twin
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature, Effect
from models.creature.sheet import Sheet
from models.encounter.bands import BANDS, UNIT, band_of, is_unit, shown_hit_points
from models.encounter.casualties import members_standing
from models.encounter.records import PARTY, Encounter, Figure, Side
from models.encounter.unit import MEMBERS, MOST_FIGURES, Army, Unit


def prepare_battle(table: Table, name: str, army_ids: Sequence[str]) -> Change:
    """The encounter is the change's first record. Each army is a side that has its id, and the party has one too."""
    name = checked_name(name, "a battle")
    armies = [table.campaign.get(Army, each) for each in dict.fromkeys(army_ids)]
    units = [unit for army in armies for unit in _roster(table, army)]
    if not units:
        raise MusterError("a battle needs an army that has units")
    if len(units) > MOST_FIGURES:
        raise MusterError(f"an encounter can have {MOST_FIGURES:,} figures at most")
    encounter = Encounter(id=table.new_id(), name=name, sides=tuple(_sides(armies)))
    models = {each: fresh_copy(table, each) for each in dict.fromkeys(unit.creature for unit in units)}
    names, present, records = _names(table, units), set[str](), list[Record]()
    for unit in units:
        figure = Figure(id=table.new_id(), encounter=encounter.id, side=unit.army, unit=unit.id)
        if unit.alone and table.creature(unit.creature).role != "troop" and unit.creature not in present:
            present.add(unit.creature)
            records.append(replace(figure, creature=unit.creature))
        else:
            records += _take_the_field(table, unit, figure, models[unit.creature], names[unit.id])
    return Change(f"Prepare {name}", (encounter, *records))


def _roster(table: Table, army: Army) -> list[Unit]:
    return sorted(table.campaign.where(Unit, "army", army.id), key=lambda unit: unit.number)


def _sides(armies: list[Army]) -> Iterator[Side]:
    spare = [color for color in COLORS.values() if all(army.color != color for army in armies)]
    for army in armies:
        yield Side(army.id, army.name, army.color or (spare.pop(0) if spare else ""), army.friendly)
    yield Side(PARTY, "Party", next(iter(spare), ""), friendly=True)


def _names(table: Table, units: list[Unit]) -> dict[str, str]:
    """As on their cards, with the army's name where two would be called alike."""
    plain = {unit.id: f"{table.creature(unit.creature).name} {unit.number}" for unit in units}
    uses, army = Counter(plain.values()), {unit.id: table.campaign.get(Army, unit.army).name for unit in units}
    return {each: name if uses[name] == 1 else f"{army[each]} {name}" for each, name in plain.items()}


def _take_the_field(table: Table, unit: Unit, figure: Figure, model: Sheet, name: str) -> list[Record]:
    extra, *belongings = twin(table, model, name=name, role="extra")
    assert isinstance(extra, Creature)
    return [*_wounded(table, unit, replace(figure, creature=extra.id), extra, model), *belongings]


def _wounded(table: Table, unit: Unit, figure: Figure, extra: Creature, model: Sheet) -> list[Record]:
    """With its lasting wounds. One whose creature has grown frailer since keeps a last hit point."""
    most = model.stat("hp").total
    pool = max(1, unit.members * most - unit.lost)
    shown = pool if unit.alone else shown_hit_points(pool)
    absent = max(0, MEMBERS - members_standing(pool, max(1, most)))
    marks = () if unit.alone else marks_of_a_unit(table, extra.id, model, shown, absent)
    figure = replace(figure, lost=unit.lost, odd=pool - unit.members * shown)
    return [replace(extra, damage=max(0, most - shown)), figure, *marks]


def call_the_roll(table: Table, encounter_id: str) -> Change:
    """As a battle starts: its armies may have fought, rested or regrouped since it was prepared."""
    campaign, put, stale, gone = table.campaign, list[Record](), list[Record](), list[str]()
    for figure in Fight.of(campaign, encounter_id).figures:
        if not (figure.unit and figure.creature and (extra := table.creature(figure.creature)).role == "extra"):
            continue
        if not (unit := campaign.find(Unit, figure.unit)):
            gone += [figure.id] * bool(campaign.find(Army, figure.side))
        elif unit.lost != figure.lost:
            stale += (each for each in campaign.where(Effect, "creature", extra.id) if each.entry in (UNIT, *BANDS))
            put += _wounded(table, unit, figure, extra, fresh_copy(table, unit.creature))
    change = Change("", tuple(put), tuple(stale))
    if not gone:
        return change
    log = table.log(f"Left out, as no longer in any army: {counted(len(gone), 'unit')}.", hidden=True)
    return change.then(remove_figures(table, gone)).then(Change("", log=log))


def marks_of_a_unit(table: Table, creature_id: str, model: Sheet, hit_points: int, absent: int = 0) -> Iterator[Effect]:
    """The effect that makes it a unit, and the band that it starts in."""
    if not is_unit(model):
        yield Effect(id=table.new_id(), creature=creature_id, entry=UNIT, absent=absent)
    if band := band_of(hit_points, model.level):
        yield Effect(id=table.new_id(), creature=creature_id, entry=band, passing=True, derived=True)


def as_units(table: Table, added: Change) -> Change:
    """One of staging's changes, with each of its new extras made a unit of five."""
    after, extras = table.after(added), [record for record in added.put if isinstance(record, Creature)]
    if not extras:
        raise MusterError("a unit is made of copies of one creature")
    sheets = (after.sheet(extra.id) for extra in extras)
    marks = tuple(e for s in sheets for e in marks_of_a_unit(table, s.creature.id, s, s.hit_points_left))
    label = f"{added.label}: {counted(len(extras), 'unit')}, {MEMBERS * len(extras):,} troops"
    return replace(added, label=label, put=added.put + marks)
