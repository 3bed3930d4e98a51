"""Casting a spell from a slot or from an item: paying for it, and putting it on its targets."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.forms import take_form
from models.actions.healing import heal
from models.actions.items import remove_item
from models.actions.pools import spend
from models.actions.spells import with_repertoire
from models.actions.steps import Action, in_one_step
from models.campaign.routine import Cast, Target
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import choose
from models.core.words import counted, listed
from models.creature import preparing
from models.creature.forms import manner_name
from models.creature.metamagic import rounds_of, version_name
from models.creature.repertoire import Prepared, Repertoire, Slot, Version
from models.creature.spell_access import Access, access_to, level_adjective
from models.creature.spell_items import Power, powers_of
from models.creature.spell_list import listed_spell
from models.gear.inventory import Holding
from models.gear.item import Item
from models.stats.breakdown import Breakdown


def cast(table: Table, casting: Cast, slot: Slot | None = None, in_place_of: Prepared | None = None) -> Change:
    """Spend the slot given, or else the lowest that serves; or give up a prepared spell for one that it trades for."""
    if casting.item:
        return use_item(table, casting.item, casting.targets, casting.version.spell, casting.choice)
    access, version = access_to(table.sheet(casting.caster), casting.character_class), casting.version
    if in_place_of:
        repertoire, slot = _traded(access, version, in_place_of)
    else:
        repertoire, slot = (_slot_spent if access.method == "spontaneous" else _spell_spent)(access, version, slot)
    found = listed_spell(access, version, slot)
    if found.problem:
        raise preparing.refusal(access, version, found.problem)
    targets = _targets(table, casting.caster, found.spell, casting.targets)
    choice = _choice(found.spell, casting.choice, targets)
    label = f"{access.sheet.creature.name} casts {found.name}"
    text = label + _particulars(table, choice, targets, found.caster_level, found.dc)
    if in_place_of:
        text += f", in place of {version_name(in_place_of.version, table.library)}"
    elif slot.level > access.slot_level(version, slot):
        text += f", from a {access.slot_name(slot)}"
    level = max(1, found.caster_level.total)
    lasts = rounds_of(access.sheet, version, level) if version.metamagic else None
    paid = Change(label, with_repertoire(access, repertoire, "").put, log=table.log(f"{text}."))
    done = paid.then(_take_effect(table.after(paid), found.spell, targets, level, choice, lasts))
    return done.then(heal(table.after(done), access.sheet, version, level, (target.creature for target in targets)))


def _spell_spent(access: Access, version: Version, slot: Slot | None) -> tuple[Repertoire, Slot]:
    """A domain spell goes before its twin in an ordinary slot, which can still be traded."""
    copies = [e for e in access.repertoire.prepared if e.version == version and slot in (None, e.slot)]
    ready = [entry for entry in copies if not entry.used]
    if not ready:
        name, spell = access.sheet.creature.name, version_name(version, access.library)
        raise MusterError(f"{name} has already cast {spell}" if copies else f"{name} has not prepared {spell}")
    entry = min(ready, key=lambda entry: (entry.slot.level, not entry.slot.kind))
    return preparing.with_used(access.repertoire, entry), entry.slot


def _slot_spent(access: Access, version: Version, slot: Slot | None) -> tuple[Repertoire, Slot]:
    repertoire, least = access.repertoire, access.slot_level(version)
    wanted = [slot] if slot else [Slot(level) for level in access.slots if level >= least]
    found = next((one for one in wanted if preparing.unspent(access, repertoire, one)), None)
    if not found:
        name, spell = access.sheet.creature.name, version_name(version, access.library)
        raise MusterError(f"{name} has no {level_adjective(slot.level if slot else least)} slot left for {spell}")
    return replace(repertoire, spent=(*repertoire.spent, found)), found


def tradable(access: Access, version: Version) -> list[Prepared]:
    """The prepared spells that could be given up for this one, lowest first. A domain spell cannot be."""
    if all(spell.id != version.spell for spell in access.traded_for):
        return []
    least = access.slot_level(version)
    ready = (e for e in access.repertoire.prepared if not e.used and e.slot.kind != "domain" and e.slot.level >= least)
    return sorted(dict.fromkeys(ready), key=lambda entry: entry.slot.level)


def _traded(access: Access, version: Version, entry: Prepared) -> tuple[Repertoire, Slot]:
    if entry not in tradable(access, version):
        given_up = version_name(entry.version, access.library)
        raise preparing.refusal(access, version, f"cannot be cast in place of {given_up}")
    return preparing.with_used(access.repertoire, entry), Slot(entry.slot.level)


def use_item(
    table: Table,
    item_id: str,
    targets: Iterable[Target] = (),
    spell_id: str = "",
    choice: str = "",
    cost: int | None = None,
) -> Change:
    """Its holder uses it, spending charges, daily uses or the item itself: `cost` of them, if not the usual number.

    With no targets, a potion is drunk by its holder. An item that casts nothing is only used up.
    """
    sheet = table.sheet(table.campaign.get(Item, item_id).holder)
    holding = next(holding for holding in sheet.fitted if holding.item.id == item_id)
    label, kind = f"{sheet.creature.name} uses {holding.name}", holding.gear.kind
    if cost is not None and cost < 0:
        raise MusterError("using an item cannot cost less than nothing")
    found = powers_of(sheet, holding)
    if not found:
        if not (kind.charges or kind.consumable):
            raise MusterError(f"{holding.name} casts no spell and is not used up")
        return Change(label, log=table.log(f"{label}.")).then(_used_up(table, holding, 1 if cost is None else cost))
    power = _power(table, found, spell_id)
    cost = power.cost if cost is None or not power.cost else cost
    targets = tuple(targets) or ((Target(sheet.creature.id),) if power.is_dose else ())
    if power.is_dose and len(targets) > 1:
        raise MusterError(f"{holding.name} is one dose, for one target")
    targets = _targets(table, sheet.creature.id, power.spell, targets)
    choice = _choice(power.spell, choice, targets)
    text = label + ("" if holding.item.design.spell and not holding.item.name else f" to cast {power.spell.name}")
    text += _particulars(table, choice, targets, power.caster_level, power.dc)
    lasts = cost * power.rounds_a_use or None
    level, creatures = max(1, power.caster_level.total), (target.creature for target in targets)
    effects = _take_effect(table, power.spell, targets, level, choice, lasts)
    effects = effects.then(heal(table.after(effects), sheet, Version(power.spell.id), level, creatures))
    after = table.after(effects)
    paid = spend(after, sheet.creature.id, power.pool.key, cost) if power.pool else _used_up(after, holding, cost)
    return Change(label, log=table.log(f"{text}.")).then(effects).then(replace(paid, log=()))


def _power(table: Table, found: list[Power], spell_id: str) -> Power:
    name = found[0].holding.name
    if not spell_id and len(found) > 1:
        raise MusterError(f"{name} casts {listed((power.spell.name for power in found), 'or')}; choose one")
    if power := next((power for power in found if spell_id in ("", power.spell.id)), None):
        return power
    raise MusterError(f"{name} does not cast {table.library.spells[spell_id].name}")


def _used_up(table: Table, holding: Holding, cost: int) -> Change:
    """Charges come out of one item of a stack. An item with no charges left stays, unless it is consumed."""
    item, kind = holding.item, holding.gear.kind
    left = kind.charges - item.charges_used if kind.charges else item.count
    if cost > left:
        what = counted(left, "charge") if kind.charges else str(left)
        raise MusterError(f"{holding.name} has {what if left > 0 else 'no charges'} left, and this takes {cost}")
    if not cost:
        return Change("")
    if kind.charges and not (kind.consumable and cost == left):
        drawn = replace(item, charges_used=item.charges_used + cost)
        split = (replace(item, count=item.count - 1), replace(drawn, id=table.new_id(), count=1))
        return Change("", split if item.count > 1 else (drawn,))
    return replace(remove_item(table, item.id, 1 if kind.charges else cost), log=())


def is_personal(spell: Spell) -> bool:
    return spell.range.lower() == "personal"


def lasts_at_all(spell: Spell) -> bool:
    """An instantaneous spell leaves nothing behind, unless it changes numbers for good, as feeblemind does."""
    instant = spell.duration.lower().startswith("instantaneous") and spell.rounds is None
    return not instant or bool(spell.modifiers)


def _targets(table: Table, caster_id: str, spell: Spell, given: Iterable[Target]) -> tuple[Target, ...]:
    """A personal spell is for its caster, who may share it with a familiar or companion."""
    targets = tuple(dict.fromkeys(given)) or ((Target(caster_id),) if is_personal(spell) else ())
    for target in targets:
        creature = table.creature(target.creature)
        if is_personal(spell) and caster_id not in (creature.id, creature.master):
            raise MusterError(f"{spell.name} is personal, and cannot be cast on {creature.name}")
        item = table.campaign.find(Item, target.on)
        if target.on and not (item and item.holder == creature.id):
            raise MusterError(f"{creature.name} no longer has the item for {spell.name}")
    return targets


def _choice(spell: Spell, choice: str, targets: tuple[Target, ...]) -> str:
    if spell.options and targets and not choice:
        raise MusterError(f"{spell.name} needs a choice: {listed(spell.options, 'or')}")
    return choose(f"choice for {spell.name}", choice, spell.options) if spell.options and choice else choice


def _take_effect(
    table: Table, spell: Spell, targets: tuple[Target, ...], level: int, choice: str, lasts: int | None
) -> Change:
    steps: list[Action] = []
    for target in targets if lasts_at_all(spell) else ():
        if choice and manner_name(spell):
            steps.append(
                partial(take_form, creature_id=target.creature, entry_id=spell.id, form_id=choice, level=level)
            )
        start = partial(add_effect, creature_id=target.creature, entry_id=spell.id, on=target.on)
        steps.append(partial(start, level=level, choice=choice, lasts=lasts))
    return replace(in_one_step(table, "", steps), log=())


def _particulars(table: Table, choice: str, targets: tuple[Target, ...], level: Breakdown, dc: Breakdown) -> str:
    """Such as " on Bren and Ilsa (fire, caster level 5, DC 15)"."""
    choice = table.library.creatures[choice].name.lower() if choice in table.library.creatures else choice
    facts = (choice, f"caster level {level.total}", "" if dc.absent else f"DC {dc.total}")
    names = listed(dict.fromkeys(table.creature(target.creature).name for target in targets))
    return f"{f' on {names}' if names else ''} ({', '.join(filter(None, facts))})"
