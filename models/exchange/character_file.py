"""Reading a character file: a few lines of TOML, short enough to type."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import msgspec

from models.actions.creatures import add_creature
from models.actions.effects import add_effect
from models.actions.steps import Action, in_one_step
from models.advancement.choices import house_choices
from models.campaign.table import Table
from models.content.bounds import HIT_DICE
from models.content.characters import CharacterClass
from models.content.creatures import Race, Template
from models.content.magic import Status
from models.content.pack import validation_text
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.money import COIN_VALUES, Coins, parse_coins
from models.core.names import choose
from models.creature.alignment import read_alignment
from models.creature.creature import Creature, Effect, TakenFeat
from models.creature.spellcasting import advancement_key
from models.exchange.fields import Fields, items, number, pairs, shown, text
from models.exchange.gear_list import find_among, read_gear
from models.exchange.lookup import Lookup, named, split_qualified
from models.exchange.spell_list import read_spells
from models.exchange.text import parse_toml
from models.gear.item import Item
from models.stats.abilities import ABILITIES, Ability
from models.stats.modifier import Modifier
from models.stats.size import Size

_KEYS = (
    "name", "race", "levels", "alignment", "abilities", "increases", "hit_dice", "feats", "skills", "choices",
    "effects", "ability_damage", "coins", "gear", "templates", "modifiers", "role", "damage", "xp", "notes", "spells",
    "extra_hit_dice", "size",
)  # fmt: skip
_ABILITY_NAMES = {name.lower(): ability for ability, name in ABILITIES.items()}
_COIN_NAMES = {"platinum": "pp", "gold": "gp", "silver": "sp", "copper": "cp"}
_MOST_SCORE = 999
_RANKS = re.compile(r"\+?([0-9]{1,3})?(?:[.,]0|([.,]5| ?½| 1/2))?")


def read_character(table: Table, source: str) -> Change:
    """The change that adds the character, with its gear, its effects and any custom entries."""
    document = parse_toml(source)
    try:
        return _read(table, Fields(document, _KEYS))
    except MusterError as error:
        raise MusterError(_with_line(str(error), source)) from error


def _with_line(message: str, source: str) -> str:
    """TOML keeps no positions, so look for the field, and then below it for the value that the message quotes."""
    lines = source.lower().split("\n")
    key = re.compile(rf"\s*\[*\s*{re.escape(message.partition(':')[0])}\b")
    start = next((index for index, line in enumerate(lines) if key.match(line)), None)
    quoted = re.search(r'"([^"]+)"', message.lower())
    found = next((i for i, line in enumerate(lines) if quoted and i >= (start or 0) and quoted[1] in line), start)
    return message if found is None else f"line {found + 1}: {message}"


def _read(table: Table, fields: Fields) -> Change:
    if missing := [name for name in ("name", "race", "levels") if name not in fields]:
        raise MusterError(f"a character file needs name, race and levels; this one has no {missing[0]}")
    lookup = Lookup(table)
    readers: dict[str, Callable[[Any], object]] = {
        "race": partial(_race, lookup),
        "templates": lambda value: tuple(lookup.entry(Template, *named(name)).id for name in items(value)),
        "levels": partial(_levels, lookup),
        "extra_hit_dice": partial(number, most=HIT_DICE),
        "size": lambda value: Size(choose("size", text(value), Size)),
        "alignment": lambda value: read_alignment(text(value)),
        "abilities": _scores,
        "ability_damage": _scores,
        "increases": lambda value: tuple(_ability(text(name)) for name in items(value)),
        "hit_dice": lambda value: tuple(number(roll, 1, 100) for roll in items(value)),
        "skills": partial(_skills, lookup),
        "feats": lambda value: tuple(_feat(lookup, feat) for feat in items(value)),
        "choices": partial(_choices, lookup),
        "spells": lambda value: read_spells(value, lookup),
        "coins": _coins,
        "modifiers": _modifiers,
        "role": lambda value: choose("role", text(value), ("pc", "npc", "troop")),
        "name": _name,
        "notes": text,
        "damage": number,
        "xp": number,
    }
    read: dict[str, Any] = {}
    for name, reader in readers.items():
        if name in fields:
            with fields.field(name) as value:
                read[{"hit_dice": "rolls", "skills": "half_ranks"}.get(name, name)] = reader(value)
    creature = table.rulebook.rules.skill_list.filed(Creature(id=table.new_id(), **read), lookup.library)
    race = lookup.library.race(creature.race)
    if race.hit_dice + creature.extra_hit_dice > HIT_DICE:
        raise MusterError(f"extra_hit_dice: a creature can have {HIT_DICE} racial Hit Dice at most")
    if not creature.levels and not race.hit_dice + creature.extra_hit_dice:
        raise MusterError('levels: a character needs at least one, as in ["fighter 1"]')
    with fields.field("gear") as value:
        gear = read_gear(value, creature.id, lookup)
    with fields.field("effects") as value:
        effects = [_effect(lookup, effect, creature, gear) for effect in items(value)]
    steps: list[Action] = [
        lambda _: Change("", tuple(lookup.homebrew)),
        partial(add_creature, creature=creature, items=tuple(gear)),
    ]
    return in_one_step(table, f"Import {creature.name}", [*steps, *(partial(start_effect, effect=e) for e in effects)])


def start_effect(table: Table, effect: Effect) -> Change:
    """As `add_effect` does, but an effect that is named twice is there twice, and none spends a daily use."""
    others = Change("", deleted=tuple(e for e in table.sheet(effect.creature).effects if e.entry == effect.entry))
    started = add_effect(table.after(others), effect.creature, effect.entry, effect.level, effect.choice, effect.on)
    record = next(record for record in started.put if isinstance(record, Effect))
    record = msgspec.structs.replace(record, rolled=0)  # a file gives the same sheet each time, by the dice's average
    return Change("", (record if effect.active else msgspec.structs.replace(record, active=False, ends=None),))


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
        fields = Fields(given if isinstance(given, dict) else {"ranks": given}, ("ranks", "custom"))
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
    fields = Fields(value if isinstance(value, dict) else {"name": value}, ("name", "custom", "reason"))
    return lookup.feat(fields.text("name"), fields.flag("custom"), fields.text("reason"))


def _choices(lookup: Lookup, value: object) -> dict[str, tuple[str, ...]]:
    groups, classes = lookup.choice_groups(), lookup.library.classes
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


def _effect(lookup: Lookup, value: object, creature: Creature, gear: list[Item]) -> Effect:
    keys = ("name", "caster_level", "on", "choice", "active", "custom")
    fields = Fields(
        value if isinstance(value, dict) else {"name": value}, keys, {"cl": "caster_level", "amount": "caster_level"}
    )
    name = fields.text("name")
    if fields.flag("custom") and not lookup.library.spells.match(name):
        lookup.entry(Status, name, custom=True)
    effect = read_effect(lookup, f"{name} ({fields.text('choice')})" if "choice" in fields else name, creature)
    with at(f'"{name}"'):
        on = find_among(fields.text("on"), gear, lookup).id if "on" in fields else None
        level = fields.number("caster_level", least=1, most=_MOST_SCORE) if "caster_level" in fields else effect.level
        return msgspec.structs.replace(effect, level=level, on=on, active=fields.flag("active", True))


def read_effect(lookup: Lookup, name: str, creature: Creature) -> Effect:
    """An effect's name, perhaps with its choice or its number: "resist energy (fire)", "barkskin (CL 9)"."""
    library, level, choice = lookup.library, 0, ""
    if not (library.effects.match(name) or library.spells.match(name)):
        if numbered := re.fullmatch(r"(.+?)[\s(,]+(?:cl|caster level)?\s*\+?(\d{1,3})\)?", name, re.I):
            name, level = numbered[1], int(numbered[2])
        if not (library.effects.match(name) or library.spells.match(name)):
            name, choice = split_qualified(name)
    entry = library.find_lasting(name)
    if any(tag.startswith("form:") for tag in entry.tags):
        form = library.creatures.find(choice).id if choice else ""
        return Effect(id="", creature=creature.id, entry=entry.id, level=level, choice=form)
    if choice and not entry.options:
        raise MusterError(f'{entry.name} takes no choice, but "{choice}" is given')
    choice = choose(f"choice for {entry.name}", choice, entry.options) if choice else ""
    return Effect(id="", creature=creature.id, entry=entry.id, level=level, choice=choice)
