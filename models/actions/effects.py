"""Putting spells and conditions on creatures, ticking them on and off, and ending them by the clock."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.events import SpellBegan
from models.actions.pools import spend
from models.actions.steps import in_one_step
from models.campaign.fight import is_due, present_count
from models.campaign.table import Table
from models.content.magic import Status
from models.core.change import Change, Event
from models.core.clock import MINUTE, duration
from models.core.dice import parse_dice
from models.core.words import counted
from models.creature.creature import Effect
from models.creature.pools import pool_key
from models.creature.sources import Source, bearing_item, usual_level
from models.creature.wards import charged
from models.encounter.vitality import FATIGUES
from models.gear.item import Item

AFTERMATH = 2 * MINUTE  # "until the end of the encounter": a fight with its aftermath


def add_effect(
    table: Table,
    creature_id: str,
    entry_id: str,
    level: int = 0,
    choice: str = "",
    on: str | None = None,
    lasts: int | None = None,
    passing: bool = False,
) -> Change:
    """Start an effect. It keeps its caster level from now on. The same one again renews it and does not add another."""
    sheet, entry = table.sheet(creature_id), table.library.lasting(entry_id)
    level = level or usual_level(sheet, entry)
    effect = Effect(
        id="", creature=creature_id, entry=entry_id, level=level, choice=choice, on=on, lasts=lasts, active=False
    )
    item = table.campaign.find(Item, bearing_item(sheet, effect, entry))
    effect = replace(effect, on=item.id if item else None, passing=passing)
    alike = (e for e in sheet.effects if (e.entry, e.choice, e.on) == (entry_id, choice, effect.on))
    renewed = next((e.id for e in alike if not e.active or e.level <= level), None)
    effect = replace(effect, id=renewed or table.new_id())
    return switch_effect(table.after(Change("", (effect,))), effect.id, True)


def switch_effect(table: Table, effect_id: str, active: bool) -> Change:
    """Ticking an effect on starts its duration anew, and spends a use if it is a daily one."""
    effect = table.campaign.get(Effect, effect_id)
    creature, entry = table.creature(effect.creature), table.library.lasting(effect.entry)
    if effect.active == active:
        return Change("")
    if not active:
        return _end(table, effect)
    started = replace(effect, active=True, began=table.campaign.now, lost=0, outcome="", ends=None)
    if entry.rolls:
        started = replace(started, rolled=parse_dice(entry.rolls).roll(table.dice).total)
    sheet = table.after(Change("", (started,))).sheet(creature.id)
    rounds = effect.lasts
    if rounds is None and entry.rounds is not None:
        source = Source(entry.name, entry, "effect", {"caster_level": effect.level, "amount": effect.level})
        rounds = sheet.modifiers.value(entry.rounds, source)
    elif rounds is None:
        rounds = duration(entry.duration, max(1, effect.level))
    started = replace(started, ends=None if rounds is None else table.campaign.now + max(1, rounds))
    started = replace(started, count=present_count(table.campaign), fights=None)
    started = table.ruleset.timed(started, entry, table.campaign.now)
    started = charged(started, entry.ward, table.dice) if entry.ward else started
    secret = entry.ward is not None and entry.ward.stops == "spells"  # SRD, "Spell Turning"
    reserve = "" if started.left is None or secret else f", with {counted(started.left, started.unit)}"
    log = table.log(f"{entry.name} begins on {creature.name}{reserve}.")
    change = Change(f"{creature.name}: {entry.name}", (started,), log=log)
    change = change if isinstance(entry, Status) else replace(change, events=(SpellBegan(creature.id),))
    pool = pool_key(entry.pool) if isinstance(entry, Status) and entry.pool else ""
    has_uses = any(state.key == pool for state in sheet.pools)  # one who is inspired, and is no bard, has none
    return change.then(spend(table, creature.id, pool, 1)) if has_uses else change


def remove_effect(table: Table, effect_id: str) -> Change:
    effect = table.campaign.get(Effect, effect_id)
    name = table.library.lasting(effect.entry).name
    return Change(f"{table.creature(effect.creature).name}: remove {name}", deleted=(effect,))


def deadlines(table: Table) -> Iterator[int]:
    return (effect.ends for effect in table.campaign.where(Effect, "active", True) if effect.ends is not None)


def end_those_due(table: Table, _: Event) -> Change:
    due = [e for e in table.campaign.where(Effect, "active", True) if is_due(table.campaign, e.ends, e.count)]
    return in_one_step(table, "", (partial(_end, effect=effect) for effect in due))


def _end(table: Table, effect: Effect) -> Change:
    creature, entry = table.creature(effect.creature), table.library.lasting(effect.entry)
    ended = (replace(effect, active=False, ends=None),)
    change = Change(
        f"{creature.name}: end {entry.name}", ended, log=table.log(f"{entry.name} ends on {creature.name}.")
    )
    change = replace(change, put=(), deleted=(effect,)) if effect.passing else change
    sequel = entry.followed_by if isinstance(entry, Status) else ""
    if not sequel or table.sheet(creature.id).has(f"has:tireless:{entry.id}"):
        return change
    already = any(other.active and other.entry == sequel for other in table.sheet(creature.id).effects)
    if already and sequel not in FATIGUES:
        return change
    cause = entry.name.lower() if already else ""  # SRD, "Fatigued": a second cause exhausts
    after = add_effect(table.after(change), creature.id, sequel, choice=cause, lasts=AFTERMATH, passing=already)
    return change.then(after)
