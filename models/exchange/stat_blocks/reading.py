"""Stat blocks as GMs paste them. Each becomes an entry of the compendium and one creature of it."""

import re
from itertools import chain, count

from msgspec.structs import replace

from models.actions.creatures import add_monster, unused_name
from models.actions.homebrew import save_entry
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change, LogLine, Record
from models.core.errors import at
from models.core.words import counted
from models.creature.labels import description, feats
from models.creature.sheet import Sheet
from models.exchange.importing.imported import Imported, Wishes
from models.exchange.lookup import Lookup
from models.exchange.stat_blocks.blocks import NATURE, Block, find_blocks
from models.exchange.stat_blocks.building import build, misses
from models.exchange.stat_blocks.cleaning import clean
from models.exchange.stat_blocks.draft import Draft, typical_sheet
from models.stats.abilities import ABILITIES

_GLANCE = 50_000
_SIGNS = (
    r"\bstr:?\s{1,3}(?:\d|-)[^\n]{0,12}\s?dex\b",
    r"\b(?:ac|armou?r\s{1,3}class) ?:?\s{1,9}\d",
    r"\bfort\w* ?[-+]",
)
_OTHER_FORMATS = re.compile(r"^(?:PCGVERSION:|\W{0,3}name\W?\s*=)", re.IGNORECASE | re.MULTILINE)
_NOT_CONVERTED = {
    "Pathfinder": "its printed totals stand, but its feats and specials work as in 3.5, and grapple is worked out anew",
    "3.0": "its printed totals stand; touch AC, base attack and grapple are worked out, and its space is its size's",
}


def recognizes(text: str, name: str) -> bool:
    plain = "\n".join(line for _, line in clean(text[:_GLANCE])[0]).lower()
    signs = sum(bool(re.search(sign, plain)) for sign in _SIGNS) + bool(NATURE.search(plain))
    return signs >= 2 and bool(re.search(_SIGNS[1], plain)) and not _OTHER_FORMATS.search(text[:_GLANCE])


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    blocks, remarks = find_blocks(text)
    put: list[Record] = []
    log: list[LogLine] = []
    creatures = []
    for block in blocks:
        monster, entries = _entry(table, block)
        table = table.after(entries)
        added = add_monster(table, monster, name=unused_name(table, block.name), notes=_notes(block, monster))
        table = table.after(added)
        put += (*entries.put, *added.put)
        log += added.log
        creatures.append(added.put[0].id)
        remarks += block.remarks
    editions = {block.edition for block in blocks}
    noun = f"{editions.pop() if len(editions) == 1 else ''} stat block".strip()
    what = f"a {noun}" if len(blocks) == 1 else counted(len(blocks), noun)
    change = Change(f"Import {blocks[0].name if len(blocks) == 1 else what}", tuple(put), log=tuple(log))
    return Imported(change, what, tuple(remarks), tuple(creatures))


def _entry(table: Table, block: Block) -> tuple[Monster, Change]:
    """The entry that the block is, and the change that adds it if the campaign lacks it."""
    lookup = Lookup(table)
    draft = build(block, lookup)
    if isinstance(draft.kin, Monster) and _is_unchanged(draft, typical_sheet(draft.kin, table.library)):
        block.remarks.clear()
        block.say("understood", f"it has the figures of the compendium's {draft.kin.name.lower()}, which is used.")
        return draft.kin, Change("")
    for missed in misses(draft, draft.sheet):
        block.say("differs", f'its sheet cannot show "{missed}" just as it is printed.')
    if block.edition:
        block.say("assumed", f"this is a {block.edition} block: {_NOT_CONVERTED[block.edition]}.")
    monster, is_new = _named(table, draft.monster, block.edition or "imported")
    kept = "added to the compendium as" if is_new else "already in the compendium as"
    block.say("understood", f'{description(draft.sheet)}, CR {monster.challenge}; {kept} "{monster.name}".')
    block.remarks.insert(0, block.remarks.pop())
    names = Change("", tuple(lookup.homebrew))
    with at(f"line {block.line}"):
        saved = save_entry(table.after(names), monster).put if is_new else ()
    return monster, Change("", (*names.put, *saved))


def _is_unchanged(draft: Draft, theirs: Sheet) -> bool:
    def facts(sheet: Sheet) -> object:
        body = sheet.body
        return (
            (body.size, body.type, body.hit_dice, sheet.class_levels, getattr(body, "challenge", "")),
            [sheet.score(ability) for ability in ABILITIES],
            {key: sheet.stat(key).total for key in (*sheet.defenses, *sheet.other_speeds)},
            {source.name for source in feats(sheet)},
            {tag for tag in sheet.tags if tag.startswith(("has:immune:", "has:vulnerable:"))},
            {(attack.key, attack.extra) for attack in sheet.attacks if attack.wielding.arm.natural},
        )

    if draft.block.edition or draft.departs or draft.monster.alignment not in ("", theirs.creature.alignment):
        return False
    # A block need not list all that the creature carries, and a specialty that it leaves open may be any.
    owned = {holding.gear.ordinary.id for holding in theirs.inventory}
    has_more = any(holding.gear.ordinary.id not in owned for holding in draft.sheet.inventory)
    return not has_more and facts(draft.sheet) == facts(theirs) and not any(misses(draft, theirs, draft.guessed))


def _named(table: Table, monster: Monster, mark: str) -> tuple[Monster, bool]:
    """Under a name that is no other entry's, with whether it is new: the same block gives the same entry again."""
    library = table.library
    numbered = (f"{monster.name} ({mark}{f' {number}' * (number > 1)})" for number in count(1))
    for name in chain([monster.name] * (mark == "imported"), numbered):
        other = library.creatures.match(name) or library.races.match(name)
        if not other:
            return replace(monster, name=name), True
        if isinstance(other, Monster) and other == replace(monster, name=other.name, id=other.id):
            return other, False
    raise AssertionError("there are always more names")


def _notes(block: Block, monster: Monster) -> str:
    """What the entry has no place for."""
    rows = [("", block.head)] * bool(re.search(r"[a-z]{3}", block.head))
    rows += [(key.title(), block.get(key)) for key in ("organization", "treasure")]
    rows += [(key.upper(), block.get(key)) for key in ("cmb", "cmd")]
    summaries = " ".join(feature.summary for feature in monster.features).lower()
    rows += [(title, text) for title, text in block.notes if text.lower() not in summaries]
    return "\n\n".join(f"{title}: {text}" if title else text for title, text in rows if text.strip("-"))
