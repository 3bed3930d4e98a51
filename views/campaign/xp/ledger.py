"""The selected creature's XP, line by line."""

from models.campaign.experience import xp_ledger
from models.core.clock import moment_text, moment_width
from views.document import Document
from views.widgets.controls import column
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_COLUMNS = Column("Reason"), Column("XP", 10, ">"), Column("Total", 10, ">")


class XpLedger(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.table = RowsView(document, "XP ledger", (), "No XP is booked yet. Award some, by CR or by hand.")
        self.setLayout(column(self.table, margin=6))

    def refresh(self) -> None:
        """Newest first. What a character came with, from a file, is the last line."""
        sheet, calendar, rows = self.document.sheet, self.document.campaign.calendar, []
        self.table.set_columns((Column("When", moment_width(calendar)), *_COLUMNS))
        total = sheet.creature.xp if sheet else 0
        for entry in reversed(xp_ledger(self.document.campaign, self.document.creature_id)):
            amount = Cell(f"{entry.amount:+,}".replace("-", "−"), tone="good" if entry.amount > 0 else "")
            reason = Cell(entry.reason, bold=bool(entry.entered))
            when = Cell(moment_text(entry.time, calendar), tone="dim")
            rows.append(Row(entry.id, [when, reason, amount if entry.amount else "", f"{total:,}"], entry))
            total -= entry.amount
        if total:
            rows.append(Row("forward", ["", Cell("brought forward", tone="dim"), "", f"{total:,}"]))
        self.table.set_rows(rows)
