"""A creature's spells as the window and the printed sheet both show them. Nothing here changes anything.

`spell_lists(sheet)` gives a `SpellList` for each casting class, with a `SpellLevel` for each spell level, lowest first.
A level has its slots and its `spells`:

- for a class that prepares, one `ListedSpell` for each spell prepared, with `count` copies of which `used` are cast;
  `empty` has its slots that hold nothing, and `book` a spellbook's spells of that level;
- for a spontaneous class, one for each spell known, with a `count` of 0: the boxes to tick are the level's.
"""

from collections.abc import Iterable

from msgspec import Struct

from models.content.magic import Spell
from models.core.words import capitalized, listed, ordinal
from models.creature import spellcasting
from models.creature.metamagic import version_name
from models.creature.preparing import unfilled
from models.creature.repertoire import Prepared, Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, accesses
from models.stats.breakdown import ABSENT, Breakdown


class ListedSpell(Struct, frozen=True):
    spell: Spell
    version: Version
    name: str  # with its metamagic: "Extended Mage Armor"
    slot: Slot  # its `kind` marks a domain or specialty slot
    dc: Breakdown  # its own, with Spell Focus and its like; absent if it allows no save
    caster_level: Breakdown  # likewise
    count: int = 0
    used: int = 0
    problem: str = ""  # why it cannot be cast: "needs Int 13"


class SpellLevel(Struct, frozen=True):
    level: int
    slots: int  # all of them, a domain or specialty slot included
    extra: str  # what that further slot is for: "domain", "evocation", or nothing
    used: int
    dc: Breakdown  # of a spell that nothing else adds to
    spells: tuple[ListedSpell, ...]
    empty: tuple[Slot, ...] = ()
    book: tuple[ListedSpell, ...] = ()
    may_know: int = 0  # for a spontaneous class
    cost: str = ""  # of each casting, if that spends no slot

    @property
    def name(self) -> str:
        return f"{ordinal(self.level)} level" if self.level else "Level 0"

    @property
    def left(self) -> int:
        return max(0, self.slots - self.used)

    @property
    def slots_text(self) -> str:
        """As the class tables write it: "4", or "3+1"."""
        return f"{self.slots - 1}+1" if self.extra else str(self.slots)


class SpellList(Struct, frozen=True):
    class_id: str
    name: str  # the class's
    method: str  # "prepared", "spellbook" or "spontaneous"
    caster_level: Breakdown
    levels: tuple[SpellLevel, ...]
    traded_for: tuple[ListedSpell, ...]  # what can be cast in place of a prepared spell
    notes: tuple[str, ...]  # such as "Domains: Good and Sun"


def spell_lists(sheet: Sheet) -> list[SpellList]:
    """A class that has no spells yet, such as a 1st-level paladin's, is left out."""
    return [found for access in accesses(sheet) if (found := spell_list(access)).levels]


def spell_list(access: Access) -> SpellList:
    groups: dict[tuple[Version, Slot], list[Prepared]] = {}
    for entry in access.repertoire.prepared:
        groups.setdefault((entry.version, entry.slot), []).append(entry)
    prepared = [
        listed_spell(access, version, slot, len(entries), sum(entry.used for entry in entries))
        for (version, slot), entries in groups.items()
    ]
    known = [] if access.method == "prepared" else [listed_spell(access, Version(s.id)) for s in access.known]
    levels = sorted({*access.slots, *(spell.slot.level for spell in prepared + known)})
    return SpellList(
        access.id,
        access.name,
        access.method,
        access.sheet.stat(f"caster_level.{access.caster.key}"),
        tuple(_level(access, level, _at(level, prepared), _at(level, known)) for level in levels),
        tuple(listed_spell(access, Version(spell.id)) for spell in access.traded_for),
        _notes(access),
    )


def listed_spell(
    access: Access, version: Version, slot: Slot | None = None, count: int = 0, used: int = 0
) -> ListedSpell:
    """With no slot given, as it would be in the lowest ordinary one."""
    sheet, spell, key = access.sheet, access.library.spells[version.spell], access.caster.key
    slot = slot or Slot(access.slot_level(version))
    level = access.spell_level(version, slot)
    return ListedSpell(
        spell,
        version,
        version_name(version, access.library, level),
        slot,
        spellcasting.spell_dc(sheet, f"{key}.{level}", spell) if allows_save(spell) else ABSENT,
        spellcasting.caster_level(sheet, key, spell),
        count,
        used,
        access.objection(version, slot),
    )


def allows_save(spell: Spell) -> bool:
    """Of a spell that is a name alone, nobody knows, so it has a DC."""
    return spell.save.lower() not in ("none", "no") and (bool(spell.save) or not spell.school)


def _at(level: int, spells: Iterable[ListedSpell]) -> tuple[ListedSpell, ...]:
    here = (spell for spell in spells if spell.slot.level == level)
    return tuple(sorted(here, key=lambda spell: (spell.slot.kind, spell.spell.name.casefold(), spell.name)))


def _level(access: Access, level: int, prepared: tuple[ListedSpell, ...], known: tuple[ListedSpell, ...]) -> SpellLevel:
    repertoire, kinds, extra = access.repertoire, access.slots_at(level), access.extra_kind(level)
    spontaneous = access.method == "spontaneous"
    return SpellLevel(
        level,
        sum(map(access.capacity, kinds)),
        access.specialty if extra == "specialty" else extra,
        sum(spell.used for spell in prepared) + sum(slot.level == level for slot in repertoire.spent),
        access.sheet.stat(access.key("spell_dc", level)),
        known if spontaneous else prepared,
        () if spontaneous else tuple(slot for slot in kinds for _ in range(unfilled(access, repertoire, slot))),
        () if spontaneous else known,
        access.may_know(level),
        cost(level) if (cost := access.sheet.rulebook.rules.spell_cost) else "",
    )


def _notes(access: Access) -> tuple[str, ...]:
    notes = {
        "Left": access.sheet.rulebook.rules.spell_note(access.sheet),
        "Domains": listed(domain.name for domain in access.domains),
        "Specialty": access.specialty,
        "Prohibited": listed(access.prohibited),
    }
    return tuple(f"{label}: {capitalized(text)}" for label, text in notes.items() if text)
