"""A weapon is a size, a category and traits."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.characters import Feat
from models.content.entry import Entry
from models.content.items import ItemKind, Use, Weapon
from models.core.dice import Dice, parse_dice
from models.creature.abilities import ability_line
from models.creature.attack_lines import OVERDRAWN, srd_finesse
from models.creature.blow import Blow
from models.creature.creature import Grip
from models.creature.modifiers import Subject
from models.creature.proficiency import srd_training
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.creature.wielding import Wielding
from models.gear.gear import Gear
from models.gear.rules import srd_dice
from models.houserules.credits import NUTSHELL
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.houserules.weapons.trait_versions import PRESETS, trait_version
from models.houserules.weapons.traits import AMMO, CRITICAL, MARK, PAIRED, SIZES, Build, build_of, stepped
from models.houserules.weapons.traits_in_play import PARTS, reload_rank
from models.stats.breakdown import Line
from models.stats.modifier import BonusType
from models.stats.size import Size

_RELOADS = ("", "a move action", "a standard action", "two standard actions")
_NOT_IN_THE_SRD = ("knife", "rock")


def _priced(settings: Settings, kind: ItemKind, weapon: Weapon) -> ItemKind:
    size = SIZES[weapon.effort].lower()
    percent = int(settings["custom-price"]) if weapon.proficiency == "exotic" else 100
    price = Decimal(int(settings[f"{size}-price"]) * percent) / 100
    return replace(kind, price=price, weight=Decimal(int(settings[f"{size}-weight"])))


def _designed(settings: Settings, name: str, weapon: Weapon) -> ItemKind:
    kind = ItemKind(
        name=name,
        summary=_summary(weapon),
        category="weapon",
        made_of="wood" if weapon.delivery == "projectile" else "metal",
        weapon=weapon,
    )
    return _priced(settings, kind, weapon)


def _content(settings: Settings) -> tuple[Entry, ...]:
    return tuple(_designed(settings, name.title(), PRESETS[name].weapon()) for name in _NOT_IN_THE_SRD)


def _translated(settings: Settings, kind: ItemKind) -> ItemKind:
    if not (weapon := trait_version(kind)):
        return kind
    if kind.magic or kind.ammunition:
        return replace(kind, weapon=weapon)
    summary = kind.summary if build_of(kind.weapon) else _summary(weapon)
    return _priced(settings, replace(kind, weapon=weapon, summary=summary), weapon)


def _summary(weapon: Weapon) -> str:
    """What its traits do that its statistics do not show."""
    build = build_of(weapon)
    traits = (trait for trait in build.ranks if trait.note or trait in (PAIRED, CRITICAL)) if build else ()
    return " ".join(f"{trait.effect}." for trait in traits)


def _objection(gear: Gear) -> str | None:
    if not (build := build_of(gear.ordinary.weapon)):
        return None
    if build.category == "simple" and (gear.enhancement or gear.properties):
        return "a Simple weapon takes no enchantment"
    for found, _ in gear.properties:
        if any(modifier.target == "threat" for modifier in found.modifiers):
            return f"{found.name.lower()} does nothing for a trait weapon, which threatens on a natural 20 only"
    reasons = build.objections()
    return "; ".join(reasons) if reasons and build.objections(Size.SMALL) else None


def _described(gear: Gear) -> Gear:
    build = build_of(gear.weapon)
    return gear.with_fact("Weapon", str(build)) if build else gear


def _dice(weapon: Weapon, steps: int) -> Dice:
    return stepped(parse_dice(weapon.damage), steps) if MARK in weapon.traits else srd_dice(weapon, steps)


def _finesse(sheet: Sheet, wielding: Wielding) -> bool:
    build = build_of(wielding.weapon)
    return build.has_finesse(sheet.body.size) if build else srd_finesse(sheet, wielding)


def _training(sheet: Sheet, weapon_id: str, weapon: Weapon, two_hands: bool, tags: set[str]) -> bool:
    """Whoever knew the SRD's weapon knows its trait version."""
    listed, version = sheet.library.items[weapon_id].weapon, sheet.rulebook.outfitter.kind(weapon_id).weapon
    if version and MARK in version.traits and version.proficiency == "simple":
        return True
    return any(srd_training(sheet, weapon_id, one, two_hands, tags) for one in (weapon, listed, version) if one)


def _veto(sheet: Sheet, source: Source, target: str, subject: Subject) -> str:
    if f"weapon:{MARK}" not in subject.tags:
        return ""
    if target == "threat":
        return "a trait weapon threatens on a natural 20 only"
    focused = isinstance(source.gives, Feat) and source.gives.chooses == "weapon" and target in ("attack", "damage")
    if focused and sheet.arms[subject.item].weapon.proficiency == "simple":
        return "a Simple weapon takes neither Weapon Focus nor Specialization"
    return ""


