"""The circumstances of a moment: whom a creature faces, what it is doing, and which buffs to assume."""

import re
from collections.abc import Iterable

from msgspec import Struct

from models.content.library import Library
from models.content.magic import Status
from models.core.errors import MusterError
from models.core.names import choose, words
from models.core.words import capitalized, counted
from models.stats.condition import condition_text

ALIGNMENT_WORDS = ("lawful", "chaotic", "good", "evil")
# SRD, "Types, Subtypes, & Special Abilities", and the humanoid subtypes of the ranger's table.
SUBTYPES = (
    "air", "angel", "aquatic", "archon", "augmented", "cold", "earth", "extraplanar", "fire", "incorporeal", "native",
    "shapechanger", "swarm", "water", "dwarf", "elf", "gnoll", "gnome", "goblinoid", "halfling", "human", "kobold",
    "orc", "reptilian",
)  # fmt: skip
_PLURALS = {"dwarves": "dwarf", "elves": "elf"}


class Assumed(Struct, frozen=True, omit_defaults=True):
    entry: str  # a situation, spell, condition or feature
    level: int = 0  # its amount or caster level; 0 is the usual one
    choice: str = ""


class Situation(Struct, frozen=True, omit_defaults=True):
    tags: tuple[str, ...] = ()  # "vs:dragon"
    assumed: tuple[Assumed, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.tags or self.assumed)

    def __add__(self, other: "Situation") -> "Situation":
        replaced = {assumed.entry for assumed in other.assumed}
        kept = tuple(assumed for assumed in self.assumed if assumed.entry not in replaced)
        return Situation(tuple(dict.fromkeys(self.tags + other.tags)), kept + other.assumed)

    def all_tags(self) -> set[str]:
        """Its tags, with those that follow: a foe that is evil and an outsider is an "evil outsider", and back."""
        foes = [tag.removeprefix("vs:") for tag in self.tags if tag.startswith("vs:")]
        foes += [word for foe in foes if foe.endswith(" outsider") for word in foe.split()]
        foes += [f"{foe} outsider" for foe in foes if "outsider" in foes]
        return {*self.tags, *(f"vs:{foe}" for foe in foes)}

    def describe(self, library: Library) -> str:
        phrases = [_assumed_text(assumed, library) for assumed in self.assumed]
        return capitalized(", ".join([*phrases, *map(condition_text, self.tags)]))


def _assumed_text(assumed: Assumed, library: Library) -> str:
    entry = library.lasting(assumed.entry)
    name = f"{entry.name} ({assumed.choice.replace('-', ' ')})" if assumed.choice else entry.name
    if isinstance(entry, Status):
        return f"{name} {assumed.level}" if assumed.level else name
    return f"with {name.lower()}" + (f" (CL {assumed.level})" if assumed.level else "")


def larger_foe(sizes: int) -> str:
    """The tag that holds on a grapple check against a foe who is so much the larger."""
    return f"vs:foes {counted(sizes, 'size')} larger"


def foes(library: Library) -> list[str]:
    """Every type, subtype and alignment that a foe can be."""
    types = [creature_type.name.lower() for creature_type in library.types]
    outsiders = [f"{word} outsider" for word in (*ALIGNMENT_WORDS, "air", "earth", "fire", "water", "native")]
    return [*types, *SUBTYPES, *ALIGNMENT_WORDS, *outsiders]


def read_situation(phrases: Iterable[str], library: Library, known_tags: Iterable[str] = ()) -> Situation:
    """Phrases such as "charging", "power attack 4", "vs dragon" and "with haste".

    `known_tags` are further ones that a creature's own modifiers ask about, such as "vs:poison".
    """
    situation, known = Situation(), list(known_tags)
    for phrase in phrases:
        situation += _read_phrase(phrase, library, known)
    return situation


def _read_phrase(phrase: str, library: Library, known: list[str]) -> Situation:
    first, *rest = words(phrase) or [""]
    if first in ("vs", "versus", "against") and rest:
        own = [tag.removeprefix("vs:") for tag in known if tag.startswith("vs:")]
        foe = " ".join(_PLURALS.get(word, word) for word in rest)
        return Situation(tags=("vs:" + choose("foe", foe, dict.fromkeys([*foes(library), *own])),))
    text = " ".join(rest if first in ("with", "when") else [first, *rest])
    numbered = None if library.effects.match(text) else re.fullmatch(r"(.+?)(?: cl)? (\d{1,3})", text)
    name, level = (numbered[1], int(numbered[2])) if numbered else (text, 0)
    try:
        entry = library.find_lasting(name)
    except MusterError:
        if tag := next((tag for tag in known if text in (" ".join(words(tag)), " ".join(words(tag)[1:]))), None):
            return Situation(tags=(tag,))
        choose("situation", name, (e.name.lower() for e in library.effects if e.category == "situation"))
        raise
    if isinstance(entry, Status) and level and not entry.amount:
        raise MusterError(f'"{phrase}": {entry.name.lower()} takes no number')
    if isinstance(entry, Status) and entry.category == "situation" and entry.amount and not level:
        if numbered:
            return Situation()
        raise MusterError(f'"{phrase}" needs a number, as in "{entry.name.lower()} 2"')
    return Situation(assumed=(Assumed(entry.id, level),))
