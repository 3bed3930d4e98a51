"""The Build tab: who a character is, its scores, levels and class choices, and what is left to do."""

from PySide6.QtWidgets import QWidget

from models.advancement.finding import Topic
from views.document import Document
from views.sheet.build.checklist import Checklist
from views.sheet.build.choices_panel import ChoicesPanel
from views.sheet.build.identity import Identity
from views.sheet.build.levels_panel import LevelsPanel
from views.sheet.build.scores_panel import ScoresPanel
from views.sheet.page import PartyPage
from views.widgets.controls import column, row
from views.widgets.view import View, focus_on


class BuildTab(View):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.identity, self.scores = Identity(document), ScoresPanel(document)
        self.levels, self.choices = LevelsPanel(document), ChoicesPanel(document)
        self.checklist = Checklist(document, self._go)
        left = column(self.scores, (self.checklist, 1), spacing=12)
        right = column((self.levels, 3), (self.choices, 2), spacing=12)
        self.setLayout(column(self.identity, (row((left, 1), (right, 1), spacing=14), 1), spacing=10, margin=10))

    def _go(self, topic: Topic) -> None:
        """To the panel here that settles a topic, or else to the page's tab of that name."""
        levels = self.levels.levels
        here = {
            "abilities": self.scores,
            "choices": self.choices,
            "levels": levels,
            "hit points": levels,
            "increases": levels,
        }
        if topic in here:
            focus_on(here[topic])
            return
        page = self.parentWidget()
        while page and not isinstance(page, PartyPage):
            page = page.parentWidget()
        if isinstance(page, PartyPage):
            focus_on(page.show_tab(topic.title()))
