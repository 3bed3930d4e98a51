"""A design worked out: the statistics of one particular make of an item."""

from msgspec import Struct

from models.content.items import Armor, Design, Form, ItemKind, Material, Property, Weapon
from models.stats.size import Size


class Gear(Struct, frozen=True):
    name: str
    design: Design  # for a specific magic weapon or armor, the design that it is built on
    kind: ItemKind  # the entry, as the rules in force translate it
    ordinary: ItemKind  # the entry that its statistics come from: the longsword behind a flame tongue
    size: Size
    weight: int  # of one
    plain_weight: int  # of one, in its usual material
    weapon: Weapon | None
    armor: Armor | None  # after size, material and workmanship
    material: Material | None
    masterwork: bool
    properties: tuple[tuple[Property, str], ...]  # each with its choice
    capacity: int | None

    @property
    def enhancement(self) -> int:
        return self.design.enhancement

    @property
    def form(self) -> Form:
        return form_of(self.ordinary)

    @property
    def is_finished(self) -> bool:
        """A specific magic item, which takes nothing more. One that is only well made, as elven chain is, does."""
        return is_finished(self.kind)

    @property
    def is_shield(self) -> bool:
        return self.armor is not None and self.armor.is_shield

    def has_tag(self, tag: str) -> bool:
        """Whether the item or one of its properties has a tag that is about the item itself."""
        return any(tag in entry.tags for entry in (self.kind, self.ordinary, *(found for found, _ in self.properties)))


def is_finished(kind: ItemKind) -> bool:
    own = kind.built_on
    return own is not None and bool(kind.magic or own.enhancement or own.other_enhancement or own.properties)


def form_of(kind: ItemKind) -> Form:
    if kind.ammunition:
        return "ammunition"
    if kind.armor:
        grade = kind.armor.kind
        return grade if grade in ("light", "medium", "heavy") else "shield"
    if kind.weapon:
        return "light weapon" if kind.weapon.effort == "light" else kind.weapon.effort
    return "other"
