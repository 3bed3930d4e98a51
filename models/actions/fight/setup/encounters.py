"""An encounter as a whole: its name, notes, sides and treasure; copying it, resetting it and removing it."""

import re
from typing import Any

from msgspec.structs import replace

from models.actions.events import FightBegan
from models.actions.fight.setup.staging import checked_name, extras_among, remove_figures, twin, unharmed
from models.actions.stacks import check_count
from models.actions.treasure.stash import lay_loot, read_treasure
from models.campaign.experience import is_summoned
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.campaign.table import Table
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.money import Coins, parse_coins
from models.creature.creature import Creature, Effect
from models.encounter.records import Encounter, Figure, Side
from models.gear.item import Item

COLORS = {
    "Blue": "#2f6fb5", "Red": "#b5402f", "Green": "#3c8a4d", "Purple": "#7d4fb0",
    "Orange": "#c9771c", "Teal": "#238a8d", "Gray": "#77736d",
}  # fmt: skip


def _edited(table: Table, encounter_id: str, what: str, **fields: Any) -> Change:
    before = table.campaign.get(Encounter, encounter_id)
    after = replace(before, **fields)
    return Change(f"{before.name}: {what}", (after,) if after != before else ())


def rename_encounter(table: Table, encounter_id: str, name: str) -> Change:
    return _edited(table, encounter_id, "name", name=checked_name(name, "an encounter"))


def write_notes(table: Table, encounter_id: str, notes: str) -> Change:
    return _edited(table, encounter_id, "notes", notes=notes)


def add_side(table: Table, encounter_id: str) -> Change:
    sides = table.campaign.get(Encounter, encounter_id).sides
    free = (color for color in COLORS.values() if all(side.color != color for side in sides))
    side = Side(table.new_id(), f"Side {len(sides) + 1}", next(free, COLORS["Gray"]))
    return _edited(table, encounter_id, "add a side", sides=(*sides, side))


def edit_side(table: Table, encounter_id: str, side_id: str, /, **fields: Any) -> Change:
    encounter = table.campaign.get(Encounter, encounter_id)
    new = replace(encounter.side(side_id), **fields)
    new = replace(new, name=checked_name(new.name, "a side"))
    if not re.fullmatch("(#[0-9a-fA-F]{6})?", new.color):
        raise MusterError(f'"{new.color}" is not a color; write it like "#2f6fb5"')
    return _edited(table, encounter_id, "side", sides=tuple(new if s.id == side_id else s for s in encounter.sides))


def remove_side(table: Table, encounter_id: str, side_id: str) -> Change:
    fight = Fight.of(table.campaign, encounter_id)
    if any(figure.side == side_id for figure in fight.figures):
        raise MusterError(f"{fight.encounter.side(side_id).name} has creatures; move them to another side first")
    if not (sides := tuple(side for side in fight.encounter.sides if side.id != side_id)):
        raise MusterError("an encounter needs a side")
    return _edited(table, encounter_id, "remove a side", sides=sides)


def add_treasure(table: Table, encounter_id: str, typed: str) -> Change:
    return lay_loot(table, encounter_id, *read_treasure(table, typed))


def set_coins(table: Table, encounter_id: str, typed: str) -> Change:
    coins = parse_coins(typed) if typed.strip() else Coins()
    return _edited(table, encounter_id, "coins", coins=coins, coins_taken=False)


def count_treasure(table: Table, encounter_id: str, place: int, count: int) -> Change:
    """A count of 0 removes it."""
    treasure = list(table.campaign.get(Encounter, encounter_id).treasure)
    if count:
        check_count(count)
    treasure[place : place + 1] = [replace(each, count=count) for each in treasure[place : place + 1] if count]
    return _edited(table, encounter_id, "treasure", treasure=tuple(treasure))


def remove_encounter(table: Table, encounter_id: str) -> Change:
    """With its extras. The campaign's own creatures stay."""
    fight = _at_rest(table, encounter_id)
    gone = Change(f"Remove {fight.encounter.name}").then(remove_figures(table, (each.id for each in fight.figures)))
    return gone.then(Change("", deleted=(fight.encounter, *_states(table, encounter_id))))


def reset_encounter(table: Table, encounter_id: str) -> Change:
    """To be run again: its extras are whole and have their gear, and its treasure is back. The party keeps its own."""
    return _reset(table, _at_rest(table, encounter_id))


