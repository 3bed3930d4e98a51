"""Everything about a creature that breaks a rule or is left to choose."""

from models.core.words import listed
from models.creature.sheet import Sheet
from models.creature.warnings import warnings


def problems(sheet: Sheet) -> list[str]:
    lapsed = [f"{name} needs {listed(lacking)}" for name, lacking in sheet.lapsed_feats.items()]
    return [*lapsed, *warnings(sheet)]
