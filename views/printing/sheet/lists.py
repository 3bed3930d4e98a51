"""The lists on a sheet's later pages: skills, feats, features and gear."""

from collections.abc import Iterator

from models.content.characters import Skill
from models.content.items import Use
from models.core.weight import COIN, weight_text
from models.core.words import capitalized
from models.creature.labels import feats, load_costs, summary
from models.creature.sheet import Sheet
from models.creature.skills import key_ability, own_ranks, skill_key, worth_listing
from models.gear.inventory import Holding
from models.stats.breakdown import Line, itemized
from models.stats.modifier import BonusType
from views.printing.phrases import conditional_modifiers, distinct_features, feature_title, parts_text, total
from views.printing.sheet.first_page import conditional_line
from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack
from views.printing.typesetting.marks import SOFT, TINT, Box, Mark, Style
from views.printing.typesetting.parts import (
    BODY,
    CAPTION,
    MOST_TICKS,
    SMALL,
    STRONG,
    Column,
    Grid,
    entry,
    ruled,
    section,
    ticks,
)
from views.printing.typesetting.text import label, paragraph, unbroken

_INDENT, _DEEPEST_INDENT = 9, 72


def skills(sheet: Sheet, width: float) -> Block | None:
    columns = Column("Skill", 88), Column("Total", 22, "right"), Column("Ranks", 24, "right")
    grid = Grid(width, *columns, Column("Ability", 32, "right"), Column("  Other"))
    listed = sorted(worth_listing(sheet), key=lambda skill: skill.name)
    others = [_other_parts(sheet, skill) for skill in listed if skill.ability]
    shared = [part for part in others[0] if all(part in found for found in others)] if others else []
    rows = [_skill(sheet, skill, shared, grid) for skill in listed]
    rows += [Gap(4), entry(width, "In every skill", _parts(shared))] if shared else [Gap(4)]
    conditional = [conditional_line(*found, width) for found in conditional_modifiers(sheet, map(skill_key, listed))]
    languages = entry(width, "Languages", ", ".join(sheet.body.languages)) if sheet.body.languages else None
    return section("Skills", width, [*rows, *conditional, languages], "trained in bold", grid.captions())


def _other_parts(sheet: Sheet, skill: Skill) -> list[Line]:
    parts = sheet.stat(skill_key(skill)).parts
    return [part for part in parts if part.value and part.type not in (BonusType.RANKS, BonusType.ABILITY)]


def _parts(parts: list[Line]) -> str:
    return parts_text(itemized(parts))


def _skill(sheet: Sheet, skill: Skill, shared: list[Line], grid: Grid) -> Block:
    key, ability = skill_key(skill), key_ability(sheet, skill)
    halves = 2 * sum(line.value for line in own_ranks(sheet, skill)) + sheet.half_ranks.get(skill.id, 0) % 2
    words = _parts([part for part in _other_parts(sheet, skill) if part not in shared])
    others = paragraph(grid.widths[4] - 4, (words, SMALL.sized(6.5)), leading=7.6)
    return grid.row(
        (skill.name, (STRONG if halves else BODY).sized(8)),
        (total(sheet, key), STRONG if halves else BODY),
        (f"{halves // 2 or ''}{'½' * (halves % 2)}", BODY.sized(8)),
        (f"{ability.title()} {sheet.modifier(ability):+}" if ability else "", SMALL),
        Beside((4, Stack([Gap(1.8), others]))),
        padding=0.6,
    )


def feat_list(sheet: Sheet, width: float) -> Block | None:
    rows = []
    for source in feats(sheet):
        times = source.variables.get("times", 1)
        lapsed = source.needs_prerequisites and source.name in sheet.lapsed_feats
        note = "(not in force: a prerequisite is missing)" if lapsed else f"×{times}" * (times > 1)
        rows.append(entry(width, source.name, summary(source), note))
    return section("Feats", width, rows)


def feature_list(sheet: Sheet, width: float) -> Block | None:
    found = distinct_features(sheet)
    return section("Features", width, (entry(width, feature_title(source), summary(source)) for source in found))


