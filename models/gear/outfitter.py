"""Working out a design's statistics."""

from fractions import Fraction

from msgspec.structs import replace

from models.content.items import Armor, ArmorKind, Design, ItemKind, Material, Part, Property, Weapon
from models.content.library import Library
from models.core.weight import from_pounds
from models.gear.gear import Gear, is_as_built, is_finished
from models.gear.naming import design_name
from models.gear.rules import GearRules
from models.stats.size import Size

# SRD, "Armor for Unusual Creatures": tenths of the usual weight, from Fine to Colossal.
_ARMOR_TENTHS = (1, 1, 1, 5, 10, 20, 50, 80, 120)
_THROWING_RANGE = 10
_LIGHTER: dict[ArmorKind, ArmorKind] = {"heavy": "medium", "medium": "light"}


class Outfitter:
    """Turns designs into gear under one library and one set of rules, and remembers the results."""

    def __init__(self, library: Library, rules: GearRules) -> None:
        self.library = library
        self.rules = rules
        self._built: dict[tuple[Design, Size, Size], Gear] = {}

    def kind(self, item_id: str) -> ItemKind:
        kind = self.library.items[item_id]
        for translate in self.rules.translations:
            kind = translate(kind)
        return kind

    def gear(self, design: Design, owner: Size = Size.MEDIUM, grown_to: Size | None = None) -> Gear:
        """The design as an owner of this size has it. Gear grows and shrinks with an owner whom magic resizes."""
        key = design, owner, grown_to or owner
        if (found := self._built.get(key)) is None:
            found = self._built[key] = self._build(*key)
        return found

    def _build(self, design: Design, owner: Size, grown_to: Size) -> Gear:
        kind = ordinary = self.kind(design.item)
        name = design_name(design, self.library, owner, self.rules.magic_is_masterwork(kind))
        if kind.built_on:
            design = _built_on(kind.built_on, design, is_finished(kind))
            ordinary = self.kind(design.item)
        gear = self._made(name, design, kind, ordinary, owner, grown_to)
        if other := self._second(gear, owner, grown_to):
            gear = _joined(gear, self._finished(other))
        return self._finished(gear)

    def _finished(self, gear: Gear) -> Gear:
        for finish in self.rules.finishes:
            gear = finish(gear)
        return gear

    def _second(self, gear: Gear, owner: Size, grown_to: Size) -> Gear | None:
        """A double weapon's other end, the spikes on a suit, or a shield that is a weapon in its own right."""
        design, kind, part = gear.design, gear.ordinary, gear.design.other
        if gear.weapon and gear.weapon.other_end:
            kind = replace(kind, weapon=gear.weapon.other_end)
            part = part or Part(material=design.material, masterwork=gear.masterwork)
        elif design.spikes and gear.armor and not gear.is_shield:
            kind = self.kind(design.spikes)
        elif gear.armor and gear.weapon and (part or design.other_enhancement):
            kind = ItemKind(name=kind.name, id=kind.id, weapon=gear.weapon)
        else:
            return None
        part = part or Part()
        alone = Design(
            item=kind.id,
            size=design.size,
            material=part.material,
            masterwork=part.masterwork,
            enhancement=design.other_enhancement,
            properties=part.properties,
        )
        return self._made(design_name(alone, self.library, owner), alone, kind, kind, owner, grown_to)

    def _made(self, name: str, design: Design, kind: ItemKind, ordinary: ItemKind, owner: Size, grown_to: Size) -> Gear:
        made_for = design.size or owner
        size = Size.at(made_for.steps + grown_to.steps - owner.steps)
        material = self.library.materials[design.material] if design.material else None
        magic = design.enhancement or (design.other_enhancement and not design.other and not ordinary.armor)
        masterwork = bool(
            design.masterwork
            or (material and material.masterwork)
            or (magic and self.rules.magic_is_masterwork(ordinary))
        )
        scale = _weight_scale(ordinary, size)
        plain_weight = round(from_pounds(ordinary.weight) * scale)
        weight = plain_weight * (material.weight_percent if material else 100) // 100
        listed = kind.weight and not is_as_built(kind)
        if kind.built_on and listed and ordinary.weight == self.library.items[ordinary.id].weight:
            listed_at = _weight_scale(ordinary, kind.built_on.size or Size.MEDIUM)
            weight = round(from_pounds(kind.weight) * scale / listed_at)
        properties = tuple((self.library.properties[pick.id], pick.choice) for pick in design.properties)
        armor = kind.armor if kind.built_on and kind.armor else _fitted(ordinary.armor, made_for, material, masterwork)
        capacity = kind.container.capacity if kind.container else None
        gear = Gear(
            name=name,
            design=design,
            kind=kind,
            ordinary=ordinary,
            size=size,
            weight=weight,
            plain_weight=plain_weight,
            weapon=_throwable(kind.weapon or ordinary.weapon, properties),
            armor=armor,
            material=material,
            masterwork=masterwork,
            properties=properties,
            capacity=None if capacity is None else round(from_pounds(capacity) * scale),
        )
        if gear.weapon and gear.weapon.damage:
            gear = replace(gear, damage=self.rules.damage_dice(gear.weapon, size.steps).plus(gear.enhancement))
        return gear


