"""A caster's spells, with a box to tick for each casting."""

import re
from collections.abc import Iterator

from models.content.casing import lowered
from models.core.clock import duration, span_text
from models.creature.sheet import Sheet
from models.creature.spell_list import ListedSpell, SpellLevel, SpellList, spell_lists
from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack, TwoColumns, half, spaced
from views.printing.typesetting.marks import TINT, Box, Mark, Rule
from views.printing.typesetting.parts import (
    BODY,
    CAPTION,
    MOST_TICKS,
    SMALL,
    STRONG,
    TICK,
    entry,
    hairline,
    section,
    ticks,
    ticks_width,
)
from views.printing.typesetting.text import label, paragraph

_KEPT_WHOLE = 170  # a longer level may run on into the next column
_MOST_EMPTY = 20  # lines to write a spell on, at one level
_GROWING_RANGE = re.compile(r"\w+ \((\d+) ft\. \+ (\d+) ft\./(\d?) ?levels?\)")
_GROWING_DURATION = re.compile(r"(?:\d+|One) \w+\.?/level( \(D\))?(?:; see text)?")


def spells(sheet: Sheet, width: float) -> Iterator[Block | None]:
    for found in spell_lists(sheet):
        each = half(width)
        levels = [_level(level, found, each) for level in found.levels if level.slots or level.spells or level.book]
        traded = ", ".join(spell.name for spell in found.traded_for)
        last = entry(each, "In place of a prepared spell", traded) if traded else None
        notes = paragraph(width, (" · ".join(found.notes), BODY), leading=13)
        body = [Stack([TwoColumns(Stack(spaced([*levels, last], 5)), width)], heading=Stack([notes, Gap(2)]))]
        yield section(f"{found.name} spells", width, body if levels else [], f"caster level {found.caster_level.total}")


def spells_in_brief(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """A name and a line for each spell level, highest first, for a stat block."""
    for found in spell_lists(sheet):
        yield f"{found.name} spells", "; ".join((f"caster level {found.caster_level.total}", *found.notes))
        for level in reversed(found.levels):
            names = ", ".join(lowered(s.name, sheet.library) + f" ×{s.count}" * (s.count > 1) for s in level.spells)
            if level.slots:
                yield f"   {level.name}", f"({_allowance(level)}, DC {level.dc.total}) {names}"


def _allowance(level: SpellLevel) -> str:
    return level.cost or f"{level.slots_text} a day"


def _level(level: SpellLevel, found: SpellList, width: float) -> Block:
    spontaneous = found.method == "spontaneous"
    facts = f"{_allowance(level)} · DC {level.dc.total}"

    def bar(name: str) -> Block:
        marks = [label(4, 9.7, width / 2, name, STRONG), label(width / 2, 9.7, width / 2 - 4, facts, STRONG, "right")]
        return Piece(15, [Box(0, 0, width, 13.5, 0, TINT, 2), *marks])

    rows = [_spell(spell, found, width, boxed=not level.cost) for spell in level.spells]
    if spontaneous:
        slots = Beside((4, ticks(min(level.slots, MOST_TICKS), width - 8, level.used)))
        rows = rows if level.cost else [Stack([slots, hairline(width)]), *rows]
        rows += [_blank("", False, width)] * min(level.may_know - len(level.spells), _MOST_EMPTY)
    rows += [_blank(level.extra * bool(slot.kind), True, width) for slot in level.empty[:_MOST_EMPTY]]
    prepared = {spell.spell.id for spell in level.spells}
    if book := ", ".join(spell.name for spell in level.book if spell.spell.id not in prepared):
        rows += [
            Gap(2),
            paragraph(width, ("Also in the book  " if prepared else "In the book  ", CAPTION), (book, SMALL)),
        ]
    return Stack(
        rows, heading=bar(level.name), again=bar(f"{level.name}, continued"), whole=Stack(rows).height < _KEPT_WHOLE
    )


def _spell(listed: ListedSpell, found: SpellList, width: float, boxed: bool) -> Block:
    spell, count = listed.spell, min(listed.count, MOST_TICKS) * boxed
    left = 4 + (min(ticks_width(count), ticks_width(5)) + 4 if count else 0)
    save = "" if listed.dc.absent else f"DC {listed.dc.total} {spell.save}".strip()
    own_level = listed.caster_level.total != found.caster_level.total
    slow = "standard" not in spell.casting_time
    facts = (
        spell.casting_time * slow,
        *_range_and_duration(listed),
        save,
        f"CL {listed.caster_level.total}" * own_level,
    )
    remarks = ", ".join(filter(None, (listed.slot.kind, listed.problem)))
    name = (f"{listed.name}  ", STRONG.sized(8)), (f"({remarks})  " * bool(remarks), SMALL)
    words = [
        paragraph(
            width - left,
            *name,
            (" · ".join(filter(None, facts)).replace("; see text", ""), SMALL.sized(6.5)),
            leading=9.6,
        ),
        paragraph(width - left, (spell.summary, BODY.sized(7.2)), leading=8.6),
    ]
    boxes = ticks(count, ticks_width(5), listed.used)
    return Stack([Beside((4, boxes), (left, Stack([Gap(1), *words]))), hairline(width, 1.5, 0.5)], whole=True)


def _range_and_duration(listed: ListedSpell) -> tuple[str, str]:
    """Worked out for the caster, unless metamagic may have changed them."""
    reach, lasts, level = listed.spell.range, listed.spell.duration, listed.caster_level.total
    if listed.name != listed.spell.name:
        return reach, lasts
    if found := _GROWING_RANGE.fullmatch(reach):
        reach = f"{int(found[1]) + int(found[2]) * (level // max(1, int(found[3] or 1)))} ft."
    if (found := _GROWING_DURATION.fullmatch(lasts)) and (rounds := duration(lasts, level)):
        lasts = span_text(rounds) + (found[1] or "")
    return reach, lasts


def _blank(kind: str, boxed: bool, width: float) -> Block:
    """A line on which to write a spell."""
    marks: list[Mark] = [Rule(0, 14.5, width), label(width / 2, 11, width / 2, kind, SMALL, "right")]
    return Piece(15, [*marks, *([Box(4, 3.5, TICK, TICK)] if boxed else [])])
