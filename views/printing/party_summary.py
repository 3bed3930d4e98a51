"""The party on one page, for the GM: what is asked across the table, and what is better not asked aloud."""

from collections.abc import Iterator
from functools import partial

from models.content.characters import Skill
from models.core.clock import moment_text
from models.core.words import capitalized, counted
from models.creature.labels import description
from models.creature.sheet import Sheet
from models.creature.skills import can_try, skill_key, worth_listing
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.phrases import (
    conditional_modifiers,
    defenses_in_brief,
    feature_names,
    in_brief,
    main_figures,
    other_speeds,
    routines,
    total,
)
from views.printing.subject import Subject, house_rules_text
from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack, TwoColumns, half, spaced
from views.printing.typesetting.marks import Style
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import (
    BODY,
    CAPTION,
    FIGURE,
    SECTION_GAP,
    SMALL,
    STRONG,
    Column,
    Grid,
    section,
    title,
)
from views.printing.typesetting.text import label, paragraph

_LEAST_SCALE = 0.7
_FACT_NAME = 38
_SKILL_NAME, _SKILL_COLUMN = 88, 22
_FINE = Style(7.5)


def party_summary(subjects: list[Subject], paper: Paper) -> Printout:
    return render(summary_pages(subjects, paper), paper, "Party summary")


def summary_pages(subjects: list[Subject], paper: Paper) -> list[Page]:
    booklet = Booklet(paper)
    booklet.add_on_one_page(partial(_summary, subjects), _LEAST_SCALE)
    booklet.fill_with_lines("Notes")
    return booklet.finished("Party summary", house_rules_text(subjects))


def _summary(subjects: list[Subject], width: float) -> Block:
    sheets, first = [subject.sheet for subject in subjects], subjects[0]
    average = f"average level {sum(sheet.level for sheet in sheets) / len(sheets):.3g}"
    aside = [first.campaign, moment_text(first.now, first.calendar)] if first.campaign else []
    head = title("The party", f"{counted(len(sheets), 'character')}, {average}", aside, width)
    captions = _numbers(first.sheet).values()
    grid = Grid(width, Column("Character"), *(Column(caption, 330 / len(captions), "center") for caption in captions))
    members = section("In a fight", width, (_member(sheet, grid) for sheet in sheets), columns=grid.captions())
    return Stack(spaced([head, members, *_skills(sheets, width)], SECTION_GAP))


def _numbers(sheet: Sheet) -> dict[str, str]:
    return main_figures(sheet) | {"grapple": "Grapple", "speed": "Speed"}


def _member(sheet: Sheet, grid: Grid) -> Block:
    name = [(f"{sheet.creature.name}  ", FIGURE)]
    figures = [(total(sheet, key), FIGURE if key in ("hp", "ac") else Style(9.5)) for key in _numbers(sheet)]
    situational = conditional_modifiers(sheet, ("ac", *sheet.saves))
    facts = {
        "Attacks": [*routines(sheet, "melee")[:1], *routines(sheet, "ranged")[:1]],
        "Defenses": [
            *defenses_in_brief(sheet),
            *in_brief(situational),
        ],
        "Senses": feature_names(sheet, "sense"),
        "Moves": list(other_speeds(sheet)),
        "Effects": [sheet.library.lasting(effect.entry).name for effect in sheet.effects_in_force],
    }
    left, rest = grid.widths[0], grid.width - grid.lefts[1] - _FACT_NAME
    lines = [
        Beside(
            (0, paragraph(_FACT_NAME, (caption, CAPTION), leading=9.4)), (_FACT_NAME, paragraph(rest, (text, _FINE)))
        )
        for caption, found in facts.items()
        if (text := capitalized("; ".join(found)))
    ]
    wounds = f"{sheet.hit_points_left} hp left" if sheet.creature.damage else ""
    about = (description(sheet), capitalized(sheet.shape.alignment), wounds, ", ".join(sheet.body.languages))
    who = Stack([paragraph(left, *name, leading=13), *(paragraph(left, (line, SMALL)) for line in about)])
    what = Stack([grid.cells("", *figures, leading=13), Gap(1), Beside((grid.lefts[1], Stack(lines)))])
    return grid.row(under=Beside((0, who), (0, what)), padding=3)


def _skills(sheets: list[Sheet], width: float) -> Iterator[Block | None]:
    """All of them if they go in two columns. Else those that anyone has trained, and those of Wisdom."""
    two_columns = _SKILL_NAME + len(sheets) * (_SKILL_COLUMN + 5) <= half(width)
    listed = {skill.id: skill for sheet in sheets for skill in worth_listing(sheet) if skill.ability}
    shown = [s for s in listed.values() if two_columns or s.ability == "wis" or any(x.ranks(s.id) for x in sheets)]
    shown.sort(key=lambda skill: skill.name)
    each = half(width) if two_columns else width
    across = int((each - _SKILL_NAME) // (_SKILL_COLUMN + 5))
    for first in range(0, len(sheets), across):
        group = sheets[first : first + across]
        grid = Grid(each, Column("", _SKILL_NAME), *(Column("", 0, "center") for _ in group))
        rows = [_skill(skill, group, sheets, grid) for skill in shown]
        table = Stack(rows, heading=_names(group, grid), again=_names(group, grid))
        body = [Gap(0), TwoColumns(table, width) if two_columns else table] if rows else []
        yield section("Skills", width, body, "the party’s best in bold; a dash cannot try")


def _names(group: list[Sheet], grid: Grid) -> Block:
    """Each name on two lines: its first word, and the rest."""
    marks = [
        label(x - 2, y, width + 4, words, CAPTION, "center", 5.5)
        for sheet, x, width in zip(group, grid.lefts[1:], grid.widths[1:], strict=True)
        for y, words in zip((6.5, 14), sheet.creature.name.split(maxsplit=1), strict=False)
    ]
    return Piece(17, marks)


def _skill(skill: Skill, group: list[Sheet], party: list[Sheet], grid: Grid) -> Block:
    key = skill_key(skill)
    able = [sheet for sheet in party if skill.id in sheet.library.skills and can_try(sheet, skill)]
    best = max((sheet.stat(key).total for sheet in able), default=0)
    cells = [
        (total(sheet, key), STRONG if sheet.stat(key).total == best else BODY) if sheet in able else ("—", SMALL)
        for sheet in group
    ]
    return grid.row((skill.name, BODY.sized(8)), *cells, padding=0.4)
