"""Reading an item's name as players say it: "longsword +1", "mwk rapier", "wand of bless (CL 3)", "arrows (20)"."""

import re
from typing import Any

from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design, ItemKind
from models.content.library import Library
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.core.names import choose, spellings, unknown_name, words
from models.stats.formula import evaluate
from models.stats.size import Size

_COUNT = re.compile(r"\(\s*(\d{1,6})\s*\)\s*$|^\s*(\d{1,6})\s*[x×]?\s+|\s[x×]\s*(\d{1,6})\s*$", re.I)
_STRENGTH = re.compile(
    r"[(\[]?\s*(?:\+\s*(\d\d?)\s*str(?:ength)?\b(?:\s*bonus)?|\bstr(?:ength)?\s*\+\s*(\d\d?))[)\]]?", re.I
)
_CASTER_LEVEL = re.compile(
    r"\(?\s*\b(?:cl|caster\s+level)\s*(\d\d?)(?:st|nd|rd|th)?\)?|\((\d\d?)(?:st|nd|rd|th)\)", re.I
)
_ENHANCEMENT = re.compile(r"\+\s*(\d{1,3})(?:\s*/\s*\+\s*(\d{1,3}))?")
_STORED_SPELL = re.compile(r"(?:arcane\s+|divine\s+)?(.+?)(?:\s+of\s+|\s*[:(,])(.+)", re.I)
_MASTERWORK = ("masterwork", "mwk", "mw", "masterworked")
_FILLERS = ("of", "and", "with")
_MOST_WORDS = 24


def read_item(name: str, library: Library) -> tuple[Design, int]:
    """The design that a name means, and how many. Whether the design is legal is not asked here."""
    name = " ".join(name.split())
    if kind := library.items.match(name):
        return Design(item=kind.id), 1
    text, count = _extract(_COUNT, name)
    return _stored_spell(text, library) or _made_item(text, library), count or 1


def _extract(pattern: re.Pattern[str], text: str) -> tuple[str, int]:
    """The text without the pattern, and the number that the pattern held."""
    match = pattern.search(text)
    return (pattern.sub(" ", text, 1).strip(), int(next(filter(None, match.groups())))) if match else (text, 0)


def _stored_spell(text: str, library: Library) -> Design | None:
    text, caster_level = _extract(_CASTER_LEVEL, text)
    match = _STORED_SPELL.fullmatch(text)
    kind = library.items.match(match[1]) if match else None
    if not match or not kind or not kind.stores_spell or library.items.match(text):
        return None
    spell_name, bonus = _extract(_ENHANCEMENT, match[2])
    spell = library.spells.find(spell_name)
    return Design(item=kind.id, spell=spell.id, caster_level=caster_level or _level_giving(bonus, spell, library))


def _level_giving(bonus: int, spell: Spell, library: Library) -> int:
    """The SRD names some potions by their bonus: "potion of barkskin +3"."""
    if not bonus:
        return 0
    for level in range(least_casting(spell, library)[1], 21):
        if any(evaluate(modifier.value, lambda _, n=level: n) == bonus for modifier in spell.modifiers):  # type: ignore[misc]
            return level
    raise MusterError(f"no caster level makes {spell.name.lower()} give +{bonus}")


def _made_item(name: str, library: Library) -> Design:
    """Find the longest run of words that is an item, and whose other words all say how it is made."""
    text, strength = _extract(_STRENGTH, name)
    if kind := library.items.match(text):
        return Design(item=kind.id, strength=strength)
    plus = _ENHANCEMENT.search(text)
    parts = words(_ENHANCEMENT.sub(" ", text, 1))
    unread: list[str] | None = None
    for length in range(len(parts) if len(parts) <= _MOST_WORDS else 0, 0, -1):
        for start in range(len(parts) - length + 1):
            if not (kind := library.items.match(" ".join(parts[start : start + length]))):
                continue
            design = Design(item=kind.id, strength=strength)
            if plus:
                design = replace(design, enhancement=int(plus[1]), other_enhancement=int(plus[2] or 0))
            design, left = _qualified(design, [*parts[:start], *parts[start + length :]], kind, library)
            if not left:
                return design
            unread = unread or left
    raise _not_understood(name, parts, unread, library)


def _qualified(design: Design, parts: list[str], kind: ItemKind, library: Library) -> tuple[Design, list[str]]:
    """The design with what these words add to it, and the words that mean nothing."""
    left: list[str] = []
    while parts:
        for length in range(min(len(parts), 5), 0, -1):
            if (fields := _qualifier(parts[:length], design, kind, library)) is not None:
                design, parts = replace(design, **fields), parts[length:]
                break
        else:
            left.append(parts[0])
            parts = parts[1:]
    return design, left


def _qualifier(parts: list[str], design: Design, kind: ItemKind, library: Library) -> dict[str, Any] | None:
    phrase = " ".join(parts)
    if phrase in _FILLERS:
        return {}
    if phrase in _MASTERWORK:
        return {"masterwork": True}
    if phrase == "barding":
        return {"barding": True}
    if phrase in tuple(Size) and not design.size:
        return {"size": Size(phrase)}
    if (material := library.materials.match(phrase)) and not design.material:
        return {"material": material.id}
    pick = _property(parts, kind, library)
    return {"properties": (*design.properties, pick)} if pick else None


def _property(parts: list[str], kind: ItemKind, library: Library) -> Pick | None:
    phrase = " ".join(parts)
    if found := (kind.armor and library.properties.match(f"{phrase} armor")) or library.properties.match(phrase):
        return Pick(id=found.id)
    for cut in range(1, len(parts)):  # "dragon bane", or "bane (dragon)"
        for name, choice in ((parts[cut:], parts[:cut]), (parts[:cut], parts[cut:])):
            found, chosen = library.properties.match(" ".join(name)), " ".join(choice)
            if found and any(spellings(option)[2] == spellings(chosen)[2] for option in found.options):
                return Pick(id=found.id, choice=choose("choice", chosen, found.options))
    return None


def _not_understood(name: str, parts: list[str], unread: list[str] | None, library: Library) -> MusterError:
    """Point at the misspelled part: a property or material if there is one near, else the item itself."""
    if unread:
        qualifiers = [entry.name.lower() for entry in (*library.properties, *library.materials)]
        error = unknown_name("property or material", " ".join(unread), [*qualifiers, "masterwork"])
        whole = unknown_name("item", name, (kind.name for kind in library.items))
        return MusterError(f'in "{name}", {error}; or else it is an {whole}') if "did you" in str(error) else whole
    _, rest = _qualified(Design(item=""), parts[:_MOST_WORDS], ItemKind(name="?"), library)
    typed = " ".join(rest) if rest and len(rest) < len(parts) and "of" not in parts else name
    return unknown_name("item", typed, (kind.name for kind in library.items))
