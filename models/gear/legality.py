"""Which designs the rules allow."""

from collections.abc import Iterator

from models.content.casing import lowered
from models.content.items import Design, Material, Property
from models.content.library import Library
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.core.words import listed, ordinal
from models.gear.gear import Gear, second_name
from models.gear.outfitter import Outfitter
from models.stats.condition import condition_holds, condition_text

MOST_ENHANCEMENT = 5
MOST_TOTAL_BONUS = 10
_ANY_TYPE = ("bludgeoning", "piercing", "slashing")  # a weapon with no damage type is barred from nothing by it


def objections(design: Design, outfitter: Outfitter) -> list[str]:
    """Every rule that the design breaks."""
    gear, library = outfitter.gear(design), outfitter.library
    if gear.is_finished:
        plain = Design(item=design.item, size=design.size, barding=design.barding, options=design.options)
        return [] if design == plain else [f"{gear.kind.name} is a finished magic item, and takes nothing more"]
    found = [*_of_make(gear, library), *_of_magic(gear, library), *_of_spell(gear, outfitter)]
    if design.material and design.material != gear.design.material and gear.material:
        found.append(f"{lowered(gear.kind.name, library)} is made of {lowered(gear.material.name, library)} already")
    found += _of_house_rules(gear, outfitter)
    if (other := gear.other) and (gear.design.other or other.enhancement):
        its_own = [*_of_magic(other, library), *_of_house_rules(other, outfitter)]
        if gear.design.other and other.material and not gear.is_shield and not _can_be_made_of(other, other.material):
            its_own.append(f"it cannot be made of {lowered(other.material.name, library)}")
        found += [f"{second_name(gear.ordinary)}: {reason}" for reason in its_own if reason not in found]
    return found


def _of_house_rules(gear: Gear, outfitter: Outfitter) -> list[str]:
    return [reason for objection in outfitter.rules.objections if (reason := objection(gear))]


def check_design(design: Design, outfitter: Outfitter) -> None:
    if found := objections(design, outfitter):
        raise MusterError(f"{outfitter.gear(design).name}: {'; '.join(found)}")


def total_bonus(gear: Gear) -> int:
    """Enhancement and properties together, which sets the price."""
    return gear.enhancement + sum(found.bonus for found, _ in gear.properties)


def _of_make(gear: Gear, library: Library) -> Iterator[str]:
    design = gear.design
    if gear.form == "other" and (design.masterwork or design.enhancement or design.properties):
        yield "only weapons, ammunition, armor and shields can be made masterwork or enchanted in this way"
    if design.strength and not (gear.weapon and gear.weapon.strength == "rated"):
        yield "only a composite bow has a strength rating"
    if design.barding and (not gear.armor or gear.is_shield):
        yield "only a suit of armor can be barding"
    if design.spikes and (not gear.armor or gear.is_shield):
        yield "only a suit of armor takes armor spikes"
    if (design.other_enhancement or design.other) and not gear.other:
        yield (
            "it has no spikes or bash to make a weapon of"
            if gear.armor
            else "only a double weapon has two ends to enchant"
        )
    if gear.armor and design.other and design.other.masterwork and not design.other_enhancement:
        yield "a bash or spikes cannot be made masterwork as a weapon, though they can be enchanted"
    if gear.is_shield and design.other and design.other.material:
        yield "a shield bashes with the material that it is made of"
    if gear.material and not _can_be_made_of(gear, gear.material):
        yield f"{lowered(gear.kind.name, library)} cannot be made of {lowered(gear.material.name, library)}"


def _can_be_made_of(gear: Gear, material: Material) -> bool:
    if material.only and gear.armor and not gear.is_shield:
        return gear.ordinary.id in material.only
    forms = material.prices.keys() | material.per_pound.keys()
    replaced = not material.replaces or gear.ordinary.made_of in material.replaces
    return replaced and (not forms or gear.form in forms)


def _of_magic(gear: Gear, library: Library) -> Iterator[str]:
    if gear.enhancement > MOST_ENHANCEMENT:
        yield f"an enhancement bonus can be +{MOST_ENHANCEMENT} at most"
    if gear.properties and not gear.enhancement:
        yield "an item with a special property must have at least a +1 enhancement bonus"
    if total_bonus(gear) > MOST_TOTAL_BONUS:
        yield f"enhancement and properties come to +{total_bonus(gear)}, and can be +{MOST_TOTAL_BONUS} at most"
    if len(set(gear.design.properties)) < len(gear.design.properties):
        yield "an item cannot have the same property twice"
    for found, choice in gear.properties:
        if reason := property_objection(found, gear, library):
            yield reason
        elif found.options and not choice:
            name = lowered(found.name, library)
            yield f'{name} needs a choice, as in "{found.options[0]} {name}"'


def property_objection(found: Property, gear: Gear, library: Library) -> str | None:
    """Why this property cannot go on this item, if it cannot."""
    weapon = None if gear.armor else gear.weapon
    roles = {"shield" if gear.is_shield else "armor"} if gear.armor else set()
    if weapon:
        roles |= {weapon.delivery, *(["thrown"] if weapon.range and weapon.delivery == "melee" else [])}
    if gear.ordinary.ammunition:
        roles.add("ammunition")
    if found.fits and not roles & set(found.fits):
        names = (
            fit if fit in ("armor", "ammunition") else "shields" if fit == "shield" else f"{fit} weapons"
            for fit in found.fits
        )
        return f"{lowered(found.name, library)} goes only on {listed(names)}"
    tags = {
        f"weapon:{word}" for word in ((*(weapon.types or _ANY_TYPE), *weapon.traits, weapon.effort) if weapon else ())
    }
    tags |= {f"weapon:{gear.ordinary.id}", f"shield:{gear.armor.kind.removesuffix(' shield')}" if gear.armor else ""}
    if not condition_holds(found.needs, tags.__contains__):
        return f"{lowered(found.name, library)} works only {condition_text(found.needs)}"
    return None


def _of_spell(gear: Gear, outfitter: Outfitter) -> Iterator[str]:
    storage, design, name = gear.kind.stores_spell, gear.design, lowered(gear.kind.name, outfitter.library)
    if not storage:
        return
    if not design.spell:
        yield f'it needs a spell, as in "{name} of cure light wounds"'
        return
    spell = outfitter.library.spells[design.spell]
    level, least = least_casting(spell, outfitter.library, design.spell_level)
    if level > storage.most_level:
        yield f"a {name} holds a spell of {ordinal(storage.most_level)} level at most, and this is {ordinal(level)}"
    if not storage.personal and spell.range.lower() == "personal":
        yield f"a {name} cannot hold a spell whose range is personal"
    if 0 < design.caster_level < least:
        yield f"{lowered(spell.name, outfitter.library)} needs caster level {least} or more"
