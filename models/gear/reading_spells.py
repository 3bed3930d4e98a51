"""Reading the name of a potion, scroll or wand: "wand of bless (CL 3)", "barkskin +3 (potion)"."""

import re
from collections.abc import Iterator

from models.content.items import Design, ItemKind
from models.content.library import Library
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.core.names import words
from models.stats.formula import evaluate

_CASTER_LEVEL = re.compile(
    r"[(,]?\s*\b(?:(?:cl|caster\s+level)\s*(\d\d?)(?:st|nd|rd|th)?|(\d\d?)(?:st|nd|rd|th)(?:[\s-]+level)?)\b\)?", re.I
)
_SPELL_LEVEL = re.compile(r"[(,]?\s*\bspell\s+level\s*(\d)\b[,)]?", re.I)
_CHARGES = re.compile(r"[(,]?\s*\b(\d{1,3})\s+charges?\b\)?", re.I)
_TRADITION = re.compile(r"\(?\b(?:arcane|divine)\b\)?(?=\s+scrolls?\b|$)", re.I)
_HOLDER_FIRST = re.compile(r"(.+?)(?:\s+of\s+|\s*[:(,])(.+)", re.I)
_HOLDER_LAST = re.compile(r"(.+?)[\s(]+(\w+)\)?")
_STRENGTH = re.compile(r"(?:\+\s*|\s)(\d{1,3})(?:/\w+)?\b")
_MOST_CASTER_LEVEL = 20


def extract_number(pattern: re.Pattern[str], text: str) -> tuple[str, int]:
    """The text without the pattern, and the number that the pattern held."""
    match = pattern.search(text)
    return (pattern.sub(" ", text, 1).strip(), int(next(filter(None, match.groups())))) if match else (text, 0)


def read_stored_spell(name: str, library: Library) -> Design | None:
    """None if the name is not that of something that stores a spell."""
    text, number = extract_number(_SPELL_LEVEL, name)
    spell_level = number if text != name else None
    text, caster_level = extract_number(_CASTER_LEVEL, text)
    text, charges = extract_number(_CHARGES, text)
    text = _TRADITION.sub("", text).strip()
    kind, spell_name = next(_readings(text, library), (None, ""))
    if not kind or library.items.match(text):
        return None
    if charges and charges != kind.charges:
        raise MusterError(f'"{name}": the charges left are no part of a name; give them apart, as `charges`')
    spell, strength = _spell(spell_name, library)
    caster_level = caster_level or _level_giving(strength, spell, library)
    return Design(item=kind.id, spell=spell.id, caster_level=caster_level, spell_level=spell_level)


def _readings(text: str, library: Library) -> Iterator[tuple[ItemKind, str]]:
    for pattern, holder, spell in ((_HOLDER_FIRST, 1, 2), (_HOLDER_LAST, 2, 1)):
        if (match := pattern.fullmatch(text)) and (kind := library.items.match(match[holder])) and kind.stores_spell:
            yield kind, match[spell]


def _spell(name: str, library: Library) -> tuple[Spell, int]:
    """The spell and how strong it is. A choice, as in "resist energy (fire) 20", is made when the item is used."""
    if spell := library.spells.match(name):
        return spell, 0
    name, strength = extract_number(_STRENGTH, name)
    *rest, last = words(name) or [""]
    chosen = library.spells.match(" ".join(rest))
    return chosen if chosen and last in chosen.options else library.spells.find(name), strength


def _level_giving(strength: int, spell: Spell, library: Library) -> int:
    """The SRD names some potions by their bonus: "potion of barkskin +3"."""
    if not strength:
        return 0
    least = least_casting(spell, library)[1]
    for level in range(least, _MOST_CASTER_LEVEL + 1):
        if strength in _values_at(level, spell):
            return level
    raise MusterError(f"no caster level makes {spell.name.lower()} give +{strength}")


def _values_at(caster_level: int, spell: Spell) -> list[int]:
    return [evaluate(modifier.value, lambda _: caster_level) for modifier in spell.modifiers]
