"""The two faces of the card of one who stands alone: a hero, a great monster, an engine or a wall."""

from collections.abc import Iterator

from models.core.words import capitalized
from models.creature.labels import feats
from models.creature.sheet import Sheet
from models.encounter.objects import hardness, is_object
from views.printing.battle.card_heads import HEAD
from views.printing.battle.card_notes import KEY, LINE, TEXT, explanations, specials, within
from views.printing.battle.tracks import fit_tracks
from views.printing.battle.unit_faces import CAPTION, FIGURES, figure_rows, general_figures
from views.printing.phrases import AC_KEYS, routines, total
from views.printing.sheet.spells import spells_in_brief
from views.printing.typesetting.blocks import Block, Gap, Stack
from views.printing.typesetting.marks import BLACK, Box, Mark, Rule, Style
from views.printing.typesetting.text import Span, label

_ARMOR = 30  # the height of the frames for AC
_LEAST_TRACK = 50
_MOST_ROUTINES = {"melee": 3, "ranged": 2}
_CELL_WIDTH, _CELL_HEIGHT = 30, 19  # of a running track
_HERO = "A blow fells one of a unit at most."


def front(sheet: Sheet, width: float, height: float, pool: int | None = None) -> list[Mark]:
    rows = [] if is_object(sheet) else general_figures(sheet)
    top = HEAD + len(rows) * FIGURES + 3 * bool(rows)
    marks = [*(figure_rows(rows, HEAD, width) if rows else ()), *_armor(sheet, top, width)]
    attacks = _paragraphs(list(_attacks(sheet)), width, 10 * LINE)
    marks += attacks.at(0, top + _ARMOR + 3)
    top += _ARMOR + 3 + attacks.height
    facts = _workings(sheet) if is_object(sheet) else [specials(sheet, [], in_bands=False), [(_HERO, TEXT)]]
    notes = _paragraphs(facts, width, height - top - _LEAST_TRACK - 17)
    foot = height - notes.height
    marks += _hit_points(max(1, sheet.stat("hp").total), pool, top, width, foot - top - 5)
    return [*marks, Rule(0, foot - 2, width, weight=0.9, ink=BLACK), *notes.at(0, foot)]


def back(sheet: Sheet, width: float, height: float, pool: int | None = None) -> list[Mark]:
    """Its spells, uses and feats, and what its specials do. What is left is ruled for a pencil."""
    facts = [
        *((name.strip(), text) for name, text in spells_in_brief(sheet)),
        ("Uses", ", ".join(f"{each.name} ({each.refill_text})" for each in sheet.pools)),
        ("Feats", ", ".join(source.name for source in feats(sheet))),
    ]
    spans = [[(f"{name}: ", KEY), (capitalized(text), TEXT)] for name, text in facts if text]
    words = _paragraphs([] if is_object(sheet) else [*spans, explanations(sheet)], width, height - HEAD - 1)
    lines = range(int(HEAD + words.height) + 17, int(height), 17)
    return [*words.at(0, HEAD + 1), *(Rule(0, y, width) for y in lines)]


def _armor(sheet: Sheet, top: float, width: float) -> Iterator[Mark]:
    figures = {name: total(sheet, key) for name, key in zip(("AC", "Touch", "Flat-footed"), AC_KEYS, strict=True)}
    if is_object(sheet):
        figures = {"AC": figures["AC"], "hp": total(sheet, "hp")}
    if hardness(sheet) or is_object(sheet):
        figures["Hardness"] = str(hardness(sheet))
    each = (width + 3) / len(figures)
    for place, (caption, figure) in enumerate(figures.items()):
        yield Box(place * each + 0.5, top, each - 4, _ARMOR, 0.6 if place else 1.3, radius=3)
        yield label(place * each + 1, top + 9, each - 5, caption, CAPTION, "center", 5)
        yield label(place * each + 1, top + 25, each - 5, figure, Style(16, bold=True), "center", 4)


def _workings(sheet: Sheet) -> list[list[Span]]:
    """An object's front has room for all that there is to say of it."""
    numbers = {"Crew": "special.crew", "Break DC": "special.break_dc"}
    found = {name: sheet.stat(key).total for name, key in numbers.items()}
    figures = [span for name, value in found.items() if value for span in ((f"{name} ", KEY), (f"{value}. ", TEXT))]
    explained = explanations(sheet)
    return [figures, *(explained[start : start + 2] for start in range(0, len(explained), 2))]


def _attacks(sheet: Sheet) -> Iterator[list[Span]]:
    for kind, most in _MOST_ROUTINES.items():
        if found := routines(sheet, kind)[:most]:
            yield [(f"{kind.title()}: ", KEY), ("; or ".join(found), TEXT)]


def _paragraphs(paragraphs: list[list[Span]], width: float, height: float) -> Block:
    """Each on lines of its own if there is room, or else run together and made smaller."""
    paragraphs, lines = [each for each in paragraphs if each], max(1, int(height // LINE))
    apart = Stack(block for each in paragraphs for block in (within(each, width, lines), Gap(2)))
    if apart.height <= height:
        return apart
    return within(
        [span for *start, (text, style) in paragraphs for span in (*start, (_ended(text), style))], width, lines
    )


def _ended(text: str) -> str:
    return text.rstrip(". ") + ". "


def _hit_points(most: int, left: int | None, top: float, width: float, height: float) -> Iterator[Mark]:
    """A box for each, or if they would not fit, cells in which to write what is left."""
    (track,) = fit_tracks([(most, 1)], width, height - 12)
    boxed = track.worth == 1
    yield Rule(0, top, width, weight=0.9, ink=BLACK)
    yield label(0, top + 9, width, "Hit points" if boxed else "Hit points: write what is left", CAPTION)
    if boxed:
        yield from track.marks(0, top + 12, left)
        return
    across, down = int(width // _CELL_WIDTH), int((height - 12) // _CELL_HEIGHT)
    each = width / across
    yield from (
        Box(n % across * each, top + 12 + n // across * _CELL_HEIGHT, each, _CELL_HEIGHT) for n in range(across * down)
    )
    for place, number in enumerate(dict.fromkeys((most, most if left is None else left))):
        yield label(place * each + 1, top + 25.5, each - 2, str(number), Style(11, bold=True), "center", 3)
