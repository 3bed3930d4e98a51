"""Character sheets: the fight on page one, and the rest on as many pages as it takes."""

from functools import partial

from models.core.clock import moment_text
from models.core.markup import without_secrets
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.sheet import lists
from views.printing.sheet.first_page import first_page
from views.printing.sheet.spells import spells
from views.printing.subject import Subject, house_rules_text
from views.printing.typesetting.blocks import Block, Gap, Stack, TwoColumns, half, spaced
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import BODY, SECTION_GAP, entry, section
from views.printing.typesetting.text import paragraph

_LEAST_SCALE = 0.8  # for page one; smaller type would be worse than a second page


def character_sheets(subjects: list[Subject], paper: Paper) -> Printout:
    pages = (page for subject in subjects for page in sheet_pages(subject, paper))
    return render(pages, paper, ", ".join(subject.sheet.creature.name for subject in subjects))


def sheet_pages(subject: Subject, paper: Paper) -> list[Page]:
    sheet, booklet = subject.sheet, Booklet(paper)
    width = booklet.width
    if booklet.add_on_one_page(partial(first_page, subject), _LEAST_SCALE):
        booklet.fill_with_lines("In play")
        booklet.turn()
    makers = (lists.skills, lists.feat_list, lists.feature_list, lists.gear, lists.load_and_coins)
    booklet.add(
        TwoColumns(Stack(spaced((make(sheet, half(width)) for make in makers), SECTION_GAP)), width), SECTION_GAP
    )
    for block in spells(sheet, width):
        if block and block.height + SECTION_GAP > booklet.room and booklet.room < booklet.height / 2:
            booklet.fill_with_lines("Notes")
            booklet.turn()  # spells change daily, and are handier on a page of their own
        booklet.add(block, SECTION_GAP)
    if subject.house_rules:
        booklet.add(entry(width, "House rules in force", ", ".join(subject.house_rules)), SECTION_GAP)
    notes = _notes(without_secrets(sheet.creature.notes), width)
    booklet.add(notes, SECTION_GAP)
    booklet.fill_with_lines("" if notes else "Notes")
    moment = moment_text(subject.now, subject.calendar) if subject.campaign else ""
    return booklet.finished(sheet.creature.name, " · ".join(filter(None, (moment, house_rules_text([subject])))))


def _notes(text: str, width: float) -> Block | None:
    lines = (paragraph(width, (line, BODY), leading=11.5) if line else Gap(5) for line in text.strip().splitlines())
    found = section("Notes", width, lines)
    return Stack([found], whole=True) if found else None