def _blow(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    if not (build := build_of(wielding.weapon)):
        return blow
    blow = replace(
        blow,
        to_hit=(*blow.to_hit, *_pairing(sheet, wielding)),
        critical_dice=blow.critical_dice + build.rank(CRITICAL),
        notes=(*blow.notes, *_notes(build, wielding)),
    )
    return _at_range(sheet, wielding, blow) if wielding.kind == "ranged" else blow


def _at_range(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    reason = "a trait weapon adds Dex to ranged damage, in place of Str"
    damage = (
        replace(line, reason=reason) if line.type is BonusType.ABILITY else line for line in blow.damage if line.value
    )
    return replace(
        blow,
        to_hit=tuple(line.lost(reason) if line == OVERDRAWN else line for line in blow.to_hit),
        damage=(*damage, ability_line(sheet, "dex")),
        reload=_RELOADS[reload_rank(sheet, wielding)],
    )


def _pairing(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    """With the feat, the penalty is -4, or -2 if the off hand's weapon is light."""
    in_style = sheet.has("has:two-weapon-style")  # whose penalty is -2
    if not ((wielding.paired or in_style) and sheet.has("has:two-weapon-fighting")):
        return
    own = wielding.arm.holding
    off_hand = wielding.grip is Grip.OFF_HAND or (in_style and own is not None and own.use is Use.OFF_HAND)
    others = sheet.inventory.held(Use.MAIN_HAND if off_hand else Use.OFF_HAND)
    builds = [build_of(wielding.weapon), *(build_of(other.gear.weapon) for other in others[:1])]
    if others and all(build and build.rank(PAIRED) for build in builds):
        yield Line("Paired weapons", BonusType.UNTYPED, 2 if wielding.light_off_hand or in_style else 4)


def _notes(build: Build, wielding: Wielding) -> Iterator[str]:
    ranged = wielding.kind == "ranged"
    if ranged and build.increments:
        yield f"{build.increments} increments"
    yield from (trait.note for trait in build.ranks if trait.note and (ranged or trait is not AMMO))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    gear, creature = ruleset.gear, ruleset.creature
    gear = replace(
        gear,
        translations=(*gear.translations, partial(_translated, settings)),
        objections=(*gear.objections, _objection),
        finishes=(*gear.finishes, _described),
        damage_dice=_dice,
        designed_weapon=partial(_designed, settings),
    )
    creature = replace(
        creature, blows=(*creature.blows, _blow), vetoes=(*creature.vetoes, _veto), training=_training, finesse=_finesse
    )
    return replace(ruleset, gear=gear, creature=creature).fighting(PARTS)


RULE = HouseRule(
    id="trait-weapons",
    name="Trait weapons",
    topic="Weapons and armor",
    help=(
        "A weapon is a size, a category and traits, and you design your own in the Armory. Light, Medium and Heavy "
        "weapons deal 1d4, 1d6 and 1d8. Simple, Martial and Custom ones have 0, 2 and 4 ranks of benefits free, of "
        "which 0, 1 and 2 can be Increased Damage, and each rank of a drawback pays for one more. Simple weapons take "
        "only Ranged and Hybrid as benefits, need no proficiency, and take neither enchantment nor Weapon Focus or "
        "Specialization. Each Custom weapon needs a proficiency of its own. For a Medium wielder every Light weapon "
        "has Finesse, and Martial or Custom Medium weapons and Custom Heavy ones may take it. For a Small wielder "
        "Martial or Custom Light weapons and Custom Medium ones may take it. Trait weapons threaten on a natural 20 "
        "only, have no damage type, and add Dex to ranged damage."
    ),
    rulings=(
        "The steps are 1d3, 1d4, 1d6, 1d8, 1d12, 2d8 and 2d12. A weapon for a larger or smaller wielder moves along "
        "them too, and never below 1d3.",
        "The published sling says 50 ft where the trait says 30 ft. The trait stands.",
        "A drawback that cannot bite pays for nothing: Reduced Damage below 1d3, or Limited Ammo and Slow Reload "
        "without Ranged.",
        "Price and weight go by size, and are settings.",
        "An SRD weapon becomes the legal build most like it, without reach or a second end; exotic is Custom. Whoever "
        "was proficient with it still is. Fists, shields, flasks and nets stay as they are.",
        "The Finesse that a Light weapon has unasked lowers its limit of Increased Damage too.",
        "Dex takes the place of Str in ranged damage. A critical doubles damage, and nothing widens the threat range.",
        "With no damage type, a weapon can take a property that asks for one, such as vorpal.",
        "A Simple weapon that was enchanted before the rule keeps its magic, with a warning.",
        "Tripping gives advantage on the Strength check of a trip, and Basket Hilt disadvantage on the opposed roll "
        "of a disarm. A Disarming critical needs no roll; a caught weapon goes to a free hand, or else to the gear.",
        "A thrown weapon with Limited Ammo is itself what is spent. A typical monster's ammunition is never short.",
        "A reload that takes a move action is made with the next shot. A slower one is the move Reload.",
    ),
    credit=NUTSHELL,
    settings=(
        *(
            SettingSpec(f"{size}-price", f"Price of a {size.title()} weapon, in gp", price, most=10_000)
            for size, price in (("light", 2), ("medium", 15), ("heavy", 50))
        ),
        SettingSpec("custom-price", "Price of a Custom weapon, in percent", 200, least=1, most=10_000),
        *(
            SettingSpec(f"{size}-weight", f"Weight of a {size.title()} weapon, in lb", weight)
            for size, weight in (("light", 1), ("medium", 4), ("heavy", 8))
        ),
    ),
    replaces=("the list of weapons",),
    apply=_apply,
    content=_content,
)