def duplicate_encounter(table: Table, encounter_id: str) -> Change:
    """As it was prepared, with extras of its own. The copy is the change's first record."""
    source = Fight.of(table.campaign, encounter_id)
    table = table if source.encounter.stage == "prepared" else table.after(_reset(table, source))
    fight, taken = Fight.of(table.campaign, encounter_id), {each.name for each in table.campaign.all(Encounter)}
    name = next(name for n in range(2, len(taken) + 3) if (name := f"{fight.encounter.name} {n}") not in taken)
    copy = replace(fight.encounter, id=table.new_id(), name=name)
    extras = extras_among(table, fight.figures)
    twins = {extra.id: twin(table, table.sheet(extra.id)) for extra in extras}
    ids: dict[str | None, str] = {old: records[0].id for old, records in twins.items()}
    put: list[Record] = [copy]
    for creature, *belongings in twins.values():
        assert isinstance(creature, Creature)
        put += [replace(creature, master=ids.get(creature.master, creature.master)), *belongings]
    ids.update([(encounter_id, copy.id), *((figure.id, table.new_id()) for figure in fight.figures)])
    put += [
        replace(figure, id=ids[figure.id], encounter=copy.id, creature=ids.get(figure.creature, figure.creature))
        for figure in fight.figures
    ]
    put += [
        replace(state, id=table.new_id(), encounter=copy.id, data=_with_ids(state.data, ids))
        for state in _states(table, encounter_id)
    ]
    return Change(f"Duplicate {fight.encounter.name}", tuple(put))


def reopen_encounter(table: Table, encounter_id: str) -> Change:
    """The fight goes on from the turn at which it was ended. Those already counted as defeated give no XP again."""
    encounter = table.campaign.get(Encounter, encounter_id)
    if other := Fight.running(table.campaign):
        raise MusterError(f"{other.encounter.name} is still running; end it first")
    if encounter.stage != "over":
        raise MusterError(f"{encounter.name} has not been fought yet")
    running = replace(encounter, stage="running", began=table.campaign.now, outcome="")
    log = table.log(f"The fight goes on: {encounter.name}.")
    return Change(f"Reopen {encounter.name}", (running,), log=log, events=(FightBegan(encounter_id),))


def _at_rest(table: Table, encounter_id: str) -> Fight:
    fight = Fight.of(table.campaign, encounter_id)
    if fight.encounter.stage == "running":
        raise MusterError(f"{fight.encounter.name} is still running; end it first")
    return fight


def _states(table: Table, encounter_id: str) -> tuple[RuleState, ...]:
    return table.campaign.where(RuleState, "encounter", encounter_id)


def _with_ids(data: Any, ids: dict[str | None, str]) -> Any:
    """A rule's data, naming the copies in place of the originals."""
    if isinstance(data, dict):
        return {ids.get(key, key): _with_ids(value, ids) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_ids(value, ids) for value in data]
    return ids.get(data, data)


def _as_new(item: Item) -> Item:
    use = item.dropped if item.dropped and item.is_dropped else item.use
    return replace(item, use=use, dropped=None, charges_used=0, damage=0, broken=False)


def _reset(table: Table, fight: Fight) -> Change:
    campaign, old = table.campaign, fight.encounter
    staying = [figure for figure in fight.figures if figure.creature and not is_summoned(figure)]
    treasure = tuple(replace(each, taken=False) for each in old.treasure)
    put: list[Record] = [
        Encounter(id=old.id, name=old.name, sides=old.sides, notes=old.notes, coins=old.coins, treasure=treasure),
        *(
            Figure(id=f.id, encounter=old.id, creature=f.creature, side=f.side, surprised=f.surprised, hidden=f.hidden)
            for f in staying
        ),
    ]
    deleted: list[Record] = [state for state in _states(table, old.id) if state.passing]
    for extra in extras_among(table, staying):
        put.append(replace(unharmed(extra), coins=extra.coins + old.purses.get(extra.id, Coins())))
        looted = [item for item in old.looted if item.holder == extra.id]
        ids: dict[str | None, str] = {item.id: table.new_id() for item in looted}
        put += [replace(_as_new(item), id=ids[item.id], container=ids.get(item.container)) for item in looted]
        put += [_as_new(item) for item in campaign.where(Item, "holder", extra.id) if _as_new(item) != item]
        put += [replace(e, absent=0) for e in campaign.where(Effect, "creature", extra.id) if e.absent]
        deleted += [e for e in campaign.where(Effect, "creature", extra.id) if e.passing or e.count is not None]
        deleted += campaign.where(RuleState, "owner", extra.id)
    named = {state.data.get("figure") for state in _states(table, old.id) if not state.passing}
    entries = [replace(f, gone=False, last_round=None) for f in fight.figures if not f.creature and f.id in named]
    put += entries  # those that a house rule placed before the fight
    others = {figure.id for figure in fight.figures}.difference(figure.id for figure in (*staying, *entries))
    return Change(f"Reset {old.name}", tuple(put), tuple(deleted)).then(remove_figures(table, sorted(others)))
