"""The GM's roster: everyone in the order of turns, with room to keep their hit points."""

from collections.abc import Iterator

from models.core.words import counted
from models.encounter.bands import usual_attacks
from models.encounter.objects import hardness, is_inert, is_object
from models.encounter.unit import MEMBERS
from views.printing.battle.card_heads import side_band
from views.printing.battle.cards import Card
from views.printing.paper import Paper
from views.printing.pdf import Page
from views.printing.phrases import AC_KEYS, attack_text, defenses_in_brief, total
from views.printing.typesetting.blocks import Block, Gap, Piece, Stack
from views.printing.typesetting.marks import BLACK, SOFT, TINT, Box, Mark, Rule, Style
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import BODY, CAPTION, STRONG, title
from views.printing.typesetting.text import label, paragraph, shortened

_INDENT = 36  # the column for initiative
_CELL_WIDTH, _CELL_HEIGHT = 96, 17
_ROUNDS = 20
_SIDE_WIDTH = 130  # of a name in the heading


def roster_pages(cards: list[Card], paper: Paper) -> list[Page]:
    booklet = Booklet(paper)
    rolled = any(card.place for card in cards)
    under = "In the order of turns" if rolled else "Roll initiative for each kind, and write it in"
    booklet.add(Stack([title("Roster", under, list(_strengths(cards))[:6], booklet.width), _rounds(booklet.width)]))
    for group in groups_in_order(cards):
        booklet.add(_group(group, booklet.width), gap=6)
    booklet.fill_with_lines("Notes")
    return booklet.finished("Roster", "Numbers are before any penalty for wounds")


def groups_in_order(cards: list[Card]) -> list[list[Card]]:
    """Those alike who act together. Whoever has no place yet follows, the quickest first, and walls come last."""
    groups: list[list[Card]] = []
    for card in sorted((card for card in cards if card.place), key=lambda card: card.place or (), reverse=True):
        if groups and _likeness(groups[-1][0]) == _likeness(card):
            groups[-1].append(card)
        else:
            groups.append([card])
    waiting: dict[object, list[Card]] = {}
    for card in (card for card in cards if not card.place):
        waiting.setdefault(_likeness(card), []).append(card)
    later = sorted(waiting.values(), key=lambda g: (is_inert(g[0].sheet), -g[0].sheet.stat("initiative").total))
    return groups + later


def _likeness(card: Card) -> object:
    return card.side, card.name, card.alone, card.place and card.place[0], _numbers(card)


def _strengths(cards: list[Card]) -> Iterator[str]:
    for emblem, side in dict.fromkeys((card.emblem, card.side) for card in cards if card.side):
        units = sum(card.side == side and not card.alone for card in cards)
        alone = sum(card.side == side and card.alone for card in cards)
        parts = [f"{counted(units, 'unit')} of {MEMBERS}"] * bool(units) + [f"{alone} alone"] * bool(alone)
        yield f"{emblem} {shortened(side, BODY, _SIDE_WIDTH)}: {', '.join(parts)}"


def _rounds(width: float) -> Block:
    each = (width - _INDENT) / _ROUNDS
    marks: list[Mark] = [label(0, 15.5, _INDENT, "Round", STRONG)]
    for number in range(_ROUNDS):
        x = _INDENT + number * each
        marks += [Box(x, 5, each, 15), label(x, 15.5, each, str(number + 1), Style(8, ink=SOFT), "center")]
    return Piece(22, marks)


def _numbers(card: Card) -> str:
    sheet = card.sheet
    if is_object(sheet):
        facts = [f"AC {total(sheet, 'ac')}", f"hardness {hardness(sheet)}"]
    else:
        ac, touch, flat = (total(sheet, key) for key in AC_KEYS)
        saves = ", ".join(f"{name} {total(sheet, key)}" for key, name in sheet.saves.items())
        facts = [f"AC {ac}, touch {touch}, flat {flat}", saves, total(sheet, "speed"), *defenses_in_brief(sheet)]
    return " · ".join(facts)


def _group(cards: list[Card], width: float) -> Block:
    first, inner = cards[0], width - _INDENT
    name = label(_INDENT, 12.5, inner - 130, first.name + " (units)" * (not first.alone), Style(11, True), least=8)
    marks: list[Mark] = [Rule(0, 0, width, weight=0.9, ink=BLACK), name]
    marks += side_band(first, width - 124, 3, 124, 11.5, 2.5) if first.side else []
    if not is_inert(first.sheet):
        count = str(first.place[0]) if first.place else ""
        marks += [
            Box(0, 4, 30, 20, 0.9, TINT if count else None, 3),
            label(0, 19, 30, count, Style(13, True), "center", 6),
        ]
        marks.append(label(0, 32, 30, f"Init {total(first.sheet, 'initiative')}", CAPTION, "center", 4))
    hit_points = ", ".join(dict.fromkeys(total(card.sheet, "hp") for card in cards))
    texts = filter(
        None, (f"hp {hit_points} · {_numbers(first)}", "; ".join(map(attack_text, usual_attacks(first.sheet))))
    )
    words = Stack(paragraph(inner, (text, BODY)) for text in texts)
    top = Piece(18 + words.height, [*marks, *words.at(_INDENT, 16)])
    across = int(inner // _CELL_WIDTH)
    cards = sorted(cards, key=lambda card: card.number or 0)
    rows = (
        _cells(cards[start : start + across], inner / min(across, len(cards))) for start in range(0, len(cards), across)
    )
    again = Piece(14, [label(_INDENT, 9, inner, f"{first.name}, continued", STRONG)])
    return Stack([*rows, Gap(1)], heading=top, again=again, whole=True)


def _cells(cards: list[Card], each: float) -> Block:
    """For each figure its number, its hit points, and room to write them as they fall."""
    marks: list[Mark] = []
    for place, card in enumerate(cards):
        x, now = _INDENT + place * each, total(card.sheet, "hp") if card.hit_points is None else str(card.hit_points)
        marks += [Box(x, 0, 20, _CELL_HEIGHT, 0, TINT), Box(x, 0, each, _CELL_HEIGHT, 0.4)]
        marks.append(
            label(x + 1, 12, 18, "" if card.number is None else str(card.number), Style(10, True), "center", 4)
        )
        marks.append(label(x + 23, 11.5, 30, now, Style(8, ink=SOFT), least=4))
    return Piece(_CELL_HEIGHT, marks)
