"""The top of a sheet's first page: abilities, armor class, hit points, saves and the other numbers of a fight."""

from collections.abc import Iterator

from models.core.words import capitalized
from models.creature.labels import defenses, stat_label
from models.creature.sheet import Sheet
from models.encounter.vitality import temporary_hit_points
from models.stats.abilities import ABILITIES, Ability
from models.stats.modifier import BonusType
from views.printing.phrases import AC_KEYS, feature_names, other_speeds, parts_text, total
from views.printing.typesetting.blocks import GUTTER, Beside, Block, Gap, Piece, Stack, half, spaced
from views.printing.typesetting.marks import SOFT, TINT, Box, Mark, Rule, Style
from views.printing.typesetting.parts import (
    BODY,
    CAPTION,
    SMALL,
    STRONG,
    Column,
    Grid,
    entry,
    figure_box,
    heading,
    section,
)
from views.printing.typesetting.text import label, paragraph

# These rows are there even when empty, for a pencil to fill in.
_USUAL_AC_TYPES = tuple(map(BonusType, ("base", "armor", "shield", "ability", "natural", "deflection", "dodge")))
_AC_TYPE_NAMES = {
    BonusType.ABILITY: "Ability",
    BonusType.UNTYPED: "Other",
    BonusType.NATURAL_ENHANCEMENT: "Natural enh.",
}
_AC_COLUMN = 34
_FIGURE_WIDTH = 38


def abilities(sheet: Sheet, width: float) -> Block:
    each = (width - 5 * 6) / 6
    return Beside(*((place * (each + 6), _ability(sheet, name, each)) for place, name in enumerate(ABILITIES)))


def _ability(sheet: Sheet, ability: Ability, width: float) -> Block:
    found = sheet.stat(f"ability.{ability}")
    score, modifier = ("—", "—") if found.absent else (str(found.total), f"{sheet.modifier(ability):+}")
    marks: list[Mark] = [
        Box(0, 0, width, 36, 0, TINT, 3),
        label(7, 13, width / 2, ability.upper(), Style(8.5, bold=True)),
        label(7, 29, width / 2 - 12, score, Style(13), least=4),
        label(width / 2 - 4, 25.5, width / 2 - 3, modifier, Style(20, bold=True), "right", 4),
    ]
    parts = parts_text(found, signed=False) if len(found.parts) > 1 else ""
    return Stack([Piece(38, marks), Beside((1, paragraph(width - 2, (parts, SMALL.sized(6.5)))))])


def defense(sheet: Sheet, width: float) -> Block:
    each = half(width)
    left = Stack(spaced([_armor_class(sheet, each), Stack(_protections(sheet, each))], 4))
    right = Stack(spaced([_hit_points(sheet, each), section("Saving throws", each, _saves(sheet, each))], 8))
    return Beside((0, left), (each + GUTTER, right))


def _armor_class(sheet: Sheet, width: float) -> Block | None:
    grid = Grid(width, Column("", 46), Column(""), *(Column("", _AC_COLUMN, "center") for _ in AC_KEYS))
    marks: list[Mark] = []
    for key, caption, x in zip(AC_KEYS, ("AC", "Touch", "Flat-footed"), grid.lefts[2:], strict=True):
        marks += figure_box(x, _AC_COLUMN, 28, total(sheet, key), 18 if key == "ac" else 14, strong=key == "ac")
        marks.append(label(x - 3, 36, _AC_COLUMN + 6, caption, CAPTION, "center", 5))
    marks += [label(0, 36, 46, "Bonus type", CAPTION), label(grid.lefts[1], 36, 46, "From", CAPTION)]
    columns = [sheet.stat(key).by_type() for key in AC_KEYS]
    rows: list[Block] = [Gap(1), Piece(40, marks)]
    for bonus_type in BonusType:
        if bonus_type in _USUAL_AC_TYPES or any(column.get(bonus_type) for column in columns):
            parts = (part for key in AC_KEYS for part in sheet.stat(key).parts if part.type is bonus_type)
            sources = ", ".join(dict.fromkeys(part.source for part in parts if part.source != "Base"))
            sign, given = "" if bonus_type is BonusType.BASE else "+", any(bonus_type in c for c in columns)
            values = [f"{c[bonus_type]:{sign}}" if bonus_type in c else "–" * given for c in columns]
            name = _AC_TYPE_NAMES.get(bonus_type, capitalized(bonus_type))
            named = paragraph(50, (name, Style(8, ink=0 if given else SOFT)), leading=11)
            rows.append(grid.row(named, (sources, SMALL), (values[0], STRONG), *values[1:], padding=0.5))
    lost = "; ".join(f"{line.value:+} {line.source}: {line.reason}" for line in sheet.stat("ac").suppressed)
    rows += [Gap(2), paragraph(width, ("Not counted  ", CAPTION), (lost, SMALL))] if lost else []
    return section("Armor class", width, rows)


