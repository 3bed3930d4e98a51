"""Reading a character file: a few lines of TOML, short enough to type."""

import re
from typing import Any

from msgspec.structs import replace

from models.actions.creatures import check_creature
from models.campaign.records import Homebrew, Switch
from models.campaign.table import Table
from models.content.bounds import HIT_DICE
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import AttackRow, Creature, Effect
from models.creature.sheet import Sheet
from models.exchange.characters.bookkeeping import Bookkeeping
from models.exchange.characters.character import Character, addition
from models.exchange.characters.effect_list import read_listed_effect, start_effect
from models.exchange.characters.gear_list import GearList, read_gear
from models.exchange.characters.values import field_readers
from models.exchange.fields import Fields, items
from models.exchange.importing.imported import Remark
from models.exchange.lookup import Lookup
from models.exchange.plain_fields import read_plain
from models.exchange.text import parse_toml
from models.gear.item import Item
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


def _row(value: object, gear: GearList) -> AttackRow:
    """Its `item` and `shoots` name gear; an `arm` is a natural weapon or the unarmed strike."""
    fields = Fields(value, ("item", "shoots", *AttackRow.__struct_fields__))
    read = read_plain(fields, AttackRow, AttackRow.__struct_fields__)
    read |= {field: gear.find(fields.text(key)).id for key, field in ROW_GEAR.items() if key in fields}
    if "arm" not in read:
        raise MusterError('each row needs `item`, as in { item = "longsword", pinned = true }')
    return AttackRow(**read)
