"""Reading an item's name as players say it: "longsword +1", "mwk rapier", "wand of bless (CL 3)", "arrows (20)"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import VALUABLES, Design, ItemKind, Part
from models.content.library import Library
from models.core.errors import MusterError
from models.core.money import parse_coins
from models.core.names import spellings, unknown_name, words
from models.core.words import listed
from models.gear.gear import SPIKES
from models.gear.reading_parts import split_ends, split_second
from models.gear.reading_spells import extract_number, read_stored_spell
from models.stats.abilities import ABILITIES, ability_modifier
from models.stats.size import Size

_COUNT = re.compile(
    r"\(\s*(\d{1,6})(?:\s+days?)?\s*\)\s*$|^\s*(\d{1,6})\s*(?:[x×]|days?'?(?:\s+of)?)?\s+(?!f(?:oo|ee)?t\b)"
    r"|\s[x×]\s*(\d{1,6})\s*$",
    re.I,
)
_STRENGTH = re.compile(
    r"[(\[]?\s*(?:\+\s*(\d\d?)\s*str(?:ength)?\b(?:\s*bonus)?|\bstr(?:ength)?\s*\+\s*(\d\d?))[)\]]?", re.I
)
_STRENGTH_SCORE = re.compile(r"[(\[]\s*str(?:ength)?\s*(\d\d)\s*[)\]]", re.I)
_BRACKETED_BONUS = re.compile(r"[(\[]\s*\+\s*(\d\d?)\s*[)\]]")
_ENHANCEMENT = re.compile(r"\+\s*(\d{1,3})(?:\s*/\s*\+\s*(\d{1,3}))?")
_VALUE = re.compile(r"([^(]+)\((\d[\d,.\spgsc]*p)\)([^(]*)", re.I)  # "emerald (1,100 gp)"
_OWNED = re.compile(r"\w+['’]s\s+(\w+\s.+)")  # named for its maker or owner
_MASTERWORK = ("masterwork", "mwk", "mw", "m w", "masterworked")
_FILLERS = ("of", "and", "with", "a", "an", "the", "vs", "against")
# Other spellings of a word, tried once the name as written has failed.
_RESPELLED = {
    **{short: name.lower() for short, name in ABILITIES.items()},
    **{str(number): numeral for number, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii"), 1)},
    "armour": "armor",
    "comp": "composite",
    "spikes": "spiked",
    "elves": "elf",
    "dwarves": "dwarf",
}
_MOST_WORDS = 64
_MOST_WORDS_IN_AN_ENTRY = 10
_MOST_READINGS = 6


def read_item(name: str, library: Library) -> tuple[Design, int]:
    """The design that a name means, and how many. Whether the design is legal is not asked here."""
    name = " ".join(name.split())
    if kind := _whole_item(name, library):
        return Design(item=kind.id), 1
    if valued := _VALUE.fullmatch(name):
        plain, count = read_item(valued[1] + valued[3], library)
        if library.items[plain.item].category in VALUABLES:
            return replace(plain, value=parse_coins(valued[2]).value), count
    text, count = extract_number(_COUNT, name)
    if count and (design := _made_item(name, library)):  # the number belongs to a name: "spell resistance (13)"
        return design, 1
    if kind := _whole_item(text, library):
        return Design(item=kind.id), count or 1
    if design := _made_item(text, library) or read_stored_spell(text, library):
        return design, count or 1
    raise _not_understood(text, library)


def _whole_item(name: str, library: Library) -> ItemKind | None:
    """What stores a spell is nothing without one, so a bare "oil" is the cheapest other kind: lamp oil."""
    kind = library.items.match(name)
    if kind and kind.stores_spell:
        namesakes = (other for other in library.items if not other.magic and other.id.endswith(f"-{kind.id}"))
        return min(namesakes, key=lambda other: other.price, default=kind)
    if kind:
        return kind
    signed = {number for match in _ENHANCEMENT.finditer(name) for number in match.groups()}
    parts = [part if part in signed else _RESPELLED.get(part, part) for part in words(name)]
    owned = _OWNED.fullmatch(name)
    others = (" ".join(parts), " ".join(_unfilled(parts)), owned[1] if owned else "")
    return next(filter(None, map(library.items.match, others)), None)


def _unfilled(parts: list[str]) -> list[str]:
    return [part for part in parts if part not in _FILLERS]


def _made_item(name: str, library: Library) -> Design | None:
    if second := split_second(name):
        design = _made_item(second[0], library)
        if design and "spikes" in second[1]:
            design = with_spikes(design, True, library) or design
        return design and _with_second(design, second[2], library)
    if (ends := split_ends(name)) and (last := _made_item(ends[1], library)):
        first = _made_item(f"{ends[0]} {library.items[last.item].name}", library)
        part = Part(material=last.material, properties=last.properties)
        return first and replace(first, size=last.size, other=part, other_enhancement=last.enhancement)
    return next((design for design, left in _readings(name, library) if not left), None)


def _with_second(design: Design, text: str, library: Library) -> Design | None:
    plus = _ENHANCEMENT.search(text)
    parts = [word for word in words(_ENHANCEMENT.sub(" ", text, 1)) if word != "ordinary"]
    read, left = _qualified(Design(item=""), parts[:_MOST_WORDS], ItemKind(name="?"), library)
    part = Part(material=read.material, masterwork=read.masterwork, properties=read.properties)
    plain = part == Part() and _ordinary(design, library).armor
    return (
        None if left else replace(design, other=None if plain else part, other_enhancement=int(plus[1]) if plus else 0)
    )


def with_spikes(design: Design, spiked: bool, library: Library) -> Design | None:
    """The armor or shield with spikes, or without; None if it takes none. A spiked shield is an entry of its own."""
    kind, armor = library.items[design.item], _ordinary(design, library).armor
    if armor and armor.is_shield:
        plain = kind.name.lower().removeprefix("spiked ")
        found = library.items.match(f"spiked {plain}" if spiked else plain)
        return replace(design, item=found.id) if found and found.armor else None
    if armor and not spiked:
        return replace(design, spikes="", other=None, other_enhancement=0)
    spikes = _spikes(library) if armor else ""
    return replace(design, spikes=spikes) if spikes else None


def _spikes(library: Library) -> str:
    return next((kind.id for kind in library.items.by_id.values() if SPIKES in kind.tags), "")


def _ordinary(design: Design, library: Library) -> ItemKind:
    kind = library.items[design.item]
    return library.items[kind.built_on.item] if kind.built_on else kind


def _readings(name: str, library: Library) -> Iterator[tuple[Design, list[str]]]:
    """Each item that some of the words name, the longest first, with what the others add and those left unread."""
    text, strength = extract_number(_STRENGTH, name)
    text, score = extract_number(_STRENGTH_SCORE, text)
    strength = strength or max(0, ability_modifier(score))
    unbracketed, bracketed = extract_number(_BRACKETED_BONUS, text)
    for kind, _ in _items_among(words(unbracketed), library) if bracketed and not strength else ():
        if kind.weapon and kind.weapon.strength == "rated":  # "composite longbow (+3)" gives its strength rating
            text, strength = unbracketed, bracketed
    if whole := _whole_item(text, library):
        yield Design(item=whole.id, strength=strength), []
    plus = _ENHANCEMENT.search(text)
    enhancement, other = (int(plus[1]), int(plus[2] or 0)) if plus else (0, 0)
    parts = words(_ENHANCEMENT.sub(" ", text, 1))
    respelled = [part if part.isdigit() else _RESPELLED.get(part, part) for part in parts]
    for spelling in (parts, respelled) if respelled != parts else (parts,):
        for kind, rest in islice(_items_among(spelling, library), _MOST_READINGS):
            design = Design(item=kind.id, strength=strength, enhancement=enhancement, other_enhancement=other)
            yield _qualified(design, rest, _ordinary(design, library), library)


def _items_among(parts: list[str], library: Library) -> Iterator[tuple[ItemKind, list[str]]]:
    """Runs of words that name an item, with the other words. One word may break a run: "light mithral shield"."""
    count = len(parts) if len(parts) <= _MOST_WORDS else 0
    lengths = range(min(count, _MOST_WORDS_IN_AN_ENTRY), 0, -1)
    runs = [range(start, start + length) for length in lengths for start in range(count - length + 1)]
    for places in (*runs, *([place for place in run if place != gap] for run in runs for gap in run[1:-1])):
        kind = library.items.match(" ".join(parts[place] for place in places))
        if kind and not kind.stores_spell:
            yield kind, [part for place, part in enumerate(parts) if place not in places]


def _qualified(design: Design, parts: list[str], kind: ItemKind, library: Library) -> tuple[Design, list[str]]:
    """The design with what these words add to it, and the words that mean nothing.

    Words in their own order are tried first: "shadow improved slick" is not improved shadow, but "shadow, improved" is.
    """
    read, left = _read_qualifiers(design, parts, kind, library, in_order=True)
    return _read_qualifiers(design, parts, kind, library, in_order=False) if left else (read, left)


def _read_qualifiers(
    design: Design, parts: list[str], kind: ItemKind, library: Library, in_order: bool
) -> tuple[Design, list[str]]:
    left: list[str] = []
    while parts:
        for length in range(min(len(parts), 5), 0, -1):
            fields = _qualifier(parts[:length], design, kind, library)
            if fields is not None and not (in_order and _is_reordered(parts[:length], library)):
                design, parts = replace(design, **fields), parts[length:]
                break
        else:
            left.append(parts[0])
            parts = parts[1:]
    return design, left


def _is_reordered(parts: list[str], library: Library) -> bool:
    found = library.properties.match(" ".join(parts))
    return found is not None and "".join(parts) not in (spellings(name)[0] for name in (found.name, *found.aliases))


def _qualifier(parts: list[str], design: Design, kind: ItemKind, library: Library) -> dict[str, Any] | None:
    phrase = " ".join(parts)
    if phrase in _FILLERS:
        return {}
    if phrase == "mighty" and kind.weapon and kind.weapon.strength == "rated":
        return {}
    if phrase in _MASTERWORK:
        return {"masterwork": True}
    if phrase in ("spiked", "spikes", "armor spikes") and kind.armor and not kind.armor.is_shield:
        return {"spikes": _spikes(library)}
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
    for found in (entry for entry in library.properties if entry.options and spellings(entry.name)[0] in phrase):
        # "dragon bane", "dragonbane", "bane vs. dragons", and the table's own "bane (humanoid, orc)"
        chosen = " ".join(_unfilled(phrase.replace(spellings(found.name)[0], " ", 1).split()))
        for option in found.options:
            if spellings(chosen)[2] in (spellings(option)[2], spellings(f"{option} humanoid")[2]):
                return Pick(id=found.id, choice=option)
    return None


def _not_understood(name: str, library: Library) -> MusterError:
    """Point at the misspelled part: a property or material if there is one near, else the item itself."""
    known = [kind.name for kind in library.items]
    stem = " ".join(words(_ENHANCEMENT.sub(" ", name)))
    if variants := [other for other in known if "+" in other and " ".join(words(other.partition("+")[0])) == stem]:
        bonuses = listed(("+" + other.partition("+")[2] for other in variants), "or")
        return MusterError(f'unknown item "{name}"; it needs a bonus of {bonuses}, as in "{variants[0]}"')
    if unread := next((left for _, left in _readings(name, library)), None):
        qualifiers = [entry.name.lower() for entry in (*library.properties, *library.materials)]
        error = unknown_name("property or material", " ".join(unread), [*qualifiers, "masterwork"])
        whole = unknown_name("item", name, known)
        return MusterError(f'in "{name}", {error}; or else it is an {whole}') if "did you" in str(error) else whole
    parts = stem.split()
    _, rest = _qualified(Design(item=""), parts[:_MOST_WORDS], ItemKind(name="?"), library)
    typed = " ".join(rest) if rest and len(rest) < len(parts) and "of" not in parts else name
    return unknown_name("item", typed, known)
