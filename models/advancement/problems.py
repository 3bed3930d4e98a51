"""Everything about a creature that breaks a rule or is left to choose."""

from models.advancement.build import build_of
from models.advancement.finding import Finding
from models.advancement.spells import spell_problems
from models.creature.qualifying import template_warnings
from models.creature.sheet import Sheet
from models.creature.warnings import warnings


def findings(sheet: Sheet) -> list[Finding]:
    if sheet.has("has:helpless"):  # its Dex only counts as 0, which is no fault of its build
        sheet = sheet.but(effects=(e for e in sheet.effects if "helpless" not in sheet.library.lasting(e.entry).tags))
    build = build_of(sheet)
    as_printed = build.history.settled == sheet.level and build.history.printed is not None
    spells = (Finding("spells", text, unfinished="left to choose" in text) for text in spell_problems(sheet))
    return [
        *(Finding("levels", text) for text in template_warnings(sheet)),
        *build.findings,
        *(finding for finding in spells if not (as_printed and finding.unfinished)),
        *(Finding("gear", text) for text in warnings(sheet)),
    ]


def problems(sheet: Sheet) -> list[str]:
    return [finding.text for finding in findings(sheet)]
