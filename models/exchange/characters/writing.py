"""Writing a character file that reads back as the same character.

Each value is written in names and read again. One that names cannot give back, such as a feat of a house rule, is
written by its ids.
"""

import base64
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import asdict

from models.campaign.campaign import Campaign
from models.campaign.records import Homebrew, Switch
from models.campaign.table import Table
from models.content.check import faults
from models.content.items import Design
from models.content.library import Library
from models.content.magic import Status
from models.core.errors import MusterError
from models.core.words import capitalized
from models.creature.creature import AttackRow, Creature, Effect, TakenFeat
from models.exchange.characters.bookkeeping import FORMAT, LINKS
from models.exchange.characters.character import Character, at_clock, character_of
from models.exchange.characters.effect_list import PLAIN_OF_EFFECT
from models.exchange.characters.gear_list import PLAIN_OF_ITEM, GearList, fitted_to
from models.exchange.characters.own_homebrew import homebrew_used
from models.exchange.characters.reading import (
    PLAIN_OF_CREATURE,
    RECORD_FIELDS,
    ROW_GEAR,
    fitting_size,
)
from models.exchange.characters.spell_list import spells_table
from models.exchange.characters.values import field_readers
from models.exchange.lookup import Lookup
from models.exchange.packs.writing import homebrew_table
from models.exchange.plain_fields import as_json, free_form, plain, plain_fields
from models.exchange.toml_text import toml_lines
from models.gear.item import Item
from models.gear.naming import design_name
from models.gear.reading import read_item
from models.houserules.switches import table_for
from models.stats.size import Size

_BOOKKEEPING = "# Muster knows the character again by what follows. Remove it to make another character from this one."
_ORDER = (
    "name", "race", "templates", "size", "extra_hit_dice", "levels", "role", "alignment", "xp", "abilities",
    "increases", "hit_dice", "feats", "skills", "choices", "spells", "modifiers", "damage", "ability_damage", "coins",
)  # fmt: skip
_ON_EVERY_SHEET = ("skill",)  # anyone can try one untrained


def character_toml(table: Table, creature_id: str, alone: bool = True) -> str:
    """With its companions. Unless the file stands `alone`, its pictures and house rules are left to its folder."""
    character = character_of(table.campaign, creature_id)
    homebrew = homebrew_used(table, character.records, _ON_EVERY_SHEET)
    writer = _Writer(table, character, homebrew, alone)
    head, *companions = (writer.tables(creature) for creature in character.creatures)
    sections = [_section("", head[0])]
    sections += [_section(f"[[homebrew.{record.kind}]]", homebrew_table(record)) for record in homebrew]
    for fields, books in companions:
        sections += [_section("[[companions]]", fields), _section("[companions.muster]", books)]
    about: dict[str, Any] = {"format": FORMAT}
    if at_clock(character, 1) != character:
        about["clock"] = table.campaign.now
    if alone and (rules := [switch.id for switch in table.campaign.all(Switch) if switch.on]):
        about["house_rules"] = rules
    return "\n\n".join([*sections, _section(f"{_BOOKKEEPING}\n[muster]", about | head[1])]) + "\n"


def _section(heading: str, fields: dict[str, Any]) -> str:
    return "\n".join(filter(None, (heading, *toml_lines(fields))))


