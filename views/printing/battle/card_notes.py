"""The words at the foot of a unit card: defenses and specials in brief, and on the back what they do."""

from models.content.casing import lowered
from models.core.words import capitalized, uncapitalized
from models.creature.attacks import Attack
from models.creature.labels import summary
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.encounter.bands import WORST_PENALTY, usual_attacks
from models.stats.targets import split_targets
from views.printing.phrases import (
    attack_text,
    category,
    conditional_dice,
    conditional_modifiers,
    conditional_on_attacks,
    defenses_in_brief,
    distinct_features,
    feature_title,
    in_brief,
    other_speeds,
)
from views.printing.typesetting.blocks import Block, Stack
from views.printing.typesetting.marks import Style
from views.printing.typesetting.text import Span, paragraph, shortened, wrapped

TEXT, KEY = Style(8), Style(8, bold=True)
LINE = 9.2
_SMALLER = (7.4, 6.8, 6.2)  # the sizes that a long paragraph tries in turn
_TIGHT = 1.08  # their leading


def specials(sheet: Sheet, further: list[Attack], in_bands: bool = True) -> list[Span]:
    """`further` are the attacks of its routine for which the bands have no column."""
    riders: dict[str, list[str]] = {}
    attacks = usual_attacks(sheet)
    for attack in attacks:
        for rider in (
            (*(f"plus {extra}" for extra in attack.extra), *attack.notes) if in_bands and attack not in further else ()
        ):
            riders.setdefault(rider, []).append(attack.name.lower())
    named = [sheet.library.templates[template].name for template in sheet.creature.templates]
    found = [s for kind in ("attack", "defense", "sense") for s in distinct_features(sheet) if category(s) == kind]
    named += (feature_title(source) for source in found if not _is_among_defenses(source, sheet))
    named += map(feature_title, _other_features(sheet))
    situational = conditional_modifiers(sheet, ("ac", *sheet.saves)) + conditional_on_attacks(attacks)
    facts = {
        "Also, less the penalty": [attack_text(attack) for attack in further],
        "Defenses": defenses_in_brief(sheet),
        "Effects": [lowered(sheet.library.lasting(e.entry).name, sheet.library) for e in sheet.effects_in_force],
        "Special": [
            *(f"{', '.join(weapons)}: {rider}" for rider, weapons in riders.items()),
            *other_speeds(sheet),
            *map(uncapitalized, named),
            *(text.replace(" against ", " vs ") for text in in_brief(situational)),
            *(f"+{dice} {text}" for dice, text, _ in conditional_dice(sheet)),
        ],
    }
    spans: list[Span] = []
    for name, texts in facts.items():
        spans += [(f"{name}: ", KEY), (capitalized("; ".join(texts)).rstrip(".") + ". ", TEXT)] if texts else []
    if in_bands and any(a.damage and a.damage.count + a.damage.bonus <= WORST_PENALTY for a in attacks):
        spans.append(("A hit deals at least 1.", TEXT))
    return spans


def explanations(sheet: Sheet) -> list[Span]:
    """What its special attacks do, then its defenses, then the rest."""
    found = [s for kind in ("attack", "defense") for s in distinct_features(sheet) if category(s) == kind]
    found += _other_features(sheet)
    return [span for s in found if summary(s) for span in ((f"{feature_title(s)}: ", KEY), (f"{summary(s)} ", TEXT))]


def _is_among_defenses(source: Source, sheet: Sheet) -> bool:
    gives = source.gives
    in_numbers = any(target in sheet.defenses for m in gives.modifiers for target in split_targets(m.target))
    return category(source) == "defense" and (in_numbers or any(tag.startswith("immune:") for tag in gives.tags))


def _other_features(sheet: Sheet) -> list[Source]:
    """A monster's features of no category, but for those that are already in its numbers."""
    found = distinct_features(sheet) if sheet.creature.stock else []
    return [source for source in found if not (category(source) or source.gives.modifiers or source.gives.tags)]


def least_height(spans: list[Span], width: float) -> float:
    return len(wrapped(width, _sized(spans, _SMALLER[-1]))) * _SMALLER[-1] * _TIGHT


def is_cut_short(spans: list[Span], width: float, most_lines: int) -> bool:
    return least_height(spans, width) > most_lines * LINE


def _sized(spans: list[Span], size: float) -> tuple[Span, ...]:
    return tuple((text, style.sized(size)) for text, style in spans)


def within(spans: list[Span], width: float, most_lines: int, sizes: tuple[float, ...] = _SMALLER) -> Block:
    """A paragraph no taller than so many usual lines. It shrinks a little before its end is cut off."""
    leading, height, lines = LINE, most_lines * LINE, wrapped(width, tuple(spans))
    for size in sizes:
        if len(lines) > most_lines:
            leading, lines = min(LINE, size * _TIGHT), wrapped(width, _sized(spans, size))
            most_lines = int(height / leading)
    if len(lines) > most_lines:
        *start, (text, style) = lines[most_lines - 1]
        room = width - sum(before.width(words) for words, before in start)
        lines[most_lines - 1 :] = [[*start, (shortened(text + "…", style, room), style)]]
    return Stack(paragraph(width + 8, *line, leading=leading) for line in lines)
