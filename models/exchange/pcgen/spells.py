"""Spells known, in spellbooks and prepared."""

from msgspec.structs import replace

from models.content.characters import CharacterClass, Feat
from models.content.library import Library
from models.content.magic import Spell
from models.content.spell_levels import level_for
from models.core.names import slug, words
from models.creature.metamagic import added_levels
from models.creature.repertoire import Prepared, Repertoire, Slot, SlotKind, Version
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.syntax import Tags, tidy

_KNOWN, _PREPARED, _INNATE = "1", "2", "4"  # kinds of book; 3 is a spellbook
_UNDECLARED = {"known-spells": _KNOWN, "innate": _INNATE}
_MOST_LEVEL = 40
_MOST_COPIES = 99


def find_spell(name: str, library: Library) -> Spell | None:
    """Other data names some spells for a wizard, whom the SRD leaves out or calls a mage."""
    first, _, rest = name.replace("’", "'").partition(" ")
    names = (name, rest, f"mage's {rest}") if first.lower().endswith("'s") else (name,)
    return next(filter(None, map(library.spells.match, names)), None)


def _kind_of_book(draft: Draft, line: Tags) -> str:
    book = slug(line.text("BOOK") or "known spells")
    declared = (each.text("TYPE") for each in draft.document.lines("SPELLBOOK") if slug(each.head) == book)
    return next(declared, _UNDECLARED.get(book, _PREPARED))


def is_prepared(draft: Draft, line: Tags) -> bool:
    return _kind_of_book(draft, line) == _PREPARED


def read_spells(draft: Draft, classes: dict[str, CharacterClass]) -> None:
    by_class: dict[str, list[Tags]] = {}
    for line in draft.document.lines("SPELLNAME"):
        if _kind_of_book(draft, line) == _INNATE:
            draft.bookkeeping.append(line.head)
        else:
            by_class.setdefault(slug(line.text("CLASS")), []).append(line)
    spells = {}
    for key, lines in by_class.items():
        caster = classes.get(key) or draft.library.classes.match(key)
        if caster and caster.casting:
            spells[caster.id] = _repertoire(draft, caster, lines)
        else:
            draft.set_aside(f"Spells as {lines[0].name('CLASS') or 'no class'}: {_listed(lines)}", lines[0].line)
    draft.set(spells={key: repertoire for key, repertoire in spells.items() if repertoire != Repertoire()})


def _listed(lines: list[Tags]) -> str:
    times = ((line.head, int(line.number("TIMES", 1))) for line in lines)
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in times)


def _repertoire(draft: Draft, caster: CharacterClass, lines: list[Tags]) -> Repertoire:
    method = caster.casting.method if caster.casting else ""
    lists: dict[str, list[Tags]] = {}
    for line in lines:
        if method != "spontaneous" and is_prepared(draft, line):
            lists.setdefault(slug(line.text("BOOK")), []).append(line)
    today, *spare = sorted(lists.values(), key=lambda each: "prepared" not in words(each[0].text("BOOK"))) or [[]]
    for other in spare:
        draft.set_aside(f'Another list of prepared spells, "{other[0].name("BOOK")}": {_listed(other)}', other[0].line)
    prepared: list[Prepared] = []
    for line in today:
        for _ in range(int(line.number("TIMES", 1, most=_MOST_COPIES))):
            prepared.append(_prepared(draft, caster, line, {entry.slot for entry in prepared}))
    spells = [_spell(draft, caster, line) for line in lines]
    known = [s.id for s in spells if method == "spontaneous" or (method == "spellbook" and level_for(s, caster) != 0)]
    return Repertoire(tuple(dict.fromkeys(known)), tuple(prepared))


def _spell(draft: Draft, caster: CharacterClass, line: Tags) -> Spell:
    if found := find_spell(line.head, draft.library):
        return found
    same = (each for each in draft.lookup.library.added if isinstance(each, Spell) and each.name == line.head)
    spell_list = (caster.casting and caster.casting.spell_list) or caster.id
    level = min(9, int(line.number("SPELLLEVEL", 1, most=_MOST_LEVEL)))
    return next(same, None) or draft.placeholder(
        Spell, line.head, line.line, "with its level", levels={spell_list: level}
    )


def _prepared(draft: Draft, caster: CharacterClass, line: Tags, filled: set[Slot]) -> Prepared:
    spell = _spell(draft, caster, line)
    names = [tidy(name) for each in line.lists("FEATLIST") for name in each.all("FEAT")]
    feats = [_metamagic(draft, name, line.line) for name in names]
    version = Version(spell.id, tuple(sorted({feat.id for feat in feats})))
    least = (level_for(spell, caster) or 0) + added_levels(version, draft.lookup.library)
    level = int(line.number("SPELLLEVEL", min(least, _MOST_LEVEL), most=_MOST_LEVEL))
    if any(feat.metamagic and feat.metamagic.heightens for feat in feats):
        version = replace(version, heightened=max(0, level - least))
    # The file does not say which spell has a specialist's slot, so the first of that school takes it.
    is_specialty = (caster.casting and caster.casting.method) == "spellbook" and spell.school in (
        draft.creature.choices.get("specialty", ())
    )
    is_domain = slug(line.inside("SOURCE").text("TYPE")) == "domain"
    kind: SlotKind = "domain" if is_domain else "specialty" if is_specialty else ""
    return Prepared(version, Slot(level) if Slot(level, kind) in filled else Slot(level, kind))


def _metamagic(draft: Draft, name: str, line: int) -> Feat:
    """Some data has a feat for each height: "Heighten Spell +2"."""
    return draft.lookup.library.feats.match(name.partition("+")[0]) or draft.placeholder(Feat, name, line)
