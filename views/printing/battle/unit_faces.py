"""The two faces of a unit card, but for the head, which differs from card to card."""

from collections.abc import Iterator

from models.core.words import capitalized
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.encounter.bands import Band, bands, hero_blow_text, least_damage_text, shown_hit_points, usual_attacks
from models.encounter.unit import MEMBERS
from views.printing.battle.card_heads import HEAD
from views.printing.battle.card_notes import KEY, LINE, TEXT, explanations, is_cut_short, least_height, specials, within
from views.printing.battle.tracks import Track, fit_tracks
from views.printing.phrases import (
    AC_KEYS,
    attack_name,
    attack_text,
    bonuses_text,
    total,
)
from views.printing.typesetting.marks import BLACK, SOFT, TINT, WHITE, Box, Mark, Rule, Style
from views.printing.typesetting.text import label

CAPTION = Style(7, bold=True, ink=SOFT)
FIGURES = 23  # the height of a row of figures under their captions
_PENALTY, _AC = 15, 27  # the widths of a band's first two columns
_ATTACK_COLUMNS, _COLUMN_GAP = 3, 6
_BONUS, _DAMAGE = Style(12.5, bold=True), Style(12)
_LEAST_CELL_SCALE = 0.75


def front(sheet: Sheet, width: float, height: float, pool: int | None = None) -> list[Mark]:
    """What it has lost is ticked, if its `pool` is given."""
    found, attacks = bands(sheet), usual_attacks(sheet)
    # The first at range always has a column. A long routine's lesser attacks go among the specials.
    ranged = [attack for attack in attacks if attack.kind == "ranged"][:1]
    shown = [a for a in attacks if a not in ranged][: _ATTACK_COLUMNS - len(ranged)] + ranged
    marks = list(figure_rows(general_figures(sheet), HEAD, width))
    top, left = HEAD + 2 * FIGURES + 2, _PENALTY + _AC + 5
    each = (width - left + _COLUMN_GAP) / max(1, len(shown))
    marks += _column_heads(shown, left, each, top)
    top += 19
    widest = max((_cell_width(band.attack(attack)) for band in found for attack in shown), default=1)
    scale = min(1, (each - _COLUMN_GAP) / widest)
    stacked = scale < _LEAST_CELL_SCALE
    line = 21 if stacked else 3 + 11 * scale
    spare = height - top - len(found) * (line + 3) - 2 * LINE - 5
    notes = specials(sheet, [attack for attack in attacks if attack not in shown])
    for_tracks = 8 * len(found) + found[0].hit_points / 3
    if is_cut_short(notes, width, int((spare - for_tracks) // LINE)):  # boxes can stand for more, and words cannot
        for_tracks = max(6.5 * len(found), min(for_tracks, spare - least_height(notes, width) - LINE))
    brief = within(notes, width, max(4, int((spare - for_tracks) // LINE)))
    tracks = fit_tracks([(band.most, band.least) for band in found], width - left, spare - brief.height)
    slack = min(16, (spare - brief.height - sum(track.height for track in tracks)) / len(found))
    for band, track in zip(found, tracks, strict=True):
        tall, y = line + 3 + track.height + slack, top + slack / 2
        marks += _band(band, top, tall, width)
        for place, attack in enumerate(shown):
            marks += _attack_cell(band.attack(attack), left + place * each, y, each - _COLUMN_GAP, scale)
        marks += track.marks(left, y + line, None if pool is None else shown_hit_points(pool))
        marks += track.range_marks(band.range_text, left, y + line, width - left)
        top += tall
    marks.append(Rule(0, top, width, weight=0.9, ink=BLACK))
    marks += _hero_line(found[0].most, tracks[0], top + 2, width)
    return [*marks, *brief.at(0, top + 2 * LINE + 5)]


def back(sheet: Sheet, width: float, height: float, pool: int | None = None) -> list[Mark]:
    """For when the unit splits. Single figures take no penalty for wounds."""
    keys = {"hp": "hp each", "ac": "AC", "ac.touch": "Touch", "ac.flat_footed": "Flat-footed"}
    figures = {caption: total(sheet, key) for key, caption in keys.items()}
    attacks = within([("; ".join(map(attack_text, usual_attacks(sheet))), TEXT)], width, 4)
    top = HEAD + FIGURES + 3
    marks = [*figure_rows([figures], HEAD, width), *attacks.at(0, top)]
    top += attacks.height + 3
    most = max(1, sheet.stat("hp").total)
    for_tracks = MEMBERS * (4 + 7 * min(max(2, -(-most // 25)), 4))  # two to four rows of the smallest boxes
    explained = within(explanations(sheet), width, max(4, int((height - LINE - 5 - top - for_tracks) // LINE)))
    foot = height - LINE - 3 - explained.height
    each = (foot - top) / MEMBERS
    (track,) = fit_tracks([(most, 1)], width - 16, each - 4)
    for member in range(MEMBERS):
        y = top + member * each
        marks += [Rule(0, y, width, ink=BLACK), label(0, y + each / 2 + 4, 14, "ABCDE"[member], Style(12, bold=True))]
        remaining = None if pool is None else max(0, pool - member * most)
        marks += track.marks(16, y + (each - track.height) / 2, remaining)
    note = f"A box is {track.worth} hp. " * (track.worth > 1) + "Split members take no wound penalty."
    marks += [Rule(0, foot, width, ink=BLACK), label(0, foot + 9.5, width, note, TEXT, least=5)]
    return [*marks, *explained.at(0, foot + LINE + 3)]


def general_figures(sheet: Sheet) -> list[dict[str, str]]:
    moving = {"Init": "initiative", "Speed": "speed", "Reach": "reach", "Grapple": "grapple"}
    saves = {name: key for key, name in sheet.saves.items()}
    first, second = ({caption: total(sheet, key) for caption, key in row.items()} for row in (moving, saves))
    return [first, second | {"hp": str(max(1, sheet.stat("hp").total))}]


def figure_rows(rows: list[dict[str, str]], top: float, width: float) -> Iterator[Mark]:
    yield Box(0, top, width, len(rows) * FIGURES, 0, TINT, 3)
    for number, row in enumerate(rows):
        y, each = top + number * FIGURES, width / len(row)
        for place, (caption, figure) in enumerate(row.items()):
            yield label(place * each, y + 8, each, caption, CAPTION, "center", 5)
            yield label(place * each + 1, y + 19.5, each - 2, figure, Style(12, bold=True), "center", 4)


def _column_heads(attacks: list[Attack], left: float, each: float, top: float) -> Iterator[Mark]:
    name, note, width = Style(8.5, bold=True), Style(7, ink=SOFT), each - _COLUMN_GAP
    yield label(_PENALTY, top + 8, _AC + 1, "AC", name, "center")
    yield label(0, top + 16, _PENALTY + _AC - 2, "touch/flat", note, "right")
    for place, attack in enumerate(attacks):
        critical = attack.critical_text.removesuffix("/×2") if attack.critical_text not in ("×2", "—") else ""
        use = f"{attack.range} ft" if attack.range else attack.kind if attack.wielding.leads else "also"
        yield label(left + place * each, top + 8, width, _short_name(attack, name.sized(7), width), name, least=5.5)
        yield label(left + place * each, top + 16, width, ", ".join(filter(None, (use, critical))), note, least=5)


def _short_name(attack: Attack, style: Style, width: float) -> str:
    """The end of a weapon's name says most: a "+1 composite longbow (+2 Str)" is a longbow."""
    holding = attack.wielding.arm.holding
    plain = (holding.gear.ordinary.name if holding else attack_name(attack)).split()
    endings = (" ".join(plain[start:]) for start in range(len(plain) if holding else 1))
    names = [attack_name(attack), *map(capitalized, endings)]
    return next((name for name in names if style.width(name) <= width), names[-1])


def _band(band: Band, top: float, tall: float, width: float) -> Iterator[Mark]:
    ac, touch, flat = (band.stat(key).total for key in AC_KEYS)
    middle = top + tall / 2
    yield Box(0, top, _PENALTY, tall, 0, BLACK if band.penalty else TINT)
    yield Rule(0, top, width, weight=0.6, ink=BLACK)
    yield Rule(0, top, _PENALTY, weight=0.6, ink=WHITE if band.penalty else BLACK)
    ink = WHITE if band.penalty else BLACK
    yield label(0, middle + 3.5, _PENALTY, str(band.penalty), Style(9.5, True, ink), "center")
    yield label(_PENALTY, middle + 1.5, _AC + 1, str(ac), Style(14, bold=True), "center", 5)
    yield label(_PENALTY + 1, middle + 10, _AC, f"{touch}/{flat}", Style(8), "center", 4)


def _cell_texts(attack: Attack) -> tuple[str, str]:
    damage = least_damage_text(attack)
    return bonuses_text(attack), f"{damage} hp" if damage.isdigit() else damage


def _cell_width(attack: Attack) -> float:
    bonuses, damage = _cell_texts(attack)
    return _BONUS.width(bonuses + " ") + _DAMAGE.width(damage)


def _attack_cell(attack: Attack, x: float, top: float, width: float, scale: float) -> list[Mark]:
    """The bonuses and the damage side by side, or one over the other if they would be too small."""
    bonuses, damage = _cell_texts(attack)
    if scale < _LEAST_CELL_SCALE:
        upper = label(x, top + 9.5, width, bonuses, _BONUS.sized(10), least=4)
        return [upper, label(x, top + 18.7, width, damage, _DAMAGE.sized(9.5), least=4)]
    y = top + 0.5 + 11 * scale
    first = label(x, y, width, bonuses, _BONUS.sized(_BONUS.size * scale))
    return [first, label(x + first.style.width(bonuses + " "), y, width, damage, _DAMAGE.sized(_DAMAGE.size * scale))]


def _hero_line(hit_points: int, track: Track, top: float, width: float) -> list[Mark]:
    blow, kills = hero_blow_text(hit_points, track.worth)
    start = KEY.width("Hero’s blow: ")
    return [
        label(0, top + 7.5, width, "Hero’s blow:", KEY),
        label(
            start, top + 7.5, width - start, blow + f" A box is {track.worth} hp." * (track.worth > 1), TEXT, least=5
        ),
        label(0, top + 7.5 + LINE, width, kills, TEXT, least=5),
    ]