def gear(sheet: Sheet, width: float) -> Block | None:
    grid = Grid(width, Column("Item"), Column("Where", 44), Column("Weight", 42, "right"))
    order = (Use.BOTH_HANDS, Use.MAIN_HAND, Use.OFF_HAND, Use.WORN, Use.CARRIED, Use.STORED)
    top = sorted(sheet.inventory.top, key=lambda holding: order.index(holding.item.use))
    rows = [row for holding in top for row in _holding(sheet, holding, 0, grid)]
    return section("Gear", width, [*rows, *ruled(width, 3)], columns=grid.captions())


def _holding(sheet: Sheet, holding: Holding, depth: int, grid: Grid) -> Iterator[Block]:
    indent, item, kind = min(depth * _INDENT, _DEEPEST_INDENT), holding.item, holding.gear.kind
    width = grid.widths[0] - indent
    notes = [holding.gear.name] if item.name else []
    if holding.contents:
        most = f" of {weight_text(holding.capacity)}" if holding.capacity is not None else ""
        notes.append(f"holds {weight_text(holding.contents_weight, '' if most else ' lb')}{most}")
    if share := sheet.load.measure.share(holding):
        notes.append(share)
    if kind.charges:
        notes.append(f"{max(0, kind.charges - item.charges_used)} of {kind.charges} charges")
    name = (
        (holding.label + "  ", (STRONG if holding.contents else BODY).sized(8)),
        (", ".join(map(unbroken, notes)), SMALL),
    )
    marker = Piece(11, [label(0, 8, _INDENT, "›", SMALL)]) if depth else None
    named = Beside((indent - 6, marker), (indent, paragraph(width, *name, leading=11)))
    spell = sheet.library.spells.by_id.get(holding.gear.design.spell)
    powers = [spell.summary if spell else kind.summary if kind.magic else ""]
    powers += [f"{found.name}: {found.summary}" for found, _ in holding.gear.properties]
    powers += [f"{value}." if name == "Weapon" else f"{name}: {value}." for name, value in holding.gear.facts]
    left = kind.charges - item.charges_used
    under = [
        paragraph(grid.width - indent - 8, (" ".join(filter(None, powers)), SMALL), leading=8.6),
        ticks(left, grid.width - indent - 8) if 0 < left <= MOST_TICKS else None,
    ]
    where = "" if item.use is Use.CARRIED else str(item.use)
    own = holding.gear.weight * item.count
    weight = (weight_text(own), BODY.sized(8) if holding.weighs_on_holder else SMALL) if own else ""
    yield grid.row(named, (where, SMALL), weight, under=Beside((indent + 8, Stack(under))), padding=0.6)
    for inner in holding.contents:
        yield from _holding(sheet, inner, depth + 1, grid)


def load_and_coins(sheet: Sheet, width: float) -> Block:
    load, coins = sheet.load, sheet.creature.coins
    limits = [(capitalized(name), f"to {load.measure.text(most)}") for name, most in load.limits.items()]
    bands = _frames(limits, width, 24, capitalized(load.burden.name)) if limits else None
    costs = load_costs(sheet)
    carrying = f"Carrying {load.text}: {load.burden.label.lower()}"
    purse = _frames([(coin, f"{number:,}" if number else "") for coin, number in coins.by_coin().items()], width, 38)
    weight = f"coins weigh {weight_text(coins.count * COIN)}" if coins.count else ""
    blocks = [
        section("Load", width, [entry(width, carrying, capitalized(costs)), bands]),
        Gap(7),
        section("Money", width, [Gap(1), purse], weight),
    ]
    return Stack(blocks, whole=True)


def _frames(cells: list[tuple[str, str]], width: float, height: float, marked: str = "") -> Block:
    """A row of frames, each with a caption and a value."""
    each = (width - 4 * (len(cells) - 1)) / len(cells)
    marks: list[Mark] = []
    for place, (caption, value) in enumerate(cells):
        x, chosen = place * (each + 4), caption == marked
        marks += [
            Box(x, 0, each, height, 1.4 if chosen else 0.6, TINT if chosen else None, 3),
            label(x + 4, 9, each - 8, caption, Style(CAPTION.size, True, 0 if chosen else SOFT), least=4),
            label(x + 4, 19.5, each - 8, value, STRONG if chosen else BODY, least=3),
        ]
    return Piece(height + 1, marks)
