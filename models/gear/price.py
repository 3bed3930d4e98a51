"""What an item costs to buy, and to make by magic. Amounts are copper pieces, for one of the item."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import Design, Magic, SpellStorage
from models.content.library import Library
from models.content.spell_levels import least_casting
from models.core.money import GP, copper
from models.core.weight import POUND
from models.gear.gear import Gear, is_as_built, second_name
from models.gear.legality import total_bonus
from models.gear.outfitter import Outfitter
from models.gear.rules import GearRules
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType
from models.stats.size import Size

AMMUNITION_LOT = 50
GOLD_PER_XP = 5  # what a spell's XP cost adds to an item's price


class Craft(Struct, frozen=True):
    """The SRD's cost to create. `gold` includes the masterwork item and costly components."""

    gold: int
    xp: int
    days: int
    caster_level: int
    lot_base: int = 0  # of ammunition, which is enchanted by the lot: the base price of one piece

    def times(self, count: int) -> "Craft":
        """The cost of so many. A lot of ammunition is one piece of work, so its XP and days round only once."""
        if not self.lot_base:
            return Craft(self.gold * count, self.xp * count, self.days * count, self.caster_level)
        return replace(_craft(self.lot_base * count, self.caster_level), gold=self.gold * count)


class Cost(Struct, frozen=True):
    price: Breakdown
    craft: Craft | None


def cost(gear: Gear, library: Library) -> Cost:
    if gear.kind.stores_spell and gear.design.spell:
        return _of_stored_spell(gear, gear.kind.stores_spell, library)
    mundane = list(_mundane(gear))
    if gear.is_specific:
        return _as_printed(gear, itemized(mundane).total if gear.kind.built_on else 0)
    if gear.kind.built_on and not is_as_built(gear.kind):
        mundane = _of_specific_make(gear, gear.kind.built_on, mundane, library)
    magic = list(_enchantment(gear))
    if not magic:
        return Cost(itemized(mundane), None)
    levels = [found.magic.caster_level for part in gear.parts for found, _ in part.properties]
    caster_level = max([*(3 * part.enhancement for part in gear.parts), *levels])
    craft = _craft(itemized(magic).total, caster_level, supplies=itemized(mundane).total)
    lot_base = itemized(magic).total if gear.ordinary.ammunition else 0
    return Cost(itemized(mundane + magic), replace(craft, lot_base=lot_base))


def improvement_price(before: Gear, after: Gear, library: Library) -> int:
    """SRD, "Adding New Abilities": the difference in price."""
    return max(0, cost(after, library).price.total - cost(before, library).price.total)


def _of_specific_make(gear: Gear, base: Design, mundane: list[Line], library: Library) -> list[Line]:
    """Its listed price, and what another size or finer work adds to that of the design that it is built on."""
    usual = itemized(_mundane(Outfitter(library, GearRules()).gear(base))).total
    return [_line(gear.kind.name, copper(gear.kind.price)), _line("Size and make", itemized(mundane).total - usual)]


def _line(source: str, value: int | Fraction) -> Line:
    return Line(source, BonusType.BASE, round(value))


