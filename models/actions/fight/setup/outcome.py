"""Whether a fight has anyone left to fight it."""

from collections.abc import Iterable
from itertools import combinations

from models.campaign.fight import Fight
from models.campaign.table import Table
from models.encounter.objects import is_inert
from models.encounter.records import Figure
from models.encounter.vitality import is_out


def is_decided(table: Table, fight: Fight) -> bool:
    """There were enemies, and no two are left standing. A fire stands while it burns, and a wall never does."""
    sides = {figure.side: figure for figure in fight.figures if figure.creature}
    standing: dict[str, Figure] = {}
    for figure in reversed(fight.figures):  # the last to be added are the last to fall, so few sheets are read
        if figure.side not in standing and figure.side in sides and _fights_on(table, figure):
            standing[figure.side] = figure
    return _are_at_odds(fight, sides.values()) and not _are_at_odds(fight, standing.values())


def _fights_on(table: Table, figure: Figure) -> bool:
    if figure.gone or not figure.creature:
        return not figure.gone
    sheet = table.sheet(figure.creature)
    return not is_out(sheet) and not is_inert(sheet)


def _are_at_odds(fight: Fight, figures: Iterable[Figure]) -> bool:
    return not all(fight.are_allies(*pair) for pair in combinations(figures, 2))
