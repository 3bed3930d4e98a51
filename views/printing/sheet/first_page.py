"""A sheet's first page: all that a player needs in a fight."""

from collections.abc import Iterator
from functools import partial

from models.advancement.experience import progress_text
from models.creature.attack_table import TableRow, pinned_rows
from models.creature.labels import description
from models.creature.pools import PoolState
from models.creature.sheet import Sheet
from models.creature.sources import usual_level
from models.creature.time_left import time_left
from models.stats.abilities import ABILITIES
from models.stats.breakdown import Line
from views.printing.phrases import (
    attack_name,
    attack_notes,
    bonuses_text,
    conditional_dice,
    conditional_modifiers,
    conditional_on_attacks,
    nature_text,
    parts_text,
    typed,
)
from views.printing.sheet import numbers
from views.printing.sheet.portrait import with_portrait
from views.printing.sheet.states import states
from views.printing.subject import Subject
from views.printing.typesetting.blocks import GUTTER, Beside, Block, Gap, Piece, Stack, half, spaced
from views.printing.typesetting.marks import Box, Mark, Rule, Style
from views.printing.typesetting.parts import (
    BODY,
    CAPTION,
    FIGURE,
    MOST_TICKS,
    SECTION_GAP,
    SMALL,
    STRONG,
    Column,
    Grid,
    entry,
    hairline,
    ruled,
    section,
    ticks,
    ticks_width,
    title,
)
from views.printing.typesetting.text import label, paragraph


def first_page(subject: Subject, width: float) -> Block:
    sheet = subject.sheet
    situation = sheet.situation.describe(sheet.library)
    xp = progress_text(sheet) if sheet.creature.xp else ""
    aside = [line for line in (subject.campaign, nature_text(sheet), xp) if line]
    under = description(sheet) + (f" — {situation.lower()}" if situation else "")
    head = with_portrait(subject.portrait, partial(title, sheet.creature.name, under, aside), width)
    top = Stack([head, Gap(7), numbers.abilities(sheet, width)])
    blocks = (
        Stack([top, Gap(6), numbers.defense(sheet, width)]),
        Stack([hairline(width, 0, 6), numbers.others(sheet, width)]),
        _attacks(sheet, width),
        states(sheet, width),
        _at_times(subject, width),
    )
    return Stack(spaced(blocks, SECTION_GAP - 2))


def _attacks(sheet: Sheet, width: float) -> Block | None:
    columns = Column("Weapon"), Column("Full attack", 140), Column("Damage", 128), Column("Critical", 42)
    grid = Grid(width, *columns, Column("Range", 34, "right"))
    rows = [_attack(row, grid) for row in pinned_rows(sheet)]
    return section("Attacks", width, [*rows, *ruled(width, 1)], columns=grid.captions())


def _attack(row: TableRow, grid: Grid) -> Block:
    found = row.attack
    joins = row.origin == "standard" and not found.wielding.leads  # part of the full attack above it
    name = [("and " * joins, BODY), (row.row.name or attack_name(found), Style(9, bold=True))]
    circumstances = row.circumstances.lower()
    details = [found.name * bool(row.row.name), circumstances, *attack_notes(found)]
    extra = "".join(f" + {dice}" for dice in found.extra)
    damage = [(str(found.damage), FIGURE), (extra, BODY)] if found.dice else [(found.damage_text, FIGURE)]
    fine = SMALL.sized(6.5)

    def cell(place: int, spans: list[tuple[str, Style]], under: str, style: Style = fine) -> Block:
        width = grid.widths[place]
        return Stack([paragraph(width, *spans, leading=11.5), paragraph(width, (under, style), leading=7.8)])

    return grid.row(
        cell(0, name, ", ".join(filter(None, details)), SMALL),
        cell(1, [(bonuses_text(found), FIGURE)], parts_text(found.to_hit)),
        cell(2, damage, parts_text(found.damage_bonus)),
        found.critical_text,
        f"{found.range} ft" if found.range else "melee" * (found.kind == "melee"),
        padding=1.5,
    )


def _at_times(subject: Subject, width: float) -> Block | None:
    """Conditional modifiers, uses and effects, each in whichever column is the shorter so far."""
    each, sheet = half(width), subject.sheet
    found = (
        section("Conditional modifiers", each, _conditional(sheet, each)),
        section("Uses", each, (_pool(pool, each) for pool in sheet.pools)),
        section("Effects in force", each, _effects(subject, each)),
    )
    left: list[Block] = []
    right: list[Block] = []
    for block in filter(None, found):
        min(left, right, key=lambda column: Stack(column).height).append(block)
    return Beside((0, Stack(spaced(left, 7))), (each + GUTTER, Stack(spaced(right, 7)))) if left else None


def _conditional(sheet: Sheet, width: float) -> Iterator[Block]:
    yield from (_at_times_line(f"+{dice}", text, source, width) for dice, text, source in conditional_dice(sheet))
    keys = [key for key in sheet.keys if not key.startswith("skill.")] + [f"check.{name}" for name in ABILITIES]
    for line, changed in conditional_modifiers(sheet, keys) + conditional_on_attacks(sheet.attacks):
        yield conditional_line(line, changed, width)


def conditional_line(line: Line, changed: str, width: float) -> Block:
    value, _, bonus_type = typed(line).partition(" ")
    source = ", ".join(filter(None, (line.source, bonus_type * (bonus_type not in line.source.lower()))))
    return _at_times_line(value, f"{changed} {line.when}", source, width)


def _at_times_line(value: str, text: str, source: str, width: float) -> Block:
    words = paragraph(width - 28, (f"{text}  ", Style(8)), (source, SMALL.sized(6.5)), leading=10)
    return Stack([Beside((0, Piece(10, [label(0, 7.6, 24, value, STRONG, "right", 3)])), (28, words)), Gap(1.5)])


def _pool(pool: PoolState, width: float) -> Block:
    name = (f"{pool.name}  ", STRONG), (pool.refill_text, SMALL)
    if pool.size > MOST_TICKS or pool.is_earned or pool.spent < 0 or pool.regains:
        left = f"Left ({pool.left} when printed)" if pool.spent else "Left"
        marks: list[Mark] = [Box(0, 1, width, 20, radius=3), label(4, 9, width - 8, left, CAPTION)]
        return Stack([paragraph(width, *name), Piece(24, marks)], whole=True)
    needed, boxes = ticks_width(pool.size), ticks(pool.size, width, pool.spent)
    if needed > width / 2:
        return Stack([paragraph(width, *name), boxes, hairline(width)], whole=True)
    row = Beside((0, paragraph(width - needed - 6, *name, leading=11)), (width - needed, boxes))
    return Stack([row, Piece(3, [Rule(0, 1.5, width)])], whole=True)


def _effects(subject: Subject, width: float) -> Iterator[Block]:
    sheet = subject.sheet
    for effect in sheet.effects_in_force:
        lasting = sheet.library.lasting(effect.entry)
        level = (effect.level or usual_level(sheet, lasting)) if usual_level(sheet, lasting) else 0
        bearer = sheet.inventory.by_id.get(effect.on or "")
        notes = (
            effect.choice,
            f"on {bearer.name}" if bearer else "",
            f"CL {level}" if level else str(effect.level or ""),
            time_left(effect, subject.now),
        )
        yield entry(width, lasting.name, lasting.summary, ", ".join(filter(None, notes)))
