"""Casting a spell from a slot or from an item, in a fight or out of one."""

from collections.abc import Iterable

from models.actions.fight.magic.casting import CastSpell, UseItem, UseSpellLike
from models.actions.fight.play import perform
from models.campaign.routine import Cast, Target
from models.campaign.table import Table
from models.core.change import Change
from models.creature.repertoire import Prepared, Slot


def cast(table: Table, casting: Cast, slot: Slot | None = None, in_place_of: Prepared | None = None) -> Change:
    """Spend the slot given, or else the lowest that serves; or give up a prepared spell for one that it trades for."""
    if casting.item:
        spell_id = casting.version.spell
        return use_item(table, casting.item, casting.targets, spell_id, casting.choice, strike=casting.strike)
    if not casting.character_class:
        return perform(table, UseSpellLike(casting=casting))
    return perform(table, CastSpell(casting=casting, slot=slot, in_place_of=in_place_of))


def use_item(
    table: Table,
    item_id: str,
    targets: Iterable[Target] = (),
    spell_id: str = "",
    choice: str = "",
    cost: int | None = None,
    strike: int = 0,
) -> Change:
    """Its holder uses it, spending charges, daily uses or the item itself: `cost` of them, if not the usual number.

    With no targets, a potion is drunk by its holder. An item that casts nothing is only used up.
    """
    deed = UseItem(item=item_id, targets=tuple(targets), spell=spell_id, choice=choice, cost=cost, strike=strike)
    return perform(table, deed)
