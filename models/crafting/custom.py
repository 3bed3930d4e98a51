"""A magic item of the crafter's own invention: its price, and the compendium entry that makes it work."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Pool
from models.content.items import ItemKind, Magic, Slot
from models.content.library import Library
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.core.money import GP, copper
from models.core.words import ordinal
from models.crafting.costs import xp_for
from models.crafting.estimates import Ability, Bonus, BonusSpell, Resistance, SpellEffect, estimate
from models.gear.price import GOLD_PER_XP
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType, Modifier

CATEGORIES = {"wondrous item": "craft-wondrous-item", "ring": "forge-ring", "rod": "craft-rod"}
Limit = Literal["", "skill", "class or alignment"]
_DISCOUNTS = {"": Fraction(0), "skill": Fraction(1, 10), "class or alignment": Fraction(3, 10)}
_MOST_CASTER_LEVEL = 20


class Custom(Struct, frozen=True):
    name: str
    abilities: tuple[Ability, ...]
    category: str = "wondrous item"
    slot: Slot = ""  # "" is held in the hand, and "free" takes no place on the body
    uncustomary: bool = False  # the slot has no affinity for what the item does
    similar: bool = False  # the abilities are alike, which counts only off the body
    limit: Limit = ""  # what its user needs
    onto: ItemKind | None = None  # the item that these abilities are added to, whose form it keeps


def custom_price(custom: Custom, library: Library) -> Breakdown:
    old = [_line(custom.onto.name, copper(custom.onto.price))] if custom.onto else []
    components, xp = _components(custom, library)
    extras = _line("Costly components", components), _line(f"{xp:,} XP", xp * GOLD_PER_XP * GP)
    return itemized([*old, *_base_lines(custom, library), *extras])


def custom_entry(custom: Custom, library: Library) -> ItemKind:
    if not custom.abilities:
        raise MusterError("an item needs at least one ability")
    name, price = " ".join(custom.name.split()), custom_price(custom, library).total
    if not name:
        raise MusterError("an item needs a name")
    effects = [ability for ability in custom.abilities if isinstance(ability, SpellEffect)]
    uses = {effect.uses for effect in effects} - {0}
    if 1 in uses and (custom.onto or any(not isinstance(a, SpellEffect) or a.uses != 1 for a in custom.abilities)):
        raise MusterError("an item of a single use can have no ability that lasts longer")
    old = custom.onto or ItemKind(name=name, category=custom.category, slot=custom.slot)
    kind = replace(
        old,
        name=name,
        id=library.unused_id(name),
        aliases=(),
        price=Decimal(price) / GP,
        magic=_magic(custom, library, price),
        summary=" ".join(filter(None, (old.summary, _summary(custom, library)))),
        consumable=old.consumable or 1 in uses,
        charges=max([old.charges, *(uses - {1})]),
    )
    for ability in custom.abilities:
        kind = _with(kind, ability, library)
    return kind


def _line(source: str, value: Fraction | int) -> Line:
    return Line(source, BonusType.BASE, round(value))


def _base_lines(custom: Custom, library: Library) -> list[Line]:
    slot = custom.onto.slot if custom.onto else custom.slot
    on_body, lines = slot not in ("", "free"), []
    priced = sorted((estimate(ability, library) for ability in custom.abilities), key=lambda pair: -pair[1])
    for place, (name, price) in enumerate(priced, start=bool(custom.onto)):
        lines.append(_line(name, price))
        if place and on_body:
            lines.append(_line("  a further ability, +50%", price / 2))
        elif place and custom.similar:
            off = 25 if place == 1 else 50
            lines.append(_line(f"  a similar ability, -{off}%", -price * off / 100))
    total = Fraction(itemized(lines).total)
    if slot == "free":
        lines.append(_line("No place on the body, × 2", total))
    elif on_body and custom.uncustomary:
        lines.append(_line("An uncustomary place, × 1.5", total / 2))
    discount = _DISCOUNTS[custom.limit]
    return [*lines, _line(f"Needs a {custom.limit}, -{discount * 100}%", -discount * itemized(lines).total)]


def _components(custom: Custom, library: Library) -> tuple[int, int]:
    """The spells' own costs, in copper and in XP."""
    cast = [
        (*library.spells[a.spell].costs_in_item, a.castings) for a in custom.abilities if isinstance(a, SpellEffect)
    ]
    return sum(copper(gold) * times for gold, _, times in cast), sum(xp * times for _, xp, times in cast)