def _protections(sheet: Sheet, width: float) -> Iterator[Block]:
    for name, found in (("Defenses", defenses(sheet)), ("Senses", feature_names(sheet, "sense"))):
        if found:
            yield entry(width, name, capitalized("; ".join(found)))


def _hit_points(sheet: Sheet, width: float) -> Block:
    """The wounds of the day of printing are noted small, and the frames left to the pencil."""
    creature, left, split = sheet.creature, 58, width - 58
    temporary = temporary_hit_points(sheet)
    today = f"{sheet.hit_points_left} + {temporary} temporary" if temporary else f"{sheet.hit_points_left} when printed"
    now = f"Current ({today})" if creature.damage or temporary else "Current"
    marks = [
        *figure_box(0, 52, 50, total(sheet, "hp"), 22, strong=True),
        Box(left, 0, width - left, 50, 0.7, radius=3),
        Rule(split, 0, 0, 50),
        label(left + 4, 9, split - left - 8, now, CAPTION, least=5),
        label(split + 4, 9, 52, f"Nonlethal {creature.nonlethal or ''}".strip(), CAPTION, least=4),
    ]
    parts = paragraph(width, (parts_text(sheet.stat("hp"), signed=False), SMALL))
    return Stack([Gap(1), Piece(53, marks), parts], heading=heading("Hit points", width))


def _saves(sheet: Sheet, width: float) -> list[Block]:
    return [Gap(1), *spaced((_explained(sheet, key, width) for key in sheet.saves), 3)]


def others(sheet: Sheet, width: float) -> Block:
    keys = ["initiative", "speed", "bab", "grapple", "reach"]
    keys += ["check_penalty"] if sheet.stat("check_penalty").total else []
    arcane = any(caster.casting.tradition == "arcane" for caster in sheet.casters)
    keys += ["spell_failure"] if arcane and sheet.stat("spell_failure").total else []
    keys += sheet.specials
    each = (width - GUTTER) / 4 - 3
    lefts = (0, each + 6, half(width) + GUTTER, half(width) + GUTTER + each + 6)
    tiles = [_explained(sheet, key, each) for key in keys]
    return Stack(spaced((Beside(*zip(lefts, tiles[n : n + 4], strict=False)) for n in range(0, len(tiles), 4)), 4))


def _explained(sheet: Sheet, key: str, width: float) -> Block:
    """A number in its frame, with its name and its parts beside it."""
    found, beside = sheet.stat(key), width - _FIGURE_WIDTH - 6
    parts = parts_text(found, signed=key not in ("speed", "reach"))
    parts = "" if key in ("speed", "reach") and len(found.parts) == 1 else parts
    further = ", ".join(other_speeds(sheet)) if key == "speed" else ""
    words = [
        paragraph(beside, (stat_label(sheet, key), STRONG)),
        paragraph(beside, (further, BODY.sized(8))),
        paragraph(beside, (" ".join(filter(None, (parts, *found.notes))), SMALL), leading=8.4),
    ]
    frame = Piece(22, figure_box(0, _FIGURE_WIDTH, 22, total(sheet, key), 13))
    text = Stack(words)
    return Beside((0, frame), (_FIGURE_WIDTH + 6, Stack([Gap(max(0, (22 - text.height) / 2)), text])))
