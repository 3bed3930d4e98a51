"""The special attacks that a creature has, and the poisons and diseases that a GM can expose one to."""

from collections.abc import Iterator

from msgspec import Struct

from models.content.entry import SpecialAttack
from models.content.library import Library
from models.content.magic import Spell
from models.creature.modifiers import NO_SUBJECT
from models.creature.pools import PoolState, pool_key
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.creature.wielding import Wielding
from models.encounter.magic.onslaught import Onslaught, of_special, of_spell

_HAZARDS = ("poison", "disease")


class Special(Struct, frozen=True):
    onslaught: Onslaught
    pool: PoolState | None = None  # of which it spends a use
    item: str = ""  # that it uses up
    inborn: bool = False

    @property
    def spent(self) -> bool:
        return self.pool is not None and not self.pool.left


def specials(sheet: Sheet) -> list[Special]:
    """All that it can use, those that take an action first. One that comes with a hit can be used by hand too."""
    found = [_special(sheet, source, attack) for source, attack in _given(sheet)]
    found += (*_carried(sheet), *_sustained(sheet))
    return sorted(found, key=lambda special: special.onslaught.attack.trigger != "action")


def riders(sheet: Sheet, trigger: str, wielding: Wielding | None = None) -> list[Special]:
    """Those that come by themselves with a hit of this weapon, or with a grapple check won."""
    subject, found = wielding.subject if wielding else NO_SUBJECT, []
    for source, attack in _given(sheet, drawn=True):
        if attack.trigger != trigger or (source.on and not subject.bears(source)):
            continue
        if wielding and attack.weapons and wielding.arm.id not in attack.weapons:
            continue
        if wielding and wielding.arm.holding and source.origin == "race" and not attack.weapons:
            continue  # what is in its body does not pass through a sword
        found.append(_special(sheet, source, attack))
    return [special for special in found if not special.spent]


def _given(sheet: Sheet, drawn: bool = False) -> Iterator[tuple[Source, SpecialAttack]]:
    for source in sheet.sources:
        if source.gives.special_attacks and sheet.modifiers.judge(source, drawn=drawn and bool(source.on)):
            used_up = source.origin == "item" and getattr(source.gives, "consumable", False)
            yield from ((source, a) for a in source.gives.special_attacks if not (used_up and a.trigger == "action"))


def _special(sheet: Sheet, source: Source, attack: SpecialAttack) -> Special:
    key = pool_key(attack.pool) if attack.pool else ""
    pool = next((pool for pool in sheet.pools if pool.key == key), None)
    return Special(of_special(sheet, source, attack), pool, inborn=source.origin == "race")


def _carried(sheet: Sheet) -> Iterator[Special]:
    for holding in sheet.fitted:
        kind = holding.gear.kind
        for attack in kind.special_attacks if holding.carried and kind.consumable else ():
            if attack.trigger == "action":
                yield Special(of_special(sheet, Source(holding.name, kind, "item"), attack), item=holding.item.id)


def _sustained(sheet: Sheet) -> Iterator[Special]:
    for effect in sheet.effects_in_force:
        spell = sheet.library.lasting(effect.entry)
        if isinstance(spell, Spell) and effect.caster == sheet.creature.id:
            level, version = max(1, effect.level), Version(spell.id, effect.metamagic)
            for attack in (attack for attack in spell.strikes if attack.sustained):
                yield Special(of_spell(sheet, version, attack, level, effect.dc))


def hazards(library: Library) -> list[Onslaught]:
    """The poisons and diseases that are nobody's, and so have plain numbers."""
    return [
        Onslaught(entry.name, attack)
        for entry in (*library.items, *library.options)
        if getattr(entry, "category", getattr(entry, "group", "")) in _HAZARDS
        for attack in entry.special_attacks
        if isinstance(attack.dc, int)
    ]
