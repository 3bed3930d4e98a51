"""Adding, editing, wounding and removing creatures."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from models.actions.events import Rested
from models.campaign.records import LedgerEntry, RuleState
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.content.characters import Feat
from models.content.creatures import Monster
from models.content.items import Design
from models.content.library import Library
from models.core import limits
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.crafting.job import Job
from models.creature.bonds import gifts_of, without_bond
from models.creature.creature import AttackRow, Creature, Effect
from models.creature.stock import stock_creature
from models.encounter.records import Figure
from models.encounter.unit import Unit
from models.gear.item import Item
from models.gear.outfitter import is_fitted
from models.stats.modifier import Modifier
from models.stats.size import Size


def check_creature(table: Table, creature: Creature) -> None:
    """Refuse what cannot be stored or computed. An illegal build is not refused: it is listed under problems."""
    if not creature.name.strip():
        raise MusterError("a creature needs a name")
    if len(creature.levels) > limits.LEVELS:
        raise MusterError(f"a character can have {limits.LEVELS} levels at most")
    for feat in creature.feats:
        check_feat_choice(table.library.feats[feat.id], feat.choice)
    for own in creature.modifiers + creature.pools:
        from models.content.check import faults  # which few creatures need, and no start should wait for

        for fault in faults(own, table.library):
            raise MusterError(fault.cause)


def check_feat_choice(feat: Feat, choice: str) -> None:
    """A choice stands for "{choice}" in conditions, where a comma or a bar would begin another tag."""
    if "," in choice or "|" in choice:
        raise MusterError(f'"{choice}" cannot be a choice for {feat.name}: name one thing, with no comma or bar')


def add_creature(
    table: Table, creature: Creature, items: tuple[Item, ...] = (), effects: tuple[Effect, ...] = ()
) -> Change:
    """Its gear is fitted to it, and keeps that size when it is handed on."""
    check_creature(table, creature)
    size = table.after(Change("", (creature,))).sheet(creature.id).body.size
    fitted = (replace(item, design=sized(item.design, size, table.library)) for item in items)
    return Change(
        f"Add {creature.name}", (creature, *fitted, *effects), log=table.log(f"{creature.name} joins the campaign.")
    )


def sized(design: Design, size: Size, library: Library) -> Design:
    """What is made for an owner of one size, and has no size yet, takes this one."""
    return replace(design, size=size) if not design.size and is_fitted(library.items[design.item]) else design


def add_monster(table: Table, monster: Monster, /, **fields: Any) -> Change:
    """The typical one of a monster. The new creature is the change's first record."""
    creature, items = stock_creature(monster, table.new_id)
    return add_creature(table, replace(creature, **{"name": unused_name(table, creature.name), **fields}), tuple(items))


def unused_name(table: Table, name: str) -> str:
    taken = {creature.name for creature in regulars(table.campaign)}
    return next(found for n in range(1, len(taken) + 2) if (found := name if n == 1 else f"{name} {n}") not in taken)


def duplicate_creature(table: Table, creature_id: str) -> Change:
    """A bond is not copied: a companion's twin has no master, and a master's twin no companion's gifts."""
    sheet = table.sheet(creature_id)
    twin = without_bond(sheet.creature, table.library) if sheet.creature.master else sheet.creature
    twin = _in_its_own_right(replace(twin, id=table.new_id(), name=unused_name(table, twin.name)))
    gifts = gifts_of(table.campaign.where(Creature, "master", creature_id), table.library)
    own = (effect for effect in sheet.effects if effect.entry not in gifts)
    return Change(f"Duplicate {sheet.creature.name}", tuple(with_copies(table, twin, sheet.items, own)))


def with_copies(table: Table, creature: Creature, items: Sequence[Item], effects: Iterable[Effect]) -> list[Record]:
    """A new creature, and then its own copies of another's gear and effects. Its attack rows follow the gear."""
    ids: dict[str | None, str] = {item.id: table.new_id() for item in items}
    rows = (replace(r, arm=ids.get(r.arm, r.arm), ammunition=ids.get(r.ammunition, "")) for r in creature.rows)
    return [
        replace(creature, rows=tuple(rows)),
        *(replace(item, id=ids[item.id], holder=creature.id, container=ids.get(item.container)) for item in items),
        *(replace(effect, id=table.new_id(), creature=creature.id, on=ids.get(effect.on)) for effect in effects),
    ]


