"""Units' wounds between battles: results from paper, rest, regrouping and reinforcement."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from models.actions.clock import clock_log
from models.actions.events import Rested
from models.actions.units import check_not_fighting
from models.campaign.armies import Standing, roster, standing
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.casualties import Casualty, casualty_report, members_standing
from models.encounter.unit import MEMBERS, Army, Unit

_LOWEST_RESULT = -999


def read_result(unit: Standing, text: str) -> int:
    """The pool that a card's result comes to: the hit points left, or those of each member of a unit that split."""
    words = text.replace(",", " ").replace("−", "-").split()
    if not words or not all(word.removeprefix("-").isdecimal() and len(word) < 8 for word in words):
        raise MusterError(f'{unit.name}: type the hit points left, not "{text.strip()}"')
    numbers = [int(word) for word in words]
    if len(numbers) not in (1, unit.unit.members):
        wanted = "one number" if unit.unit.alone else f"one number, or {MEMBERS} if it split"
        raise MusterError(f"{unit.name} takes {wanted}, not {len(numbers)}")
    if max(numbers) > unit.each:
        raise MusterError(f"{unit.name} has {unit.each:,} hit points at most, not {max(numbers):,}")
    if unit.in_person:  # who may be dying, or dead
        return max(_LOWEST_RESULT, numbers[0])
    if numbers == [unit.hit_points]:  # a fifth of the pool is rounded, and an untouched card changes nothing
        return unit.pool
    return sum(max(0, number) for number in numbers) * (unit.unit.members // len(numbers))


def enter_results(table: Table, results: Mapping[str, str]) -> Change:
    """What was typed from each unit's card, by its id. One with no result is as it was, and one at 0 goes."""
    units = {unit_id: standing(table, unit_id) for unit_id, text in results.items() if text.strip()}
    if not units:
        raise MusterError("type the hit points left on at least one card")
    check_not_fighting(table, (each.unit for each in units.values()))
    pools = {unit_id: read_result(each, results[unit_id]) for unit_id, each in units.items()}
    fought = {each.unit.army for each in units.values()}
    report = casualty_report(
        (army.name, [_casualty(each, pools.get(each.unit.id, each.pool)) for each in roster(table, army.id)])
        for army in table.campaign.all(Army)
        if army.id in fought
    )
    log = table.log("A battle was fought on paper.", *report, topic="fight")
    destroyed = tuple(each.unit for key, each in units.items() if pools[key] <= 0 and not each.in_person)
    put = tuple(_with_pool(each, pools[key]) for key, each in units.items() if pools[key] > 0 or each.in_person)
    return Change("Enter a battle's results", put, destroyed, log)


def _casualty(unit: Standing, after: int) -> Casualty:
    kind = unit.sheet.creature.name
    return Casualty(kind=kind, alone=unit.unit.alone, each=unit.each, before=unit.pool, after=max(0, after))


def _with_pool(unit: Standing, pool: int) -> Record:
    if unit.in_person:
        return replace(unit.sheet.creature, damage=unit.whole - pool)
    return replace(unit.unit, lost=unit.whole - pool)


def rest_army(table: Table, army_id: str) -> Change:
    """SRD, "Natural Healing": the living regain a hit point a Hit Die. The fallen stay fallen."""
    army, units = table.campaign.get(Army, army_id), roster(table, army_id)
    check_not_fighting(table, (each.unit for each in units))
    healed = [(each, gain) for each in units if not each.in_person and (gain := _overnight(each))]
    rested = tuple(Rested(each.unit.creature) for each in units if each.in_person)
    if not healed and not rested:
        raise MusterError(f"nobody in {army.name} has a wound that rest would heal")
    total = f", and its troops regain {counted(sum(gain for _, gain in healed), 'hit point')}" * bool(healed)
    put = tuple(_with_pool(each, each.pool + gain) for each, gain in healed)
    return Change(f"Rest {army.name}", put, log=table.log(f"{army.name} rests for a night{total}."), events=rested)


def rest_all_units(table: Table) -> Change:
    """A night for every army. Units in a running battle keep their wounds on their figures."""
    fight = Fight.running(table.campaign)
    engaged = {figure.unit for figure in fight.figures} if fight else set()
    units = (standing(table, unit.id) for unit in table.campaign.all(Unit) if unit.lost and unit.id not in engaged)
    healed = [(each, gain) for each in units if not each.in_person and (gain := _overnight(each))]
    text = f"The armies' troops regain {counted(sum(gain for _, gain in healed), 'hit point')}."
    put = tuple(_with_pool(each, each.pool + gain) for each, gain in healed)
    return Change("", put, log=clock_log(table, text) if healed else ())


def _overnight(unit: Standing) -> int:
    sheet, wounds = unit.sheet, members_standing(unit.pool, unit.each) * unit.each - unit.pool
    if sheet.stat("fast_healing").total > 0:
        return wounds
    mindless_undead = sheet.score("con") is None and sheet.score("int") is None
    return 0 if mindless_undead or sheet.has("has:no-natural-healing") else min(wounds, max(1, sheet.level))


def reinforce(table: Table, unit_ids: Iterable[str]) -> Change:
    """Fresh troops, or repairs, make each whole. A character who stands alone is healed in the ordinary ways."""
    units = [standing(table, unit_id) for unit_id in unit_ids]
    check_not_fighting(table, (each.unit for each in units))
    short = [each for each in units if each.unit.lost and not each.in_person]
    if not short:
        hurt = next((each for each in units if each.pool < each.whole), None)
        raise MusterError(f"{hurt.name} cannot be replaced; heal them" if hurt else "there are no losses to make up")
    what = short[0].name if len(short) == 1 else counted(len(short), "unit")
    put = tuple(replace(each.unit, lost=0) for each in short)
    return Change(f"Reinforce {what}", put, log=table.log(f"Reinforced to full strength: {what}."))


def regroupable(units: Iterable[Standing]) -> Iterator[list[Standing]]:
    """The wounded units of each kind that has more than one."""
    kinds: dict[str, list[Standing]] = {}
    for each in units:
        if not each.unit.alone and each.pool < each.whole:
            kinds.setdefault(each.unit.creature, []).append(each)
    return (alike for alike in kinds.values() if len(alike) > 1)


def regroup(table: Table, army_id: str) -> Change:
    """Wounded units of one kind add up their pools, and fill the lowest numbers. Those left empty go."""
    army, put, emptied = table.campaign.get(Army, army_id), list[Record](), list[Record]()
    for alike in regroupable(roster(table, army_id)):
        check_not_fighting(table, (each.unit for each in alike))
        left = sum(each.pool for each in alike)
        for each in alike:
            if left > 0:
                put.append(_with_pool(each, min(left, each.whole)))
            else:
                emptied.append(each.unit)
            left -= each.whole
    if not put:
        raise MusterError(f"{army.name} has no two wounded units of one kind")
    text = f"{army.name} regroups {len(put) + len(emptied)} wounded units into {len(put)}."
    return Change(f"Regroup {army.name}", tuple(put), tuple(emptied), table.log(text))