class _Writer:
    def __init__(self, table: Table, character: Character, homebrew: list[Homebrew], alone: bool) -> None:
        self._table, self._character, self._alone = table, character, alone
        self._library = table.library
        # A name must mean the same in this campaign and with nothing but the file.
        self._readers = [table, table_for(Campaign(homebrew))] if table.library.added else [table]

    def tables(self, creature: Creature) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a person reads, and Muster's bookkeeping."""
        fields, exact = self._build(creature)
        notes = {"notes": creature.notes} if creature.notes else {}
        gear, lines = self._gear(creature)
        names = gear.names()
        own = [effect for effect in self._character.effects if effect.creature == creature.id]
        effects = [self._effect(effect, names) for effect in own]
        effect_ids: dict[str, list[str]] = {}
        for effect, line in zip(own, effects, strict=True):
            effect_ids.setdefault(line.get("name") or line["entry"], []).append(effect.id)
        rows = [_row(row, names) for row in creature.rows]
        fields |= _filled(gear=_short(lines, "item"), effects=_short(effects, "name"), attack_rows=rows, exact=exact)
        states = (state for state in self._character.states if state.owner == creature.id)
        picture = self._table.blob(creature.portrait) if self._alone else b""
        return fields | notes, plain_fields(creature, ("id", *LINKS)) | _filled(
            gear=_single(gear.ids()),
            effects=_single(effect_ids),
            kept=[{"rule": state.rule, "id": state.id, "data": free_form(as_json(state.data))} for state in states],
            picture=base64.encodebytes(picture).decode(),
        )

    def _build(self, creature: Creature) -> tuple[dict[str, Any], dict[str, Any]]:
        """Its fields in names, and those that must be exact."""
        stored = plain(creature) | {"levels": list(creature.levels)}
        named, fields, exact = stored | self._in_names(creature), {}, {}
        for key in _ORDER:
            field = RECORD_FIELDS.get(key, key)
            if field in stored:
                if self._reads_back(key, named[field], getattr(creature, field)):
                    fields[key] = named[field]
                else:
                    exact[field] = stored[field]
        fields |= plain_fields(creature, PLAIN_OF_CREATURE)
        for key in ("modifiers", "pools"):
            found = (fault for own in getattr(creature, key) for t in self._readers for fault in faults(own, t.library))
            if key in fields and next(found, None):
                exact[key] = fields.pop(key)
        return fields, exact

    def _in_names(self, creature: Creature) -> dict[str, Any]:
        library, lookup = self._library, Lookup(self._table)
        groups = lookup.choice_groups(creature.choices)

        def pick(key: str, pick_id: str) -> str:
            if key not in groups and pick_id in library.classes:
                return library.classes[pick_id].name
            return library.option(pick_id, groups.get(key, key)).name

        return {
            "race": library.race(creature.race).name,
            "templates": [library.templates[template].name for template in creature.templates],
            "levels": [f"{library.classes[each].name} {len(list(run))}" for each, run in groupby(creature.levels)],
            "feats": [self._feat(feat) for feat in creature.feats],
            "half_ranks": {
                library.skills[skill].name: halves / 2 if halves % 2 else halves // 2
                for skill, halves in creature.half_ranks.items()
            },
            "choices": {key: [pick(key, each) for each in picks] for key, picks in creature.choices.items()},
            "spells": spells_table(creature.spells, lookup),
            "coins": _filled(**asdict(creature.coins)),
        }

    def _reads_back(self, key: str, written: object, value: object) -> bool:
        try:
            lookups = [Lookup(table) for table in self._readers]
            return all(field_readers(each, True)[key](written) == value and not each.homebrew for each in lookups)
        except MusterError:
            return False

    def _feat(self, taken: TakenFeat) -> str | dict[str, Any]:
        feat, choice = self._library.feats[taken.id], taken.choice
        if choice and feat.chooses != "text":
            shelf = self._library.skills if feat.chooses == "skill" else self._library.items
            choice = shelf[choice].name if choice in shelf else choice.replace("-", " ")
        name = f"{feat.name} ({choice if feat.chooses != 'weapon' else choice.lower()})" if choice else feat.name
        line = {"name": name, "reason": taken.reason} if taken.reason else name
        return (
            line if self._reads_back("feats", line, (taken,)) else _filled(name=name, reason=taken.reason, custom=True)
        )

    def _gear(self, creature: Creature) -> tuple[GearList, list[dict[str, Any]]]:
        size, gear = fitting_size(self._table, creature), GearList(Lookup(self._table))
        own = [item for item in self._character.items if item.holder == creature.id]
        lines = [self._item(item, size) for item in own]
        for item, line in zip(own, lines, strict=True):
            gear.add(line.get("name", "").strip() or line.get("item", ""), item)
        names = gear.names()
        inside = ({"in": names[item.container]} if item.container in names else {} for item in own)
        return gear, [line | place for line, place in zip(lines, inside, strict=True)]

    def _item(self, item: Item, size: Size) -> dict[str, Any]:
        line = self._design(item.design, size) | plain_fields(item, ("name", "count", "use", *PLAIN_OF_ITEM))
        charges = {table.library.items[item.design.item].charges for table in self._readers}
        if len(charges) == 1 and 0 < item.charges_used <= min(charges):
            line["charges"] = min(charges) - line.pop("charges_used")
        return line | _filled(marks=dict(item.marks))

    def _design(self, design: Design, size: Size) -> dict[str, Any]:
        """Its name, with whatever that cannot say."""
        name = design_name(design, self._library, size)
        with suppress(MusterError):
            read, *others = (_read_alone(name, size, table.library) for table in self._readers)
            if read and read.item == design.item and all(other == read for other in others):
                differing = {key: value for key, value in asdict(design).items() if value != getattr(read, key)}
                amends = {key: "none" if value is None else plain(value) for key, value in differing.items()}
                return {"item": name} | _filled(design=amends)
        return {"design": plain(design)}

    def _effect(self, effect: Effect, names: dict[str, str]) -> dict[str, Any]:
        entry = self._library.lasting(effect.entry)
        spellings = (entry.name.strip(), capitalized(entry.id.replace("-", " ")))  # "Rage" is the spell
        name = next((each for each in spellings if self._means(each, effect.entry)), "")
        line: dict[str, Any] = {"name": name} if name else {"entry": effect.entry}
        line |= _filled(**{"amount" if isinstance(entry, Status) else "caster_level": effect.level})
        if effect.on:
            line |= {"on": names[effect.on]} if effect.on in names else {"on_id": effect.on}
        return line | plain_fields(effect, ("choice", "active", *PLAIN_OF_EFFECT))

    def _means(self, name: str, entry_id: str) -> bool:
        try:
            return all(table.library.find_lasting(name).id == entry_id for table in self._readers)
        except MusterError:
            return False


def _read_alone(name: str, size: Size, library: Library) -> Design | None:
    """None for a name that means a bundle or a kit."""
    design, bundle = read_item(name, library)
    return fitted_to(size, design, library) if bundle == 1 and not library.items[design.item].contents else None


def _row(row: AttackRow, names: dict[str, str]) -> dict[str, Any]:
    line: dict[str, Any] = plain(row)
    gear = {key: names[line.pop(field)] for key, field in ROW_GEAR.items() if line.get(field) in names}
    return gear | line


def _short(lines: Iterable[dict[str, Any]], key: str) -> list[Any]:
    return [line[key] if line.keys() == {key} else line for line in lines]


def _single(ids: dict[str, list[str]]) -> dict[str, str | list[str]]:
    return {name: found if len(found) > 1 else found[0] for name, found in ids.items()}


def _filled(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
