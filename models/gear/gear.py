"""A design worked out: the statistics of one particular make of an item."""

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import Armor, Design, Form, ItemKind, Material, Property, Weapon
from models.core.dice import Dice
from models.stats.size import Size

AS_BUILT = "as-built"  # the tag of a saved design, whose price and weight are worked out and not listed
SPIKES = "armor-spikes"  # the tag of the weapon that can be fixed to a suit of armor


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
    other: "Gear | None" = None  # its second weapon, worked out as if it were a weapon alone
    damage: Dice | None = None  # at its size, with its enhancement
    facts: tuple[tuple[str, str], ...] = ()  # statistics that a house rule adds, or puts in the place of the usual

    def with_fact(self, label: str, value: str) -> "Gear":
        return replace(self, facts=tuple((dict(self.facts) | {label: value}).items()))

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
    def is_specific(self) -> bool:
        """A magic item as its entry lists it, with its own price and way of making. A saved design is not one."""
        return bool(self.kind.magic) or (self.is_finished and not is_as_built(self.kind))

    @property
    def is_magic(self) -> bool:
        return bool(self.kind.magic or self.enhancement or self.design.other_enhancement or self.properties)

    @property
    def is_shield(self) -> bool:
        return self.armor is not None and self.armor.is_shield

    @property
    def parts(self) -> tuple["Gear", ...]:
        """It, and its second weapon if it has one. Each is enchanted on its own."""
        return (self, self.other) if self.other else (self,)

    def has_tag(self, tag: str) -> bool:
        """Whether the item or one of its properties has a tag that is about the item itself."""
        return any(tag in entry.tags for entry in (self.kind, self.ordinary, *(found for found, _ in self.properties)))


def is_finished(kind: ItemKind) -> bool:
    own = kind.built_on
    return own is not None and bool(kind.magic or own.enhancement or own.other_enhancement or own.properties)


def is_as_built(kind: ItemKind) -> bool:
    return kind.built_on is not None and AS_BUILT in kind.tags


def second_name(kind: ItemKind) -> str:
    """What the second weapon of such an item is called."""
    if not kind.armor:
        return "other end"
    return "bash" if kind.armor.is_shield else "spikes"


def form_of(kind: ItemKind) -> Form:
    if kind.ammunition:
        return "ammunition"
    if kind.armor:
        grade = kind.armor.kind
        return grade if grade in ("light", "medium", "heavy") else "shield"
    if kind.weapon:
        return "light weapon" if kind.weapon.effort == "light" else kind.weapon.effort
    return "other"
