"""Caster levels, spells a day, save DCs and arcane spell failure."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from models.content.characters import Casting, CharacterClass
from models.content.entry import Benefits, Entry, Feature
from models.content.magic import Spell
from models.content.spell_levels import base_caster_level, table_row
from models.core.words import listed, ordinal
from models.creature.abilities import ability_line, score
from models.creature.modifiers import Subject
from models.creature.sources import reached
from models.stats.abilities import Ability, ability_modifier
from models.stats.breakdown import ABSENT, NOT_NEGATIVE, Breakdown, Line, resolve
from models.stats.modifier import BonusType
from models.stats.targets import key_part, reaching

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

CASTS_AS = "casts-as:"
NO_BONUS_SPELLS = "no-bonus-spells"


class Caster(Struct, frozen=True):
    """One class's spellcasting, with the levels that a creature's nature and prestige classes add to it."""

    character_class: CharacterClass
    casting: Casting
    levels: dict[str, int]  # by what gave them
    innate: tuple[str, ...] = ()  # the tags of the trait by which it casts as this class

    @property
    def level(self) -> int:
        return sum(self.levels.values())

    @property
    def key(self) -> str:
        return key_part(self.character_class.id)

    @property
    def table(self) -> dict[int, int]:
        """The class table's slots for each spell level that is open."""
        return table_row(self.casting.slots, self.level)

    @property
    def keys(self) -> list[str]:
        by_level = [f"{family}.{self.key}.{level}" for family in ("slots", "spell_dc") for level in self.table]
        return [f"caster_level.{self.key}", *by_level]


def advancement_key(character_class: CharacterClass, tradition: str) -> str:
    """Where `choices` keeps, level by level, which class a prestige class advances."""
    return f"{character_class.name} {tradition} class".lower().replace(" any ", " spellcasting ")


def casters(sheet: Sheet) -> tuple[Caster, ...]:
    classes = [(sheet.library.classes[class_id], level) for class_id, level in sheet.class_levels.items()]
    found = {entry.id: Caster(entry, entry.casting, {entry.name: level}) for entry, level in classes if entry.casting}
    shape = sheet.own_shape
    for nature in (shape.body, *(template for template, _ in shape.templates)):
        for class_id, level, trait in innate_casting(nature, shape.hit_dice):
            entry = sheet.library.classes[class_id]
            if entry.casting:  # SRD, "Rakshasa": levels in the class stack with these
                known = found.get(class_id) or Caster(entry, entry.casting, {})
                levels = {f"Innate {entry.name.lower()}": level} | known.levels
                found[class_id] = Caster(entry, entry.casting, levels, (*known.innate, *trait.tags))
    for entry, level in classes:
        for feature in entry.features:
            _advance(sheet, found, entry, feature, reached(feature, level))
    return tuple(found.values())


def innate_casting(nature: Entry, hit_dice: int) -> Iterator[tuple[str, int, Benefits]]:
    """Each class that a race or template casts as, with the level, and the trait whose tag says so."""
    for trait in (nature, *nature.features):
        for tag in trait.tags:
            if tag.startswith(CASTS_AS) and (not isinstance(trait, Feature) or reached(trait, hit_dice)):
                class_id, _, level = tag.removeprefix(CASTS_AS).partition(":")
                if level.isdecimal() and len(level) < 4 and int(level):
                    yield class_id, int(level), trait


def _advance(sheet: Sheet, found: dict[str, Caster], entry: CharacterClass, feature: Feature, times: int) -> None:
    """Add a prestige class's levels to the classes chosen; where none is, to the last chosen or else the highest."""
    for tradition in feature.advances:
        open_to = {name: caster for name, caster in found.items() if tradition in ("any", caster.casting.tradition)}
        picks = [pick for pick in sheet.creature.choices.get(advancement_key(entry, tradition), ()) if pick in open_to]
        picks = picks or sorted(open_to, key=lambda name: -open_to[name].level)[:1]
        for step in range(times if picks else 0):
            levels = open_to[picks[min(step, len(picks) - 1)]].levels
            levels[entry.name] = levels.get(entry.name, 0) + 1


def _caster(sheet: Sheet, key: str) -> tuple[Caster | None, int]:
    name, _, level = key.partition(".")
    return next((caster for caster in sheet.casters if caster.key == name), None), int(level) if level.isdigit() else 0