def _magic(custom: Custom, library: Library, price: int) -> Magic:
    old = (custom.onto and custom.onto.magic) or Magic(feat=CATEGORIES[custom.category])
    spells, others, levels = list(old.spells), [old.other], [old.caster_level]
    for ability in custom.abilities:
        spell = _spell_behind(ability, library)
        spells += [spell.id] if spell else []
        levels += [least_casting(spell, library)[1]] if spell else []
        match ability:
            case SpellEffect(caster_level=level):
                levels.append(level)
            case Bonus("skill", value, choice):
                others.append(f"{value} ranks in {library.skills[choice].name}")
            case Bonus(kind, value):
                levels.append(min(_MOST_CASTER_LEVEL, value * (2 if kind in ("ability", "armor") else 3)))
            case BonusSpell(level):
                others.append(f"able to cast {ordinal(level)}-level spells")
                levels.append(2 * level - 1)
    other = ", ".join(filter(None, others))
    magic = replace(old, caster_level=max(levels), spells=tuple(dict.fromkeys(spells)), other=other)
    components, xp = _components(custom, library)
    if not (components or xp or old.gold is not None):
        return magic
    before = copper(custom.onto.price) if custom.onto else 0
    base = price - before - components - xp * GOLD_PER_XP * GP
    gold = (before // 2 if old.gold is None else copper(old.gold)) + base // 2 + components
    return replace(
        magic, gold=Decimal(gold) / GP, xp=(xp_for(before) if old.xp is None else old.xp) + xp_for(base) + xp
    )


def _spell_behind(ability: Ability, library: Library) -> Spell | None:
    """The spell that an item needs: for a bonus, the plainest and lowest that gives the same one."""
    if isinstance(ability, SpellEffect):
        return library.spells[ability.spell]
    if isinstance(ability, BonusSpell) or (isinstance(ability, Bonus) and ability.kind == "skill"):
        return None
    wanted = ability.modifier()

    def is_like(given: Modifier) -> bool:
        return wanted.target in given.target.split(", ") and given.type is wanted.type and not given.when

    giving = (spell for spell in library.spells if any(map(is_like, spell.modifiers)))
    return min(giving, key=lambda spell: (len(spell.modifiers), least_casting(spell, library)), default=None)


def _with(kind: ItemKind, ability: Ability, library: Library) -> ItemKind:
    if isinstance(ability, Bonus | Resistance):
        return replace(kind, modifiers=(*kind.modifiers, ability.modifier()))
    if isinstance(ability, BonusSpell):
        return replace(kind, pools=(*kind.pools, Pool(f"{kind.name} ({ordinal(ability.level)}-level spell)", 1)))
    spell = library.spells[ability.spell]
    if ability.activation == "continuous" and not (spell.options or spell.on) and (spell.modifiers or spell.tags):
        level = ability.caster_level or least_casting(spell, library)[1]
        modifiers = (*kind.modifiers, *_at_caster_level(spell, level))
        return replace(kind, modifiers=modifiers, tags=kind.tags + spell.tags)
    pools = [Pool(f"{kind.name} ({spell.name.lower()})", ability.per_day)] * bool(ability.per_day)
    at_will = [f"cost:{spell.id}:0"] * (not ability.per_day and not ability.uses)
    return replace(kind, casts=(*kind.casts, spell.id), pools=(*kind.pools, *pools), tags=(*kind.tags, *at_will))


def _at_caster_level(spell: Spell, level: int) -> Iterator[Modifier]:
    for given in spell.modifiers:
        fixed = re.sub(r"\bcaster_level\b", str(level), given.value) if isinstance(given.value, str) else given.value
        yield replace(given, value=fixed)


def _summary(custom: Custom, library: Library) -> str:
    needs = [f"Its user needs a certain {custom.limit}"] * bool(custom.limit)
    return " ".join(f"{text}." for text in (*(estimate(each, library)[0] for each in custom.abilities), *needs))
