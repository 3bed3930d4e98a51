"""A character as its player knows it, and a fingerprint of that by which later changes are told."""

import zlib
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from models.campaign.records import Homebrew, RuleState
from models.campaign.roster import company
from models.campaign.table import Table
from models.content.items import ItemKind
from models.content.magic import Status
from models.core.change import Record
from models.core.markup import without_secrets
from models.creature.creature import Creature, Effect
from models.creature.disguise import as_known, as_seen
from models.exchange.characters.character import ORIGIN, Character
from models.gear.item import Item
from models.gear.secret import Secret

NATURE = ("design", "name", "charges_used", "marks")  # what an item is, as against where and how it is
GM_OF_EFFECT = ("reminder", "sequel", "dc", "save_each_turn")
GM_OF_CREATURE = ("id", "role", "player", "standing", "leader", "serves_as", "master")  # no file changes these
_UNNOTICED = "unnoticed"


def known_character(table: Table, character: Character) -> Character:
    """Its `homebrew` is the stand-ins for items that the players cannot tell from the compendium's."""
    seen = [_known_item(table, item) for item in character.items]
    friends = {each.id for each in (*company(table.campaign), *character.creatures)}
    return Character(
        tuple(_known_creature(table, creature) for creature in character.creatures),
        tuple(item for item, _ in seen),
        tuple(_known_effect(table, effect) for effect in character.effects if _is_noticed(table, effect, friends)),
        tuple(state for state in character.states if state.rule != ORIGIN),
        tuple(Homebrew.of(replace(kind, retired=True)) for _, kind in seen if kind),
    )


def _known_creature(table: Table, creature: Creature) -> Creature:
    """The daily uses of an item would tell what it is."""
    sheet, spent = table.sheet(creature.id), creature.spent
    if spent and (known := as_known(sheet)) is not sheet:
        spent = {key: amount for key, amount in spent.items() if any(pool.key == key for pool in known.pools)}
    return replace(creature, notes=without_secrets(creature.notes), spent=spent)


def _known_item(table: Table, item: Item) -> tuple[Item, ItemKind | None]:
    secret = Secret.of(item)
    if secret == Secret():
        return item, None
    seen, kind = as_seen(item, table.sheet(item.holder).fitted.by_id[item.id].gear)
    known = Secret(curse=secret.curse, curse_known=True) if secret.curse and secret.curse_known else Secret()
    return known.on(replace(seen, name=kind.name) if kind else seen), kind


def _is_noticed(table: Table, effect: Effect, friends: set[str]) -> bool:
    """A character feels a condition. A foe's spell, such as a charm, is the GM's to tell of."""
    entry = table.library.lasting(effect.entry)
    if _UNNOTICED in entry.tags:
        return False
    if isinstance(entry, Status) or effect.caster in friends:
        return True
    harmless = "harmless" in f"{entry.save} {entry.resistance}"
    return harmless or not (effect.caster or effect.dc or entry.save.lower().startswith("will"))


def _known_effect(table: Table, effect: Effect) -> Effect:
    ward, blank = table.library.lasting(effect.entry).ward, Effect(id="", creature="", entry="")
    left = None if ward and ward.stops == "spells" else effect.left  # SRD, "Spell Turning": the DM rolls in secret
    return replace(effect, left=left, **{name: getattr(blank, name) for name in GM_OF_EFFECT})


def parts(record: Record) -> dict[str, dict[str, Any]]:
    """Its fields, in the groups that change together, each under a key of its own."""
    fields = asdict(record)
    if isinstance(record, Creature):
        return {name: {name: value} for name, value in fields.items() if name not in GM_OF_CREATURE}
    if isinstance(record, Item):
        nature = {name: fields.pop(name) for name in NATURE}
        return {record.id: fields, f"{record.id}.nature": nature}
    return {record.id: fields}


def fingerprint(value: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(value, order='sorted')):08x}"


def origin_of(known: Character, creature: Creature) -> RuleState:
    own = (
        creature,
        *(item for item in known.items if item.holder == creature.id),
        *(effect for effect in known.effects if effect.creature == creature.id),
        *(state for state in known.states if state.owner == creature.id),
    )
    prints = " ".join(f"{key}={fingerprint(part)}" for record in own for key, part in parts(record).items())
    return RuleState(id=f"{ORIGIN}:{creature.id}", rule=ORIGIN, owner=creature.id, data={"parts": prints})


def read_origin(character: Character, creature_id: str) -> dict[str, str] | None:
    """The fingerprint of each part as the copy was made. None if it comes from no player's copy."""
    state = next((each for each in character.states if (each.rule, each.owner) == (ORIGIN, creature_id)), None)
    if not state:
        return None
    return {key: found for key, _, found in (word.rpartition("=") for word in str(state.data.get("parts")).split())}