def is_fitted(kind: ItemKind) -> bool:
    """Whether the item is made for an owner of one size."""
    return bool(kind.weapon or kind.armor or kind.ammunition or kind.built_on or kind.sized)


def _built_on(base: Design, asked: Design, finished: bool) -> Design:
    """The design behind a specific item, with what has been added to it."""
    fitted = replace(base, size=asked.size or base.size, barding=asked.barding or base.barding)
    fitted = replace(fitted, options=asked.options or base.options)
    if finished:
        return fitted
    return replace(
        fitted,
        material=base.material or asked.material,
        masterwork=base.masterwork or asked.masterwork,
        strength=base.strength or asked.strength,
        enhancement=asked.enhancement,
        other_enhancement=asked.other_enhancement,
        properties=asked.properties,
        other=asked.other or base.other,
        spikes=base.spikes or asked.spikes,
    )


def _joined(gear: Gear, other: Gear) -> Gear:
    if not gear.armor:  # each end is half of the weapon
        weight = (gear.weight + other.weight) // 2 if gear.material != other.material else gear.weight
        return replace(gear, other=other, weight=weight)
    return replace(gear, other=other, weapon=other.weapon, weight=gear.weight + other.weight)


def _throwable(weapon: Weapon | None, properties: tuple[tuple[Property, str], ...]) -> Weapon | None:
    if weapon and not weapon.range and any("throwing" in found.tags for found, _ in properties):
        return replace(weapon, range=_THROWING_RANGE)
    return weapon


def _weight_scale(kind: ItemKind, size: Size) -> Fraction:
    if kind.armor:
        return Fraction(_ARMOR_TENTHS[size.rank], 10)
    if kind.ammunition or (kind.weapon and "splash" not in kind.weapon.traits):
        return Fraction(2) ** size.steps
    return Fraction(1, 4) if kind.sized and size.steps < 0 else Fraction(1)


def _fitted(armor: Armor | None, size: Size, material: Material | None, masterwork: bool) -> Armor | None:
    if armor is None:
        return None
    material = material or Material(name="Ordinary")
    return Armor(
        kind=_LIGHTER.get(armor.kind, armor.kind) if material.lighter else armor.kind,
        bonus=armor.bonus // 2 if size.steps <= Size.TINY.steps else armor.bonus,
        max_dex=None if armor.max_dex is None else armor.max_dex + abs(material.max_dex),
        check_penalty=min(0, armor.check_penalty + max(abs(material.check_penalty), masterwork)),
        spell_failure=max(0, armor.spell_failure - abs(material.spell_failure)),
    )
