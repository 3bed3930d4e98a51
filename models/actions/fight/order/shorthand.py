"""What the GM types on a row: "-12 fire", "+2d8", "i 17", or a player's dice."""

import re

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.play import perform
from models.campaign.table import Table
from models.core.change import Change, LogLine
from models.core.dice_expression import Expression, parse_expression
from models.core.errors import MusterError
from models.core.names import unknown_name, words
from models.core.words import listed
from models.creature.situation import ALIGNMENT_WORDS
from models.encounter.harm import ENERGIES, PHYSICAL, WEAPON

_NONLETHAL = "nonlethal"
_HERO = "hero"  # on a unit, the blow or cure is for one member
_TYPES = (*ENERGIES, "force", WEAPON)
_QUALITIES = (*PHYSICAL, "adamantine", "cold iron", "silver", "magic", "epic", *ALIGNMENT_WORDS)
_WORDS = (*_TYPES, *_QUALITIES, _NONLETHAL, _HERO)
_WOUND = re.compile(r"([-+]) ?((?:[0-9]*d[0-9%]+|[0-9]+)(?: ?[-+] ?(?:[0-9]*d[0-9%]+|[0-9]+))*) ?([a-z ,]*)")
_INITIATIVE = re.compile(r"i(?:nit(?:iative)?)? ?(?:(-?[0-9]{1,9})|(g(?:roups?)?)|(s(?:ides?)?))?")
_FACES = re.compile(r"([0-9]{1,9}(?:[ ,]+[0-9]{1,9})*) ?(f(?:ull)?)?")
USAGE = "type -12 for damage, +8 for healing, 14 for an attack's d20, or i 17 for initiative"


class Wound(Struct, frozen=True):
    amount: Expression
    heals: bool = False
    type: str = ""
    counts_as: tuple[str, ...] = ()
    nonlethal: bool = False
    at_one: bool = False

    def __str__(self) -> str:
        """Such as "2d6+3 slashing silver damage"."""
        kind = (*self.counts_as, self.type * (self.type != WEAPON or not self.counts_as), _NONLETHAL * self.nonlethal)
        return " ".join(filter(None, (str(self.amount), *kind, "healing" if self.heals else "damage")))


class Initiative(Struct, frozen=True):
    count: int | None = None  # None has it rolled
    grouped: bool = False
    by_side: bool = False


class Faces(Struct, frozen=True):
    """The d20s of an attack, as a player rolled them."""

    faces: tuple[int, ...]
    full: bool = False


def read_shorthand(text: str) -> Wound | Initiative | Faces:
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    if found := _WOUND.fullmatch(text):
        return _wound(parse_expression(found[2]), found[1] == "+", _named(found[3]))
    if found := _INITIATIVE.fullmatch(text):
        return Initiative(int(found[1]) if found[1] else None, bool(found[2]), bool(found[3]))
    if found := _FACES.fullmatch(text):
        faces = tuple(map(int, words(found[1])))
        if wrong := [face for face in faces if not 1 <= face <= 20]:
            raise MusterError(f"a d20 shows 1 to 20, without its bonus; for damage, type -{wrong[0]}")
        return Faces(faces, len(faces) > 1 or bool(found[2]))
    raise MusterError(USAGE)


def _named(text: str) -> list[str]:
    """Each word may be cut short, so long as only one begins so."""
    named = []
    for word in re.findall(r"cold i[a-z]*|[a-z]+", " ".join(words(text))):
        fitting = [word] if word in _WORDS else [known for known in _WORDS if known.startswith(word)]
        if len(fitting) > 1:
            raise MusterError(f'"{word}" could be {listed(fitting, "or")}')
        if not fitting and word != "damage":
            raise unknown_name("kind of damage", word, _WORDS)
        named += fitting
    return list(dict.fromkeys(named))


def _wound(amount: Expression, heals: bool, named: list[str]) -> Wound:
    types, qualities = [word for word in named if word in _TYPES], tuple(w for w in named if w in _QUALITIES)
    if amount.bounds[1] < 1:
        raise MusterError(f"{amount} changes nothing")
    if heals and (types or qualities):
        raise MusterError(f"healing cannot be {(*types, *qualities)[0]}; damage begins with a minus")
    mixed = types + [edge for edge in qualities if edge in PHYSICAL and WEAPON not in types][:1]
    if len(mixed) > 1:
        raise MusterError(f"type the {mixed[0]} and the {mixed[1]} damage one after the other")
    return Wound(
        amount, heals, types[0] if types else WEAPON * bool(qualities), qualities, _NONLETHAL in named, _HERO in named
    )


def deal(table: Table, targets: tuple[str, ...], wound: Wound, hazards: tuple[str, ...] = ()) -> Change:
    """Dice are rolled once for all the targets, and come to 1 at least."""
    if not targets and not hazards:
        raise MusterError("select a creature first")
    rolled = wound.amount.roll(table.dice)
    total = max(1, sum(term.total for term in rolled))
    deed = ChangeHitPoints(
        targets=targets,
        hazards=hazards,
        amount=total if wound.heals else -total,
        type=wound.type,
        counts_as=wound.counts_as,
        nonlethal=wound.nonlethal,
        at_one=wound.at_one,
    )
    change = perform(table, deed)
    if not any(term.faces for term in rolled):
        return change
    detail = "\n".join(f"{term.total:+} {term}" for term in rolled)
    return replace(change, log=(LogLine(table.campaign.now, f"{wound}: {total}.", detail=detail), *change.log))
