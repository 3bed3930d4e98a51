"""A character on its way into or out of a campaign, with all that goes along with it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.records import Homebrew, RuleState
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.change import Change, Record
from models.creature.creature import Creature, Effect
from models.exchange.importing.imported import Imported, Remark
from models.gear.item import Item

ORIGIN = "players-copy/origin"  # the state that says what a character was when a player's copy was made
# What house rules keep that is the character's own. The rest is about a fight, the world or the GM's plans.
OWN_STATES = ("level-for-ability/trade", "materia/stock", "milestones/progress", "splintered-shields/spare", ORIGIN)


class Character(Struct, frozen=True):
    creatures: tuple[Creature, ...]  # itself, and then its companions
    items: tuple[Item, ...] = ()
    effects: tuple[Effect, ...] = ()
    states: tuple[RuleState, ...] = ()
    homebrew: tuple[Homebrew, ...] = ()  # that the campaign lacks
    pictures: tuple[Blob, ...] = ()
    clock: int | None = None  # from which its times count, if that is known
    written: bool = False  # by Muster, so that its ids mean something
    remarks: tuple[Remark, ...] = ()

    @property
    def head(self) -> Creature:
        return self.creatures[0]

    @property
    def records(self) -> tuple[Record, ...]:
        return (*self.creatures, *self.items, *self.effects, *self.states)


def character_of(campaign: Campaign, creature_id: str) -> Character:
    """A companion's numbers come from its master, so it stands for the master here."""
    creature = campaign.get(Creature, creature_id)
    head = campaign.find(Creature, creature.master) or creature
    creatures = (head, *campaign.where(Creature, "master", head.id))
    return Character(
        creatures,
        tuple(item for each in creatures for item in campaign.where(Item, "holder", each.id)),
        tuple(effect for each in creatures for effect in campaign.where(Effect, "creature", each.id)),
        tuple(s for each in creatures for s in campaign.where(RuleState, "owner", each.id) if s.rule in OWN_STATES),
        written=True,
    )


def as_newcomer(table: Table, character: Character) -> Imported:
    change = addition(table, character)
    ids = tuple(record.id for record in change.put if isinstance(record, Creature))
    return Imported(change, "a character", character.remarks, ids)


def addition(table: Table, character: Character) -> Change:
    """Adds it as a newcomer. It keeps its ids, unless the campaign has one of them, and its effects their time left."""
    character = replace(character, states=tuple(state for state in character.states if state.rule != ORIGIN))
    if character.written:
        character = _unlinked(table, with_free_ids(table, character))
    if character.clock is not None:
        character = at_clock(character, table.campaign.now - character.clock)
    name = character.head.name
    records = (*character.homebrew, *character.records, *character.pictures)
    return Change(f"Import {name}", records, log=table.log(f"{name} joins the campaign."))


def with_free_ids(table: Table, character: Character) -> Character:
    if not any(table.campaign.find(type(record), record.id) for record in character.records):
        return character
    own = (*character.creatures, *character.items, *character.effects)
    ids = {record.id: table.new_id() for record in own}
    return renumbered(character, ids | {s.id: table.new_id() for s in character.states if _within(s.id, ids) == s.id})


def renumbered(character: Character, ids: Mapping[str, str]) -> Character:
    def new(old: Any) -> Any:
        return ids.get(old, old)

    def creature(old: Creature) -> Creature:
        rows = tuple(replace(row, arm=_within(row.arm, ids), ammunition=new(row.ammunition)) for row in old.rows)
        spent = {_within(key, ids): amount for key, amount in old.spent.items()}
        return replace(old, id=new(old.id), master=new(old.master), rows=rows, spent=spent)

    def effect(old: Effect) -> Effect:
        links = {name: new(getattr(old, name)) for name in ("id", "creature", "on", "caster")}
        return replace(old, sequel=_within(old.sequel, ids), **links)

    return replace(
        character,
        creatures=tuple(map(creature, character.creatures)),
        items=tuple(
            replace(i, id=new(i.id), holder=new(i.holder), container=new(i.container)) for i in character.items
        ),
        effects=tuple(map(effect, character.effects)),
        states=tuple(replace(s, id=ids.get(s.id) or _within(s.id, ids), owner=new(s.owner)) for s in character.states),
    )


def _within(value: Any, ids: Mapping[str, str]) -> Any:
    """With new ids where old ones are a part of a key, or of free-form data."""
    if isinstance(value, str):
        return re.sub(r"[^\W_]+", lambda word: ids.get(word[0], word[0]), ids.get(value, value))
    return msgspec.json.decode(_within(msgspec.json.encode(value).decode(), ids)) if value else value


def at_clock(character: Character, later: int) -> Character:
    """With all its times so many rounds later."""

    def moved(time: int | None) -> int | None:
        return None if time is None else time + later

    def creature(old: Creature) -> Creature:
        spent = {key: replace(each, refills_at=moved(each.refills_at)) for key, each in old.spent.items()}
        spells = {
            key: replace(each, recent=tuple(replace(cast, time=cast.time + later) for cast in each.recent))
            for key, each in old.spells.items()
        }
        return replace(
            old, spent=spent, spells=spells, nonlethal_since=old.nonlethal_since + later * bool(old.nonlethal)
        )

    def effect(old: Effect) -> Effect:
        reckonings = tuple((due + later, dc) for due, dc in old.reckonings)
        return replace(old, began=moved(old.began), ends=moved(old.ends), reckonings=reckonings)

    return replace(
        character,
        creatures=tuple(map(creature, character.creatures)),
        items=tuple(replace(item, goes_out=moved(item.goes_out)) for item in character.items),
        effects=tuple(map(effect, character.effects)),
    )


def _unlinked(table: Table, character: Character) -> Character:
    """Without its links to what neither it nor this campaign has."""
    from models.campaign.chronicle import Player

    pictures, items = {picture.id for picture in character.pictures}, {item.id for item in character.items}
    creatures = tuple(
        replace(
            each,
            role="npc" if each.role == "extra" else each.role,  # no encounter has it here
            player=each.player if table.campaign.find(Player, each.player) else "",
            portrait=each.portrait if each.portrait in pictures or table.blob(each.portrait) else "",
        )
        for each in character.creatures
    )
    effects = tuple(effect if effect.on in items else replace(effect, on=None) for effect in character.effects)
    return replace(character, creatures=creatures, effects=effects)
