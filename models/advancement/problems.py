"""Everything about a creature that breaks a rule or is left to choose."""

from models.advancement.build import build_of
from models.advancement.finding import Finding
from models.creature.sheet import Sheet
from models.creature.warnings import warnings


def findings(sheet: Sheet) -> list[Finding]:
    return [*build_of(sheet).findings, *(Finding("gear", text) for text in warnings(sheet))]


def problems(sheet: Sheet) -> list[str]:
    return [finding.text for finding in findings(sheet)]
