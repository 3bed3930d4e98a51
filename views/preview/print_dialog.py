"""The one dialog for all that is printed."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from models.campaign.fight import Fight
from models.core.errors import MusterError
from models.core.words import counted
from views.document import Document
from views.preferences import recall, remember
from views.preview.battle_options import BattleOptions
from views.preview.chooser import Chooser
from views.preview.order import CARDS, ITEMS, Designed, Order
from views.preview.pages_view import PagesView
from views.preview.printer import choose_printer, print_pdf
from views.printing.battle import CARDS_ALONE
from views.printing.output import save_pdf
from views.printing.paper import CARD, PAPERS, usual_paper
from views.printing.pdf import Printout
from views.widgets.controls import ElidedLabel, button, column, combo_box, heading, label, row
from views.widgets.forms import sentence
from views.widgets.work import Work

KINDS = {
    "sheet": "Character sheets",
    "summary": "Party summary",
    "blocks": "Stat blocks",
    CARDS: "Unit cards and battles",
    ITEMS: "Item cards",
}
_CARD_ADVICE = f"{CARD.name} cards. Print at actual size on both sides, flipping on the long edge."
_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*.\s]+')


def print_sheets(document: Document, parent: QWidget, kind: str = "sheet") -> None:
    PrintDialog(document, parent, kind).run()


def print_cards(document: Document, parent: QWidget) -> None:
    PrintDialog(document, parent, CARDS).run()


def print_battle(document: Document, parent: QWidget, encounter_id: str = "") -> None:
    """With every part ticked: of an encounter, or else of the armies."""
    dialog = PrintDialog(document, parent, CARDS)
    dialog.battle.choose_whole(encounter_id)
    dialog.run()


def print_fight(parent: QWidget, document: Document, actor: str = "", selected: object = ()) -> None:
    if fight := Fight.running(document.campaign):
        print_battle(document, parent, fight.encounter.id)


def print_item_cards(document: Document, parent: QWidget, designed: Designed | None = None) -> None:
    PrintDialog(document, parent, ITEMS, designed).run()


class PrintDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget | None, kind: str, designed: Designed | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self._document = document
        self.printout: Printout | None = None  # what the preview shows, once it is up to date
        self.kind = combo_box("What to print", ((text, name) for name, text in KINDS.items()), kind)
        self.chooser, self.battle = Chooser(document, designed), BattleOptions(document.campaign)
        papers = ((paper.name, name) for name, paper in PAPERS.items())
        self.paper = combo_box("Paper", papers, recall("paper", usual_paper().name.lower()))
        self.preview = PagesView()
        self.drawing, self.printing = Work("Drawing the preview", self), Work("Printing", self)
        self.status, self.warning = ElidedLabel(tone="dim"), label(tone="warning", wrap=True)
        self.save_button = button("Save PDF…", self._save, primary=True)
        self.print_button = button("Print…", self._print)
        self._arrange(button("Close", self.reject))
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.paper.currentIndexChanged.connect(self._change_paper)
        self.chooser.changed.connect(self._draw)
        self.battle.changed.connect(self._show_kind)
        self._show_kind()

    def _arrange(self, close: QWidget) -> None:
        for panel in (self.chooser, self.battle):
            panel.setFixedWidth(36 * self.fontMetrics().horizontalAdvance("0"))
        choices = column(heading("Print"), self.kind, self.battle, (self.chooser, 1), heading("Paper"), self.paper)
        body = row(choices, (self.preview, 1), spacing=12)
        buttons = row((self.status, 1), self.save_button, self.print_button, close)
        bars = column(self.drawing, self.printing, spacing=0)
        policy = self.drawing.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the preview does not jump at each tick
        self.drawing.setSizePolicy(policy)
        self.setLayout(column((body, 1), bars, self.warning, buttons, spacing=4, margin=12))
        self.save_button.setDefault(True)
        self.save_button.setMinimumWidth(self.save_button.sizeHint().width() + 16)  # its style pads it once enabled
        self.resize(1040, 660)

    @property
    def _has_cards(self) -> bool:
        return self.kind.currentData() == CARDS and self.battle.chosen.parts >= CARDS_ALONE

    def run(self) -> None:
        self.exec()
        self.deleteLater()

    def done(self, result: int) -> None:
        self.drawing.start(lambda: None, lambda _: None, self._warn)  # drops a preview that is on its way
        self.preview.discard()
        super().done(result)

    def _show_kind(self) -> None:
        self.preview.verticalScrollBar().setValue(0)
        self.battle.setVisible(self.kind.currentData() == CARDS)
        self.chooser.show_kind(self.kind.currentData(), self.battle.chosen.encounter)

    def _change_paper(self) -> None:
        remember("paper", self.paper.currentData())
        self._draw()

    def _draw(self) -> None:
        paper, chooser = PAPERS[self.paper.currentData()], self.chooser
        whom = chooser.records, chooser.monsters, chooser.designs
        table, kind = self._document.table, self.kind.currentData()
        portraits = {who: table.blob(table.creature(who).portrait) for who in chooser.records if kind == "sheet"}
        order = Order(table.campaign, kind, paper, *whom, self.battle.chosen, portraits)
        self._offer(None)
        self.status.setText("Drawing…")
        self.drawing.start(order.fill if order.is_wanted else lambda: None, self._show, self._not_done)

    def _show(self, printout: Printout | None) -> None:
        self.preview.show_pdf(printout.data if printout else b"")
        self._offer(printout)
        advice = f", with {_CARD_ADVICE}" if self._has_cards else ""
        self.status.setText(counted(printout.pages, "page") + advice if printout else "Tick whom to print.")

    def _offer(self, printout: Printout | None) -> None:
        self.printout = printout
        self.save_button.setEnabled(printout is not None)
        self.print_button.setEnabled(printout is not None and not self.printing.busy)
        self._warn(" ".join(printout.warnings) if printout else "")

    def _warn(self, message: str) -> None:
        self.warning.setText(sentence(message) if message else "")
        self.warning.setVisible(bool(message))

    def _suggested_path(self) -> Path:
        kind, records = self.kind.currentData(), self.chooser.records
        alone = kind == "sheet" and len(records) == 1
        name = self._document.table.creature(records[0]).name if alone else KINDS[kind]
        name = _UNFIT_FOR_A_FILE_NAME.sub(" ", name)[:60].strip() or KINDS[kind]
        return Path(recall("pdf_folder", str(self._document.path.parent)), f"{name}.pdf")

    def _save(self) -> None:
        if not (printout := self.printout):
            return
        chooser = QFileDialog(self, "Save PDF", str(self._suggested_path()), "PDF (*.pdf)")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("pdf")
        path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
        chooser.deleteLater()
        if path is None:
            return
        self._offer(printout)
        try:
            save_pdf(printout.data, path)
        except MusterError as error:
            self._warn(f"not saved. {error}")
        else:
            remember("pdf_folder", str(path.parent))
            self.status.setText(f"Saved {path}")

    def _print(self) -> None:
        if not (printout := self.printout):
            return
        try:
            paper, two_sided = PAPERS[self.paper.currentData()], self._has_cards
            printer = choose_printer(self, paper, printout.pages, two_sided)
        except MusterError as error:
            self._warn(str(error))
            return
        if printer:
            self.status.setText("Printing…")
            self.printing.start(partial(print_pdf, printout.data, printer), self._printed, self._not_done)
            self._offer(printout)

    def _printed(self, pages: int) -> None:
        self._offer(self.printout)
        self.status.setText(f"Sent {counted(pages, 'page')} to the printer.")

    def _not_done(self, message: str) -> None:
        self._offer(self.printout)
        self.status.setText("")
        self._warn(message)
