"""The kinds of table, and the names that their columns go by."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct, inspect

from models.content.characters import Feat
from models.content.entry import Entry
from models.content.items import ItemKind
from models.content.magic import Spell
from models.core.names import words
from models.exchange.packs.fields import field_types
from models.stats.abilities import ABILITIES

_LONGEST = 60
_ASIDE = re.compile(r"[(\[].*")
_UNITS = frozenset(("pp", "gp", "sp", "cp", "gold", "lb", "lbs", "pounds", "kg", "oz", "ft", "in"))
_PLAIN = (inspect.StrType, inspect.IntType, inspect.DecimalType, inspect.BoolType, inspect.LiteralType)

_COUNT = "count, qty, quantity, amount, amt, pcs, how many, stack, x, number, num, no, #"
_NOTES = "notes, description, desc, comments, remarks, details"
_LOOT = {
    "item": "item, item name, loot, treasure, gear, equipment, object, thing, what, article, goods",
    "name": "name, own name, custom name, nickname, label",
    "count": _COUNT,
    "value": "value, price, cost, worth, market price, market value, base price, val, appraised value",
    "value each": "value each, price each, cost each, unit price, unit value, unit cost, each, price per unit, "
    "value per unit, value per item, price per item, cost per unit, cost per item, value ea, price ea",
    "value total": "total value, total price, total cost, total, value total, price total, subtotal, line total, sum",
    "weight": "weight, wt, wgt, mass, lb, pounds, kg",
    "weight each": "weight each, unit weight, wt each, weight per unit, weight per item, weight ea",
    "weight total": "total weight, weight total, total wt, total lb",
    "holder": "holder, owner, carried by, held by, who, character, carrier, bearer, pc, claimed by, given to, "
    "assigned to, who has it, player",
    "category": "category, type, kind, item type",
    "use": "use, equipped, worn",
    "container": "container, in, inside, stored in, packed in",
    "size": "size",
    "charges": "charges, charges left, uses",
    "identified": "identified, id'd",
    "unidentified": "unidentified",
    "condition": "condition",
    "curse": "curse",
    "hidden curse": "hidden curse",
    "notes": _NOTES,
    "pp": "pp, platinum, platinum pieces",
    "gp": "gp, gold, gold pieces, coins, money",
    "sp": "sp, silver, silver pieces",
    "cp": "cp, copper, copper pieces",
}
_ROSTER = {
    "army": "army, side, force, faction, team, army name, host, allegiance",
    "creature": "creature, monster, race, creature type, troop type, unit type, species, type, kind",
    "unit": "unit, troop",
    "name": "name, unit name, character",
    "troops": f"troops, soldiers, men, headcount, number of troops, {_COUNT}, strength, size",
    "units": "units, number of units, unit count, squads, figures",
    "alone": "alone, hero, heroes, stands alone, solo, single, individual, leader, is hero",
    "color": "color, colour, army color, army colour",
    "friendly": "friendly, ally, allied, friend",
}
_CHARACTERS = {
    "name": "name, character, character name, pc",
    "race": "race, species",
    "class": "class, classes, class and level, class level",
    "level": "level, lvl, lv",
    "player": "player, played by",
    "alignment": "alignment, align, al",
    "xp": "xp, experience, exp",
    "coins": "coins, gp, gold, money",
    "feats": "feats",
    "gear": "gear, equipment",
    "role": "role",
    "notes": _NOTES,
    **{str(short): f"{short}, {name}" for short, name in ABILITIES.items()},
}
_ENTRY = {
    "summary": f"text, effect, benefit, short description, {_NOTES}",
    "aliases": "also called, other names, aka",
    "modifiers": "bonus, bonuses",
}
_SPELL = {
    "name": "spell, spell name",
    "levels": "lvl, spell level, class level",
    "classes": "class, classes, list, spell list",
    "components": "comp",
    "casting_time": "cast time, time, casting",
    "target": "area, target or area, target area, target effect area, area of effect",
    "save": "saving throw",
    "resistance": "spell resistance, sr",
    "material_cost": "cost, component cost",
    "xp_cost": "xp",
    "descriptors": "subschool",
}
_FEAT = {
    "name": "feat, feat name",
    "lists": "type, feat type, category",
    "requires": "prerequisites, prereqs, requirements",
    "stacks": "repeatable, multiple",
    "metamagic.levels": "level adjustment, slot increase, metamagic",
}
_ITEM = {
    "name": "item, item name",
    "category": "type, kind, item type",
    "price": "value, cost, market price, worth, gp",
    "weight": "wt, lb",
    "slot": "body slot, worn on",
    "magic.caster_level": "caster level, cl",
    "magic.aura": "aura",
    "weapon.damage": "damage, dmg, damage m",
    "critical": "critical, crit",
    "weapon.range": "range, range increment",
    "weapon.types": "damage type",
    "weapon.proficiency": "proficiency",
    "weapon.effort": "effort, hands",
    "armor.kind": "armor type",
    "armor.bonus": "ac bonus, shield bonus",
    "armor.max_dex": "max dex, max dex bonus, maximum dex bonus",
    "armor.check_penalty": "check penalty, acp",
    "armor.spell_failure": "spell failure, arcane spell failure, asf",
    "container.capacity": "capacity",
}


class Kind(Struct, frozen=True):
    name: Literal["loot", "roster", "characters", "spell", "feat", "item"]
    fields: dict[str, str]  # by the key of each header; of two columns for one field, the one listed earlier counts
    needs: tuple[frozenset[str], ...]  # one of each set: a field, or a header's key
    never: frozenset[str] = frozenset()  # the keys of headers that tell against it

    def columns(self, headers: Sequence[tuple[str, ...]]) -> dict[int, str]:
        """The field of each column that it knows, given the keys of each; nothing if these are not its headers."""
        known = (
            (place, self.fields[key])
            for place, keys in enumerate(headers)
            for key in reversed(keys)
            if key in self.fields
        )
        found = dict(known)
        present = {*found.values(), *(key for keys in headers for key in keys)}
        return found if all(need & present for need in self.needs) and not self.never & present else {}

    def rank(self, header: str) -> int:
        return list(self.fields).index(next(key for key in keys_of(header) if key in self.fields))


def keys_of(header: str) -> tuple[str, ...]:
    """What a header may be listed under, the closest first: "Weight (lb)" is weight."""
    if not header or len(header) > _LONGEST or "=" in header:
        return ()
    whole = words(header) or [header]
    readings = (whole, [word for word in whole if word not in _UNITS], words(_ASIDE.sub("", header)))
    keys = ["".join(parts) for parts in readings if parts]
    return tuple(key for each in keys for key in (each, each.removesuffix("s"), f"{each}s"))


def cell_fields(entry_type: type[Entry]) -> dict[str, inspect.Type]:
    """The fields that one cell can give, those of its parts too: "weapon.damage"."""
    found: dict[str, inspect.Type] = {}
    for name, expected in field_types(entry_type).items():
        part = _if_given(expected)
        inner = {f"{name}.{f.name}": f.type for f in part.fields} if isinstance(part, inspect.StructType) else {}
        for path, each in ((path, _if_given(each)) for path, each in (inner or {name: part}).items()):
            if isinstance(each.item_type if isinstance(each, inspect.VarTupleType) else each, _PLAIN):
                found[path] = each
            elif isinstance(each, inspect.UnionType | inspect.EnumType):
                found[path] = inspect.StrType()
    return found


@cache
def kinds() -> tuple[Kind, ...]:
    """Of two that know as many of the headers, the earlier is meant."""
    held = frozenset(("count", "qty", "quantity", "amount", "holder", "owner", "carriedby"))
    spell = "spell spellname levels school casting_time components duration save"
    item = "slot modifiers summary tags id aliases critical weapon.damage armor.bonus magic.aura magic.caster_level"
    return (
        Kind(
            "loot",
            _keyed(_LOOT),
            _sets("item name description gp sp pp cp"),
            frozenset(("army", "troops", "race", "school", "feat")),
        ),
        Kind("characters", _keyed(_CHARACTERS), _sets("name", "race", "class"), frozenset(("army", "troops"))),
        Kind("roster", _keyed(_ROSTER), _sets("creature name unit", "army troops units"), frozenset(("item",))),
        Kind("spell", _of_entry(Spell, _SPELL, "levels"), _sets("name", spell)),
        Kind("feat", _of_entry(Feat, _FEAT, "requires"), _sets("name", "feat featname feattype requires benefit")),
        Kind("item", _of_entry(ItemKind, _ITEM), _sets("name", item), held),
    )


def _if_given(expected: inspect.Type) -> inspect.Type:
    options = expected.types if isinstance(expected, inspect.UnionType) else ()
    rest = [option for option in options if not isinstance(option, inspect.NoneType)]
    return rest[0] if len(rest) == 1 else expected


def _of_entry(entry_type: type[Entry], names: Mapping[str, str], *others: str) -> dict[str, str]:
    own = {field: field for field in (*cell_fields(entry_type), "modifiers", *others)}
    return _keyed(own) | _keyed(_ENTRY) | _keyed(names)


def _keyed(names: Mapping[str, str]) -> dict[str, str]:
    return {keys_of(name)[0]: field for field, listing in names.items() for name in listing.split(", ")}


def _sets(*listings: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(listing.split()) for listing in listings)
