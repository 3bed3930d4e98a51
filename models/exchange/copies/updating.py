"""Bringing a character up to date from its file.

A file from a player's copy says what each part of the character was when the copy was made. A part that the player
left alone stays as the GM has it. From any other file, every part is taken.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from models.campaign.nights.history import compared
from models.campaign.nights.snapshot import snapshot_of
from models.campaign.records import LedgerEntry, RuleState
from models.campaign.table import Table
from models.core import limits, markup
from models.core.change import Change, Record
from models.core.words import listed
from models.crafting.job import Job
from models.creature.creature import Creature, Effect
from models.exchange.characters.character import ORIGIN, Character, as_newcomer, at_clock, character_of
from models.exchange.characters.own_homebrew import homebrew_used
from models.exchange.copies.as_known import GM_OF_EFFECT, NATURE, fingerprint, known_character, parts, read_origin
from models.exchange.copies.matching import find_character, matched
from models.exchange.importing.imported import Imported, Remark
from models.gear.item import SECRET, Item
from models.gear.naming import design_name
from models.gear.secret import Secret

R = TypeVar("R", bound=Record)
_WORDS = {
    "half_ranks": "skills", "listed_ranks": "skills", "rolls": "hit dice", "rows": "attack rows", "xp": "XP",
    "spent": "daily uses", "nonlethal": "nonlethal damage", "nonlethal_since": "nonlethal damage",
}  # fmt: skip
_IN_SNAPSHOT = ("name", "race", "alignment", "templates", "levels", "XP", "damage", "feats", "skills", "coins")
_STAND_IN = "unidentified-"


def update_or_add(table: Table, theirs: Character) -> Imported:
    found, remarks = find_character(table, theirs)
    if not found:
        return as_newcomer(table, replace(theirs, remarks=(*remarks, *theirs.remarks)))
    if found.id != theirs.head.id and theirs.clock is not None:
        theirs = at_clock(theirs, table.campaign.now - theirs.clock)
    update = _Update(table, character_of(table.campaign, found.id), theirs)
    change = update.change()
    remarks += [*theirs.remarks, *update.remarks(), *_differences(table, change, found)]
    ids = tuple(each.id for each in character_of(table.campaign.after(change), found.id).creatures)
    return Imported(change, f"an update of {found.name}", tuple(remarks), ids)


class _Update:
    def __init__(self, table: Table, mine: Character, theirs: Character) -> None:
        self._table, self._mine = table, mine
        self._known = known_character(table, mine)
        self._theirs = matched(table, theirs, mine, self._known)
        self._origins = {each.id: read_origin(self._theirs, each.id) for each in self._theirs.creatures}
        self._kept: list[str] = []  # what only the GM changed
        self._overruled: list[str] = []  # what both did
        self._said: list[str] = []

    def change(self) -> Change:
        table, mine, theirs = self._table, self._mine, self._theirs
        creatures = self._creatures()
        ids = {creature.id for creature in creatures}
        items = _repacked([item for item in self._items() if item.holder in ids])
        gone = {item.id for item in mine.items} - {item.id for item in items}
        effects = [e for e in self._effects() if e.creature in ids and self._has_its_item(e, items, gone)]
        states = [s for s in theirs.states if s.rule != ORIGIN] if theirs.written else mine.states
        states = [each for each in self._merged(mine.states, self._known.states, states) if each.owner in ids]
        records: list[Record] = [*creatures, *items, *effects, *states]
        staying = {(type(record), record.id) for record in records}
        deleted = [record for record in mine.records if (type(record), record.id) not in staying]
        deleted += [e for each in gone for e in table.campaign.where(Effect, "on", each) if e.creature not in ids]
        left_behind = (each for item in items for each in table.campaign.where(Item, "container", item.id))
        records += [replace(i, container=None) for i in left_behind if (Item, i.id) not in staying and i.id not in gone]
        put = [record for record in records if record != table.campaign.find(type(record), record.id)]
        name = mine.head.name
        if not (put or deleted):
            return Change(f"Update {name}")
        used = homebrew_used(table.after(Change("", theirs.homebrew)), records, also=("skill",))
        put += [*(record for record in theirs.homebrew if record in used), *theirs.pictures, *self._booked(creatures)]
        return Change(f"Update {name}", tuple(put), tuple(deleted), table.log(f"{name} is brought up to date."))

    def remarks(self) -> Iterator[Remark]:
        since = f"{self._mine.head.name} has changed in this campaign since the copy was made"
        if self._kept:
            yield Remark("assumed", f"{since}. The campaign's version stands for: {_listed(self._kept)}.")
        if self._overruled:
            yield Remark(
                "differs", f"{since}, and so has the copy. The file's is taken for: {_listed(self._overruled)}."
            )
        yield from (Remark("assumed", text) for text in self._said)

    def _creatures(self) -> list[Creature]:
        mine, known = ({each.id: each for each in side.creatures} for side in (self._mine, self._known))
        for theirs in self._theirs.creatures:
            if not theirs.portrait or not (self._theirs.pictures or self._table.blob(theirs.portrait)):
                theirs = replace(theirs, portrait=mine[theirs.id].portrait if theirs.id in mine else "")
            if theirs.id in mine:
                mine[theirs.id] = _with_secrets(
                    mine[theirs.id], known[theirs.id], self._taken(known[theirs.id], theirs)
                )
            elif self._origins[theirs.id] is None:
                mine[theirs.id] = replace(theirs, player="")
            else:
                self._kept.append(f"the removal of {theirs.name}")
        self._said += [f"{c.name} is not in the file, and stays." for c in mine.values() if c.id not in self._origins]
        return list(mine.values())

    def _items(self) -> list[Item]:
        table, mine = self._table, {item.id: item for item in self._mine.items}
        merged = self._merged(self._mine.items, self._known.items, self._theirs.items)
        items = {item.id: item for item in map(self._unmasked, merged)}
        worked_on = {job.upgrading for job in table.campaign.all(Job)}
        for item in (each for each in mine.values() if each.id not in items):
            if item.id in worked_on or Secret.of(item).hides_anything:
                why = "it is being worked on" if item.id in worked_on else "the players do not know what it is"
                self._said.append(f"{self._label(item)} is not in the file, but stays, as {why}.")
                items[item.id] = item
        return list(items.values())

    def _unmasked(self, item: Item) -> Item:
        """An item that is new to the character may be part of a stack that keeps a secret, or a friend's."""
        if any(item.id == each.id for each in self._mine.items):
            return item
        source = item.design.item.removeprefix(_STAND_IN) if item.design.item.startswith(_STAND_IN) else item.id
        if not (true := self._table.campaign.find(Item, source)):
            return item
        if true.id == item.id:
            self._said.append(f"{self._label(true)} is taken over from {self._table.creature(true.holder).name}.")
        masked = source != item.id or true.mark(SECRET)
        return replace(item, **{name: getattr(true, name) for name in NATURE}) if masked else item

    def _effects(self) -> list[Effect]:
        """Those that follow from wounds are the campaign's to work out. A typed one that is running runs on."""
        mine = {effect.id: effect for effect in self._mine.effects}
        known = [effect for effect in self._known.effects if not effect.derived]
        theirs = [effect for effect in self._theirs.effects if not effect.derived]
        if not self._theirs.written:
            theirs = [mine[e.id] if e.id in mine and _typed(mine[e.id]) == _typed(e) else e for e in theirs]
        return self._merged(self._mine.effects, tuple(known), theirs)

    def _has_its_item(self, effect: Effect, items: list[Item], gone: set[str]) -> bool:
        found = any(item.id == effect.on for item in items) or self._table.campaign.find(Item, effect.on)
        return not effect.on or (bool(found) and effect.on not in gone)

    def _merged(self, mine: tuple[R, ...], known: tuple[R, ...], theirs: list[R] | tuple[R, ...]) -> list[R]:
        """What the player cannot know of, being absent from `known`, stays."""
        true, seen, given = ({record.id: record for record in side} for side in (mine, known, theirs))
        merged = []
        for record_id in true | given:
            own, new = true.get(record_id), given.get(record_id)
            if own and new:
                shown = seen.get(record_id, own)
                merged.append(own if own == new else _with_secrets(own, shown, self._taken(shown, new)))
            elif new and record_id in (self._origin(new) or ()):
                self._kept.append(f"the removal of {self._label(new)}")
            elif new:
                merged.append(new)
            elif own and (record_id not in seen or _owner(own) not in self._origins):
                merged.append(own)
            elif own and (origin := self._origin(own)) is not None and record_id not in origin:
                self._kept.append(self._label(own))
                merged.append(own)
        return merged

    def _taken(self, known: Record, theirs: Record) -> dict[str, Any]:
        """The fields that the file changes."""
        origin, taken = self._origin(known), dict[str, Any]()
        for (key, own), new in zip(parts(known).items(), parts(theirs).values(), strict=True):
            if own == new:
                continue
            then = (origin or {}).get(key)
            label = _word(key) if isinstance(known, Creature) else self._label(known)
            if then == fingerprint(new):
                self._kept.append(label)
                continue
            if then not in (None, fingerprint(own)):  # both sides changed it
                if key.endswith(".nature") and isinstance(known, Item):
                    self._kept.append(label)  # it may have been identified, so the copy's is but a guess
                    continue
                self._overruled.append(label)
            taken |= {name: value for name, value in new.items() if value != own[name]}
        return taken

    def _origin(self, record: Record) -> dict[str, str] | None:
        return self._origins.get(_owner(record))

    def _label(self, record: Record) -> str:
        if isinstance(record, Item):
            return record.name or design_name(replace(record.design, size=None), self._table.library)
        if isinstance(record, Effect):
            return self._table.library.lasting(record.entry).name
        return "what house rules keep"

    def _booked(self, creatures: list[Creature]) -> Iterator[LedgerEntry]:
        """So that the ledger still adds up."""
        table, reason = self._table, "Updated from a file"
        for after in creatures:
            if before := table.campaign.find(Creature, after.id):
                line: dict[str, Any] = {"creature": after.id, "time": table.campaign.now, "reason": reason}
                if money := after.coins.value - before.coins.value:
                    yield LedgerEntry(id=table.new_id(), account="money", amount=money, **line)
                if points := after.xp - before.xp:
                    yield LedgerEntry(id=table.new_id(), account="xp", amount=points, **line)


