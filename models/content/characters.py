"""What a character is built from: classes, skills, feats, and the options that class features offer."""

from typing import Annotated, Literal

from msgspec import Meta

from models.content.entry import Data, Entry, Prerequisites
from models.stats.abilities import Ability, Save
from models.stats.modifier import Modifier


class Progression(Entry, frozen=True):
    """What each Hit Die of a class or a creature type gives."""

    hit_die: Annotated[int, Meta(ge=1, le=100)] = 8
    attack: Literal["good", "average", "poor"] = "average"
    good_saves: tuple[Save, ...] = ()
    skill_points: int = 2
    class_skills: tuple[str, ...] = ()  # a family's id stands for all of it

    def base_attack(self, level: int) -> int:
        return level * {"good": 4, "average": 3, "poor": 2}[self.attack] // 4

    def base_save(self, save: Save, level: int) -> int:
        return 2 + level // 2 if level and save in self.good_saves else level // 3


class Casting(Data, frozen=True):
    ability: Ability = "int"
    tradition: Literal["arcane", "divine"] = "arcane"
    method: Literal["prepared", "spellbook", "spontaneous"] = "prepared"
    spell_list: str = ""  # the key in a spell's `levels`, if not the class's own id
    caster_level: int | str = "class_level"
    slots: tuple[str, ...] = ()  # a row for each class level, from spell level 0: "3 1"; "-" is none, 0 is bonus only
    known: tuple[str, ...] = ()  # rows likewise, for a spontaneous caster


class CharacterClass(Progression, frozen=True):
    category: Literal["base", "npc", "prestige"] = "base"
    most_levels: int = 40
    requires: Prerequisites = Prerequisites()
    casting: Casting | None = None
    starting_gold: str = ""  # dice, in tens of gold pieces


class Skill(Entry, frozen=True):
    """A skill. Its modifiers are in force for everyone, as size is on Hide."""

    ability: Ability | None = "int"
    trained_only: bool = False
    secret: bool = False  # the GM usually rolls it, so it is offered first for hidden rolls
    check_penalty: int = 0  # how many times the check penalty counts
    family: str = ""  # the skill of which this is one specialty
    specialties: bool = False  # takes any specialty that a player names: "Craft (glassblowing)"
    synergies: tuple[Modifier, ...] = ()  # in force from 5 ranks
    earns: Literal["", "trade", "performance"] = ""  # how it makes a living in downtime


class Metamagic(Data, frozen=True):
    levels: int = 1  # how much higher a slot the spell takes
    heightens: bool = False  # by any number of levels, and the spell counts as one of that level


class Feat(Entry, frozen=True):
    lists: tuple[str, ...] = ()  # the bonus feat lists that it is on: "fighter", "metamagic", "item creation"
    requires: Prerequisites = Prerequisites()
    chooses: Literal["", "weapon", "skill", "text"] = ""  # the choice then stands for "{choice}" in what it gives
    options: tuple[str, ...] = ()  # the only choices, if not any
    stacks: bool = False  # may be taken again, and its formulas read `times`
    metamagic: Metamagic | None = None

    def is_among(self, kinds: str) -> bool:
        """Whether "spell-focus" or "metamagic|item creation" names it, or a list that it is on."""
        return any(kind == self.id or kind in self.lists for kind in kinds.split("|"))


class Option(Entry, frozen=True):
    """One answer to a class feature's choice: a favored enemy, a combat style. Picked twice, its `times` is 2."""

    group: str = ""
    requires: Prerequisites = Prerequisites()
    stacks: bool = False
    languages: tuple[str, ...] = ()  # that a culture teaches


class Domain(Option, frozen=True):
    group: str = "domains"
    spells: tuple[str, ...] = ()  # from 1st level to 9th
    class_skills: tuple[str, ...] = ()
