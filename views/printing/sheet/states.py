"""A creature's named states side by side: raging, buffed, as a bear."""

from collections.abc import Callable

from models.creature.sheet import Sheet
from views.printing.phrases import AC_KEYS, defenses_in_brief, routines, speeds_text, total
from views.printing.typesetting.blocks import Block, Stack, spaced
from views.printing.typesetting.parts import BODY, CAPTION, SMALL, STRONG, Cell, Column, Grid, section
from views.printing.typesetting.text import paragraph

_ACROSS = 3  # states beside the usual one; more make another table


def _totals(*keys: str) -> Callable[[Sheet], str]:
    return lambda sheet: " / ".join(total(sheet, key) for key in keys)


# Each row's name, its text, and whether it is there even if no state changes it.
_ROWS: tuple[tuple[str, Callable[[Sheet], str], bool], ...] = (
    ("AC / touch / flat", _totals(*AC_KEYS), True),
    ("Saves", lambda sheet: ", ".join(f"{name} {total(sheet, key)}" for key, name in sheet.saves.items()), True),
    ("Hit points", _totals("hp"), False),
    ("Str / Dex / Con", _totals("ability.str", "ability.dex", "ability.con"), False),
    ("Int / Wis / Cha", _totals("ability.int", "ability.wis", "ability.cha"), False),
    ("Initiative / grapple", _totals("initiative", "grapple"), False),
    ("Size and reach", lambda sheet: f"{sheet.whole_size.title()}, {total(sheet, 'reach')}", False),
    ("Speed", speeds_text, False),
    ("Defenses", lambda sheet: "; ".join(defenses_in_brief(sheet)), False),
    ("Melee", lambda sheet: next(iter(routines(sheet, "melee")), ""), True),
    ("Ranged", lambda sheet: next(iter(routines(sheet, "ranged")), ""), True),
)


def states(sheet: Sheet, width: float) -> Block | None:
    named = [(state.name, sheet.under(state.situation)) for state in sheet.creature.states]
    tables = (_table(sheet, named[first : first + _ACROSS], width) for first in range(0, len(named), _ACROSS))
    return Stack(spaced(tables, 8)) if named else None


def _table(usual: Sheet, named: list[tuple[str, Sheet]], width: float) -> Block | None:
    grid = Grid(width, Column("", 68), *(Column("") for _ in range(len(named) + 1)))
    each = grid.widths[1]
    heads: list[Cell] = ["", ("As above", STRONG)]
    for name, sheet in named:
        situation = sheet.situation.describe(sheet.library)
        under = paragraph(each, (situation * (situation.lower() != name.lower()), SMALL.sized(6.5)))
        heads.append(Stack([paragraph(each, (name, STRONG), leading=11), under]))
    rows = [grid.row(*heads)]
    for name, text_of, always in _ROWS:
        plain, others = text_of(usual), [text_of(sheet) for _, sheet in named]
        if any(text != plain for text in others) or (always and plain):
            cells = [(text or "—", (BODY if text == plain else STRONG).sized(8)) for text in (plain, *others)]
            rows.append(grid.row((name, CAPTION), *cells, padding=0.5))
    return section("States", width, rows, "what changes is in bold")
