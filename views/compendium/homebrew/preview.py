"""The entry as the compendium will show it, under what it would do to a creature."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser, QVBoxLayout, QWidget

from models.campaign.roster import regulars
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.errors import MusterError
from views.compendium.homebrew.base import row_of
from views.compendium.homebrew.draft import Draft
from views.compendium.homebrew.scalars import Choices
from views.compendium.homebrew.trial import trial
from views.compendium.text.entries import entry_html
from views.compendium.text.markup import fact_table, paragraph, run, tag
from views.widgets.controls import label


class Preview(QWidget):
    def __init__(self, draft: Draft, creature_id: str | None) -> None:
        super().__init__()
        self._draft = draft
        self.entry_view, self.trial_view = _browser("Preview"), _browser("What it would change")
        self.who = _creatures(draft.table, creature_id)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.entry_view, 3)
        if self.who.count() and draft.kind.type is not Monster:
            row = row_of(column)
            row.addWidget(label("Try it on"))
            row.addWidget(self.who, 1)
        column.addWidget(self.trial_view, 2)
        self.who.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        """While there is a fault, the last sound entry stays in sight."""
        draft = self._draft
        if draft.sound:
            _show(self.entry_view, entry_html(draft.sound, draft.library))
        _show(self.trial_view, self._trial_html())

    def _trial_html(self) -> str:
        draft = self._draft
        if not draft.sound or draft.unread or draft.sound is not draft.entry:
            return paragraph("The preview waits until every field is finished and none is marked ⚠.")
        try:
            found = trial(draft.with_names_alone(), draft.sound, self.who.currentData())
        except MusterError as error:
            return paragraph(f"It cannot be tried: {error}")
        if not found:
            return paragraph("Once the campaign has a creature, this shows what the entry would do to its numbers.")
        return run(paragraph(tag("i", found.title)), fact_table(found.rows) or paragraph("No number changes."))


def _creatures(table: Table, chosen: str | None) -> Choices:
    box = Choices()
    box.setAccessibleName("Try it on")
    box.setSizeAdjustPolicy(Choices.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for creature in regulars(table.campaign):
        box.addItem(creature.name, creature.id)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


def _browser(name: str) -> QTextBrowser:
    browser = QTextBrowser()
    browser.setAccessibleName(name)
    browser.setOpenLinks(False)
    browser.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)  # so Tab does not stop at each link
    browser.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    browser.document().setDocumentMargin(10)
    return browser


def _show(browser: QTextBrowser, html: str) -> None:
    place = browser.verticalScrollBar().value()
    browser.setHtml(html)
    browser.verticalScrollBar().setValue(place)
