"""What a budget buys a creature in armor class or in damage. Each candidate is tried on, so stacking is exact."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.armory.comparing import Comparison, compare, expected_damage, usual_routine
from models.content.entry import Entry, Pick
from models.content.items import Design
from models.crafting.upgrades import upgrade_objection
from models.creature.creature import AttackKind
from models.creature.proficiency import knows_armor, knows_weapon
from models.creature.sheet import Sheet
from models.gear.gear import Gear, is_as_built
from models.gear.inventory import Holding
from models.gear.legality import MOST_ENHANCEMENT, objections
from models.gear.price import cost, improvement_price
from models.stats.targets import split_targets

Goal = Literal["ac", "melee", "ranged"]
_CURSED = "cursed item"
# The families of targets through which an item can bear on armor class, and on damage.
_DEFENSE = {"ac", "ability"}
_OFFENSE = {
    "attack",
    "damage",
    "ability",
    "bab",
    "enhancement",
    "extra_attacks",
    "threat",
    "multiplier",
    "damage_steps",
}


class Candidate(Struct, frozen=True):
    design: Design
    gear: Gear
    price: int
    improving: str = ""  # the owned item that becomes it, for the difference in price


class Upgrade(Struct, frozen=True):
    candidate: Candidate
    gain: Fraction  # of AC, or of damage expected from a full attack
    comparison: Comparison

    @property
    def gain_for_price(self) -> Fraction:
        return self.gain / max(1, self.candidate.price)


def candidates(sheet: Sheet, goal: Goal, budget: int) -> Iterator[Candidate]:
    """Every legal item or improvement within the budget that might serve the goal."""
    outfitter, seen = sheet.rulebook.outfitter, set[Design]()
    for design, owned in (*_improved(sheet, goal), *_new(sheet, goal)):
        if design in seen:
            continue
        seen.add(design)
        gear = outfitter.gear(design, sheet.body.size)
        if owned and not upgrade_objection(owned.gear, gear, outfitter):
            found = Candidate(design, gear, improvement_price(owned.gear, gear, sheet.library), owned.item.id)
        else:
            found = Candidate(design, gear, cost(gear, sheet.library).price.total)
        if found.price <= budget and not objections(design, outfitter):
            yield found


def tried(sheet: Sheet, candidate: Candidate, goal: Goal, armor_class: int) -> Upgrade:
    comparison = compare(sheet, candidate.design, candidate.improving)
    if goal == "ac":
        return Upgrade(candidate, Fraction(comparison.change("ac")), comparison)
    before, after = comparison.routines(goal)
    return Upgrade(candidate, expected_damage(after, armor_class) - expected_damage(before, armor_class), comparison)


def best(upgrades: Iterable[Upgrade]) -> list[Upgrade]:
    """The most gain for the gold first. One is left out if another for the same place gains as much for no more."""
    kept: list[Upgrade] = []
    most: dict[object, Fraction] = {}
    for upgrade in sorted(upgrades, key=lambda each: (each.candidate.price, -each.gain)):
        if upgrade.gain > 0 and upgrade.gain > most.get(place := _place(upgrade), 0):
            most[place] = upgrade.gain
            kept.append(upgrade)
    return sorted(kept, key=lambda each: -each.gain_for_price)


def _place(upgrade: Upgrade) -> object:
    """One that slows its wearer or takes a shield away is no match for one that does not.

    Nor is a weapon's property, which may have its drawbacks, a match for plain enhancement.
    """
    gear, comparison = upgrade.candidate.gear, upgrade.comparison
    if gear.armor:
        return "shield" if gear.is_shield else "armor", comparison.change("speed") < 0, comparison.stowed
    return ("weapon", comparison.stowed, len(gear.properties)) if gear.weapon else gear.kind.slot


def _in_use(sheet: Sheet, goal: Goal) -> list[Holding]:
    if goal == "ac":
        return list(sheet.fitted.protection)
    keys = dict.fromkeys(found.wielding.arm.key for found in usual_routine(sheet, goal))
    return [sheet.fitted.by_id[key] for key in keys if key in sheet.fitted.by_id]


def _improved(sheet: Sheet, goal: Goal) -> Iterator[tuple[Design, Holding | None]]:
    for holding in _in_use(sheet, goal):
        design = holding.gear.design if is_as_built(holding.gear.kind) else holding.item.design
        yield from ((better, holding) for better in _finer(sheet, design, goal))
        if holding.gear.other and not holding.gear.armor:
            pluses = range(design.other_enhancement + 1, MOST_ENHANCEMENT + 1)
            yield from ((replace(design, other_enhancement=plus), holding) for plus in pluses)


def _finer(sheet: Sheet, design: Design, goal: Goal) -> Iterator[Design]:
    """The same item better made, with more enhancement, or with one more property."""
    library = sheet.library
    if not design.enhancement:
        yield replace(design, masterwork=True)
    if goal == "ac":
        yield from (replace(design, material=material.id) for material in library.materials if material.max_dex)
    elif (weapon := library.items[design.item].weapon) and weapon.strength == "rated":
        yield replace(design, strength=max(0, sheet.modifier("str")))
    picks = [Pick(id=found.id) for found in library.properties if not found.options and _serves(found, goal)]
    for plus in range(max(1, design.enhancement), MOST_ENHANCEMENT + 1):
        yield replace(design, enhancement=plus)
        yield from (replace(design, enhancement=plus, properties=(*design.properties, pick)) for pick in picks)


def _new(sheet: Sheet, goal: Goal) -> Iterator[tuple[Design, Holding | None]]:
    worn = [holding for holding in sheet.fitted.top if holding.in_use]
    for listed in sheet.library.items:
        design = Design(item=listed.id)
        priceless = not listed.price and (listed.magic or not listed.weapon)
        if listed.consumable or priceless or listed.category == _CURSED:
            continue
        if listed.weapon or listed.armor or listed.built_on:
            yield from ((make, None) for make in _makes(sheet, design, goal))
        elif (listed.slot or listed.works_carried) and _serves(listed, goal):
            yield design, _weaker(sheet, worn, design)


def _weaker(sheet: Sheet, worn: list[Holding], design: Design) -> Holding | None:
    """The same item at a lesser strength, as a lesser ring of protection is."""
    outfitter = sheet.rulebook.outfitter
    return next((h for h in worn if not upgrade_objection(h.gear, outfitter.gear(design), outfitter)), None)


def _makes(sheet: Sheet, design: Design, goal: Goal) -> Iterator[Design]:
    """Of another weapon or armor that the creature is trained with, the makes worth trying."""
    gear = sheet.rulebook.outfitter.gear(design, sheet.body.size)
    if not (knows_armor(sheet, gear) if goal == "ac" else _is_wielded_well(sheet, gear, goal)):
        return
    if gear.weapon and gear.weapon.strength == "rated" and not gear.kind.built_on:
        design = replace(design, strength=max(0, sheet.modifier("str")))
    if gear.armor and not gear.is_shield and sheet.inventory.suits:
        design = replace(design, barding=sheet.inventory.suits[0].gear.design.barding)
    yield design
    if not gear.is_finished:
        yield from (replace(design, enhancement=plus) for plus in range(1, MOST_ENHANCEMENT + 1))
        if goal != "ac":
            yield replace(design, masterwork=True)


def _is_wielded_well(sheet: Sheet, gear: Gear, kind: AttackKind) -> bool:
    weapon = gear.weapon
    if not weapon or gear.armor or not weapon.damage or (weapon.delivery == "melee") != (kind == "melee"):
        return False
    if gear.kind.slot or "unarmed" in weapon.traits:
        return False
    return knows_weapon(sheet, gear.ordinary.id, weapon, weapon.effort == "two-handed", sheet.tags)


def _serves(entry: Entry, goal: Goal) -> bool:
    families = {t.partition(".")[0] for modifier in entry.modifiers for t in split_targets(modifier.target)}
    return bool(families & _DEFENSE) if goal == "ac" else bool(families & _OFFENSE or entry.dice)
