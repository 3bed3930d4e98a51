"""The dialog that prints sheets, stat blocks and cards."""

from PySide6.QtWidgets import QWidget

from models.campaign.fight import Fight
from models.core.words import counted
from views.document import Document
from views.preview.battle_options import BattleOptions
from views.preview.chooser import Chooser
from views.preview.order import CARDS, ITEMS, Designed, Order
from views.preview.preview_dialog import PreviewDialog
from views.printing.battle.printout import CARDS_ALONE
from views.printing.paper import CARD, PAPERS
from views.printing.pdf import Printout
from views.widgets.controls import column, combo_box, heading

KINDS = {
    "sheet": "Character sheets",
    "summary": "Party summary",
    "blocks": "Stat blocks",
    CARDS: "Unit cards and battles",
    ITEMS: "Item cards",
}
_CARD_ADVICE = f"{CARD.name} cards. Print at actual size on both sides, flipping on the long edge."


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


class PrintDialog(PreviewDialog):
    def __init__(self, document: Document, parent: QWidget | None, kind: str, designed: Designed | None = None) -> None:
        super().__init__(document, parent)
        self.kind = combo_box("What to print", ((text, name) for name, text in KINDS.items()), kind)
        self.chooser, self.battle = Chooser(document, designed), BattleOptions(document.campaign)
        for panel in (self.chooser, self.battle):
            panel.setFixedWidth(36 * self.fontMetrics().horizontalAdvance("0"))
        self._arrange(column(heading("Print"), self.kind, self.battle, (self.chooser, 1), heading("Paper"), self.paper))
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.chooser.changed.connect(self._draw)
        self.battle.changed.connect(self._show_kind)
        self._show_kind()

    @property
    def _two_sided(self) -> bool:
        return self.kind.currentData() == CARDS and self.battle.chosen.parts >= CARDS_ALONE

    def _show_kind(self) -> None:
        self.preview.verticalScrollBar().setValue(0)
        self.battle.setVisible(self.kind.currentData() == CARDS)
        self.chooser.show_kind(self.kind.currentData(), self.battle.chosen.encounter)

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
        advice = f", with {_CARD_ADVICE}" if self._two_sided else ""
        self.status.setText(counted(printout.pages, "page") + advice if printout else "Tick whom to print.")

    def _file_name(self) -> str:
        kind, records = self.kind.currentData(), self.chooser.records
        return self._document.table.creature(records[0]).name if kind == "sheet" and len(records) == 1 else KINDS[kind]
