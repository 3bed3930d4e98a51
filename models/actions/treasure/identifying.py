"""Hiding what an item is, and finding out: by the GM's word, or by the identify spell."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.items import remove_item
from models.actions.ledger import pay
from models.actions.spell_costs import spent
from models.actions.spells import pay_for_spell
from models.actions.stacks import holding_of
from models.actions.steps import Action, in_one_step
from models.campaign.fight import Fight
from models.campaign.roster import STASH, regulars
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.change import Change
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.core.money import copper, money_text
from models.core.words import counted
from models.creature.creature import Creature
from models.creature.disguise import is_cursed, known_name
from models.creature.repertoire import Version
from models.creature.spell_access import Access, accesses
from models.gear.inventory import Holding
from models.gear.reading import read_item
from models.gear.secret import Secret, gm_note
from models.gear.worth import worth


def hide(
    table: Table, item: str, unidentified: bool = True, plain_name: str = "", curse: str = "", passes_for: str = ""
) -> Change:
    """A cursed item of the compendium hides its curse unasked."""
    holding = holding_of(table, item)
    curse = curse or ((holding.gear.kind.summary or holding.gear.kind.name) if is_cursed(holding.gear) else "")
    if passes_for and not curse:
        raise MusterError("only an item with a curse passes for another: say what the curse is")
    seems = read_item(passes_for, table.library)[0] if passes_for else None
    marked = Secret(unidentified, plain_name, curse, passes_for=seems).on(holding.item)
    if marked == holding.item:
        return Change("")
    log = table.log(f"{holding.name}: {gm_note(marked).rstrip('.') or 'nothing is hidden'}.", hidden=True)
    return Change(f"{holding.name}: what the players know", (marked,), log=log)


def reveal(table: Table, item: str, curse: bool = False) -> Change:
    holding = holding_of(table, item)
    before = Secret.of(holding.item)
    after = replace(before, unidentified=False, curse_known=before.curse_known or (curse and bool(before.curse)))
    marked = after.on(holding.item)
    text = f"The players know it as {known_name(marked, holding.gear, table.rulebook)}"
    text += f", and know its curse: {after.curse.rstrip('.')}." if after.curse_known else "."
    return Change(f"Reveal {holding.name}", (marked,) if marked != holding.item else (), log=table.log(text))


def reveal_all(table: Table, item_ids: Sequence[str], curse: bool = False) -> Change:
    steps = (partial(reveal, item=each, curse=curse) for each in item_ids)
    return in_one_step(table, f"Reveal {counted(len(item_ids), 'item')}", steps)


def hide_all(table: Table, item_ids: Sequence[str]) -> Change:
    """Those of them that are magic become unidentified, and keep any curse. Gems and art lose their known value."""
    holdings = (holding_of(table, each) for each in item_ids)
    items = [each.item for each in holdings if each.gear.is_magic or each.item.design.value]
    if not items:
        raise MusterError("only a magic item can be unidentified, or a gem or an art object with a value of its own")
    hidden = tuple(replace(Secret.of(item), unidentified=True).on(item) for item in items)
    return Change(f"Hide {counted(len(items), 'item')}", hidden)


class Diviner(Struct, frozen=True):
    access: Access
    spell: Spell

    @property
    def pearl_price(self) -> int:
        """The pearl is an arcane component: a divine caster uses a focus."""
        return copper(self.spell.material_cost) if self.access.caster.casting.tradition == "arcane" else 0


def diviners(table: Table) -> dict[str, Diviner]:
    """Those who know a spell that identifies, or have one prepared, by creature."""
    spells = [spell for spell in table.library.spells.by_id.values() if "identifies" in spell.tags]
    return {
        creature.id: Diviner(access, spell)
        for creature in regulars(table.campaign)
        if creature.spells
        for access in accesses(table.sheet(creature.id))
        for spell in spells
        if spell.id in (each.version.spell for each in access.repertoire.prepared)
        or (access.method != "prepared" and access.knows(spell))
    }


def pearl_for(table: Table, caster_id: str, least: int) -> Holding | None:
    """The cheapest that is worth enough, of the caster's and the stash's."""
    holdings = (each for holder in _holders(table, caster_id) for each in table.sheet(holder.id).fitted)
    pearls = [(worth(each, table.library, 1).total, each) for each in holdings if each.gear.has_tag("pearl")]
    return min((pair for pair in pearls if pair[0] >= least), key=lambda pair: pair[0], default=(0, None))[1]


def identify_by_spell(table: Table, item_ids: Sequence[str], caster_id: str, buy_pearl: bool = False) -> Change:
    """Each item takes an hour, a casting and a pearl. The spell finds no curse, and nothing of an artifact."""
    castings = (partial(_cast, item_id=each, caster_id=caster_id, buy_pearl=buy_pearl) for each in item_ids)
    change = in_one_step(table, f"Identify {counted(len(item_ids), 'item')}", castings)
    return change.then(pass_time(table, HOUR * len(item_ids))) if change else change


def _cast(table: Table, item_id: str, caster_id: str, buy_pearl: bool) -> Change:
    holding, name = holding_of(table, item_id), table.creature(caster_id).name
    seen = known_name(holding.item, holding.gear, table.rulebook)
    if not (diviner := diviners(table).get(caster_id)):
        raise MusterError(f"{name} has no spell that identifies an item")
    if not Secret.of(holding.item).unidentified:
        raise MusterError(f"{holding.name} is identified already")
    if holding.gear.kind.category == "artifact":
        raise MusterError(f"{diviner.spell.name.lower()} does not work on an artifact")
    if Fight.running(table.campaign):
        raise MusterError(f"{diviner.spell.name.lower()} takes an hour; end the fight first")
    after, slot = spent(diviner.access, Version(diviner.spell.id), None, None)
    cast = pay_for_spell(table, diviner.access, after, slot.level)
    text = f"{name} casts {diviner.spell.name.lower()} on {seen}"
    steps: tuple[Action, ...] = (
        lambda _: replace(cast, log=table.log(f"{text}.")),
        *_pearl_steps(table, caster_id, diviner.pearl_price, buy_pearl),
        partial(reveal, item=item_id),
    )
    return in_one_step(table, text, steps)


def _pearl_steps(table: Table, caster_id: str, price: int, buy: bool) -> Iterator[Action]:
    if not price:
        return
    if buy:
        payer = next((each.id for each in _holders(table, caster_id) if each.coins.value >= price), caster_id)
        yield partial(pay, creature_id=payer, copper=price, reason="for a pearl")
    elif pearl := pearl_for(table, caster_id, price):
        yield partial(remove_item, item_id=pearl.item.id, count=1)
    else:
        raise MusterError(f"neither the caster nor the stash has a pearl worth {money_text(price)}")


def _holders(table: Table, caster_id: str) -> list[Creature]:
    """The party bears the cost if it can."""
    return [found for each in (STASH, caster_id) if (found := table.campaign.find(Creature, each))]
