"""All that the window shows of an open campaign: sidebar, page and side panel under the top bar."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame, QSplitter, QStackedWidget, QTabWidget, QWidget

from desktop.frame.clock_bar import ClockBar
from desktop.frame.going import go_to
from desktop.frame.layout import Splitters
from desktop.frame.recent import Bookmark
from desktop.frame.sidebar import Sidebar
from models.campaign.due import ringing
from models.campaign.fight import Fight
from models.content.entry import Entry
from models.core.change import Change, Record
from models.core.prompt import Prompt
from models.creature.creature import Creature
from views.document import Document
from views.widgets.breakdown_panel import BreakdownPanel
from views.widgets.controls import ElidedLabel, button, column, label, literal, row, shortened, tooltip
from views.widgets.defects import reported
from views.widgets.forms import sentence
from views.widgets.lazy import Lazy
from views.widgets.live_line import LiveLines
from views.widgets.theme import font
from views.widgets.view import View, focus_on

PAGES = {
    "Party": "sheet.page.PartyPage",
    "Armory": "armory.page.ArmoryPage",
    "Workshop": "workshop.page.WorkshopPage",
    "Load": "load.page.LoadPage",
    "Encounter": "encounter.page.EncounterPage",
    "Skirmish": "skirmish.page.SkirmishPage",
    "Campaign": "campaign.page.CampaignPage",
    "Compendium": "compendium.page.CompendiumPage",
    "Rules": "rules.page.RulesPage",
}
_PANEL_WIDTH = 270  # pixels, not letters: in a larger font the page needs the room more
_UNDO_WIDTH = 240  # likewise, for the campaign's name
_MOST_NEWS = 330  # characters; the log has the rest


class Workspace(View):
    """Without a bookmark, even an empty one, it is laid out as for a new user."""

    def __init__(self, document: Document, bookmark: Bookmark | None = None) -> None:
        if bookmark:
            document.select(bookmark.creature)
        super().__init__(document)
        self.splitters, self._remembers = Splitters(), bookmark is not None
        self._pages = {name: Lazy(document, path) for name, path in PAGES.items()}
        self._stack = QStackedWidget()
        for page in self._pages.values():
            self._stack.addWidget(page)
        self.sidebar = Sidebar(document, PAGES, self.show_page, self.enter_page)
        self.panel = BreakdownPanel(document)
        self.title = ElidedLabel(tone="accent")
        self.title.setFont(font(1.1, bold=True))
        self.clock = ClockBar(document)
        self.notice = Lazy(document, "clock.notice.Notice")
        self.prompt = Lazy(document, "encounter.prompt_bar.PromptBar")
        self.undo_button, self.redo_button = button("Undo", document.undo), button("Redo", document.redo)
        self.undo_button.setFixedSize(_UNDO_WIDTH, self.undo_button.sizeHint().height())  # so its text moves nothing
        news = label("Ctrl+K finds any command, creature or rule. F1 lists the keys.", "dim", wrap=True)
        news.setAccessibleName("What just happened")
        news.setContentsMargins(12, 4, 12, 4)
        self.news = LiveLines(news)
        self.refusal = label(tone="bad", wrap=True)
        self.refusal.setFont(font(bold=True))
        self.refusal.setContentsMargins(12, 4, 12, 4)
        top = row((self.title, 1), self.clock, (QWidget(), 0), self.undo_button, self.redo_button)
        top.setContentsMargins(14, 5, 8, 5)
        middle = row(self.sidebar, _rule(QFrame.Shape.VLine), (self._splitter(), 1), spacing=0)
        across = QFrame.Shape.HLine
        bands = (top, self.notice, _rule(across), (middle, 1), self.prompt, _rule(across), self.news, self.refusal)
        self.setLayout(column(*bands, spacing=0))
        self.notice.hide()
        self.prompt.hide()
        self.refusal.hide()
        document.changed.connect(self._report)
        document.refused.connect(self._refuse)
        document.told.connect(self._tell)
        document.entry_opened.connect(self._open_entry)
        document.record_opened.connect(self._open_record)
        document.page_wanted.connect(self.enter_page)
        self._campaign = document.campaign  # as it was before the change being reported
        self._turn_to(bookmark or Bookmark())

    @property
    def bookmark(self) -> Bookmark:
        page, tabs = self.sidebar.pages.current, self._tabs()
        return Bookmark(page, tabs.tabText(tabs.currentIndex()) if tabs else "", self.document.creature_id)

    def page(self, name: str) -> Any:
        """A page's view, without turning to it."""
        return self._pages[name].view

    def show_page(self, name: str) -> Any:
        """Turn to a page, and give its view."""
        self.sidebar.pages.select_key(name)
        if self._stack.currentWidget() is not self._pages[name]:
            self.panel.start_over()  # what it explained is no longer in view
            self.refusal.hide()  # and so is what was refused
            self.news.show()
            self._stack.setCurrentWidget(self._pages[name])
        view = self._pages[name].view
        self._adopt_splitters()
        return view

    def enter_page(self, name: str) -> None:
        """Turn to a page, and take the keyboard there."""
        focus_on(self.show_page(name))

    def take_focus(self) -> None:
        """Once it is in the window."""
        # A page joins the end of the order when it is built, so Tab goes round: clock, sidebar, page, side panel.
        order = (self.panel.modifier_button, *self.clock.buttons, self.undo_button, self.redo_button)
        for first, second in pairwise((*order, self.sidebar.pages, self.sidebar.roster, *self.sidebar.buttons)):
            self.setTabOrder(first, second)
        if self.document.creature_id and not Fight.running(self.document.campaign):
            self.sidebar.pages.setFocus()
        else:
            self.enter_page(self.sidebar.pages.current)
        if self.prompt.isVisibleTo(self):
            self.prompt.view.take_keyboard()

    def refresh(self) -> None:
        document = self.document
        self.title.setText(document.campaign.info.name)
        self.notice.setVisible(bool(ringing(document.campaign)))
        self._show_prompt()
        undo = f"Undo: {document.undo_label}" if document.undo_label else "Undo"
        self.undo_button.setText(
            literal(self.fontMetrics().elidedText(undo, Qt.TextElideMode.ElideRight, _UNDO_WIDTH - 16))
        )
        for step_button, verb, step in (
            (self.undo_button, "Undo", document.undo_label),
            (self.redo_button, "Redo", document.redo_label),
        ):
            step_button.setEnabled(step is not None)
            step_button.setToolTip(tooltip(f"{verb}: {step}" if step else ""))

    def _turn_to(self, bookmark: Bookmark) -> None:
        """A fight comes first: if Muster was killed in it, the bookmark is from the time before."""
        if Fight.running(self.document.campaign):
            bookmark = Bookmark("Encounter")
        if bookmark.page in PAGES:
            with reported():  # or a page that fails would keep the campaign from opening
                self.show_page(bookmark.page)
                if tabs := self._tabs():
                    titles = [tabs.tabText(number) for number in range(tabs.count())]
                    tabs.setCurrentIndex(titles.index(bookmark.tab) if bookmark.tab in titles else 0)
                return
        self.show_page("Party")

    def _tabs(self) -> QTabWidget | None:
        """The present page's."""
        return self._pages[self.sidebar.pages.current].findChild(QTabWidget)

    def _adopt_splitters(self) -> None:
        if self._remembers:
            self.splitters.adopt(self)

    def _show_prompt(self) -> None:
        asking = bool(self.document.campaign.all(Prompt))
        if not asking and self.prompt.isVisibleTo(self) and not self.prompt.view.give_back_keyboard():
            self.enter_page(self.sidebar.pages.current)
        self.prompt.setVisible(asking)

    def _splitter(self) -> QSplitter:
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=3)
        splitter.addWidget(self._stack)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1000, _PANEL_WIDTH])
        return splitter

    def _report(self, change: Change) -> None:
        undone = self.document.redo_label == change.label and self.document.undo_label != change.label
        said = f"Undone: {change.label}" if undone else "  ".join(line.text for line in change.log) or change.label
        self._tell(said)
        before, self._campaign = self._campaign, self.document.campaign
        if self.sidebar.pages.current == "Encounter" and not Fight.running(before):
            QTimer.singleShot(0, self, self._adopt_splitters)  # a fight may have begun, and its view be built
        back = (r for r in change.put if isinstance(r, Creature) and not before.find(Creature, r.id))
        if undone and (creature := next((each for each in back if each.role != "extra"), None)):
            self.document.select(creature.id)

    def _tell(self, news: str) -> None:
        self.news.setText(shortened(news, _MOST_NEWS))
        self.refusal.hide()
        self.news.show()

    def _refuse(self, message: str) -> None:
        self.refusal.setText(f"⚠ {shortened(sentence(message), 2 * _MOST_NEWS)}")
        self.news.hide()
        self.refusal.show()

    def _open_record(self, record: Record) -> None:
        go_to(self, record)

    def _open_entry(self, entry: Entry) -> None:
        if QApplication.activeModalWidget() is None:  # a dialog shows the entry itself
            self.enter_page("Compendium")
            self.show_page("Compendium").show_entry(entry)


def _rule(shape: QFrame.Shape) -> QFrame:
    line = QFrame(frameShape=shape, frameShadow=QFrame.Shadow.Plain)
    line.setObjectName("rule")
    (line.setFixedWidth if shape is QFrame.Shape.VLine else line.setFixedHeight)(1)
    return line
