"""What all content shares: a name, and the benefits that it gives to whoever has it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from models.core.names import slug
from models.stats.abilities import Ability, Save
from models.stats.modifier import Modifier

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a pack. A field that is misspelled is an error."""


class Pick(Data, frozen=True):
    """A feat or an item's property, with the weapon, skill or foe that was chosen for it."""

    id: str
    choice: str = ""


class ExtraDice(Data, frozen=True):
    """Damage dice that a critical hit does not multiply."""

    dice: str
    label: str = ""  # "fire", "sneak attack"
    times: int | str = 1  # a formula; dice with one label from class features add up
    when: str = ""
    critical: bool = False  # only on a critical hit, once for each step of the multiplier above x1


class Pool(Data, frozen=True):
    """Uses or points that run down and refill. Pools of one name are one pool, and their sizes add."""

    name: str
    size: int | str  # a formula
    refill: str = "day"  # one of `refill.OCCASIONS`, or a span from the first use: "1 week", "1d4 rounds"
    regains: int | str = 0  # a formula for how much comes back each time; 0 is all of it


class NaturalWeapon(Data, frozen=True):
    name: str  # singular: "Claw"
    damage: str = ""  # the dice at the size of the creature's entry (a Medium creature's, if anything else gives it)
    count: Count = 1
    secondary: bool = False
    strength: int | None = None  # halves of the Str bonus, where not the usual: 3 if sole, 1 if secondary, else 2
    threat: int = 20
    multiplier: int = 2
    range: Count = 0  # above 0, the attack is ranged
    touch: bool = False
    plus: str = ""  # "poison", "1d6 fire"
    types: tuple[str, ...] = ()  # "bludgeoning", "fire"; if left out, those of the kind that ends its name: "Lion bite"
    harmless: bool = False  # its dice are printed, but a hit does only what its special attacks do
    with_weapon: bool = False  # still attacks, as a secondary one, when a weapon is in hand
    routine: Count = 0  # weapons that share a number make one full attack; the lowest is the usual one
    by_one: bool = False  # in a throng, it strikes with the Str and size of one member
    rake: bool = False  # it strikes only in a grapple or a pounce, and only for a creature with the tag `rake`


class DamageRoll(Data, frozen=True):
    dice: str = ""
    times: int | str = 1  # a formula: "min(10, caster_level)" with dice of "1d6"
    bonus: int | str = 0  # a formula
    type: str = ""  # "fire", "force", "negative energy", "nonlethal"; "slashing" and its like meet damage reduction
    sized: bool = False  # the dice are a Medium creature's, and step with its user's size


class Stage(Data, frozen=True):
    """Conditions that last for a time of their own."""

    effects: tuple[str, ...] = ()
    lasts: str = ""
    choice: str = ""  # for one that has options
    amount: DamageRoll | None = None  # for one that takes a number, or whose formulas read `rolled`
    runs_on: bool = False  # its time is counted from the end of the one before
    halved: bool = False  # it lasts half as long as is rolled


class Result(Data, frozen=True):
    """What a special attack does to one target."""

    damage: tuple[DamageRoll, ...] = ()
    ability_damage: dict[Ability, str] = {}  # dice
    ability_drain: dict[Ability, str] = {}
    negative_levels: str = ""  # dice
    effects: tuple[str, ...] = ()  # conditions or spells that it lays on the target
    lasts: str = ""  # for those, if not as long as usual: "1d4+1 rounds", "1 round/level"
    longest: str = ""  # a span that `lasts` cannot pass
    stages: tuple[Stage, ...] = ()
    kills: bool = False
    destroys: bool = False  # kills if its damage leaves 0 hit points or fewer, or its ability damage a score of 0
    spares: bool = False  # its damage leaves 1 hit point
    gains: tuple[str, ...] = ()  # spells or conditions laid on its user, with the damage dealt as `rolled`
    note: str = ""  # the rest, for the GM to play out


class Case(Data, frozen=True):
    """What a special attack does instead to some targets."""

    only: str = ""
    most_hit_dice: int | str = 0
    most_hit_points: int | str = 0
    save: Save | None = None  # if not the attack's
    save_bonus: int = 0
    willing: bool = False  # only those who accept it fit
    percent: Count = 100  # of the damage
    always: Result = Result()
    failed: Result = Result()
    saved: Result = Result()


