"""Noticing, cheaply, whose conditions no longer fit their state. The fight's code is loaded only to mend them."""

from collections.abc import Iterator
from functools import partial

from models.actions.events import TimeReached
from models.actions.steps import in_one_step
from models.campaign.fight import figure_in_fight
from models.campaign.records import Homebrew, Switch
from models.campaign.table import Table
from models.core.change import Change
from models.core.prompt import Prompt
from models.creature.creature import Creature, Effect
from models.creature.sheet import Sheet
from models.encounter import vitality
from models.encounter.vitality import DEAD, NEGATIVE_LEVEL, STABLE
from models.gear.inventory import Holding
from models.gear.item import Item

TAKE_STOCK = "take stock"
_DROPS = "drops-held"
_LOSSES = (NEGATIVE_LEVEL, vitality.ABILITY_DAMAGED, vitality.ABILITY_DRAINED)
_WATCHED = frozenset((_DROPS, "unit", *vitality.FEARS, *vitality.FATIGUES))


def conditions_of(table: Table, sheet: Sheet, stable: bool = False) -> set[str]:
    """Those that its state calls for, under the rules in force."""
    rules = table.ruleset.combat
    return vitality.conditions_due(sheet, rules.dead_at(sheet) if rules.dies_outright else None, rules.fallen, stable)


def is_slain(table: Table, sheet: Sheet) -> bool:
    """Dead or destroyed, even if its wounds came from a file and nothing has marked it so yet."""
    return vitality.is_dead(sheet) or DEAD in conditions_of(table, sheet)


def things_to_drop(table: Table, creature_id: str) -> list[Holding]:
    """What one who is stunned or panicked in a fight still holds. A shield is strapped on."""
    sheet = table.sheet(creature_id)
    if not sheet.has(f"has:{_DROPS}") or not figure_in_fight(table.campaign, creature_id):
        return []
    return [holding for holding in sheet.fitted.top if holding.in_hand and not holding.gear.armor]


def keep_true(table: Table, change: Change) -> Change:
    """Mend the conditions of whoever a change touched. `table` is as that change left it."""
    records = change.put + change.deleted
    by_rule = any(isinstance(record, Switch | Homebrew) for record in records)
    touched = {each.id for each in (table.campaign.all(Creature) if by_rule else records) if isinstance(each, Creature)}
    touched.update(record.creature for record in records if isinstance(record, Effect))
    touched.update(record.holder for record in records if isinstance(record, Item) and record.holder)
    touched.update(each.id for master in tuple(touched) for each in table.campaign.where(Creature, "master", master))
    stale = [each for each in sorted(touched) if _may_ail(table, each) and _is_stale(table, each)]
    if not stale:
        return Change("")
    from models.actions.fight.health.conditions import TakeStock
    from models.actions.fight.play import perform

    return in_one_step(table, "", (partial(perform, deed=TakeStock(creature=each, by_rule=by_rule)) for each in stale))


def _may_ail(table: Table, creature_id: str) -> bool:
    """From the records alone, so that nothing is computed for the healthy."""
    creature = table.campaign.find(Creature, creature_id)
    asked = table.campaign.where(Prompt, "creature", creature_id)
    if not creature or any(prompt.kind == TAKE_STOCK for prompt in asked):  # the answer will see to it
        return False
    effects = (effect for effect in table.campaign.where(Effect, "creature", creature_id) if effect.active)
    return bool(creature.damage or creature.nonlethal or creature.ability_damage) or any(
        e.derived or e.entry in _LOSSES or not _WATCHED.isdisjoint(table.library.lasting(e.entry).tags) for e in effects
    )


def _is_stale(table: Table, creature_id: str) -> bool:
    sheet = table.sheet(creature_id)
    due, active = conditions_of(table, sheet), [effect for effect in sheet.effects if effect.active]
    by_hand = sheet.hit_points_left < 0 and any(effect.entry == STABLE and not effect.derived for effect in active)
    fits = vitality.derived(sheet).keys() <= due <= {effect.entry for effect in active}
    return by_hand or not fits or bool(things_to_drop(table, creature_id))


def deadlines(table: Table) -> Iterator[int]:
    drained = (effect for effect in table.campaign.where(Effect, "entry", NEGATIVE_LEVEL) if effect.active)
    return (moment for effect in drained for moment, _ in effect.reckonings)


def as_time_passes(table: Table, reached: TimeReached) -> Change:
    wounded = [each.id for each in table.campaign.all(Creature) if each.damage or each.nonlethal]
    if not wounded and all(due > table.campaign.now for due in deadlines(table)):
        return Change("")
    from models.actions.fight.health.recovery import catch_up

    return catch_up(table, wounded, reached.since)
