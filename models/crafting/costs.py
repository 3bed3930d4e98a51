"""What it takes to make a magic item, or to improve one, under the rules in force."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from models.content.items import Magic
from models.content.library import Library
from models.core.money import GP, copper
from models.crafting.rules import CraftingRules, Recipe
from models.gear.gear import Gear
from models.gear.outfitter import Outfitter
from models.gear.price import AMMUNITION_LOT, GOLD_PER_XP, Craft, cost
from models.gear.rules import GearRules

ARMS_FEAT = "craft-magic-arms-and-armor"


def making_cost(
    gear: Gear, library: Library, rules: CraftingRules, count: int = 1, before: Gear | None = None
) -> Recipe | None:
    """None if the item has no magic that can be made. With `before`, the cost of turning that item into this one."""
    recipe = _recipe(gear, library, count)
    if recipe and before:
        recipe = _less(recipe, _recipe(before, library, count))
    return rules.recipe(recipe) if recipe else None


def days_for(base: int) -> int:
    return max(1, ceil(Fraction(base, 1000 * GP)))


def xp_for(base: int) -> int:
    return ceil(Fraction(base, 25 * GP))


def _recipe(gear: Gear, library: Library, count: int) -> Recipe | None:
    costs = cost(gear, library)
    if not costs.craft:
        return None
    base, item_price, spell_xp = _parts(gear, library, costs.price.total, costs.craft)
    lot, magics = costs.craft.times(count), _magics(gear)
    supplies = min(base // 2 * count, lot.gold - item_price * count)
    return Recipe(
        name=gear.name,
        design=gear.design if gear.design.item == gear.kind.id else replace(gear.design, item=gear.kind.id),
        count=count,
        pieces=ceil(Fraction(count, AMMUNITION_LOT)) if gear.ordinary.ammunition else count,
        feats=_each_once(["" if gear.kind.magic else ARMS_FEAT, *(magic.feat for magic in magics)]),
        spells=_each_once([gear.design.spell, *(spell for magic in magics for spell in magic.spells)]),
        other=_each_once(magic.other for magic in magics),
        caster_level=lot.caster_level,
        base=base * count,
        supplies=supplies,
        components=lot.gold - supplies - item_price * count,
        item_price=item_price * count,
        base_xp=lot.xp - spell_xp * count,
        spell_xp=spell_xp * count,
        days=lot.days,
    )


def _parts(gear: Gear, library: Library, price: int, craft: Craft) -> tuple[int, int, int]:
    """The base price, the price of the masterwork item, and the spells' XP, for one."""
    kind, magic = gear.kind, gear.kind.magic
    if kind.stores_spell:
        (gold, xp), castings = library.spells[gear.design.spell].costs_in_item, kind.charges or 1
        return price - (copper(gold) + xp * GOLD_PER_XP * GP) * castings, 0, xp * castings
    base = 2 * (price - craft.gold)
    if not magic or magic.gold is None:
        return max(0, base), min(craft.gold, price - base), 0
    # price = base + things + 5 x spell XP, gold = base / 2 + things, and xp = base / 25 + spell XP, solved for base
    solved = (price - craft.gold - GOLD_PER_XP * GP * craft.xp) * 10 // 3
    item_price = min(craft.gold, _unenchanted_price(gear, library)) if kind.built_on else 0
    if not 0 < solved <= price:
        return price - item_price, item_price, 0
    spell_xp = craft.xp - xp_for(solved)
    return (solved, item_price, spell_xp) if spell_xp > 1 else (min(base, price - item_price), item_price, 0)


def _unenchanted_price(gear: Gear, library: Library) -> int:
    plain = replace(
        gear.design, other=None, enhancement=0, other_enhancement=0, properties=(), masterwork=True, size=gear.size
    )
    return cost(Outfitter(library, GearRules()).gear(plain), library).price.total


def _magics(gear: Gear) -> list[Magic]:
    return (
        [gear.kind.magic] if gear.kind.magic else [found.magic for part in gear.parts for found, _ in part.properties]
    )


def _each_once(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))


def _less(after: Recipe, before: Recipe | None) -> Recipe:
    """SRD, "Adding New Abilities": the difference in price. The item is at hand, and so is the magic that it has."""
    if not before:
        return replace(after, item_price=0)
    base = max(0, after.base - before.base)
    same_kind = after.design.item == before.design.item
    return replace(
        after,
        spells=tuple(spell for spell in after.spells if not same_kind or spell not in before.spells),
        other=tuple(words for words in after.other if not same_kind or words not in before.other),
        base=base,
        supplies=base // 2,
        components=max(0, after.components - before.components),
        item_price=0,
        base_xp=xp_for(base),
        spell_xp=max(0, after.spell_xp - before.spell_xp),
        days=days_for(base),
    )
