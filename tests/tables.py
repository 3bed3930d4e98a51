"""Short ways to import a table in a test."""

from models.actions.settle import settle
from models.campaign.roster import STASH
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from tests.builders import empty_table


def imported(text, table=None, name="list.csv", **wishes):
    """The table afterwards, and the remarks as one text."""
    table = table or empty_table()
    found = read_any(table, text, name, Wishes(**wishes))
    remarks = "\n".join(f"{remark.kind} {remark.line}: {remark.text}" for remark in found.remarks)
    return table.after(settle(table, found.change)), remarks


def belongings(table, holder=STASH):
    return [each.label for each in table.sheet(holder).fitted], str(table.creature(holder).coins)
