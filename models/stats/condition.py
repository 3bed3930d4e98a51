"""When a modifier counts: a condition over tags, such as "armor:none, vs:orc|vs:goblinoid".

Commas join clauses that must all hold, bars join a clause's alternatives, and `!` negates one. What a failed clause
means depends on the kind of its tags; see `Scope`.
"""

from collections.abc import Callable, Container
from enum import IntEnum, auto
from functools import lru_cache

from msgspec import Struct

from models.core.errors import MusterError
from models.core.names import unknown_name
from models.core.words import listed


class Scope(IntEnum):
    FILTER = auto()  # about another weapon or another kind of creature: the modifier is not listed at all
    STATE = auto()  # about what the creature has now: the modifier is suppressed, with the reason
    SITUATION = auto()  # about the moment: the modifier is listed as conditional


# Each kind of tag, with how it reads when it must hold and when it must not.
_KINDS = {
    "attack": (Scope.FILTER, "on {} attacks", "not on {} attacks"),
    "weapon": (Scope.FILTER, "with a weapon that is {}", "not with a weapon that is {}"),
    "grip": (Scope.FILTER, "with a {} grip", "not with a {} grip"),
    "is": (Scope.FILTER, "if {}", "unless {}"),
    "armor": (Scope.STATE, "in {} armor", "not in {} armor"),
    "shield": (Scope.STATE, "with a {} shield", "not with a {} shield"),
    "load": (Scope.STATE, "with a {} load", "not with a {} load"),
    "hands": (Scope.STATE, "with {} in hand", "not with {} in hand"),
    "has": (Scope.STATE, "with {}", "not with {}"),
    "vs": (Scope.SITUATION, "against {}", "except against {}"),
    "when": (Scope.SITUATION, "when {}", "except when {}"),
    "for": (Scope.SITUATION, "for {}", "except for {}"),
}
_PHRASES = {
    "armor:none": "without armor",
    "shield:none": "without a shield",
    "shield:buckler": "with a buckler",
    "hands:melee weapon": "with a melee weapon in hand",
    "has:helpless": "while helpless",
    "has:immobilized": "while immobilized",
}


class Atom(Struct, frozen=True):
    tag: str
    wanted: bool

    @property
    def kind(self) -> str:
        return self.tag.partition(":")[0]

    def __str__(self) -> str:
        if self.tag in _PHRASES:
            return ("" if self.wanted else "not ") + _PHRASES[self.tag]
        _, holds, fails = _KINDS[self.kind]
        return (holds if self.wanted else fails).format(self.tag.partition(":")[2])


class Clause(Struct, frozen=True):
    atoms: tuple[Atom, ...]
    scope: Scope

    def holds(self, has_tag: Callable[[str], bool], further: Container[str] = ()) -> bool:
        for atom in self.atoms:  # noqa: SIM110 - a generator would take longer than the test itself
            if (atom.tag in further or has_tag(atom.tag)) == atom.wanted:
                return True
        return False

    def __str__(self) -> str:
        return _alternatives(self.atoms)


@lru_cache(maxsize=4096)
def _alternatives(atoms: tuple[Atom, ...]) -> str:
    first, *rest = map(str, atoms)
    lead = first.partition(" ")[0] + " "  # "against orc or goblinoid"
    return listed((first, *(phrase.removeprefix(lead) for phrase in rest)), "or")


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> tuple[Clause, ...]:
    clauses = []
    for clause in filter(str.strip, text.split(",")):
        atoms = tuple(map(_atom, clause.split("|")))
        clauses.append(Clause(atoms, max(_KINDS[atom.kind][0] for atom in atoms)))
    return tuple(clauses)


@lru_cache(maxsize=4096)
def tags_asked(text: str) -> frozenset[str]:
    return frozenset(atom.tag for clause in parse_condition(text) for atom in clause.atoms)


def condition_holds(text: str, has_tag: Callable[[str], bool]) -> bool:
    return all(clause.holds(has_tag) for clause in parse_condition(text))


def condition_text(text: str) -> str:
    return listed(map(str, parse_condition(text)))


def _atom(text: str) -> Atom:
    text = " ".join(text.lower().split())
    kind, _, name = (part.strip() for part in text.removeprefix("!").partition(":"))
    if not name:
        raise MusterError(f'"{text}" is not a tag; write it like "vs:dragon", "when:charging" or "armor:none"')
    if kind not in _KINDS:
        raise unknown_name("kind of tag", kind, _KINDS)
    return Atom(f"{kind}:{name}", not text.startswith("!"))
