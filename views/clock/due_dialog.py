"""All that is due, with the commands for deadlines and lights."""

from collections.abc import Iterator

from PySide6.QtWidgets import QDialog, QWidget

from models.actions.deadlines import remove_deadline
from models.actions.effects import switch_effect
from models.actions.lights import light_or_put_out, put_out
from models.campaign.due import Due, ringing, upcoming
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.core.clock import moment_text, moment_width, span_text
from models.core.dates import repeat_text
from models.gear.item import Item
from models.gear.lights import reach_text, state_text
from views.clock.forms import ask_deadline
from views.document import Document
from views.widgets.controls import STRETCH, button, column, label, relabel, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_COLUMNS = (Column("In", 13, ">"), Column("What"), Column("Whose", 14), Column(""))
_HAPPENS = {"effect": "effect ends", "job": "job's stretch of work ends"}
_ENDINGS = {"deadline": "Remove", "effect": "End it", "light": "Put out"}


def _lights(table: Table) -> Iterator[Choice[str]]:
    """Those that are burning or partly burnt come first."""
    items = sorted(table.campaign.all(Item), key=lambda item: (not item.lit, not item.burn_left, item.holder))
    for item in items:
        if light := table.library.items[item.design.item].light:
            sheet, state = table.sheet(item.holder), state_text(item, light, table.campaign.now)
            text = f"{sheet.creature.name}: {'put out' if item.lit else 'light'} {sheet.fitted.by_id[item.id].label}"
            yield Choice(text, item.id, "; ".join(filter(None, (state, reach_text(light)))))


def ask_light(document: Document, parent: QWidget) -> None:
    if not (choices := list(_lights(document.table))):
        document.refused.emit("nobody has a torch, candle, sunrod or lantern; add one on the Load page")
    elif item_id := pick(parent, "Light or put out", choices):
        document.act(light_or_put_out, item_id)


class DuePanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        empty = "Nothing is due. Add a deadline or light a torch; effects and jobs appear here too."
        self.table = RowsView(document, "What is due", _COLUMNS, empty)
        self.add_button = button("Add a deadline…", lambda: ask_deadline(document, self), primary=True)
        self.light_button = button("Light…", lambda: ask_light(document, self), "Light a torch or lantern")
        self.edit_button = button("Change…", self._edit, "Change the deadline (Enter)")
        self.end_button = button("Remove", self._end, "Delete")
        self.refusal = label(tone="bad", wrap=True)
        commands = row(self.add_button, self.light_button, STRETCH, self.edit_button, self.end_button)
        self.setLayout(column(commands, (self.table, 1), self.refusal, spacing=8))
        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        document.refused.connect(self._refuse)

    def refresh(self) -> None:
        rung = (Due(each.due, "deadline", each.id, each.name) for each in ringing(self.document.campaign))
        self.table.set_columns((*_COLUMNS, Column("When", moment_width(self.document.campaign.calendar))))
        self.table.set_rows([self._row(due) for due in (*rung, *upcoming(self.document.table))])
        self.refusal.hide()
        self._follow_row()

    def _row(self, due: Due) -> Row:
        ahead = due.time - self.document.campaign.now
        left = Cell(due.left or span_text(ahead)) if ahead > 0 else Cell("has rung", tone="bad", bold=True)
        name, when = Cell(due.name, bold=due.kind == "deadline"), moment_text(due.time, self.document.campaign.calendar)
        cells = (left, name, due.whose, Cell(self._note(due), tone="dim"), Cell("" if due.left else when, tone="dim"))
        return Row((due.kind, due.id), cells, due, on_activate=self._edit, on_delete=self._end)

    def _note(self, due: Due) -> str:
        campaign = self.document.campaign
        if due.kind == "deadline":
            deadline = campaign.get(Deadline, due.id)
            kind = f"every {repeat_text(deadline.repeats)}" if deadline.repeats else "deadline"
            return kind + ", stops the clock" * deadline.stops + ", hidden" * deadline.hidden
        if due.kind == "light":
            light = self.document.library.items[campaign.get(Item, due.id).design.item].light
            return reach_text(light) if light else ""
        return _HAPPENS[due.kind]

    def _follow_row(self) -> None:
        kind = self.table.current.kind if self.table.current else ""
        self.edit_button.setEnabled(kind == "deadline")
        self.end_button.setEnabled(kind in _ENDINGS)
        relabel(self.end_button, _ENDINGS.get(kind, "Remove"))

    def _edit(self) -> None:
        if (due := self.table.current) and due.kind == "deadline":
            ask_deadline(self.document, self, self.document.campaign.get(Deadline, due.id))

    def _end(self) -> None:
        if not (due := self.table.current):
            return
        if due.kind == "effect":
            self.document.act(switch_effect, due.id, False)
        elif due.kind != "job":
            self.document.act(put_out if due.kind == "light" else remove_deadline, due.id)

    def _refuse(self, message: str) -> None:
        self.refusal.setText(f"⚠ {sentence(message)}")
        self.refusal.show()


class DueDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("What is due")
        self.panel = DuePanel(document)
        self.setLayout(column((self.panel, 1), row(STRETCH, button("Close", self.reject)), spacing=8, margin=12))
        self.resize(105 * self.fontMetrics().horizontalAdvance("0"), 22 * self.fontMetrics().height())


def show_due(document: Document, parent: QWidget) -> None:
    run_dialog(DueDialog(document, parent))
