"""A game night's recap: reading it, editing it, drafting it again and printing it."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from models.actions.nights.nights import discard_recap, write_recap
from models.campaign.chronicle import GameNight
from models.campaign.nights.order import byline, night_name
from models.campaign.nights.recap import draft, recap_of
from models.core.change import Change
from views.document import Document
from views.widgets.controls import ElidedLabel, button, column, combo_box, relabel, row
from views.widgets.forms import FormDialog
from views.widgets.markdown_editor import MarkdownEditor
from views.widgets.markdown_view import MarkdownView
from views.widgets.view import View

_DRAFT_AGAIN = (("Add the new draft below my text", "add"), ("Replace my text with the new draft", "replace"))


def print_recap(document: Document, parent: QWidget, night: GameNight | None = None) -> None:
    """Of the last night, unless another is given."""
    from views.preview.handout_dialog import print_handout  # the tab opens without ReportLab

    campaign = document.campaign
    if night := night or next(reversed(campaign.all(GameNight)), None):
        name, text = night_name(campaign, night), recap_of(document.table, night)
        print_handout(document, parent, name, text, byline(campaign, night))
    else:
        document.refused.emit("there is no game night yet; begin one on the Campaign page")


class RecapPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._night_id = ""
        self.page = MarkdownView("Recap", lambda blob_id: document.table.blob(blob_id))
        self.editor = MarkdownEditor("The recap, as Markdown", self._store, "What happened?")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.page)
        self._stack.addWidget(self.editor)
        self.status = ElidedLabel(tone="dim")
        self.secret = button("GM only", self.editor.mark_secret, "Keep the selected words out of the handout")
        self.write = button("Write", self._turn, "Edit the recap as Markdown, or read it")
        self.again = button("Draft again…", self._draft_again, "From the log as it is now")
        self.print_button = button("Print…", self._print, "A handout, without what is for the GM only")
        self.secret.hide()
        commands = row((self.status, 1), self.secret, self.write, self.again, self.print_button)
        self.setLayout(column((self._stack, 1), commands, margin=6))

    @property
    def _night(self) -> GameNight | None:
        return self.document.campaign.find(GameNight, self._night_id)

    def show_night(self, night_id: str) -> None:
        if night_id != self._night_id:
            self.editor.flush()
            self._night_id = night_id
            self.editor.start_over("")
            self.refresh()

    def refresh(self) -> None:
        night = self._night
        text = recap_of(self.document.table, night) if night else ""
        self.page.show_text(text)
        self.editor.show_text(text)
        edited = bool(night and night.recap)
        self.again.setEnabled(edited)
        self.status.setText("As you wrote it" if edited else "A draft, which follows the log until you edit it")

    def _store(self, text: str) -> Change | None:
        return self.document.act(write_recap, self._night_id, text) if self._night else None

    def _turn(self) -> None:
        writing = self._stack.currentWidget() is self.page
        shown = self.editor if writing else self.page
        self._stack.setCurrentWidget(shown)
        relabel(self.write, "Read" if writing else "Write")
        self.secret.setVisible(writing)
        shown.setFocus()

    def _draft_again(self) -> None:
        if not (self.editor.flush() and (night := self._night)):
            return
        document, how, fresh = self.document, combo_box("What to do", _DRAFT_AGAIN), MarkdownView("The new draft")
        text = draft(document.table, night)
        fresh.show_text(text)
        fresh.setMinimumSize(460, 280)

        def submit() -> None:
            if how.currentData() == "add":
                document.apply(write_recap, night.id, f"{recap_of(document.table, night).rstrip()}\n\n---\n\n{text}")
            else:
                document.apply(discard_recap, night.id)

        hint = "You have edited this recap. Undo brings your text back, whichever you choose."
        FormDialog(self, "Draft again", [("New draft", fresh), ("Then", how)], submit, "Draft again", hint).run()

    def _print(self) -> None:
        if self.editor.flush():
            print_recap(self.document, self, self._night)