def _with_secrets(true: R, known: R, taken: dict[str, Any]) -> R:
    """The GM's record with the fields that were taken, short of any that would lose a secret."""
    kept: dict[str, Any] = {}
    if isinstance(true, Creature) and isinstance(known, Creature):
        if "notes" in taken:
            passages = (
                f"%%{found}%%" for found in markup.SECRET.findall(true.notes) if f"%%{found}" not in taken["notes"]
            )
            kept["notes"] = "\n".join([taken["notes"], *passages])
            if (
                markup.without_secrets(kept["notes"]).rstrip() == known.notes.rstrip()
                and kept["notes"] != taken["notes"]
            ):
                kept["notes"] = true.notes
        if "spent" in taken:
            kept["spent"] = {key: each for key, each in true.spent.items() if key not in known.spent} | taken["spent"]
    elif isinstance(true, Item) and isinstance(known, Item) and true.mark(SECRET):
        if Secret.of(true).unidentified or true.design != known.design:
            kept = {name: getattr(true, name) for name in NATURE}
        elif "marks" in taken:
            kept["marks"] = Secret.of(true).on(replace(true, marks=taken["marks"])).marks
    elif isinstance(true, Effect):
        kept = {name: getattr(true, name) for name in GM_OF_EFFECT if getattr(true, name)}
    return replace(true, **(taken | kept))


