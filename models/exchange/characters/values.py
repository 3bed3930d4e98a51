"""The values of a character file that are written in names: race, levels, scores, skills, feats and the like."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import msgspec

from models.advancement.choices import house_choices
from models.content.bounds import HIT_DICE
from models.content.characters import CharacterClass
from models.content.creatures import Race, Template
from models.content.pack import validation_text
from models.core import limits
from models.core.errors import MusterError, at
from models.core.money import COIN_VALUES, Coins, parse_coins
from models.core.names import choose
from models.creature.alignment import read_alignment
from models.creature.creature import TakenFeat
from models.creature.spellcasting import advancement_key
from models.exchange.fields import Fields, as_table, items, number, pairs, shown, text
from models.exchange.lookup import Lookup, named
from models.exchange.plain_fields import converted
from models.stats.abilities import ABILITIES, Ability
from models.stats.modifier import Modifier
from models.stats.size import Size

_ABILITY_NAMES = {name.lower(): ability for ability, name in ABILITIES.items()}
_COIN_NAMES = {"platinum": "pp", "gold": "gp", "silver": "sp", "copper": "cp"}
_MOST_SCORE = 999
_RANKS = re.compile(r"\+?([0-9]{1,3})?(?:[.,]0|([.,]5| ?½| 1/2))?")


def field_readers(lookup: Lookup, written: bool) -> dict[str, Callable[[Any], object]]:
    """By key, what turns a value in names into the record's."""
    return {
        "race": partial(_race, lookup),
        "templates": lambda value: tuple(lookup.entry(Template, *named(name)).id for name in items(value)),
        "levels": partial(_levels, lookup),
        "extra_hit_dice": partial(number, most=HIT_DICE),
        "size": lambda value: Size(choose("size", text(value), Size)),
        "alignment": lambda value: read_alignment(text(value)),
        "abilities": _scores,
        "ability_damage": _scores,
        "increases": lambda value: tuple(_ability(text(name)) for name in items(value)),
        "hit_dice": lambda value: tuple(number(roll, 0 if written else 1, 100) for roll in items(value)),
        "skills": partial(_skills, lookup),
        "feats": lambda value: tuple(_feat(lookup, feat) for feat in items(value)),
        "choices": partial(_choices, lookup),
        "spells": partial(_spells, lookup, written),
        "coins": _coins,
        "modifiers": _modifiers,
        "role": lambda value: choose("role", text(value), ("pc", "npc", "troop")),
        "name": _name,
        "notes": partial(converted, wanted=str) if written else text,
        "damage": number,
        "xp": number,
    }


def _name(value: object) -> str:
    if name := text(value):
        return name
    raise MusterError("must be filled in")


def _race(lookup: Lookup, value: object) -> str:
    name, custom = named(value)
    if custom and not lookup.library.creatures.match(name):
        return lookup.entry(Race, name, custom).id
    return lookup.library.find_race(name).id


def _levels(lookup: Lookup, value: object) -> tuple[str, ...]:
    levels: list[str] = []
    for entry in items(value):
        written, custom = named(entry)
        for part in [written] if custom else re.split(r"[/,]", written):
            match = re.fullmatch(r"(.*?)\s*(\d{1,9})?", part.strip(), re.S)
            name, count = (match[1], int(match[2] or 1)) if match else (part, 1)
            if count < 1 or name.endswith("-"):
                raise MusterError(f'"{part}" must have at least one level')
            if len(levels) + count > limits.LEVELS:
                raise MusterError(f"a character can have {limits.LEVELS} levels at most")
            levels += [lookup.entry(CharacterClass, name, custom).id] * count
    return tuple(levels)


def _ability(name: str) -> Ability:
    chosen = choose("ability", name, (*ABILITIES, *_ABILITY_NAMES))
    return _ABILITY_NAMES.get(chosen) or cast(Ability, chosen)


def _scores(value: object) -> dict[Ability, int]:
    fields = Fields(value, ABILITIES, _ABILITY_NAMES)
    return {ability: fields.number(ability, most=_MOST_SCORE) for ability in ABILITIES if ability in fields}


def _skills(lookup: Lookup, value: object) -> dict[str, int]:
    halves: dict[str, int] = {}
    for name, given in pairs(value):
        fields = Fields(as_table(given, "ranks"), ("ranks", "custom"))
        skill = lookup.skill(name.strip(), fields.flag("custom"))
        with at(f'"{name}"'), fields.field("ranks", 0) as ranks:
            if skill.id in halves:
                raise MusterError(f"{skill.name} is given twice")
            halves[skill.id] = _half_ranks(ranks)
    return {skill_id: number for skill_id, number in halves.items() if number}


def _half_ranks(value: object) -> int:
    """From 4 or 2.5, or the same as text: "4", "2.5", "2,5", "2½"."""
    found = _RANKS.fullmatch(str(value).strip())
    if not found or not (found[1] or found[2]):
        raise MusterError(f"expected whole or half ranks, such as 4 or 2.5, not {shown(value)}")
    return 2 * int(found[1] or 0) + bool(found[2])


def _feat(lookup: Lookup, value: object) -> TakenFeat:
    fields = Fields(as_table(value), ("name", "custom", "reason"))
    return lookup.feat(fields.text("name"), fields.flag("custom"), fields.text("reason"))


def _choices(lookup: Lookup, value: object) -> dict[str, tuple[str, ...]]:
    groups, classes = lookup.choice_groups(dict(pairs(value))), lookup.library.classes
    advanced = [
        advancement_key(entry, tradition) for entry in classes for f in entry.features for tradition in f.advances
    ]
    house = house_choices()
    aliases = {alias: key for key, rule in house.items() for alias in rule.aliases if alias not in groups}

    def pick_id(key: str, name: str, custom: bool) -> str:
        if key in house:
            return lookup.house_option(house[key], name, custom).id
        return lookup.option(groups[key], name, custom).id if key in groups else lookup.library.classes.find(name).id

    choices = {}
    for typed, picks in pairs(value):
        key = choose("choice", typed, dict.fromkeys([*groups, *advanced, *house, *aliases]))
        key = aliases.get(key, key)
        with at(key):
            choices[key] = tuple(pick_id(key, *named(pick)) for pick in items(picks))
    return choices


def _spells(lookup: Lookup, written: bool, value: object) -> object:
    from models.exchange.characters.spell_list import read_spells  # only a caster's file has need of it

    return read_spells(value, lookup, written)


def _coins(value: object) -> Coins:
    if isinstance(value, str):
        return parse_coins(value)
    fields = Fields(value, COIN_VALUES, _COIN_NAMES)
    return Coins(**{coin: fields.number(coin) for coin in COIN_VALUES})


def _modifiers(value: object) -> tuple[Modifier, ...]:
    try:
        return msgspec.convert(items(value), tuple[Modifier, ...])
    except msgspec.ValidationError as error:
        raise MusterError(validation_text(error)) from error
