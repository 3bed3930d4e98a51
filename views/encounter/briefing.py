"""The rolls that an entry such as a crowd calls for on its turn, in the table of odds."""

from functools import partial

from models.actions.fight.parts import adjusted
from models.campaign.combat import Briefing, Call
from models.campaign.table import Table
from models.core.words import percent
from models.encounter.checks import dc_name
from models.encounter.records import Figure
from views.explanation import Explanation, Section
from views.widgets.rows import Cell, Column, Row

COLUMNS = (
    Column("Who", 10),
    Column("What"),
    Column("Roll", 4, ">"),
    Column("Needs", 6, ">"),
    Column("Chance", 7, ">"),
)


def briefing_of(table: Table, figure: Figure | None) -> Briefing | None:
    """None for a creature, and for an entry whose rule has nothing to say."""
    briefing = adjusted(table, Briefing(figure)) if figure and not figure.creature else None
    return briefing if briefing and briefing.title else None


def rows_of(table: Table, briefing: Briefing) -> list[Row]:
    return [_row(table, briefing.figure.id, place, call) for place, call in enumerate(briefing.calls)]


def _row(table: Table, figure_id: str, place: int, call: Call) -> Row:
    numbers, check = ["", "", ""], call.check
    if check and check.dc:
        numbers = [f"{check.bonus.total:+}", f"{dc_name(check)} {check.dc.total}", percent(check.chance())]
    cells = [Cell(table.creature(call.creature).name, bold=True), Cell(call.what, call.what), *map(Cell, numbers)]
    return Row(place, cells, explain=partial(_explain, figure_id, place))


def _explain(figure_id: str, place: int, table: Table) -> Explanation | None:
    briefing = briefing_of(table, table.campaign.find(Figure, figure_id))
    if not briefing or place >= len(briefing.calls):
        return None
    call = briefing.calls[place]
    text, check = f"{table.creature(call.creature).name}: {call.what}.", call.check
    if not check or not check.dc:
        return Explanation(briefing.figure.name, text=text)
    sections = Section(check.bonus), Section(check.dc, f"{dc_name(check)} {check.dc.total}")
    return Explanation(check.label, f"{check.bonus.total:+}", sections, text)
