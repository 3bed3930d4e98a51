"""A character as it was when a game night began.

A snapshot says all that it has to say in words and numbers of its own. Reading one needs no rules, no library and no
record, so it reads the same after any of them has changed or gone.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from models.campaign.campaign import Campaign
from models.campaign.roster import company
from models.core.blob import Blob
from models.core.money import GP
from models.core.words import counted
from models.creature.creature import Creature
from models.creature.labels import description, feats, features, stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.skills import skill_key
from models.gear.worth import coins_among, worth
from models.stats.abilities import ABILITIES

LEVELS, XP, MONEY = "Levels", "Experience", "Money"
_MAIN = ("hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "bab", "grapple", "speed")


class Fact(Struct, frozen=True, omit_defaults=True):
    """A section and a key find the same fact in another snapshot, so neither may ever change."""

    section: str
    key: str
    label: str
    text: str = ""  # none for a thing that is had or not, such as a feat
    number: int | None = None  # for telling by how much it has changed


class Snapshot(Struct, frozen=True):
    """Fields are only ever added, each with a default."""

    name: str = ""
    description: str = ""
    facts: tuple[Fact, ...] = ()
    records: dict[str, Any] = {}  # the creature, its items and its effects, kept raw


def tracked(campaign: Campaign) -> list[Creature]:
    """Those of whom a snapshot is taken: every player character, and all who travel with the party."""
    return list({each.id: each for each in (*company(campaign), *campaign.where(Creature, "role", "pc"))}.values())


def snapshot_of(sheet: Sheet) -> Snapshot:
    facts = tuple(fact for part in (_career, _numbers, _training, _spells, _possessions) for fact in part(sheet))
    records = msgspec.to_builtins({"creature": sheet.creature, "items": sheet.items, "effects": sheet.effects})
    return Snapshot(sheet.creature.name, description(sheet), facts, records)


def snapshot_blob(sheet: Sheet) -> Blob:
    return Blob.of(msgspec.json.encode(snapshot_of(sheet)), "data")


def read_snapshot(data: bytes) -> Snapshot | None:
    """None if there is none, or it is damaged."""
    try:
        return msgspec.json.decode(data, type=Snapshot)
    except msgspec.DecodeError:
        return None


def _career(sheet: Sheet) -> Iterator[Fact]:
    creature = sheet.creature
    yield Fact("Character", "name", "Name", creature.name)
    yield Fact("Character", "race", "Race", sheet.own_shape.body.name)
    yield Fact("Character", "alignment", "Alignment", sheet.shape.alignment or "none")
    yield Fact("Character", "standing", "Standing", creature.standing)
    yield from (Fact("Character", f"template:{t}", sheet.library.templates[t].name) for t in creature.templates)
    yield Fact(LEVELS, "", "Character level", str(sheet.level), sheet.level)
    for class_id, level in sheet.class_levels.items():
        yield Fact(LEVELS, class_id, sheet.library.classes[class_id].name, str(level), level)
    yield Fact(XP, "", "XP", f"{creature.xp:,}", creature.xp)


def _numbers(sheet: Sheet) -> Iterator[Fact]:
    abilities = [f"ability.{ability}" for ability in ABILITIES]
    for section, keys in (("Abilities", abilities), ("Numbers", (*_MAIN, *sheet.saves, *sheet.defenses))):
        for key in keys:
            found = sheet.stat(key)
            yield Fact(
                section, key, stat_label(sheet, key), stat_text(key, found), None if found.absent else found.total
            )
    yield Fact("Numbers", "damage", "Damage taken", str(sheet.creature.damage), sheet.creature.damage)
    for attack in sheet.attacks:
        name = f"{attack.name}, {attack.kind}, {attack.wielding.grip}"
        yield Fact("Attacks", name, name, f"{attack.bonuses_text} ({attack.damage_text})")


def _training(sheet: Sheet) -> Iterator[Fact]:
    for section, sources in (("Feats", feats(sheet)), ("Features", features(sheet))):
        for name, times in Counter(source.name for source in sources).items():
            yield Fact(section, name, name, f"{times} times" if times > 1 else "")
    for skill in sheet.library.skills:
        if ranks := sheet.ranks(skill.id):
            total = stat_text(skill_key(skill), sheet.stat(skill_key(skill)))
            yield Fact("Skills", skill.id, skill.name, f"{total} ({counted(ranks, 'rank')})")


def _spells(sheet: Sheet) -> Iterator[Fact]:
    library = sheet.library
    for caster in sheet.casters:
        name, level = caster.character_class.name, sheet.stat(f"caster_level.{caster.key}").total
        yield Fact("Spells", f"level:{caster.key}", f"{name} caster level", str(level), level)
        slots = "/".join(str(sheet.stat(f"slots.{caster.key}.{each}").total) for each in caster.table)
        yield Fact("Spells", f"slots:{caster.key}", f"{name} spells per day", slots or "none")
    known = {spell for repertoire in sheet.creature.spells.values() for spell in repertoire.known}
    for spell in sorted(known):
        yield Fact("Spells", spell, library.spells[spell].name if spell in library.spells else spell)
    for entry in dict.fromkeys(effect.entry for effect in sheet.effects if effect.active):
        yield Fact("Effects", entry, library.lasting(entry).name)


def _possessions(sheet: Sheet) -> Iterator[Fact]:
    """Items go by name, so that splitting a stack or packing it elsewhere changes nothing."""
    counts, charges = Counter[str](), Counter[str]()
    for holding in sheet.fitted:
        counts[holding.name] += holding.item.count
        charges[holding.name] += holding.charges or 0
    for name, count in sorted(counts.items()):
        if charges[name]:
            yield Fact("Gear", name, name, f"×{count:,}, charges: {charges[name]}")
        else:
            yield Fact("Gear", name, name, f"×{count:,}", count)
    stashed = coins_among(sheet.fitted)
    coins = sheet.creature.coins + stashed
    gear = sum(worth(holding, sheet.library).total for holding in sheet.fitted) - stashed.value
    yield Fact(MONEY, "coins", "Coins", gold_text(coins.value), coins.value)
    yield Fact(MONEY, "gear", "Worth of gear", gold_text(gear), gear)


def gold_text(copper: int) -> str:
    gold, rest = divmod(copper, GP)
    return f"{gold:,}{f'.{rest:02}' if rest else ''} gp"