def _lines(sheet: Sheet, key: str, spell: Spell | None) -> list[Line]:
    """For one spell, what is given "for" its school or a descriptor counts, and what is for others is not listed."""
    if not spell:
        return sheet.lines(*reaching(key))
    kinds = [kind.lower() for kind in (spell.school, *spell.descriptors, spell.name)]
    subject = Subject(tags=frozenset(tag for kind in kinds for tag in (f"for:{kind}", f"for:{kind} spells")))
    return [line for line in sheet.lines(*reaching(key), subject=subject) if not line.when.startswith("for ")]


def caster_level(sheet: Sheet, key: str, spell: Spell | None = None) -> Breakdown:
    caster, _ = _caster(sheet, key)
    if not caster:
        return ABSENT
    lines, level = [], 0
    for name, added in caster.levels.items():
        before = base_caster_level(caster.casting, level) if level else 0
        gain = base_caster_level(caster.casting, level + added) - before
        lines.append(Line(f"{name} {added}" if not level else name, BonusType.BASE, gain))
        level += added
    return resolve([*lines, *_lines(sheet, f"caster_level.{key}", spell)])


def bonus_spells(modifier: int, spell_level: int) -> int:
    return (modifier - spell_level) // 4 + 1 if 1 <= spell_level <= modifier else 0


def _bonus_spell_lines(sheet: Sheet, ability: Ability, level: int) -> Iterator[Line]:
    """SRD, "Owl's Wisdom": some magic raises a score and gives no bonus spells. What it overlaps still does."""
    raising = sheet.modifiers.by_target.get(f"ability.{ability}", ())
    idle = sorted({given.source or source.name for source, given in raising if NO_BONUS_SPELLS in source.gives.tags})
    counted = whole = bonus_spells(sheet.modifier(ability), level)
    if idle and whole:
        counted = bonus_spells(ability_modifier(score(sheet, ability, without=idle).total), level)
        yield Line(listed(idle), BonusType.UNTYPED, whole - counted, reason="gives no bonus spells")
    yield Line(f"Bonus spells for {ability.title()}", BonusType.ABILITY, counted)


def slots(sheet: Sheet, key: str) -> Breakdown:
    caster, level = _caster(sheet, key)
    if not caster or level not in caster.table:
        return ABSENT
    ability = caster.casting.ability
    lines = [
        Line(f"{caster.character_class.name} {caster.level}", BonusType.BASE, caster.table[level]),
        *_bonus_spell_lines(sheet, ability, level),
        *sheet.lines(*reaching(f"slots.{key}")),
    ]
    too_low = (sheet.score(ability) or 0) < 10 + level
    note = f"{ordinal(level)}-level spells need {ability.title()} {10 + level}; these slots can hold only lower ones."
    return resolve(lines, (note,) if too_low else ())


def spell_dc(sheet: Sheet, key: str, spell: Spell | None = None) -> Breakdown:
    caster, level = _caster(sheet, key)
    if not caster:
        return ABSENT
    lines = [Line("Base", BonusType.BASE, 10), Line("Spell level", BonusType.BASE, level)]
    return resolve([*lines, ability_line(sheet, caster.casting.ability), *_lines(sheet, f"spell_dc.{key}", spell)])


def spell_failure(sheet: Sheet, _: str) -> Breakdown:
    """In percent. Light armor is free to a creature only if every arcane class that it has ignores it."""
    arcane = [caster.character_class for caster in sheet.casters if caster.casting.tradition == "arcane"]
    exempt = [
        entry.name.lower()
        for entry in arcane
        if any("armored-casting" in part.tags for part in (entry, *entry.features))
    ]
    lines: list[Line] = []
    notes: list[str] = []
    for holding in sheet.inventory.protection:
        if armor := holding.gear.armor:
            line = Line(holding.name, BonusType.UNTYPED, armor.spell_failure)
            if exempt and armor.kind == "light":
                reason = f"light armor does not hinder {exempt[0]} spells"
                if len(exempt) == len(arcane):
                    line = line.lost(reason)
                else:
                    notes.append(f"{reason}.".capitalize())
            lines.append(line)
    return resolve([*lines, *sheet.lines("spell_failure"), NOT_NEGATIVE], tuple(notes))
