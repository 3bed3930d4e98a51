"""Stat blocks for any list of creatures, in two columns."""

from collections.abc import Iterator

from models.content.casing import lowered
from models.content.creatures import Monster
from models.core.words import capitalized
from models.creature.challenge import challenge
from models.creature.labels import defenses, description, feats, stat_label, summary
from models.creature.sheet import Sheet
from models.creature.skills import skill_key, worth_listing
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.phrases import (
    category,
    conditional_dice,
    conditional_modifiers,
    conditional_on_attacks,
    distinct_features,
    feature_names,
    feature_title,
    in_brief,
    main_figures,
    nature_text,
    routines,
    speeds_text,
    total,
)
from views.printing.sheet.spells import spells_in_brief
from views.printing.subject import Subject, house_rules_text
from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack, TwoColumns, half, spaced
from views.printing.typesetting.marks import BLACK, TINT, Box, Mark, Rule, Style
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import CAPTION, SMALL, hairline
from views.printing.typesetting.text import label, paragraph, unbroken

_NAME, _KEY, _TEXT = Style(12.5, bold=True), Style(8, bold=True), Style(8)


def stat_blocks(subjects: list[Subject], paper: Paper) -> Printout:
    return render(block_pages(subjects, paper), paper, "Stat blocks")


def block_pages(subjects: list[Subject], paper: Paper) -> list[Page]:
    booklet = Booklet(paper)
    blocks = spaced((_block(subject.sheet, half(booklet.width)) for subject in subjects), 16)
    body = Stack(blocks)
    booklet.add(body if len(blocks) == 1 and body.height <= booklet.room else TwoColumns(body, booklet.width))
    return booklet.finished("Stat blocks", house_rules_text(subjects))


def _block(sheet: Sheet, width: float) -> Block:
    name, body = sheet.creature.name, sheet.body
    typical = isinstance(body, Monster) and sheet.creature.stock
    rating = Piece(15, [label(0, 12, 40, f"CR {challenge(sheet)}", _KEY, "right", 5)])
    # A monster's description would repeat its size and type, so only what was added to it is named.
    library = sheet.library
    added = [lowered(library.templates[template].name, library) for template in sheet.creature.templates]
    added += [f"{lowered(library.classes[taken].name, library)} {level}" for taken, level in sheet.class_levels.items()]
    made_of = capitalized(", ".join(added)) if typical else description(sheet)
    about = " · ".join(filter(None, (f"{nature_text(sheet)}, {sheet.level} HD", made_of)))
    head = [
        Beside((0, paragraph(width - 44, (name, _NAME))), (width - 40, rating)),
        Piece(3.5, [Rule(0, 1, width, weight=1.2, ink=BLACK)]),
        paragraph(width, (about, SMALL)),
        Gap(3),
        _strip({caption: total(sheet, key) for key, caption in main_figures(sheet).items()}, width, 10.5, TINT),
    ]
    scores = {name.title(): total(sheet, f"ability.{name}") for name in ABILITIES}
    explained = [s for s in distinct_features(sheet) if summary(s) and (typical or category(s))]
    blocks = [
        *_lines(_fighting(sheet), width),
        hairline(width),
        _strip(scores, width, 8.5, None),
        *_lines(_the_rest(sheet, set(map(feature_title, explained))), width),
        hairline(width, 2, 2.5) if explained else None,
        *_lines(((feature_title(source), summary(source)) for source in explained), width),
    ]
    again = Piece(14, [label(0, 9, width, f"{name}, continued", _KEY), Rule(0, 12, width, ink=BLACK)])
    return Stack(blocks, heading=Stack(head), again=again, whole=True)


def _strip(figures: dict[str, str], width: float, size: float, fill: float | None) -> Block:
    each, height = width / len(figures), size + 13
    marks: list[Mark] = [Box(0, 0, width, height, 0, fill, 3)] if fill else []
    for place, (caption, figure) in enumerate(figures.items()):
        marks.append(label(place * each, 8, each, caption, CAPTION, "center"))
        marks.append(label(place * each + 1, 8.5 + size, each - 2, figure, Style(size, bold=True), "center", 3))
    return Piece(height + (3 if fill else 0), marks)


def _lines(facts: Iterator[tuple[str, str]], width: float) -> Iterator[Block]:
    for name, text in facts:
        if text:
            yield Stack(
                [paragraph(width, (f"{name}  ", _KEY), (capitalized(text), _TEXT), hang=8, leading=9.8), Gap(1)]
            )


def _fighting(sheet: Sheet) -> Iterator[tuple[str, str]]:
    by_type = sheet.stat("ac").by_type()
    names = {BonusType.ABILITY: "Dex", BonusType.UNTYPED: "other"}
    armor = (f"{value:+} {names.get(kind, kind)}" for kind, value in by_type.items() if value and kind != "base")
    situational = conditional_modifiers(sheet, ("ac", *sheet.saves, "grapple"))
    yield "AC from", ", ".join(map(unbroken, armor))
    yield "Defenses", "; ".join([*defenses(sheet), *in_brief(situational)])
    yield "Senses", ", ".join(feature_names(sheet, "sense"))
    yield "Speed", speeds_text(sheet)
    yield "Melee", "; or ".join(routines(sheet, "melee"))
    yield "Ranged", "; or ".join(routines(sheet, "ranged"))
    at_times = [f"+{dice} {text}" for dice, text, _ in conditional_dice(sheet)]
    yield "At times", "; ".join(at_times + in_brief(conditional_on_attacks(sheet.attacks)))
    yield "Base attack", f"{total(sheet, 'bab')}; grapple {total(sheet, 'grapple')}; reach {total(sheet, 'reach')}"
    yield "Uses", ", ".join(f"{pool.name} ({pool.refill_text})" for pool in sheet.pools)
    yield from spells_in_brief(sheet)
    yield "Effects", ", ".join(sheet.library.lasting(effect.entry).name for effect in sheet.effects_in_force)


def _the_rest(sheet: Sheet, explained: set[str]) -> Iterator[tuple[str, str]]:
    """Skills are those with ranks or a racial bonus, as the SRD's blocks have them."""
    keys = [
        skill_key(skill)
        for skill in sorted(worth_listing(sheet), key=lambda skill: skill.name)
        if skill.ability
        if sheet.ranks(skill.id) or BonusType.RACIAL in sheet.stat(skill_key(skill)).by_type()
    ]
    yield "Skills", ", ".join(unbroken(f"{stat_label(sheet, key)} {total(sheet, key)}") for key in keys)
    yield "Feats", ", ".join(source.name for source in feats(sheet))
    yield "Features", ", ".join(n for n in feature_names(sheet, "", "attack", "defense") if n not in explained)
    yield "Gear", capitalized(", ".join(holding.label for holding in sheet.inventory.top if holding.carried))
