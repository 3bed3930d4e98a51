"""What a house rule can change about a creature's sheet, and the rulebook that a sheet is computed by."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Pool
from models.content.items import Weapon
from models.content.library import Library
from models.core.cached import cached_property
from models.creature.armor_class import srd_armor
from models.creature.attack_lines import srd_finesse
from models.creature.blow import BlowPolicy
from models.creature.proficiency import srd_training
from models.creature.skill_list import SkillList, Training
from models.gear.load import WEIGHT, LoadPolicy, Measure, srd_bands
from models.gear.outfitter import Outfitter
from models.gear.rules import GearRules
from models.stats.abilities import SAVES, Ability
from models.stats.breakdown import Breakdown, Line
from models.stats.size import Size

if TYPE_CHECKING:
    from models.creature.attacks import Attack
    from models.creature.modifiers import Subject
    from models.creature.shape import Shape
    from models.creature.sheet import Sheet
    from models.creature.sources import Source
    from models.creature.wielding import Wielding


def usual_xp_for_level(level: int) -> int:
    return 500 * level * (level - 1)


class Raise(Struct, frozen=True):
    """A lasting +1 to an ability that a house rule keeps apart from the creature's record."""

    source: str
    ability: Ability
    level: int  # the creature's when it came


Raises = Mapping[str, tuple[Raise, ...]]  # by creature


class CreatureRules(Struct, frozen=True):
    armor: Callable[[Sheet], list[Line]] = srd_armor  # the lines of AC for its base, armor, shield and Dex
    load: LoadPolicy = srd_bands
    shapes: tuple[Callable[[Shape, Library], Shape], ...] = ()  # applied in turn to what it is in its own form
    foes: Callable[[set[str], Library], set[str]] = lambda tags, library: tags  # what a situation's tags come to
    asked: Callable[[Sheet, str, str], tuple[str, str]] = lambda sheet, tags, text: (tags, text)  # as a prerequisite
    readings: tuple[Callable[[Sheet, list[Source]], list[Source]], ...] = ()  # applied in turn to all that it has
    measure: Callable[[Size], Measure] = lambda size: WEIGHT  # of load
    blows: tuple[BlowPolicy, ...] = ()  # applied in turn to the parts of each attack
    vetoes: tuple[Callable[[Sheet, Source, str, Subject], str], ...] = ()  # why a source adds nothing to a target
    training: Callable[[Sheet, str, Weapon, bool, set[str]], bool] = srd_training  # see `knows_weapon`
    finesse: Callable[[Sheet, Wielding], bool] = srd_finesse  # whether Weapon Finesse works with it
    skill_list: SkillList = SkillList()
    trained_skills: Training | None = None
    pairs: bool = True  # whether a weapon in the off hand adds its attacks to a full attack
    routines: tuple[Callable[[Sheet, tuple[Attack, ...]], tuple[Attack, ...]], ...] = ()  # applied to its attacks
    stats: dict[str, Callable[[Sheet], Breakdown]] = {}  # further numbers, by key
    saves: tuple[str, ...] = tuple(f"save.{save}" for save in SAVES)  # the keys of those to show
    weapon_meant: Callable[[Library, str], str] = lambda library, choice: choice  # by a feat's choice
    pools: tuple[Callable[[Sheet], Iterable[tuple[str, Pool]]], ...] = ()  # further ones, each with what gives it
    xp_for_level: Callable[[int], int] = usual_xp_for_level  # the least XP of a level
    raises: Raises = {}  # the table fills these in; see `Ruleset.raises`
    spell_cost: Callable[[int], str] | None = None  # in words, by spell level, if casting spends no slots
    spell_note: Callable[[Sheet], str] = lambda sheet: ""  # what it has to pay that with


class Rulebook:
    """A library and the policies in force. Whatever is the same for every sheet is remembered here."""

    def __init__(self, library: Library, gear: GearRules | None = None, creature: CreatureRules | None = None) -> None:
        self.library = library
        self.outfitter = Outfitter(library, gear or GearRules())
        self.rules = creature or CreatureRules()
        self.leftovers: dict[str, dict[str, int]] = {}  # by monster; see `printed`

    def on_reaching(self, creature_id: str, level: int) -> Rulebook:
        """Without the raises that came to the creature after it reached this level."""
        if creature_id not in self.rules.raises:
            return self
        book, earlier = copy(self), tuple(each for each in self.rules.raises[creature_id] if each.level < level)
        book.rules = replace(self.rules, raises={**self.rules.raises, creature_id: earlier})
        return book

    @cached_property
    def plain(self) -> Rulebook:
        """The same content with no house rules."""
        return Rulebook(self.library)
