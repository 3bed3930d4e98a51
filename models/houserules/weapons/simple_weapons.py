"""Nine melee weapons stand for all the rest."""

from decimal import Decimal

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.entry import Entry
from models.content.items import Effort, ItemKind, Weapon
from models.content.library import Library
from models.creature.blow import Blow
from models.creature.proficiency import srd_training
from models.creature.sheet import Sheet
from models.creature.wielding import Wielding
from models.gear.gear import Gear
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings

_TYPES = ("bludgeoning", "piercing", "slashing")
_ROWS: dict[Effort, tuple[str, tuple[str, ...]]] = {
    "light": ("1d4", ("club", "dirk", "dagger")),
    "one-handed": ("1d8", ("mace", "spear", "sword")),
    "two-handed": ("1d10", ("greatclub", "greatspear", "greatsword")),
}
_MARTIAL = ("sword", "greatsword")
_RANGES = {"club": 10, "dirk": 10, "dagger": 10, "spear": 20}
_NEW = {"dirk": (2, 1), "mace": (12, 8), "sword": (15, 4), "greatspear": (5, 9)}  # gold and pounds
_KEPT_TRAITS = ("monk", "nonlethal")
_NINE = {
    name: Weapon(
        proficiency="martial" if name in _MARTIAL else "simple",
        effort=effort,
        damage=damage,
        range=_RANGES.get(name, 0),
        types=(damage_type,),
    )
    for effort, (damage, names) in _ROWS.items()
    for name, damage_type in zip(names, _TYPES, strict=True)
}


def _content(settings: Settings) -> tuple[Entry, ...]:
    return tuple(
        ItemKind(
            name=name.title(),
            summary=f"A plain {_NINE[name].effort} {_NINE[name].types[0]} weapon.",
            category="weapon",
            price=Decimal(price),
            weight=Decimal(weight),
            made_of="part metal" if _NINE[name].effort == "two-handed" else "metal",
            weapon=_NINE[name],
        )
        for name, (price, weight) in _NEW.items()
    )


def _nearest(kind: ItemKind) -> str:
    """The one of the nine with its hands and its first damage type. Nothing for what is no plain melee weapon."""
    weapon = kind.weapon
    if not weapon or weapon.delivery != "melee" or kind.armor or not weapon.damage:
        return ""
    if {"unarmed", "touch"}.intersection(weapon.traits):
        return ""
    place = next((_TYPES.index(name) for name in weapon.types if name in _TYPES), 0)
    return kind.id if kind.id in _NINE else _ROWS[weapon.effort][1][place]


def _translated(kind: ItemKind) -> ItemKind:
    if not (kind.weapon and (name := _nearest(kind))):
        return kind
    if kind.built_on:
        return replace(kind, weapon=replace(kind.weapon, family=name))
    traits = tuple(trait for trait in kind.weapon.traits if trait in _KEPT_TRAITS)
    weapon = replace(_NINE[name], family="" if name == kind.id else name, traits=traits)
    weapon = weapon if kind.weapon.range else replace(weapon, range=0)
    return replace(kind, weapon=weapon, modifiers=kind.modifiers if kind.magic else ())


def _is_replaced(entry: Entry) -> bool:
    return isinstance(entry, ItemKind) and not entry.magic and _nearest(entry) not in ("", entry.id)


def _weapon_meant(library: Library, choice: str) -> str:
    kind = library.items.by_id.get(choice)
    return (kind and _nearest(kind)) or choice


def _training(sheet: Sheet, weapon_id: str, weapon: Weapon, two_hands: bool, tags: set[str]) -> bool:
    name = _weapon_meant(sheet.library, weapon_id)
    if name not in _NINE:
        return srd_training(sheet, weapon_id, weapon, two_hands, tags)
    known = (tag.removeprefix("has:proficient:") for tag in tags)
    alike = any(_weapon_meant(sheet.library, other) == name for other in known)
    return alike or srd_training(sheet, weapon_id, _NINE[name], two_hands, tags)


def _described(gear: Gear) -> Gear:
    name = gear.weapon.family if gear.weapon else ""
    return gear.with_fact("Counts as", f"a {name}") if name in _NINE else gear


def _noted(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    name = wielding.weapon.family
    return replace(blow, notes=(*blow.notes, f"counts as a {name}")) if name in _NINE else blow


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    gear, creature = ruleset.gear, ruleset.creature
    return replace(
        ruleset,
        gear=replace(gear, translations=(*gear.translations, _translated), finishes=(*gear.finishes, _described)),
        creature=replace(creature, training=_training, weapon_meant=_weapon_meant, blows=(*creature.blows, _noted)),
        unlisted=(*ruleset.unlisted, _is_replaced),
    )


RULE = HouseRule(
    id="simple-weapons",
    name="Nine weapons",
    topic="Weapons and armor",
    help=(
        "Nine melee weapons replace the list: the light club, dirk and dagger (1d4); the one-handed mace, spear and "
        "sword (1d8); and the two-handed greatclub, greatspear and greatsword (1d10). Each three are bludgeoning, "
        "piercing and slashing, in that order. Ranged weapons stay as they are."
    ),
    rulings=(
        "Any other melee weapon counts as the one of the nine with its hands and damage type, and keeps its name, "
        "price and weight. So do the feats and proficiencies chosen for it.",
        "All nine threaten on a 20 for double damage. The light ones can be thrown 10 ft, and the spear 20 ft, "
        "unless they stand for a weapon that could not be thrown.",
        "The sword and the greatsword are martial weapons, and the rest are simple.",
        "Fists, gauntlets, shields, and magic weapons that differ from their kind keep their statistics.",
    ),
    credit=PLAYTEST,
    replaces=("the list of weapons",),
    apply=_apply,
    content=_content,
)
