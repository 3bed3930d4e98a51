"""Kinds of item, what they can be made of, and the magic that can be laid on them."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from models.content.entry import Count, Data, Entry, Pick
from models.core import limits
from models.stats.size import Size

Copper = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Effort = Literal["light", "one-handed", "two-handed"]
ArmorKind = Literal["light", "medium", "heavy", "buckler", "light shield", "heavy shield", "tower shield"]
Slot = Literal[
    "", "head", "eyes", "neck", "torso", "body", "waist", "shoulders", "arms", "hands", "ring", "feet", "free"
]
# What an item is, for pricing and for what it can take.
Form = Literal["light", "medium", "heavy", "shield", "light weapon", "one-handed", "two-handed", "ammunition", "other"]


class Use(StrEnum):
    CARRIED = "carried"
    WORN = "worn"
    MAIN_HAND = "main hand"
    OFF_HAND = "off hand"
    BOTH_HANDS = "both hands"
    STORED = "stored"


VALUABLES = ("gem", "art object")  # the categories whose items each have a value of their own
HANDS = (Use.MAIN_HAND, Use.BOTH_HANDS, Use.OFF_HAND)


class Part(Data, frozen=True):
    """The make of an item's second weapon: a double weapon's other end, a shield's bash, or the spikes on armor."""

    material: str = ""
    masterwork: bool = False
    properties: tuple[Pick, ...] = ()


class Design(Data, frozen=True, cache_hash=True):
    """One particular make of an item: "+1 flaming cold iron longsword"."""

    item: str
    size: Size | None = None  # None: whatever size its owner is
    material: str = ""
    masterwork: bool = False
    enhancement: Count = 0
    properties: tuple[Pick, ...] = ()
    other_enhancement: Count = 0  # of its second weapon
    other: Part | None = None  # None: a double weapon's other end has the material and workmanship of the first
    spikes: str = ""  # the item that is fixed to a suit of armor as its spikes
    strength: Count = 0  # a composite bow's rating
    barding: bool = False  # armor for a creature that is not humanoid
    spell: str = ""  # in a potion, scroll or wand
    caster_level: Count = 0  # of that spell; 0 is the least
    spell_level: Count | None = None  # its maker's, if not that of the cheapest casting
    value: Copper = 0  # what this very gem or art object is worth, if not its entry's price
    options: tuple[Pick, ...] = ()  # choices that only a house rule reads; they are kept while it is off


class Weapon(Data, frozen=True):
    proficiency: Literal["simple", "martial", "exotic"] = "simple"
    effort: Effort = "one-handed"  # for a ranged weapon, the hands that it takes to attack
    delivery: Literal["melee", "thrown", "projectile"] = "melee"  # a melee weapon with a range can be thrown too
    damage: str = ""  # for a Medium wielder
    threat: int = 20
    multiplier: int = 2
    range: Count = 0
    types: tuple[str, ...] = ()  # "slashing"
    strength: Literal["full", "penalty", "rated", "none"] = "full"  # how Str adds to damage
    rating_price: Decimal = Decimal(0)  # for each point of a rated bow
    family: str = ""  # the weapon whose feats and proficiency serve for this one too
    traits: tuple[str, ...] = ()  # each is a `weapon:` tag
    other_end: "Weapon | None" = None  # of a double weapon


class Armor(Data, frozen=True):
    kind: ArmorKind = "light"
    bonus: int = 0
    max_dex: int | None = None
    check_penalty: int = 0  # 0 or less
    spell_failure: Count = 0

    @property
    def is_shield(self) -> bool:
        return self.kind not in ("light", "medium", "heavy")


class Container(Data, frozen=True):
    capacity: Decimal | None = None  # pounds
    weightless: bool = False  # its contents add nothing to the load
    search: str = ""  # the action that finding something in it takes


class Light(Data, frozen=True):
    bright: Count = 0  # feet
    shadowy: Count = 0
    cone: bool = False  # and not a radius
    minutes: Count = 0  # that it burns, on one filling if it takes fuel; 0 is forever
    fuel: str = ""  # the item that a filling uses up; with none, the light itself is used up


class Magic(Data, frozen=True):
    caster_level: Count = 1
    aura: str = ""
    feat: str = ""  # the item creation feat
    spells: tuple[str, ...] = ()  # needed to make it; "a|b" is either
    other: str = ""  # any other prerequisite
    gold: Decimal | None = None  # the cost to make, where it is not half the price
    xp: int | None = None  # likewise, where it is not a 25th


class SpellStorage(Data, frozen=True):
    """Makes an item a potion, scroll or wand: its price is `price` x spell level x caster level."""

    price: Decimal
    most_level: int = 9
    personal: bool = True  # can hold a spell whose range is personal
    days: int | None = None  # to make, where not one for each 1,000 gp


class ItemKind(Entry, frozen=True):
    """An item as the compendium lists it. What it gives counts while it is worn or in hand."""

    category: str = "gear"
    price: Decimal = Decimal(0)  # gold pieces, for one
    weight: Decimal = Decimal(0)  # pounds, for one, at Medium size
    sized: bool = False  # weighs and holds a quarter as much when made for a Small owner
    made_of: Literal["", "metal", "part metal", "wood", "hide"] = ""
    slot: Slot = ""  # where it is worn; "free" is worn and takes up no place, as an ioun stone is
    works_carried: bool = False  # gives its benefits from a pack or pocket
    weapon: Weapon | None = None  # a shield has one, for bashing
    armor: Armor | None = None
    ammunition: bool = False  # made and enchanted in lots of 50
    container: Container | None = None
    contents: dict[str, Count] = {}  # a kit, which arrives as these items; the first holds the rest if it can
    light: Light | None = None
    magic: Magic | None = None
    charges: Count = 0
    consumable: bool = False
    casts: tuple[str, ...] = ()  # spells that using it puts into effect, at its caster level
    stores_spell: SpellStorage | None = None
    built_on: Design | None = None  # a specific magic weapon or armor takes its statistics from this


class Material(Entry, frozen=True):
    """A special material. It can be used for the forms that `prices` or `per_pound` names."""

    replaces: tuple[str, ...] = ()  # what the item must be `made_of`
    only: tuple[str, ...] = ()  # the only suits of armor that it can make, if not any
    prices: dict[Form, Decimal] = {}
    per_pound: dict[Form, Decimal] = {}  # by the item's ordinary weight
    price_factor: int = 1  # on the ordinary item
    masterwork: Literal["", "included", "charged", "multiplied"] = ""  # always masterwork, and how that is paid for
    enchanting: Decimal = Decimal(0)  # added once to the price of magic
    weight_percent: int = 100
    lighter: bool = False  # armor counts as one category lighter
    max_dex: int = 0
    check_penalty: int = 0  # lessened by this much, masterwork included
    spell_failure: int = 0
    reduction: dict[Form, int] = {}  # damage reduction that nothing overcomes
    hardness: Count = 0  # if not that of the ordinary item
    hit_point_thirds: Count = 3  # of the ordinary item's hit points


class Property(Entry, frozen=True):
    """A special ability of a magic weapon, armor or shield."""

    fits: tuple[Literal["melee", "thrown", "projectile", "ammunition", "armor", "shield"], ...] = ()
    needs: str = ""  # a condition on `weapon:` and `shield:` tags: "weapon:slashing|weapon:piercing"
    bonus: Count = 0  # counts as so much enhancement, for the price alone
    price: Decimal = Decimal(0)
    suffix: bool = False  # named after the item: "of light fortification"
    options: tuple[str, ...] = ()  # one is chosen, and stands for "{choice}" in what it gives
    magic: Magic = Magic()
