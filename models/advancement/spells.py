"""What is wrong with a creature's spells or left to choose."""

from collections import Counter
from collections.abc import Iterator

from models.content.spell_levels import table_row
from models.core.words import counted, listed
from models.creature.metamagic import version_name
from models.creature.preparing import unfilled
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, accesses
from models.stats.abilities import ability_modifier
from models.stats.modifier import BonusType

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
