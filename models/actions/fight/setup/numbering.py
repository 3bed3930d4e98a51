"""The numbers in the names of creatures of one kind, which must not give away those that are hidden."""

import re

from msgspec.structs import replace

from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.creature.creature import Creature

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def number_hidden_last(table: Table, encounter_id: str) -> Change:
    """Players who see Orc 1 and Orc 3 know of an Orc 2, so the hidden extras take the highest numbers of their kind."""
    kinds: dict[str, list[tuple[int, bool, Creature]]] = {}
    for figure in Fight.of(table.campaign, encounter_id).figures:
        creature = table.campaign.find(Creature, figure.creature)
        if creature and creature.role == "extra" and not figure.unit and (match := _NUMBERED.fullmatch(creature.name)):
            kinds.setdefault(match[1], []).append((int(match[2]), figure.hidden, creature))
    renamed: list[tuple[Creature, str]] = []
    for members in kinds.values():
        members.sort(key=lambda member: member[0])
        seen_first = sorted(members, key=lambda member: member[1])
        renamed += [(own, other.name) for (*_, own), (*_, other) in zip(seen_first, members, strict=True)]
    if not (renamed := [(creature, name) for creature, name in renamed if creature.name != name]):
        return Change("")
    moves = ", ".join(f"{creature.name} is now {name}" for creature, name in renamed)
    log = table.log(f"The hidden take the highest numbers: {moves}.", hidden=True)
    return Change("Number the hidden last", tuple(replace(creature, name=name) for creature, name in renamed), log=log)
