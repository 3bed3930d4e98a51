"""What an item costs to buy, and to make by magic. Amounts are copper pieces, for one of the item."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct

from models.content.items import Magic, SpellStorage
from models.content.library import Library
from models.content.spell_levels import least_casting
from models.core.money import GP, copper
from models.core.weight import POUND
from models.gear.gear import Gear
from models.gear.legality import total_bonus
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType

AMMUNITION_LOT = 50
GOLD_PER_XP = 5  # what a spell's XP cost adds to an item's price


class Craft(Struct, frozen=True):
    """The SRD's cost to create. `gold` includes the masterwork item and costly components."""

    gold: int
    xp: int
    days: int
    caster_level: int


class Cost(Struct, frozen=True):
    price: Breakdown
    craft: Craft | None


def cost(gear: Gear, library: Library) -> Cost:
    if gear.kind.stores_spell and gear.design.spell:
        return _of_stored_spell(gear, gear.kind.stores_spell, library)
    mundane = list(_mundane(gear))
    if gear.kind.magic or gear.kind.built_on:
        return _as_printed(gear, sum(line.value for line in mundane) if gear.kind.built_on else 0)
    magic = list(_enchantment(gear))
    if not magic:
        return Cost(itemized(mundane), None)
    enhancement = max(gear.enhancement, gear.design.other_enhancement)
    caster_level = max([3 * enhancement, *(found.magic.caster_level for found, _ in gear.properties)])
    craft = _craft(itemized(magic).total, caster_level, supplies=itemized(mundane).total)
    return Cost(itemized(mundane + magic), craft)


def _line(source: str, value: int | Fraction) -> Line:
    return Line(source, BonusType.BASE, round(value))


def _craft(base: int, caster_level: int, supplies: int = 0, xp: int = 0, days: int | None = None) -> Craft:
    """Half the base price in gold, a 25th of it in XP, and a day for each 1,000 gp begun."""
    days = days or max(1, ceil(Fraction(base, 1000 * GP)))
    return Craft(supplies + base // 2, ceil(Fraction(base, 25 * GP)) + xp, days, caster_level)


def _size_factor(gear: Gear) -> Fraction:
    """Small costs as Medium does; each size up doubles the price, and Tiny or smaller halves it."""
    if gear.form == "other":
        return Fraction(1)
    steps = gear.size.steps
    return Fraction(2) ** (steps if steps > 0 else -1 if steps < -1 else 0) * (2 if gear.design.barding else 1)


def _mundane(gear: Gear) -> Iterator[Line]:
    weapon, material = gear.weapon, gear.material
    plain = copper(gear.ordinary.price) * _size_factor(gear)
    yield _line(gear.ordinary.name, plain)
    if weapon and gear.design.strength:
        yield _line(f"Strength rating +{gear.design.strength}", copper(weapon.rating_price) * gear.design.strength)
    workmanship = 0
    if gear.masterwork and not (material and material.masterwork == "included"):
        gold = 6 if gear.kind.ammunition else 150 if gear.armor else 600 if weapon and weapon.other_end else 300
        workmanship = gold * GP
        yield _line("Masterwork", workmanship)
    if material:
        multiplied = plain + (workmanship if material.masterwork == "multiplied" else 0)
        by_weight = Fraction(copper(material.per_pound.get(gear.form, 0)) * gear.plain_weight, POUND)
        flat = copper(material.prices.get(gear.form, 0))
        yield _line(material.name, multiplied * (material.price_factor - 1) + by_weight + flat)


def _enchantment(gear: Gear) -> Iterator[Line]:
    share = Fraction(1, AMMUNITION_LOT if gear.ordinary.ammunition else 1)
    rate = (1000 if gear.armor else 2000) * GP * share
    bonus, other = total_bonus(gear), gear.design.other_enhancement
    if bonus:
        yield _line(f"+{bonus} in all" if bonus > gear.enhancement else f"+{bonus} enhancement", rate * bonus**2)
    if other:
        yield _line(f"+{other} on the other end", rate * other**2)
    yield from (_line(found.name, copper(found.price) * share) for found, _ in gear.properties if found.price)
    if (bonus or other) and gear.material and gear.material.enchanting:
        yield _line(f"Enchanting {gear.material.name.lower()}", copper(gear.material.enchanting) * share)


def _as_printed(gear: Gear, mundane: int) -> Cost:
    kind = gear.kind
    resized = round(copper(gear.ordinary.price) * (_size_factor(gear) - 1)) if kind.built_on else 0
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
    level, least = least_casting(spell, library)
    caster_level = gear.design.caster_level or least
    base = round(copper(storage.price) * (level or Fraction(1, 2)) * caster_level)
    castings = gear.kind.charges or 1
    components, xp = copper(spell.material_cost) * castings, spell.xp_cost * castings
    lines = [
        _line(f"Spell level {level} at caster level {caster_level}", base),
        _line("Costly components", components),
        _line(f"{xp:,} XP", xp * GOLD_PER_XP * GP),
    ]
    return Cost(itemized(lines), _craft(base, caster_level, components, xp, storage.days))
