"""A character or monster as it is stored: the choices made, and never what follows from them."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from models.content.entry import Pool
from models.core.change import Record
from models.core.money import Coins
from models.creature.repertoire import Repertoire
from models.creature.situation import Situation
from models.stats.abilities import Ability, Save
from models.stats.modifier import Modifier
from models.stats.size import Size


class Leaf(Struct, frozen=True, omit_defaults=True):
    """A part of a record that has no identity of its own."""


class TakenFeat(Leaf, frozen=True):
    id: str
    choice: str = ""
    reason: str = ""  # the GM's, for a feat that is granted: it fills no slot and needs no prerequisites


class GrantedRanks(Leaf, frozen=True):
    """Ranks that the GM gave, which cost no skill points and may pass the maximum."""

    skill: str
    ranks: int
    reason: str


class Swap(Leaf, frozen=True):
    """A class feature given up for an option."""

    character_class: str
    feature: str  # its name
    option: str


class Spent(Leaf, frozen=True):
    amount: int  # negative for a pool that is above its size
    refills_at: int | None = None  # for a pool that refills by the clock
    count: tuple[int, int] | None = None  # the place in a fight's round at which it does
    level: int = 0  # at which it was spent, for a pool that a new level renews


class Grip(StrEnum):
    ONE_HAND = "one hand"
    TWO_HANDS = "two hands"
    MAIN_HAND = "main hand"  # of two weapons
    OFF_HAND = "off hand"


AttackKind = Literal["melee", "ranged"]


class AttackRow(Leaf, frozen=True):
    """A row of the attack table: a weapon, a grip and a situation."""

    arm: str  # an item's id, or the key of a natural weapon or the unarmed strike
    kind: AttackKind = "melee"
    grip: Grip = Grip.ONE_HAND
    situation: Situation = Situation()
    name: str = ""
    pinned: bool = False
    beside: bool = False  # a natural weapon used along with a weapon in hand
    ammunition: str = ""  # the id of the item that it shoots; none for the ordinary kind


class State(Leaf, frozen=True):
    """A named situation, such as "Raging", to compare with others side by side."""

    name: str
    situation: Situation


class Creature(Record, frozen=True, kw_only=True):
    name: str
    race: str  # a race or a monster
    role: Literal["pc", "npc", "troop", "extra", "stash"] = "pc"  # an extra is here for one encounter
    player: str = ""  # who plays it
    standing: Literal["active", "retired", "dead"] = "active"
    portrait: str = ""  # a blob
    leader: str = ""  # whom an NPC follows, with no bond; they may be gone from the campaign
    serves_as: Literal["cohort", "mount", "follower"] = "cohort"
    stock: bool = False  # began as the SRD's typical monster: average hit points, and its printed totals stand
    templates: tuple[str, ...] = ()
    alignment: str = ""
    abilities: dict[Ability, int] = {}  # before race and increases; 10 where left out
    increases: tuple[Ability, ...] = ()
    extra_hit_dice: int = 0  # racial Hit Dice gained by advancement
    size: Size | None = None  # the GM's, in place of the one that its Hit Dice give
    associated: dict[str, bool] = {}  # the GM's word on whether a class plays to a monster's strengths
    levels: tuple[str, ...] = ()  # a class for each level, in the order taken
    rolls: tuple[int, ...] = ()  # for each Hit Die, racial ones first; 0 or none is the default
    feats: tuple[TakenFeat, ...] = ()
    half_ranks: dict[str, int] = {}
    listed_ranks: dict[str, dict[str, int]] = {}  # half ranks bought under house rules; see `skill_list`
    granted_ranks: tuple[GrantedRanks, ...] = ()
    choices: dict[str, tuple[str, ...]] = {}  # options, under each feature's `choice`
    swaps: tuple[Swap, ...] = ()
    modifiers: tuple[Modifier, ...] = ()  # the player's or the GM's own
    pools: tuple[Pool, ...] = ()  # likewise
    rows: tuple[AttackRow, ...] = ()
    states: tuple[State, ...] = ()
    spells: dict[str, Repertoire] = {}  # by class
    master: str | None = None  # the creature whose companion this is
    damage: int = 0
    nonlethal: int = 0
    nonlethal_since: int = 0  # by the clock; it heals at each full hour from then
    ability_damage: dict[Ability, int] = {}
    spent: dict[str, Spent] = {}  # by pool
    coins: Coins = Coins()
    xp: int = 0
    notes: str = ""


class Effect(Record, frozen=True, kw_only=True):
    """A spell, condition or feature on a creature. One that runs out is kept, inactive, to be ticked again."""

    creature: str
    entry: str
    level: int = 0  # its caster level, or its amount; 0 is the usual one
    choice: str = ""
    on: str | None = None  # the item that it lies on
    active: bool = True
    lasts: int | None = None  # rounds, each time it starts, if not its entry's duration
    ends: int | None = None
    fights: int | Literal["day"] | None = None  # that it has left, or until a night's rest; `ends` is then the latest
    count: tuple[int, int] | None = None  # the place in a fight's round at which it began; it ends just before that
    passing: bool = False  # it is removed when it ends
    caster: str = ""  # the creature that laid it, which may be gone from the campaign
    dc: int = 0  # of the save against it, for a later one
    spell: str = ""  # that laid it, if it is a condition
    cast_at: int = 0  # that spell's caster level
    casting: str = ""  # shared by the creatures that one casting summoned
    left: int | None = None  # of a defense that runs down
    unit: str = ""  # of what is left: "point", "image"
    rolled: int = 0  # what its dice came to, for formulas that read `rolled`
    began: int | None = None  # by the clock
    lost: int = 0  # of the temporary hit points that it gives
    derived: bool = False  # it follows from the creature's wounds or other conditions, and goes when they do
    hit_points: int = 0  # that the creature had when a derived one was last found to hold
    reckonings: tuple[tuple[int, int], ...] = ()  # when each negative level goes, and the DC of its save, if it has one
    absent: int = 0  # of the five whom it makes a unit, those who fell in an earlier battle
    outcome: str = ""  # what its table last came to
    reminder: str = ""  # the GM's, for each of the creature's turns
    save_each_turn: Save | None = None  # the GM's: one against `dc` that ends it
    metamagic: tuple[str, ...] = ()  # the feats that it was cast with
    sequel: dict[str, Any] = {}  # the deed that is played when it runs out, such as a second save against poison
