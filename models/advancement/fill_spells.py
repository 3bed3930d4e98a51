"""Choosing the spells that are left to learn, and preparing the empty slots."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from models.advancement.spells import left_to_learn
from models.content.magic import Spell
from models.creature.preparing import unfilled, with_prepared
from models.creature.repertoire import Repertoire, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, access_to, accesses
from resources import RESOURCES


def fill_spells(sheet: Sheet) -> dict[str, Repertoire]:
    """The creature's `spells`, with what is left to learn chosen and every empty slot prepared. Nothing is dropped."""
    spells = dict(sheet.creature.spells)
    for access in accesses(sheet):
        learned = sheet.updated(replace(sheet.creature, spells={access.id: learn_the_rest(access)}))
        if (filled := prepare_the_rest(access_to(learned, access.id))) != access.repertoire:
            spells[access.id] = filled
    return spells


def learn_the_rest(access: Access) -> Repertoire:
    """A specialist takes a spell of the specialty first at each level, to have one for its slot."""
    known = list(access.repertoire.known)
    for level, wanted in Counter(left_to_learn(access)).items():
        here = _by_preference(access, (spell for spell in access.class_list if access.level_of(spell) == level))
        special = [spell for spell in here if spell.school.lower() == access.specialty != ""]
        first = [] if any(map(access.knows, special)) else special[:1]
        known += list(dict.fromkeys(spell.id for spell in first + here if not access.knows(spell)))[:wanted]
    return replace(access.repertoire, known=tuple(known))


def prepare_the_rest(access: Access) -> Repertoire:
    """Each slot takes a spell of the highest level that it can, and one that is not prepared yet before any repeat."""
    repertoire = access.repertoire
    if access.method == "spontaneous":
        return repertoire
    traded_for = {spell.id for spell in access.traded_for}
    for slot in (slot for level in access.slots for slot in reversed(access.slots_at(level))):
        if (empty := unfilled(access, repertoire, slot)) <= 0:
            continue
        spells = _by_preference(access, access.candidates(slot))
        levels = {spell.id: access.spell_level(Version(spell.id), slot) for spell in spells}
        for _ in range(empty if spells else 0):
            times = Counter(entry.version.spell for entry in repertoire.prepared)
            best = min((-level, i in traded_for, times[i], place, i) for place, (i, level) in enumerate(levels.items()))
            repertoire = with_prepared(access, repertoire, Version(best[-1]), slot)
    return repertoire


def _by_preference(access: Access, spells: Iterable[Spell]) -> list[Spell]:
    """The class's own favorites, then its tradition's, then spells that change a number, and the costly ones last."""
    casting, lists = access.caster.casting, _favorites()
    favorites = dict.fromkeys((*lists.get(casting.spell_list or access.id, ()), *lists.get(casting.tradition, ())))
    rank = {spell_id: place for place, spell_id in enumerate(favorites)}
    return sorted(
        spells, key=lambda s: (rank.get(s.id, len(rank)), bool(s.xp_cost or s.material_cost), not s.modifiers)
    )


@cache
def _favorites() -> dict[str, list[str]]:
    return tomllib.loads((RESOURCES / "favorite-spells.toml").read_text(encoding="utf-8"))