def remove_creature(table: Table, creature_id: str) -> Change:
    campaign, creature = table.campaign, table.creature(creature_id)
    owned: tuple[tuple[type[Record], str], ...] = (
        (Item, "holder"),
        (Effect, "creature"),
        (LedgerEntry, "creature"),
        (Unit, "creature"),
        (Job, "crafter"),
        (RuleState, "owner"),
        (Figure, "creature"),
        (Prompt, "creature"),
    )
    children = (child for record_type, field in owned for child in campaign.where(record_type, field, creature_id))
    freed = tuple(without_bond(each, table.library) for each in campaign.where(Creature, "master", creature_id))
    freed = tuple(each if campaign.where(Figure, "creature", each.id) else _in_its_own_right(each) for each in freed)
    deleted = (*gifts_lost_with(table, creature), *children, creature)
    return Change(f"Remove {creature.name}", freed, deleted, table.log(f"{creature.name} is removed."))


def _in_its_own_right(creature: Creature) -> Creature:
    """An extra that no encounter has would be in no list at all."""
    return replace(creature, role="npc") if creature.role == "extra" else creature


def gifts_lost_with(table: Table, companion: Creature) -> tuple[Effect, ...]:
    """The effects that its master has from it, and from no other companion."""
    if not companion.master:
        return ()
    others = (each for each in table.campaign.where(Creature, "master", companion.master) if each.id != companion.id)
    lost = set(gifts_of([companion], table.library)).difference(gifts_of(others, table.library))
    return tuple(e for e in table.campaign.where(Effect, "creature", companion.master) if e.entry in lost)


def edit_creature(table: Table, creature_id: str, what: str, /, **fields: Any) -> Change:
    """Set fields of a creature's record. `what` names the step for the undo menu."""
    before = table.creature(creature_id)
    creature = replace(before, **fields)
    check_creature(table, creature)
    return Change(f"{before.name}: {what}", (creature,) if creature != before else ())


def reshape_creature(table: Table, creature_id: str, what: str, /, **fields: Any) -> Change:
    """An edit that may change its size. Gear that fitted the old size is refitted to the new."""
    sheet, change = table.sheet(creature_id), edit_creature(table, creature_id, what, **fields)
    old, new = (each.own_shape.body.size for each in (sheet, table.after(change).sheet(creature_id)))
    refitted = (replace(i, design=replace(i.design, size=new)) for i in sheet.items if i.design.size is old is not new)
    return change.then(Change("", tuple(refitted)))


def change_race(table: Table, creature_id: str, race_id: str) -> Change:
    return reshape_creature(table, creature_id, "race", race=race_id, stock=False, extra_hit_dice=0, size=None)


def change_hit_points(
    table: Table, creature_id: str, amount: int, nonlethal: bool = False, magical: bool = True
) -> Change:
    """Damage if negative, by the same rules as in a fight."""
    from models.actions.fight.health.wounds import ChangeHitPoints
    from models.actions.fight.play import perform  # the start does not wait for a fight's rules

    return perform(table, ChangeHitPoints(targets=(creature_id,), amount=amount, nonlethal=nonlethal, magical=magical))


def heal_overnight(table: Table, rested: Rested) -> Change:
    creature = table.creature(rested.creature)
    if not (creature.damage or creature.ability_damage):
        return Change("")
    from models.actions.fight.health.recovery import Sleep
    from models.actions.fight.play import perform

    return perform(table, Sleep(creature=creature.id, times=(1 + rested.in_bed) * (1 + rested.tended)))


def add_modifier(table: Table, creature_id: str, modifier: Modifier) -> Change:
    modifiers = (*table.creature(creature_id).modifiers, modifier)
    return edit_creature(table, creature_id, f"add {modifier.source or 'a modifier'}", modifiers=modifiers)


def put_attack_row(table: Table, creature_id: str, row: AttackRow | None, replacing: AttackRow | None = None) -> Change:
    """Add a row of the user's own, change one, or with no row remove one."""
    rows = list(table.creature(creature_id).rows)
    place = rows.index(replacing) if replacing in rows else len(rows)
    rows[place : place + 1] = [row] if row else []
    return edit_creature(table, creature_id, "attack row" if row else "remove an attack row", rows=tuple(rows))
