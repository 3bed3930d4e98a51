"""What is wrong with a creature's spells or left to choose, and sensible choices for what is left."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from models.content.magic import Spell
from models.content.spell_levels import table_row
from models.core.words import counted, listed
from models.creature.metamagic import version_name
from models.creature.preparing import unfilled, with_prepared
from models.creature.repertoire import Repertoire, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, access_to, accesses
from models.stats.abilities import ability_modifier
from models.stats.modifier import BonusType
from resources import RESOURCES

# SRD, "Spellbooks": besides one for each point of the ability's bonus.
FIRST_SPELLS = 3
SPELLS_A_LEVEL = 2


def spell_problems(sheet: Sheet) -> list[str]:
    """An empty slot is no problem: it can be filled later in the day."""
    return [problem for access in accesses(sheet) for check in (_of_known, _of_prepared) for problem in check(access)]


def _of_known(access: Access) -> Iterator[str]:
    name = access.name.lower()
    spells = [access.library.spells[spell_id] for spell_id in access.repertoire.known]
    yield from (f"{spell.name} {barred}" for spell in spells if (barred := access.barred(spell)))
    owed = left_to_learn(access)
    if access.method == "spellbook" and owed:
        yield f"{counted(len(owed), f'{name} spell')} left to choose for the spellbook"
    if access.method == "spontaneous":
        for level, have in sorted(_known_by_level(access).items()):
            if have > (allowed := access.may_know(level)):
                yield f"{counted(have, f'{name} spell')} of level {level} known, of {allowed or 'none'} allowed"
        if owed:
            by_level = listed(f"{left} of level {level}" for level, left in Counter(owed).items())
            yield f"{counted(len(owed), f'{name} spell')} left to choose: {by_level}"


def _of_prepared(access: Access) -> Iterator[str]:
    repertoire = access.repertoire
    for version, slot in dict.fromkeys((entry.version, entry.slot) for entry in repertoire.prepared):
        if objection := access.objection(version, slot):
            yield f"{version_name(version, access.library)} is prepared, but {objection}"
    for slot in sorted({entry.slot for entry in repertoire.prepared}):
        if (excess := -unfilled(access, repertoire, slot)) > 0:
            yield f"{counted(excess, f'{access.name.lower()} spell')} too many prepared in {access.slot_name(slot)}s"


def _known_by_level(access: Access) -> Counter[int]:
    spells = (access.library.spells[spell_id] for spell_id in access.repertoire.known)
    return Counter(access.spell_level(Version(spell.id)) for spell in spells if not access.barred(spell))


def left_to_learn(access: Access) -> list[int]:
    """For each spell that is yet to be chosen, its level; for a spellbook, the highest that it may be."""
    have = _known_by_level(access)
    if access.method == "spontaneous":
        owed = [level for level in access.slots for _ in range(access.may_know(level) - have[level])]
    else:
        owed = _free_spells(access) if access.method == "spellbook" else []
        for level in sorted(have.elements()):  # each takes the lowest place that could have held it
            if level and (place := next((most for most in owed if most >= level), None)):
                owed.remove(place)
    if not owed:
        return []
    # Nothing is owed that cannot be had: a spell above the caster's ability, or more than a short list holds.
    unknown = Counter(access.level_of(spell) for spell in access.class_list if not access.knows(spell))
    possible = []
    for most in owed:
        levels = range(most, 0, -1) if access.method == "spellbook" else [most]
        found = next((level for level in levels if unknown[level] and level <= access.highest_level), None)
        if found is not None:
            unknown[found] -= 1
            possible.append(found)
    return possible


def _free_spells(access: Access) -> list[int]:
    """The highest level of each spell that the spellbook gained for nothing. The first go by the starting score."""
    casting = access.caster.casting
    score = access.sheet.stat(f"ability.{casting.ability}").by_type()
    bonus = max(0, ability_modifier(score.get(BonusType.BASE, 0) + score.get(BonusType.RACIAL, 0)))
    tops = [top for n in range(access.caster.level) if (top := max(table_row(casting.slots, n + 1), default=0))]
    return [top for n, top in enumerate(tops) for _ in range(SPELLS_A_LEVEL if n else FIRST_SPELLS + bonus)]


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
