"""The `effects` of a character file."""

import re

from msgspec.structs import replace

from models.actions.effects import add_effect
from models.campaign.table import Table
from models.content.magic import Status
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.names import choose
from models.creature.creature import Creature, Effect
from models.exchange.characters.bookkeeping import Bookkeeping
from models.exchange.characters.gear_list import GearList
from models.exchange.fields import Fields, as_table
from models.exchange.lookup import Lookup, split_qualified
from models.exchange.plain_fields import read_plain

PLAIN_OF_EFFECT = tuple(
    name
    for name in Effect.__struct_fields__
    if name not in ("id", "creature", "entry", "level", "choice", "on", "active")
)
_MOST_LEVEL = 999


def read_listed_effect(lookup: Lookup, value: object, creature: Creature, gear: GearList, books: Bookkeeping) -> Effect:
    """One with an id is under way, and is taken as it stands. Any other is yet to be started."""
    keys = ("name", "caster_level", "on", "choice", "active", "custom", "entry", "on_id", *PLAIN_OF_EFFECT)
    fields = Fields(as_table(value), keys, {"cl": "caster_level", "amount": "caster_level"})
    known_id = books.id_of("effects", fields.text("name") or fields.text("entry"))
    if known_id or any(key in fields for key in ("entry", "began", "ends", "derived")):
        return _effect_under_way(lookup, fields, known_id or lookup.table.new_id(), creature, gear)
    name = fields.text("name")
    if fields.flag("custom") and not lookup.library.spells.match(name):
        lookup.entry(Status, name, custom=True)
    effect = read_effect(lookup, f"{name} ({fields.text('choice')})" if "choice" in fields else name, creature)
    with at(f'"{name}"'):
        on = gear.find(fields.text("on")).id if "on" in fields else None
        level = fields.number("caster_level", least=1, most=_MOST_LEVEL) if "caster_level" in fields else effect.level
        more = read_plain(fields, Effect, PLAIN_OF_EFFECT)
        return replace(effect, level=level, on=on, active=fields.flag("active", True), **more)


def _effect_under_way(lookup: Lookup, fields: Fields, effect_id: str, creature: Creature, gear: GearList) -> Effect:
    entry = fields.text("entry") or lookup.library.find_lasting(fields.text("name")).id
    with at(f'"{fields.text("name") or entry}"'):
        return Effect(
            id=effect_id,
            creature=creature.id,
            entry=entry,
            level=fields.number("caster_level", least=-limits.NUMBER),
            on=gear.find(fields.text("on")).id if "on" in fields else fields.text("on_id") or None,
            **read_plain(fields, Effect, ("choice", "active", *PLAIN_OF_EFFECT)),
        )


def read_effect(lookup: Lookup, name: str, creature: Creature) -> Effect:
    """An effect's name, perhaps with its choice or its number: "resist energy (fire)", "barkskin (CL 9)"."""
    library, level, choice = lookup.library, 0, ""
    if not (library.effects.match(name) or library.spells.match(name)):
        if numbered := re.fullmatch(r"(.+?)[\s(,]+(?:cl|caster level)?\s*\+?(\d{1,3})\)?", name, re.I):
            name, level = numbered[1], int(numbered[2])
        if not (library.effects.match(name) or library.spells.match(name)):
            name, choice = split_qualified(name)
    entry = library.find_lasting(name)
    if any(tag.startswith("form:") for tag in entry.tags):
        form = library.creatures.find(choice).id if choice else ""
        return Effect(id="", creature=creature.id, entry=entry.id, level=level, choice=form)
    if choice and not entry.options:
        raise MusterError(f'{entry.name} takes no choice, but "{choice}" is given')
    choice = choose(f"choice for {entry.name}", choice, entry.options) if choice else ""
    return Effect(id="", creature=creature.id, entry=entry.id, level=level, choice=choice)


def start_effect(table: Table, effect: Effect) -> Change:
    """As `add_effect` does, but an effect that is named twice is there twice, and none spends a daily use."""
    others = Change("", deleted=tuple(e for e in table.sheet(effect.creature).effects if e.entry == effect.entry))
    started = add_effect(
        table.after(others), effect.creature, effect.entry, effect.level, effect.choice, effect.on, effect.lasts
    )
    record = next(record for record in started.put if isinstance(record, Effect))
    record = replace(record, **{name: given for name in PLAIN_OF_EFFECT if (given := getattr(effect, name))})
    record = replace(record, rolled=0)  # a file gives the same sheet each time, by the dice's average
    return Change("", (record if effect.active else replace(record, active=False, ends=None),))
