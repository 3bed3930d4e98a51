"""The campaign's clock, on every page."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.clock import pass_time, rest
from models.core.clock import HOUR, MINUTE, ROUND, moment_text, parse_span
from views.document import Document
from views.widgets.controls import button, label, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.theme import font
from views.widgets.view import View

STEPS = {"Round": ROUND, "Minute": MINUTE, "10 min": 10 * MINUTE, "Hour": HOUR}
FIRST_KEY = 5  # the steps are on F5 and the keys after it


class ClockBar(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.time = label()
        self.time.setFont(font(1.1, bold=True))
        self.time.setAccessibleName("Campaign time")
        self.buttons = [
            *(
                button(f"+ {name}", partial(document.act, pass_time, rounds), f"F{key}")
                for key, (name, rounds) in enumerate(STEPS.items(), FIRST_KEY)
            ),
            button("More…", lambda: ask_time(document, self), "Let any span of time pass (Ctrl+T)"),
            button(
                "Rest", lambda: document.act(rest), "Eight hours: everyone heals, and regains spells and daily uses"
            ),
        ]
        for each in self.buttons:
            each.setMinimumWidth(each.fontMetrics().horizontalAdvance(each.text()) + 16)
            each.setMaximumWidth(each.minimumWidth())
        self.setLayout(row(self.time, label(" "), *self.buttons, spacing=3))

    def refresh(self) -> None:
        self.time.setText(moment_text(self.document.campaign.now))


def ask_time(document: Document, parent: QWidget) -> None:
    span = line_edit("Span of time", placeholder="3 rounds, 45 min, 2 days 6 hours")
    FormDialog(
        parent, "Let time pass", [("For", span)], lambda: document.apply(pass_time, parse_span(span.text()))
    ).run()