class SpecialAttack(Data, frozen=True):
    """A breath, a poison or a harmful spell, in the terms that a fight resolves."""

    name: str = ""  # if not that of the feature or entry that has it
    # "grapple" is a grapple check won, and "natural 20" a critical hit that began with one.
    # "struck" befalls whoever hits its owner in melee without a reach weapon.
    trigger: Literal["action", "hit", "two hits", "grapple", "critical", "natural 20", "struck"] = "action"
    weapons: tuple[str, ...] = ()  # the ids of the weapons whose hits trigger it; none is any
    touch: Literal["", "melee", "ranged"] = ""
    volleys: int | str = 1  # a formula for its missiles or rays, each of which is aimed and rolled apart
    area: bool = False  # one roll of damage serves every target
    only: str = ""  # a condition that a target must meet: "is:humanoid"
    most_hit_dice: int | str = 0  # a formula; 0 is any
    descriptors: tuple[str, ...] = ()  # each is an `immune:` tag that stops it, and a `vs:` tag on the save
    save: Save | None = None
    dc: int | str = 0  # a formula, or the key of a number: "special.poison_dc"; 0 in a spell is the spell's own
    halves: bool = False  # a success takes half the damage of `failed`
    always: Result = Result()
    failed: Result = Result()
    saved: Result = Result()
    later: Result | None = None  # after `delay`, a second save against this, whatever the first one was
    delay: str = "1 minute"
    incubates: bool = False  # as a disease does: `later` follows only a failed first save, and allows no second one
    pool: str = ""  # using it spends a use of this pool
    cases: tuple[Case, ...] = ()  # the first that a target fits stands in for `always`, `failed` and `saved`
    most_hit_points: int | str = 0  # a formula; 0 is any
    hit_dice_in_all: DamageRoll | None = None  # it takes the weakest targets first, until these Hit Dice run out
    attack_bonus: int | str | None = None  # a formula, if it attacks with a bonus of its own
    threat: int = 20
    first_save: Save | None = None  # one that negates it, before `save` is rolled
    others_percent: Count = 100  # of the damage, for each target after the first
    repeats: int | str = 1  # a formula: how often `later` comes, each time after `delay`
    later_dc: int = 0  # if not `dc`
    saves_to_recover: Count = 2  # from a disease, in a row; 0 if only magic cures it
    objects: bool = False  # works on objects, and so on the unliving in spite of a Fortitude save
    willing: bool = False  # its user's allies accept it, and roll nothing
    on_user: bool = False  # it befalls its user, and not the one who is hit
    scatters: bool = False  # each target also suffers one of the spell's other strikes, by chance, or two
    sustained: bool = False  # the spell lies on its caster, who can use this again while it lasts


class SpellLike(Data, frozen=True):
    spell: str
    caster_level: int | str = "level"  # a formula
    base_dc: int = 0  # to which Cha is added, if not 10 + the spell's level
    pool: str = ""  # of which it spends a use; with none it is at will


class Benefits(Data, frozen=True):
    modifiers: tuple[Modifier, ...] = ()
    tags: tuple[str, ...] = ()
    dice: tuple[ExtraDice, ...] = ()
    pools: tuple[Pool, ...] = ()
    grants: tuple[Pick, ...] = ()  # feats, which need no prerequisites
    attacks: tuple[NaturalWeapon, ...] = ()
    special_attacks: tuple[SpecialAttack, ...] = ()
    spell_like: tuple[SpellLike, ...] = ()


class Feature(Benefits, frozen=True, kw_only=True):
    """A named part of a class, race or creature. Its formulas read `times`: how many of its levels are reached."""

    name: str
    summary: str = ""
    levels: tuple[int, ...] = (1,)  # class levels; for a race or template, Hit Dice
    when: str = ""  # a condition on all that it gives
    category: Literal["", "attack", "defense", "sense"] = ""  # where a stat block or a card lists it
    choice: str = ""  # at each of its levels, the creature picks one option under this key of its `choices`
    options: str = ""  # the group to pick from, if not named as `choice` is
    optional: bool = False  # the choice may be left unmade, as a wizard's specialty may
    bonus_feat: str = ""  # at each of its levels, one more feat from this list
    advances: tuple[Literal["arcane", "divine", "any"], ...] = ()  # at each level, +1 level of spellcasting in each
    learned_from: Literal["", "culture", "subculture"] = ""  # of a racial trait that is not inherent


class Prerequisites(Data, frozen=True):
    abilities: dict[Ability, int] = {}
    abilities_for: dict[str, dict[Ability, int]] = {}  # those that only one choice of a feat needs
    bab: int = 0
    level: int = 0
    caster_level: int = 0
    class_levels: dict[str, int] = {}
    ranks: dict[str, int] = {}  # a family's id, such as "perform", stands for any one skill of it
    feats: tuple[Pick, ...] = ()  # "a|b" is either; a choice of "{choice}" is the same choice, and none is any
    feat_counts: dict[str, Count] = {}  # so many feats with one of these ids or lists: "metamagic|item creation" = 3
    spells: dict[Literal["arcane", "divine", "any"], int] = {}  # able to cast spells of this level
    conditions: dict[str, str] = {}  # a condition, and how it reads: "has:turn-undead" = "turning undead"
    formulas: dict[str, str] = {}  # likewise, one that must not be 0: "level + int_mod >= 3" = "level + Int modifier 3"
    other: tuple[str, ...] = ()  # for the GM to judge


class Entry(Benefits, frozen=True, kw_only=True):
    """Anything in the compendium. A name alone is a whole entry."""

    name: Annotated[str, Meta(min_length=1)]
    id: str = ""  # made from the name if left out; give it before renaming an entry, as campaigns refer to it
    aliases: tuple[str, ...] = ()
    summary: str = ""
    features: tuple[Feature, ...] = ()
    retired: bool = False  # no longer offered, but still there for whoever has it

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", slug(self.name))

    @property
    def stands_apart(self) -> bool:
        """Whether it is kept out of the ordinary lists of its kind."""
        return False
