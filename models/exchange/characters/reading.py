"""Reading a character file: a few lines of TOML, short enough to type."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from models.actions.creatures import check_creature
from models.advancement.choices import house_choices
from models.campaign.records import Homebrew, Switch
from models.campaign.table import Table
from models.content.bounds import HIT_DICE
from models.content.characters import CharacterClass
from models.content.creatures import Race, Template
from models.content.pack import validation_text
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.money import COIN_VALUES, Coins, parse_coins
from models.core.names import choose
from models.creature.alignment import read_alignment
from models.creature.creature import AttackRow, Creature, Effect, TakenFeat
from models.creature.sheet import Sheet
from models.creature.spellcasting import advancement_key
from models.exchange.characters.bookkeeping import Bookkeeping
from models.exchange.characters.character import Character, addition
from models.exchange.characters.effect_list import read_listed_effect, start_effect
from models.exchange.characters.gear_list import GearList, read_gear
from models.exchange.characters.spell_list import read_spells
from models.exchange.fields import Fields, items, number, pairs, shown, text
from models.exchange.importing.imported import Remark
from models.exchange.lookup import Lookup, named
from models.exchange.plain_fields import converted, read_plain
from models.exchange.text import parse_toml
from models.gear.item import Item
from models.stats.abilities import ABILITIES, Ability
from models.stats.modifier import Modifier
from models.stats.size import Size

RECORD_FIELDS = {"hit_dice": "rolls", "skills": "half_ranks"}  # for the keys that are named otherwise
PLAIN_OF_CREATURE = (
    "stock", "standing", "serves_as", "associated", "listed_ranks", "granted_ranks", "swaps", "pools", "states",
    "nonlethal", "nonlethal_since", "spent",
)  # fmt: skip
_KEYS = (
    "name", "race", "levels", "alignment", "abilities", "increases", "hit_dice", "feats", "skills", "choices",
    "effects", "ability_damage", "coins", "gear", "templates", "modifiers", "role", "damage", "xp", "notes", "spells",
    "extra_hit_dice", "size", "attack_rows", "exact", "muster", *PLAIN_OF_CREATURE,
)  # fmt: skip
_EXACT = tuple(name for name in Creature.__struct_fields__ if name not in ("id", "master"))
ROW_GEAR = {"item": "arm", "shoots": "ammunition"}
_ABILITY_NAMES = {name.lower(): ability for ability, name in ABILITIES.items()}
_COIN_NAMES = {"platinum": "pp", "gold": "gp", "silver": "sp", "copper": "cp"}
_MOST_SCORE = 999
_RANKS = re.compile(r"\+?([0-9]{1,3})?(?:[.,]0|([.,]5| ?½| 1/2))?")


def read_character(table: Table, source: str) -> Change:
    """The change that adds the character, with its gear, its effects, its companions and any custom entries."""
    return addition(table, parse_character(table, source))


def parse_character(table: Table, source: str) -> Character:
    """With the ids that the file gives, whether or not the campaign has them."""
    document = parse_toml(source)
    try:
        return _read_all(table, Fields(document, (*_KEYS, "companions", "homebrew")))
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


def _read_all(table: Table, fields: Fields) -> Character:
    homebrew: list[Homebrew] = []
    remarks: list[Remark] = []
    if "homebrew" in fields:
        from models.exchange.characters.own_homebrew import read_homebrew  # a typed file has no need of packs

        with fields.field("homebrew") as value:
            homebrew, remarks = read_homebrew(table, value)
        table = table.after(Change("", tuple(homebrew)))
    taken: set[str] = set()
    table, head = _read(table, fields, None, taken)
    parts = [head]
    with fields.field("companions") as companions:
        for companion in items(companions):
            table, part = _read(table, Fields(companion, _KEYS), head.head.id, taken)
            parts.append(part)
    lists = ("creatures", "items", "effects", "states", "homebrew", "pictures", "remarks")
    whole = replace(head, **{name: tuple(each for part in parts for each in getattr(part, name)) for name in lists})
    return replace(whole, homebrew=(*homebrew, *whole.homebrew), remarks=(*remarks, *whole.remarks))


def _read(table: Table, fields: Fields, master: str | None, taken: set[str]) -> tuple[Table, Character]:
    """One creature, and a table that has it as the file does."""
    lookup = Lookup(table)
    with fields.field("muster") as value:
        books = Bookkeeping(value, table, taken)
    creature, pictures = _creature(fields, lookup, books), books.pictures()
    creature = replace(creature, master=master, portrait=pictures[0].id if pictures else creature.portrait)
    with fields.field("gear") as value:
        size = fitting_size(table.after(Change("", tuple(lookup.homebrew))), creature)
        gear = read_gear(value, creature.id, size, lookup, books)
    with fields.field("attack_rows") as value:
        creature = replace(creature, rows=creature.rows + tuple(_row(row, gear) for row in items(value)))
    with fields.field("effects") as value:
        effects = [read_listed_effect(lookup, effect, creature, gear, books) for effect in items(value)]
    before = (
        *table.campaign.where(Item, "holder", creature.id),
        *table.campaign.where(Effect, "creature", creature.id),
    )
    table = table.after(Change("", (*lookup.homebrew, creature, *gear.items), before))
    for effect in effects:
        table = table.after(Change("", (effect,)) if effect.id else start_effect(table, effect))
    off = [rule for rule in books.house_rules if not ((switch := table.campaign.find(Switch, rule)) and switch.on)]
    played = f"{creature.name} was played with house rules that are off here: {', '.join(off)}."
    return table, Character(
        (creature,),
        tuple(gear.items),
        table.campaign.where(Effect, "creature", creature.id),
        tuple(books.states()),
        tuple(lookup.homebrew),
        tuple(pictures),
        books.clock,
        books.written,
        (Remark("assumed", played),) if off else (),
    )


def fitting_size(table: Table, creature: Creature) -> Size:
    """The size of its gear, where that is not named."""
    return Sheet(creature, (), (), table.rulebook).body.size


def _creature(fields: Fields, lookup: Lookup, books: Bookkeeping) -> Creature:
    with fields.field("exact", {}) as value:
        exact = read_plain(Fields(value, _EXACT), Creature, _EXACT)
    if missing := [name for name in ("name", "race", "levels") if name not in fields and name not in exact]:
        raise MusterError(f"a character file needs name, race and levels; this one has no {missing[0]}")
    read: dict[str, Any] = read_plain(fields, Creature, PLAIN_OF_CREATURE) | books.links
    for name, reader in field_readers(lookup, books.written).items():
        if name in fields:
            with fields.field(name) as value:
                if RECORD_FIELDS.get(name, name) in exact:
                    raise MusterError("is given under `exact` too; keep one of the two")
                read[RECORD_FIELDS.get(name, name)] = reader(value)
    creature = Creature(id=books.id, **(exact | read))
    creature = lookup.table.rulebook.rules.skill_list.filed(creature, lookup.library)
    race = lookup.library.race(creature.race)
    if race.hit_dice + creature.extra_hit_dice > HIT_DICE:
        raise MusterError(f"extra_hit_dice: a creature can have {HIT_DICE} racial Hit Dice at most")
    if not (creature.levels or race.hit_dice + creature.extra_hit_dice or books.written):
        raise MusterError('levels: a character needs at least one, as in ["fighter 1"]')
    # What is exact may name things of a house rule that is off.
    unchecked: dict[str, Any] = {name: () for name in ("modifiers", "pools") if name in exact}
    check_creature(lookup.table.after(Change("", tuple(lookup.homebrew))), replace(creature, **unchecked))
    return creature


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
        "spells": lambda value: read_spells(value, lookup, written),
        "coins": _coins,
        "modifiers": _modifiers,
        "role": lambda value: choose("role", text(value), ("pc", "npc", "troop")),
        "name": _name,
        "notes": partial(converted, wanted=str) if written else text,
        "damage": number,
        "xp": number,
    }


def _row(value: object, gear: GearList) -> AttackRow:
    """Its `item` and `shoots` name gear; an `arm` is a natural weapon or the unarmed strike."""
    fields = Fields(value, ("item", "shoots", *AttackRow.__struct_fields__))
    read = read_plain(fields, AttackRow, AttackRow.__struct_fields__)
    read |= {field: gear.find(fields.text(key)).id for key, field in ROW_GEAR.items() if key in fields}
    if "arm" not in read:
        raise MusterError('each row needs `item`, as in { item = "longsword", pinned = true }')
    return AttackRow(**read)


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
