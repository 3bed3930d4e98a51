"""Telling which of a campaign's records those of a character file are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.change import Record
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.exchange.characters.character import ORIGIN, Character, renumbered
from models.exchange.copies.as_known import read_origin
from models.exchange.importing.imported import Remark

Likeness = Callable[[Any], object]
_ITEMS: tuple[Likeness, ...] = (
    lambda item: (item.holder, item.design, item.name, item.count, item.use),
    lambda item: (item.holder, item.design, item.name),
)
_EFFECTS: tuple[Likeness, ...] = (
    lambda effect: (effect.creature, effect.entry, effect.choice, effect.level, effect.active),
    lambda effect: (effect.creature, effect.entry),
)


def find_character(table: Table, theirs: Character) -> tuple[Creature | None, list[Remark]]:
    """By its id, or else by its name. Two monsters of one name, each with an id, are two monsters."""
    head = theirs.head
    found, remarks = table.campaign.find(Creature, head.id), []
    if found and not found.master:
        if found.name == head.name or (found.race, found.levels[:1]) == (head.race, head.levels[:1]):
            return found, [Remark("understood", f"This is the campaign's {found.name}, by the id in the file.")]
        text = f"The file has the id of {found.name}, but another name and build, so it is taken for someone else."
        remarks.append(Remark("assumed", text))
    named = [
        each
        for each in regulars(table.campaign)
        if not each.master
        and _key(each) == _key(head)
        and (found or not theirs.written or each.role == head.role == "pc")
    ]
    if len(named) > 1:
        raise MusterError(f'{len(named)} characters are named "{head.name}"; rename one, or import this as a new one')
    if named:
        return named[0], [Remark("assumed", f"This is taken for the campaign's {named[0].name}, by its name.")]
    return None, remarks


def _key(creature: Creature) -> str:
    return " ".join(creature.name.casefold().split())


def matched(table: Table, theirs: Character, mine: Character, known: Character) -> Character:
    """With the campaign's ids for what it has already, and with none that is someone else's."""
    if theirs.head.id != mine.head.id:  # its origin is another campaign's
        theirs = replace(theirs, states=tuple(state for state in theirs.states if state.rule != ORIGIN))
    ids = {theirs.head.id: mine.head.id} | _paired(theirs.creatures[1:], mine.creatures[1:], (_key,))
    theirs = renumbered(theirs, ids | _freed(table, theirs.creatures, mine.creatures, ids))
    copied = {key for each in theirs.creatures for key in read_origin(theirs, each.id) or ()}
    depth = 1 if copied else None  # from a copy, what is new on both sides is one thing only if it is just alike

    def new(records: Sequence[Record]) -> list[Record]:
        return [record for record in records if record.id not in copied]

    ids = _paired(new(theirs.items), new((*mine.items, *known.items)), _ITEMS[:depth])
    ids |= {} if copied else _freed(table, theirs.items, mine.items, ids)
    ids |= _paired(new(theirs.effects), new(known.effects), _EFFECTS[:depth])
    ids |= _freed(table, new(theirs.effects), mine.effects, ids)
    ids |= _paired(new(theirs.states), new(mine.states), (lambda state: (state.rule, state.owner, state.data),))
    ids |= _freed(table, new(theirs.states), mine.states, ids)
    return renumbered(theirs, ids)


def _paired(theirs: Sequence[Record], mine: Sequence[Record], likenesses: Iterable[Likeness]) -> dict[str, str]:
    shared = {record.id for record in theirs} & {record.id for record in mine}
    ids: dict[str, str] = {each: each for each in shared}
    for likeness in likenesses:
        waiting: dict[str, list[str]] = {}
        for record in mine:
            waiting.setdefault(repr(likeness(record)), []).append(record.id)
        taken = set(ids.values())
        for record in (each for each in theirs if each.id not in ids):
            if found := next((each for each in waiting.get(repr(likeness(record)), ()) if each not in taken), None):
                ids[record.id] = found
                taken.add(found)
    return ids


def _freed(table: Table, theirs: Sequence[Record], mine: Sequence[Record], paired: dict[str, str]) -> dict[str, str]:
    own = {record.id for record in mine} | paired.keys()
    return {r.id: table.new_id() for r in theirs if r.id not in own and table.campaign.find(type(r), r.id)}