def _craft(base: int, caster_level: int, supplies: int = 0, xp: int = 0, days: int | None = None) -> Craft:
    """Half the base price in gold, a 25th of it in XP, and a day for each 1,000 gp begun."""
    days = days or max(1, ceil(Fraction(base, 1000 * GP)))
    return Craft(supplies + base // 2, ceil(Fraction(base, 25 * GP)) + xp, days, caster_level)


def _size_factor(gear: Gear) -> Fraction:
    """Small costs as Medium does; each size up doubles the price, and Tiny or smaller halves it."""
    if gear.form == "other" or (gear.weapon and "splash" in gear.weapon.traits):
        return Fraction(1)
    return _factor_at(gear.size) * (2 if gear.design.barding else 1)


def _factor_at(size: Size) -> Fraction:
    return Fraction(2) ** (size.steps if size.steps > 0 else -1 if size.steps < -1 else 0)


def _mundane(gear: Gear) -> Iterator[Line]:
    own, other = list(_of_one_make(gear)), gear.other
    if other and gear.armor:
        first, *rest = _of_one_make(other)
        yield from (*own, first, *_of_second(gear, rest))
    elif other and (other.material, other.masterwork) != (gear.material, gear.masterwork):
        # SRD, "Special Materials": one head of a double weapon costs half of what both do.
        whole = replace(other, weapon=gear.weapon, ordinary=gear.ordinary)
        halves = [
            [_line(line.source, Fraction(line.value, 2)) for line in _of_one_make(end)][1:] for end in (gear, whole)
        ]
        yield from (own[0], *halves[0], *_of_second(gear, halves[1]))
    else:
        yield from own


def _of_second(gear: Gear, lines: Iterable[Line]) -> Iterator[Line]:
    return (replace(line, source=f"{line.source} ({second_name(gear.ordinary)})") for line in lines)


def _of_one_make(gear: Gear) -> Iterator[Line]:
    weapon, material = gear.weapon, gear.material
    plain = (gear.design.value or copper(gear.ordinary.price)) * _size_factor(gear)
    yield _line(gear.ordinary.name, plain)
    if weapon and gear.design.strength:
        yield _line(f"Strength rating +{gear.design.strength}", copper(weapon.rating_price) * gear.design.strength)
    workmanship = 0
    if gear.masterwork and not (material and material.masterwork == "included"):
        gold = 6 if gear.ordinary.ammunition else 150 if gear.armor else 600 if weapon and weapon.other_end else 300
        workmanship = gold * GP
        yield _line("Masterwork", workmanship)
    if material:
        multiplied = plain + (workmanship if material.masterwork == "multiplied" else 0)
        by_weight = Fraction(copper(material.per_pound.get(gear.form, 0)) * gear.plain_weight, POUND)
        flat = copper(material.prices.get(gear.form, 0))
        yield _line(material.name, multiplied * (material.price_factor - 1) + by_weight + flat)


def _enchantment(gear: Gear) -> Iterator[Line]:
    share = Fraction(1, AMMUNITION_LOT if gear.ordinary.ammunition else 1)
    yield from _of_one_enchantment(gear, share)
    if gear.other:
        yield from _of_second(gear, _of_one_enchantment(gear.other, share))
    for material in {
        part.material.id: part.material for part in gear.parts if part.material and total_bonus(part)
    }.values():
        if material.enchanting:
            yield _line(f"Enchanting {material.name.lower()}", copper(material.enchanting) * share)


def _of_one_enchantment(gear: Gear, share: Fraction) -> Iterator[Line]:
    rate = (1000 if gear.armor else 2000) * GP * share
    if bonus := total_bonus(gear):
        yield _line(f"+{bonus} in all" if bonus > gear.enhancement else f"+{bonus} enhancement", rate * bonus**2)
    yield from (_line(found.name, copper(found.price) * share) for found, _ in gear.properties if found.price)


def _as_printed(gear: Gear, mundane: int) -> Cost:
    kind = gear.kind
    listed_at = _factor_at(kind.built_on.size or Size.MEDIUM) if kind.built_on else _size_factor(gear)
    resized = round(copper(gear.ordinary.price) * (_size_factor(gear) - listed_at))
    price = itemized([_line(kind.name, copper(kind.price)), _line(f"{gear.size.title()} size", resized)])
    return Cost(price, _printed_craft(kind.magic, price.total, mundane, resized) if kind.magic and kind.price else None)


def _printed_craft(magic: Magic, price: int, mundane: int, resized: int) -> Craft:
    usual = _craft(max(0, price - mundane), magic.caster_level, supplies=mundane)
    if magic.gold is None:
        return usual
    gold, xp = copper(magic.gold) + resized, usual.xp if magic.xp is None else magic.xp
    # price = base + supplies + 5 x spell XP, gold = base / 2 + supplies, and xp = base / 25 + spell XP, solved for base
    base = (price - gold - GOLD_PER_XP * GP * xp) * 10 // 3
    return Craft(gold, xp, _craft(base, 0).days if 0 < base <= price else usual.days, magic.caster_level)


def _of_stored_spell(gear: Gear, storage: SpellStorage, library: Library) -> Cost:
    spell = library.spells[gear.design.spell]
    level, least = least_casting(spell, library, gear.design.spell_level)
    caster_level = gear.design.caster_level or least
    base = round(copper(storage.price) * (level or Fraction(1, 2)) * caster_level)
    castings = gear.kind.charges or 1
    gold, points = spell.costs_in_item
    components, xp = copper(gold) * castings, points * castings
    lines = [
        _line(f"Spell level {level} at caster level {caster_level}", base),
        _line("Costly components", components),
        _line(f"{xp:,} XP", xp * GOLD_PER_XP * GP),
    ]
    return Cost(itemized(lines), _craft(base, caster_level, components, xp, storage.days))