def _repacked(items: list[Item]) -> list[Item]:
    """An item comes out of a container that is gone, is another's, or would be inside it."""
    by_id = {item.id: item for item in items}
    for item in items:
        outer, depth = item, 0
        while outer.container in by_id and depth <= limits.CONTAINER_DEPTH:
            outer, depth = by_id[outer.container], depth + 1
        around = by_id.get(item.container or "")
        if not around or around.holder != item.holder or depth > limits.CONTAINER_DEPTH:
            by_id[item.id] = replace(item, container=None)
    return list(by_id.values())


def _differences(table: Table, change: Change, head: Creature) -> Iterator[Remark]:
    if not change:
        yield Remark("understood", "Nothing changes.")
    after = table.after(change)
    for creature in character_of(after.campaign, head.id).creatures if change else ():
        whose = "" if creature.id == head.id else f"{creature.name}: "
        if not (before := table.campaign.find(Creature, creature.id)):
            yield Remark("differs", f"{whose}a new companion")
            continue
        for found in compared(snapshot_of(table.sheet(creature.id)), snapshot_of(after.sheet(creature.id))):
            if found.change in ("gained", "lost"):
                amount = (found.now if found.change == "gained" else found.then).removesuffix("yes")
                yield Remark("differs", f"{whose}{found.section}: {found.change} {found.label} {amount}".rstrip())
            elif found.change:
                yield Remark("differs", f"{whose}{found.label}: {found.then} → {found.now}")
        others = [_word(name) for name, value in asdict(creature).items() if value != getattr(before, name)]
        own = (each for each in change.put if _owner(each) == creature.id and table.campaign.find(type(each), each.id))
        words = {Item: "the state of gear", Effect: "effects", RuleState: "what house rules keep"}
        others = [word for word in others if word not in _IN_SNAPSHOT]
        others += [words[type(record)] for record in own if type(record) in words]
        if others:
            yield Remark("differs", f"{whose}Also changed: {_listed(others)}.")


def _owner(record: Record) -> str:
    return next((getattr(record, name) for name in ("holder", "creature", "owner") if hasattr(record, name)), record.id)


def _typed(effect: Effect) -> tuple[object, ...]:
    return effect.level, effect.choice, effect.on, effect.active, effect.lasts


def _word(field: str) -> str:
    return _WORDS.get(field, field.replace("_", " "))


def _listed(words: list[str]) -> str:
    return listed(dict.fromkeys(words))
