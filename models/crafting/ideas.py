"""What a crafter has the skill, feats and spells to make."""

from collections.abc import Iterator

from models.content.items import Design, ItemKind
from models.crafting.costs import making_cost
from models.crafting.mundane import trade_of
from models.crafting.plan import Bench, Order, Plan


def makeable(bench: Bench) -> Iterator[Plan]:
    """With the creation feat the crafter's own, and nothing missing but perhaps the gold or XP."""
    for design in _designs(bench):
        if _is_in_reach(bench, design):
            plan = bench.plan(Order(design))
            if not plan.faults and all(each.standing != "missing" for each in plan.prerequisites):
                yield plan


def _is_in_reach(bench: Bench, design: Design) -> bool:
    gear = bench.outfitter.gear(design, bench.sheet.body.size)
    if not (gear.kind.magic or gear.enhancement):
        return trade_of(gear) is not None
    recipe = making_cost(gear, bench.library, bench.rules) if bench.maker.caster_level else None
    return bool(recipe and recipe.feats and bench.maker.feats.issuperset(recipe.feats))


def _designs(bench: Bench) -> Iterator[Design]:
    spells = [spell.id for spell in bench.library.spells if bench.maker.casting(spell.id)]
    for kind in bench.library.items:
        if kind.stores_spell:
            yield from (Design(item=kind.id, spell=spell_id) for spell_id in spells)
        else:
            yield Design(item=kind.id)
            if _takes_magic(kind):
                yield Design(item=kind.id, masterwork=True)
                yield Design(item=kind.id, enhancement=1)


def _takes_magic(kind: ItemKind) -> bool:
    return bool(kind.armor or kind.weapon or kind.ammunition) and not (kind.magic or kind.consumable or kind.built_on)
