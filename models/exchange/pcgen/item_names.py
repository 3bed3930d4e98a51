"""PCGen's names for items, which put the noun first: "Shield (Heavy/Metal)", "Bolts (Crossbow/10)"."""

import re
from functools import lru_cache

from msgspec.structs import replace

from models.content.items import Design
from models.content.library import Library
from models.core.errors import MusterError
from models.core.names import slug, spellings, words
from models.gear.reading import read_item
from models.stats.size import Size

_SIZED = re.compile(rf"(?<=[(/])({'|'.join(Size)})(?=\)$)", re.I)
_BUNDLE = re.compile(r"(?<=[(/])(\d{1,3})(?=[)/])")
_RATING = re.compile(r"(?<=composite)[ /(]{1,3}(?:mighty ?)?\+(\d\d?)(?: str)?", re.I)
_MEASURE = re.compile(r"\b\d{1,3} (?:ft|pt|oz|lb|lbs)\b|\b(?:\d{1,3} sq|per|sq) \w+")
_RESPELLED = {"metal": "steel", "wood": "wooden", "hemp": "hempen", "grey": "gray", "coin": "piece"}
_FILLERS = frozenset(("of", "the", "and", "or", "a"))
# Words that tell one of PCGen's entries from another, where the SRD has one item.
_ASIDES = frozenset((
    "empty", "filled", "full", "martial", "exotic", "piece", "sheet", "flask", "vial", "wooden", "outfit", "common",
    "standard", "blank", "pound", "ft", "hand", "handed", "one", "two", "thrown", "arcane", "divine", "1",
))  # fmt: skip
_VARIED = ("tool", "gem")
_RENAMED = {
    "oil flask": "lamp oil",
    "oil": "lamp oil",
    "spade shovel": "shovel",
    "pick miners": "miner's pick",
    "bullets": "sling bullet",
    "bolts": "crossbow bolt",
    "bolt": "crossbow bolt",
    "jug clay": "clay jug",
    "mug tankard clay": "clay mug",
    "bottle wine": "glass wine bottle",
    "vial ink potion": "vial",
    "stone good luck luckstone": "stone of good luck",
    "spear short": "shortspear",
    "spear long": "longspear",
    "spiked armor": "armor spikes",
    "shieldbash heavy": "heavy steel shield",
    "shieldbash light": "light steel shield",
}


def find_item(name: str, library: Library) -> tuple[Design, int] | None:
    """The design, and how many there are in one of PCGen's units."""
    if rated := _RATING.search(name):
        found = find_item(_RATING.sub("", name, 1), library)
        return found and (replace(found[0], strength=int(rated[1])), found[1])
    if design := _listed(name, library):
        return design, 1
    bundle = _BUNDLE.search(name)
    design = _listed(_BUNDLE.sub("", name, 1), library) if bundle else None
    if design and bundle:
        return design, max(1, int(bundle[1]))
    if (sized := _SIZED.search(name)) and (
        found := find_item(name[: sized.start() - 1].rstrip() + _closed(sized), library)
    ):
        return replace(found[0], size=Size(sized[1].lower())), found[1]
    return _described(name, library) or _variety(name, library)


def find_weapon(name: str, library: Library) -> str:
    """What feats and proficiency call it; nothing if it is no weapon."""
    found = find_item(name, library)
    kind = library.items[found[0].item] if found else None
    return (kind.weapon.family or kind.id) if kind and kind.weapon else ""


def _variety(name: str, library: Library) -> tuple[Design, int] | None:
    """PCGen has an entry for each kind of some tools: "Musical Instrument (Lute)". It lists gems twice."""
    noun, _, kind = name.partition("(")
    if slug(noun) == "gem":
        design = _listed(kind, library)
    else:
        design = _listed("masterwork " * ("masterwork" in words(kind)) + noun, library)
    return (design, 1) if design and library.items[design.item].category in _VARIED else None


def _closed(size: re.Match[str]) -> str:
    return ")" if size.string[size.start() - 1] == "/" else ""


def _key(parts: list[str]) -> str:
    return spellings(" ".join(_RESPELLED.get(part, part) for part in parts if part not in _FILLERS))[2]


@lru_cache(maxsize=2)
def _index(library: Library) -> dict[str, str]:
    kinds = [kind for kind in library.items.by_id.values() if not kind.stores_spell and not kind.retired]
    names = [(alias, kind) for kind in kinds for alias in kind.aliases] + [(kind.name, kind) for kind in kinds]
    return {_key(words(name)): kind.id for name, kind in names}


def _listed(name: str, library: Library) -> Design | None:
    """An item of the compendium as it stands."""
    if (kind := library.items.match(name)) and not kind.stores_spell and slug(name) not in _RENAMED:
        return Design(item=kind.id)
    whole = words(name)
    unmeasured = _MEASURE.sub("", " ".join(whole)).split()
    noun = len(words(name.partition("(")[0]))
    bare = [part for place, part in enumerate(unmeasured) if place < noun or _RESPELLED.get(part, part) not in _ASIDES]
    for parts in (whole, unmeasured, [part for part in unmeasured if part != "outfit"], bare):
        renamed = _RENAMED.get(" ".join(part for part in parts if part not in _FILLERS))
        if found := _index(library).get(_key(words(renamed) if renamed else parts)):
            return Design(item=found)
    return None


def _described(name: str, library: Library) -> tuple[Design, int] | None:
    """An item with more in its name: "Longsword +1 (Flaming)", "Wand (Magic Missile/3rd level caster)"."""
    plain = re.sub(r"(?i)\blevel caster\b|/(?:arcane|divine)\b", "", name)
    for spelling in dict.fromkeys((name, re.sub(r"(?i)\bmetal\b", "steel", plain).replace("/", " "))):
        try:
            design, count = read_item(spelling, library)
        except MusterError:
            continue
        if design.spell or not library.items[design.item].stores_spell:
            return design, count
    return None
