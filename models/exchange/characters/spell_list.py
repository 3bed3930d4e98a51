"""The `spells` of a character file."""

import re
from itertools import groupby
from typing import Any

from models.content.characters import CharacterClass, Feat
from models.content.magic import Spell
from models.content.spell_levels import level_for
from models.core.errors import MusterError, at
from models.core.names import choose, words
from models.creature.metamagic import added_levels
from models.creature.repertoire import Prepared, Repertoire, Slot, SlotKind, Version
from models.exchange.fields import Fields, as_table, items, pairs
from models.exchange.lookup import Lookup
from models.exchange.plain_fields import plain_fields, read_plain

_KEYS = ("name", "level", "slot", "count", "used", "custom")
_KINDS: dict[str, SlotKind] = {"ordinary": "", "domain": "domain", "specialty": "specialty"}
_COUNTED = re.compile(r"(.+?)\s*(?:\(\s*[x×]?\s*(\d{1,2})\s*\)|(?:\sx|×)\s*(\d{1,2}))", re.I)
_OF_TODAY = ("spent", "recent", "extra")
_MOST_LEVEL = 40
_MOST_COPIES = 99


def read_spells(value: object, lookup: Lookup, written: bool = False) -> dict[str, Repertoire]:
    """By class: `{ wizard = { known = ["sleep"], prepared = ["shield x2", "extended mage armor"] } }`.

    A list alone is a spontaneous caster's spells known, and any other's spells prepared. In a file that Muster
    has `written`, a spellbook has just what is listed.
    """
    found: dict[str, Repertoire] = {}
    for name, given in pairs(value):
        character_class = lookup.entry(CharacterClass, name.strip())
        with at(name):
            if character_class.id in found:
                raise MusterError(f"{character_class.name} is given twice")
            found[character_class.id] = _repertoire(given, character_class, lookup, written)
    return {class_id: repertoire for class_id, repertoire in found.items() if repertoire != Repertoire()}


def spells_table(spells: dict[str, Repertoire], lookup: Lookup) -> dict[str, Any]:
    """What `read_spells` reads."""
    library, found = lookup.library, {}
    for class_id, repertoire in spells.items():
        caster = library.classes[class_id]
        known = [library.spells[spell].name for spell in repertoire.known]
        prepared = [_line(entry, len(list(run)), caster, lookup) for entry, run in groupby(repertoire.prepared)]
        lists = {key: names for key, names in (("known", known), ("prepared", prepared)) if names}
        found[caster.name.lower()] = lists | plain_fields(repertoire, _OF_TODAY)
    return found


def _line(entry: Prepared, copies: int, character_class: CharacterClass, lookup: Lookup) -> str | dict[str, Any]:
    library, version, slot = lookup.library, entry.version, entry.slot
    spell = library.spells[version.spell]
    name = " ".join([*(library.feats[feat].name.partition(" ")[0] for feat in version.metamagic), spell.name])
    usual = _level(spell, character_class, slot.kind, lookup) + added_levels(Version("", version.metamagic), library)
    more: dict[str, Any] = {"level": slot.level} if slot.level != usual else {}
    more |= {key: value for key, value in (("slot", slot.kind), ("used", entry.used)) if value}
    name += f" x{copies}" * (copies > 1)
    return {"name": name, **more} if more else name


def _repertoire(value: object, character_class: CharacterClass, lookup: Lookup, written: bool) -> Repertoire:
    if not character_class.casting:
        raise MusterError(f"{character_class.name} is not a class with spells of its own")
    method = character_class.casting.method
    given = as_table(value, "known" if method == "spontaneous" else "prepared")
    fields = Fields(given, ("known", "prepared", *_OF_TODAY), {"spellbook": "known"})
    with fields.field("known") as entries:
        if entries and method == "prepared":
            raise MusterError("this class knows its whole list; name the spells under `prepared`")
        known = [_spell(spell.text("name"), spell, character_class, lookup) for spell in map(_fields, items(entries))]
    with fields.field("prepared") as entries:
        if entries and method == "spontaneous":
            raise MusterError("this class prepares nothing; name the spells under `known`")
        prepared = [copy for entry in items(entries) for copy in _prepared(_fields(entry), character_class, lookup)]
    if method == "spellbook" and not written:  # what is prepared is in the book, which has every 0-level spell unasked
        spells = (*known, *(lookup.library.spells[entry.version.spell] for entry in prepared))
        known = [spell for spell in spells if level_for(spell, character_class) != 0]
    today = read_plain(fields, Repertoire, _OF_TODAY)
    return Repertoire(tuple(dict.fromkeys(spell.id for spell in known)), tuple(prepared), **today)


def _fields(value: object) -> Fields:
    return Fields(as_table(value), _KEYS)


def _spell(name: str, fields: Fields, character_class: CharacterClass, lookup: Lookup) -> Spell:
    if not fields.flag("custom") or lookup.library.spells.match(name):
        return lookup.entry(Spell, name)
    spell_list = character_class.casting.spell_list if character_class.casting else ""
    return lookup.invent(Spell, name, levels={spell_list or character_class.id: fields.number("level", 1, most=9)})


def _prepared(fields: Fields, character_class: CharacterClass, lookup: Lookup) -> list[Prepared]:
    """`level` is the slot's, which is also how far a heightened spell is raised."""
    typed = fields.text("name")
    counted = _COUNTED.fullmatch(typed[:500])
    name, copies = (counted[1], int(counted[2] or counted[3])) if counted else (typed, 1)
    feats, name = _metamagic(name, lookup)
    spell = _spell(name, fields, character_class, lookup)
    with at(f'"{typed}"'):
        kind = _KINDS[choose("slot", fields.text("slot", "ordinary"), _KINDS)]
        metamagic = tuple(sorted({feat.id for feat in feats}))
        least = _level(spell, character_class, kind, lookup) + added_levels(Version("", metamagic), lookup.library)
        level = fields.number("level", least, most=_MOST_LEVEL)
        heightens = any(feat.metamagic and feat.metamagic.heightens for feat in feats)
        if heightens and level <= least:
            raise MusterError(f'a heightened spell needs its slot, as in {{ name = "{typed}", level = {least + 1} }}')
        version = Version(spell.id, metamagic, level - least if heightens else 0)
        entry = Prepared(version, Slot(level, kind), fields.flag("used"))
        return [entry] * fields.number("count", copies, least=1, most=_MOST_COPIES)


def _level(spell: Spell, character_class: CharacterClass, kind: SlotKind, lookup: Lookup) -> int:
    on_list = level_for(spell, character_class)
    in_domains = [domain.spells.index(spell.id) + 1 for domain in lookup.library.domains if spell.id in domain.spells]
    if on_list is not None and (kind != "domain" or on_list in in_domains):
        return on_list
    return min(in_domains or spell.levels.values(), default=1)


def _metamagic(name: str, lookup: Lookup) -> tuple[list[Feat], str]:
    """The feats that a name begins with, and the rest. "Enlarge person" and "silent image" are spells as they stand."""
    library, feats = lookup.library, []
    while not library.spells.match(name):
        first, _, rest = name.partition(" ")
        feat = next((f for f in library.feats if f.metamagic and _is_called(f, first)), None) if rest else None
        if not feat:
            break
        feats.append(feat)
        name = rest.strip()
    return feats, name


def _is_called(feat: Feat, word: str) -> bool:
    """By an alias, or by the first word of its name as it stands or as a participle."""
    stems = [stem for name in (feat.name, *feat.aliases) for stem in words(name)[:1]]
    return "".join(words(word)) in {stem + ending for stem in stems for ending in ("", "d", "ed")}
