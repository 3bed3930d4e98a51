"""The band across the window that stays while a deadline rings."""

from PySide6.QtCore import Qt

from models.actions.deadlines import dismiss, go_on
from models.campaign.due import ringing
from models.core.clock import moment_text, span_text
from views.document import Document
from views.rules.passing_time import pass_time_by
from views.widgets.controls import ElidedLabel, button, relabel, row
from views.widgets.theme import font
from views.widgets.view import View


class Notice(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setObjectName("notice")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.text = ElidedLabel()
        self.text.setFont(font(1.1, bold=True))
        self.text.setAccessibleName("Deadline")
        self.go_on_button = button("Go on", lambda: pass_time_by(self, document, go_on), "Ctrl+Shift+G")
        self.dismiss_button = button("Dismiss", lambda: document.act(dismiss), "Ctrl+Shift+X")
        layout = row((self.text, 1), self.go_on_button, self.dismiss_button)
        layout.setContentsMargins(14, 3, 8, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        rung = ringing(self.document.campaign)[::-1]
        calendar = self.document.campaign.calendar
        self.text.setText("⚠ " + "   •   ".join(f"{each.name} ({moment_text(each.due, calendar)})" for each in rung))
        passage = next((each.cut_short for each in rung if each.cut_short), None)
        self.go_on_button.setVisible(passage is not None)
        if passage:
            relabel(self.go_on_button, f"Go on {passage.doing} for {span_text(passage.rounds)}")
