"""Short ways to state a rules question and read its answer."""

import json
from functools import cache

from models.crafting.costs import making_cost
from models.crafting.rules import CraftingRules
from models.creature.situation import read_situation
from models.exchange.sheet_json import item_json
from models.gear.legality import check_design
from models.gear.outfitter import Outfitter
from models.gear.reading import read_item
from models.gear.rules import GearRules
from tests.builders import attack_with, empty_table, sheet_of, with_monster

_USES = {"worn": "worn", "main": "main hand", "off": "off hand", "both": "both hands", "carried": "carried"}


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(inner)}" for key, inner in value.items()) + "}"
    return "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list | tuple) else json.dumps(value)


def _several(value):
    return [value] if isinstance(value, str | dict) else list(value)


def hero(levels="fighter 1", race="human", scores="", *, when=(), **fields):
    """A sheet. Scores are written "str 16 dex 14"; `worn`, `main`, `off`, `both` and `carried` are gear."""
    gear = [{"item": name, "use": use} for key, use in _USES.items() for name in _several(fields.pop(key, ()))]
    fields |= {key: _several(fields[key]) for key in ("feats", "effects") if key in fields}
    words = scores.split()
    fields |= {"gear": gear, "abilities": dict(zip(words[::2], map(int, words[1::2]), strict=True))}
    body = "\n".join(f"{key} = {_toml(value)}" for key, value in fields.items())
    return sheet_of(body, race=race, levels=levels, when=_several(when))


def monster(name, *when):
    table, creature_id = with_monster(name)
    return table.sheet(creature_id).under(read_situation(when, table.library))


def row(sheet, weapon, kind="melee"):
    """The first row for a weapon, as "+9/+4 1d8+3"."""
    return row_text(attack_with(sheet, weapon, kind))


def row_text(attack):
    return f"{attack.bonuses_text} {attack.damage_text}"


def total(sheet, key):
    return sheet.stat(key).total


@cache
def outfitter():
    return Outfitter(empty_table().library, GearRules())


def made(name):
    """The gear that a name means, if the rules allow it."""
    design, _ = read_item(name, outfitter().library)
    check_design(design, outfitter())
    return outfitter().gear(design)


def priced(name):
    """What `muster item --json` says of one."""
    gear, library = made(name), outfitter().library
    return item_json(gear, library, recipe=making_cost(gear, library, CraftingRules()))
