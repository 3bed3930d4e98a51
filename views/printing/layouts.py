"""The ways to print a list of creatures, by their names on the command line."""

from collections.abc import Callable

from views.printing.paper import Paper
from views.printing.party_summary import party_summary
from views.printing.pdf import Printout
from views.printing.sheet.character_sheet import character_sheets
from views.printing.stat_blocks import stat_blocks
from views.printing.subject import Subject

LAYOUTS: dict[str, Callable[[list[Subject], Paper], Printout]] = {
    "sheet": character_sheets,
    "summary": party_summary,
    "blocks": stat_blocks,
}
