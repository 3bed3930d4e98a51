"""What a crafter has the skill, feats and spells to make."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design, ItemKind
from models.crafting.costs import making_cost
from models.crafting.mundane import trade_of
from models.crafting.plan import Bench, Order, Plan
from models.crafting.upgrades import upgrade_objection
from models.gear.gear import Gear
from models.gear.legality import MOST_ENHANCEMENT, objections
from models.gear.outfitter import Outfitter


def makeable(bench: Bench) -> Iterator[Plan]:
    """With the creation feat the crafter's own, and nothing missing but perhaps the gold or XP."""
    for design in _designs(bench):
        if _is_in_reach(bench, design):
            plan = bench.plan(Order(design))
            if not plan.faults and all(each.standing != "missing" for each in plan.prerequisites):
                yield plan


def improvements(design: Design, gear: Gear, outfitter: Outfitter) -> Iterator[Design]:
    """What an item can become by a higher enhancement, one more property, or as a better item of its sort."""
    alike = (kind for kind in outfitter.library.items if kind.magic and bool(kind.built_on) == (gear.form != "other"))
    others = (Design(item=kind.id, size=design.size) for kind in alike if kind.slot == gear.kind.slot or kind.built_on)
    for found in (*(_enchanted(design, outfitter) if gear.form != "other" else ()), *others):
        if not objections(found, outfitter) and not upgrade_objection(gear, outfitter.gear(found), outfitter):
            yield found


def _enchanted(design: Design, outfitter: Outfitter) -> Iterator[Design]:
    yield from (replace(design, enhancement=plus) for plus in range(design.enhancement + 1, MOST_ENHANCEMENT + 1))
    magic, had = replace(design, enhancement=max(1, design.enhancement)), design.properties
    for found in outfitter.library.properties:
        for pick in (Pick(id=found.id, choice=choice) for choice in found.options or ("",)):
            yield replace(magic, properties=(*had, pick))
            yield from (replace(magic, properties=(*had[:n], pick, *had[n + 1 :])) for n in range(len(had)))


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
