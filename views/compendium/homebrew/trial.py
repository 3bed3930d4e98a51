"""What an entry would do to a creature's numbers, worked out on a table that is then thrown away."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.characters import CharacterClass, Feat, Option, Skill
from models.content.creatures import Monster, Race, Template
from models.content.entry import Entry, Pick
from models.content.items import Design, ItemKind, Material, Property, Use
from models.content.magic import Lasting, Status
from models.core import limits
from models.core.change import Change, Record
from models.core.words import counted
from models.creature.attacks import Attack
from models.creature.creature import Effect, TakenFeat
from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.gear.item import Item
from models.stats.breakdown import Breakdown, Line

_TRIAL = "~trial"  # sorts after every real id
_ABSENT = "—"
_SKILLS_NAMED = 6
_TYPICAL = ("hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "save.fort", "save.ref", "save.will", "grapple")


class Trial(NamedTuple):
    title: str
    rows: list[tuple[str, str]]  # a number, and what becomes of it


def trial(table: Table, entry: Entry, creature_id: str | None) -> Trial | None:
    """A monster shows its own numbers. Anything else needs a creature to be tried on."""
    edited = table.after(Change("", (Homebrew.of(entry),)))
    if isinstance(entry, Monster):
        added = add_monster(edited, entry)
        sheet = edited.after(added).sheet(added.put[0].id)
        rows = [(stat_label(sheet, key), stat_text(key, sheet.stat(key))) for key in _TYPICAL]
        return Trial("Its numbers", rows + list(_attacks(sheet).items()))
    if not creature_id:
        return None
    before = table.sheet(creature_id)
    how, records = _lent(before, entry)
    after = edited.after(Change("", records)).sheet(creature_id)
    return Trial(f"{before.creature.name}, {how}", [*_changed_stats(before, after), *_changed_attacks(before, after)])


def _lent(sheet: Sheet, entry: Entry) -> tuple[str, tuple[Record, ...]]:
    """How the creature comes by the entry, and the records that give it."""
    creature = sheet.creature
    given = (source.gives for source in sheet.sources)
    if any(type(other) is type(entry) and isinstance(other, Entry) and other.id == entry.id for other in given):
        return "after this edit", ()
    weapon = next((h.item for h in sheet.fitted if h.in_hand and h.gear.weapon and not h.gear.armor), None)
    match entry:
        case Feat():
            usual = {"weapon": weapon.design.item if weapon else "unarmed-strike", "skill": "listen"}
            choice = next(iter(entry.options), usual.get(entry.chooses, ""))
            return "with this feat", (replace(creature, feats=(*creature.feats, TakenFeat(entry.id, choice, "trial"))),)
        case CharacterClass() if len(creature.levels) < limits.LEVELS:
            return "with a level in it", (replace(creature, levels=(*creature.levels, entry.id)),)
        case Race():
            return "as one of this race", (replace(creature, race=entry.id, stock=False),)
        case Template():
            return "with this template", (replace(creature, templates=(*creature.templates, entry.id)),)
        case Lasting():
            return "under this effect", (Effect(id=_TRIAL, creature=creature.id, entry=entry.id),)
        case Option():  # no choice of the creature's need offer it, so it is lent as an effect with its benefits
            benefits = {name: getattr(entry, name) for name in Entry.__struct_fields__ if name != "id"}
            effect = Effect(id=_TRIAL, creature=creature.id, entry=_TRIAL, level=sheet.level)
            return "with this option", (Homebrew.of(Status(id=_TRIAL, **benefits)), effect)
        case ItemKind():
            return "using this item", _in_use(sheet, entry)
        case Property() | Material():
            return _made_with(sheet, entry, weapon)
        case Skill():
            return "with 5 ranks in it", (replace(creature, half_ranks=creature.half_ranks | {entry.id: 10}),)
    return "after this edit", ()


def _in_use(sheet: Sheet, kind: ItemKind) -> tuple[Item, ...]:
    """The item, and whatever has to be put away to make room for it."""
    ordinary = sheet.library.items[kind.built_on.item] if kind.built_on else kind
    armor = ordinary.armor
    rivals = (sheet.fitted.shields if armor.is_shield else sheet.fitted.suits) if armor else ()
    use = Use.OFF_HAND if armor and armor.is_shield else Use.CARRIED if ordinary.weapon else Use.WORN
    new = Item(id=_TRIAL, holder=sheet.creature.id, design=Design(item=kind.id), use=use)
    return new, *(replace(holding.item, use=Use.STORED) for holding in rivals)


def _made_with(sheet: Sheet, entry: Property | Material, weapon: Item | None) -> tuple[str, tuple[Record, ...]]:
    worn = next((holding.item for holding in sheet.fitted.protection), None)
    protects = isinstance(entry, Property) and bool({"armor", "shield"} & set(entry.fits))
    if not (item := worn if protects else weapon):
        return f"who has no {'armor on' if protects else 'weapon in hand'} to try it on", ()
    if isinstance(entry, Material):
        design = replace(item.design, material=entry.id)
    else:
        pick = Pick(id=entry.id, choice=next(iter(entry.options), ""))
        design = replace(item.design, properties=(*item.design.properties, pick))
    return f"with it on the {sheet.library.items[design.item].name.lower()}", (replace(item, design=design),)


def _changed_stats(before: Sheet, after: Sheet) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    skills: dict[str, list[tuple[str, str]]] = {}  # those that change alike, as many do when an ability changes
    for key in dict.fromkeys((*after.keys, *before.keys)):
        old, new = (stat_text(key, s.stat(key)) if key in s.keys else _ABSENT for s in (before, after))
        asides = _asides(before.stat(key), after.stat(key))
        if text := "; ".join([f"{old} → {new}"] * (old != new) + asides):
            row = stat_label(after if key in after.keys else before, key), text
            shift = [f"{after.stat(key).total - before.stat(key).total:+}"] * (old != new)
            (skills.setdefault("; ".join(shift + asides), []) if key.startswith("skill.") else rows).append(row)
    for change, alike in skills.items():
        rows += alike if len(alike) <= _SKILLS_NAMED else [(counted(len(alike), "skill"), change)]
    return rows


def _asides(old: Breakdown, new: Breakdown) -> list[str]:
    """The new lines that do not count now, which would otherwise look as if they did nothing."""

    def fresh(lines: tuple[Line, ...], earlier: tuple[Line, ...]) -> Iterator[Line]:
        known = {(line.source, line.value, line.when, line.reason) for line in earlier}
        return (line for line in lines if (line.source, line.value, line.when, line.reason) not in known)

    waiting = [f"{line.value:+} {line.when}" for line in fresh(new.conditional, old.conditional)]
    return waiting + [f"{line.value:+} not counted: {line.reason}" for line in fresh(new.suppressed, old.suppressed)]


def _changed_attacks(before: Sheet, after: Sheet) -> Iterator[tuple[str, str]]:
    old, texts = {_attack_name(attack): attack for attack in reversed(before.attacks)}, _attacks(before)
    new = {_attack_name(attack): attack for attack in reversed(after.attacks)}
    for name, text in _attacks(after).items():
        parts = [] if texts.get(name) == text else [f"{texts[name]} → {text}" if name in texts else text]
        if name in old:
            parts += (f"to hit {aside}" for aside in _asides(old[name].to_hit, new[name].to_hit))
            parts += (f"damage {aside}" for aside in _asides(old[name].damage_bonus, new[name].damage_bonus))
        if parts:
            yield name, "; ".join(parts)


def _attacks(sheet: Sheet) -> dict[str, str]:
    found: dict[str, str] = {}
    for attack in sheet.attacks:
        critical = "" if attack.critical_text in ("×2", _ABSENT) else f", {attack.critical_text}"
        found.setdefault(_attack_name(attack), f"{attack.bonuses_text} ({attack.damage_text}{critical})")
    return found


def _attack_name(attack: Attack) -> str:
    return attack.name + (", thrown" if attack.wielding.thrown else "")
