"""What one file or text comes to: what it is, its creatures, the wishes that bear on it, and the remarks."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from models.core.words import capitalized
from models.exchange.importing.batch import Reading
from models.exchange.importing.imported import Remark, Wishes
from models.exchange.importing.report import KIND_NAMES, in_order
from views.exchange.preview import Glance
from views.widgets.controls import STRETCH, Tone, column, combo_box, label, row, shortened
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Index, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font

_TONES: dict[str, Tone] = {"differs": "bad", "unknown": "warning", "assumed": "accent", "understood": "good"}
_CREATURES = (
    Column("Creature"),
    Column("hp", 4, ">"),
    Column("AC", 3, ">"),
    Column("Saves", 11, "^"),
    Column("Attack"),
)
_REMARKS = (Column("Line", 4, "^"), Column("Kind", 13), Column("Remark"))
_VERBS = ("is ", "has ", "holds ", "cannot ", "does ")
_MOST_CREATURES_IN_VIEW, _MOST_WRAPPED, _LONGEST_ERROR = 4, 400, 700


def tally(remarks: Sequence[Remark]) -> str:
    """Of those that want a look, as in "2 not understood, 1 assumed"."""
    kinds = Counter(remark.kind for remark in in_order(remarks) if remark.kind != "understood")
    words = {"differs": "different"}
    return ", ".join(f"{count} {words.get(kind) or KIND_NAMES[kind].lower()}" for kind, count in kinds.items())


class _Wrapping(QStyledItemDelegate):
    """The usual delegate keeps a cell to one line."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 8)


class ReadingPanel(QWidget):
    wished = Signal(object)  # the Wishes now chosen
    line_chosen = Signal(int)

    def __init__(self, holders: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.what, self.about, self.error = label(tone="accent", wrap=True), label(wrap=True), label("", "bad", True)
        self.what.setFont(font(1.15, bold=True))
        self.holder = combo_box("Who gets the loot", [("The party's stash", ""), *holders])
        ways = [("Update the one in the campaign", "update"), ("Add it as a new character", "new")]
        self.way = combo_box("What to do with a character that the campaign has", ways)
        self.way.setMinimumContentsLength(26)
        self.holder.setMinimumContentsLength(20)
        self._holder_row, self._way_row = QWidget(), QWidget()
        self._holder_row.setLayout(row(label("Give it to"), self.holder, STRETCH))
        self._way_row.setLayout(row(label("The campaign has this character"), self.way, STRETCH))
        self.creatures = RowsView(None, "Creatures, as they will be", _CREATURES)
        self.remarks = RowsView(None, "Remarks", _REMARKS)
        self.remarks.setItemDelegate(_Wrapping(self.remarks))
        self.remarks.setWordWrap(True)
        self.remarks.setVerticalScrollMode(RowsView.ScrollMode.ScrollPerPixel)
        wishes = (self._holder_row, self._way_row)
        self.setLayout(column(self.what, self.about, self.error, *wishes, self.creatures, (self.remarks, 1)))
        for box in (self.holder, self.way):
            box.activated.connect(self._wish)
        self.remarks.selectionModel().currentChanged.connect(self._follow_remark)
        self.remarks.clicked.connect(self._follow_remark)

    def show_nothing(self, what: str, advice: str = "") -> None:
        self.what.setText(what)
        for part in (self.about, self.error, self._holder_row, self._way_row, self.creatures):
            part.hide()
        self._show_remarks((), advice)

    def show_reading(self, reading: Reading, wishes: Wishes, glances: Mapping[str, Glance]) -> None:
        imported = reading.imported
        shown = [glances[each] for each in reading.creatures]
        self.what.setText(capitalized(imported.what) if imported else "This cannot be imported")
        self.about.setText(shortened(shown[0].description, 200) if len(shown) == 1 else "")
        self.error.setText("" if imported else f"⚠ {shortened(_as_sentence(reading), _LONGEST_ERROR)}")
        for text in (self.about, self.error):
            text.setVisible(bool(text.text()))
        self.holder.setCurrentIndex(self.holder.findData(wishes.holder))
        self.way.setCurrentIndex(0 if wishes.update else 1)
        self._holder_row.setVisible((reading.is_loot and self.holder.count() > 1) or bool(wishes.holder))
        self._way_row.setVisible(reading.is_update or not wishes.update)
        self.creatures.set_rows([_creature_row(number, glance) for number, glance in enumerate(shown)])
        self.creatures.fit_rows(min(len(shown), _MOST_CREATURES_IN_VIEW))
        self.creatures.setVisible(bool(shown))
        empty = "All of it was understood." if imported else "What Muster understands shows here once it can be read."
        self._show_remarks(imported.remarks if imported else (), empty)

    def _show_remarks(self, remarks: Sequence[Remark], empty: str) -> None:
        fitting = QHeaderView.ResizeMode.ResizeToContents
        self.remarks.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.remarks.empty = empty
        self.remarks.horizontalHeader().setVisible(bool(remarks))
        self.remarks.set_rows([])  # so that no row stays selected that is now another remark
        self.remarks.set_rows([_remark_row(number, remark) for number, remark in enumerate(in_order(remarks))])
        if len(remarks) <= _MOST_WRAPPED:
            self.remarks.verticalHeader().setSectionResizeMode(fitting)
        self.remarks.viewport().update()

    def _wish(self) -> None:
        self.wished.emit(Wishes(holder=self.holder.currentData(), update=self.way.currentData() == "update"))

    def _follow_remark(self) -> None:
        if self.remarks.hasFocus():  # and not when the rows change under someone who is typing
            self.line_chosen.emit(self.remarks.current or 0)


def _as_sentence(reading: Reading) -> str:
    """An error is written to follow a file's name."""
    return sentence(f"it {reading.error}" if reading.error.startswith(_VERBS) else reading.error)


def _creature_row(number: int, glance: Glance) -> Row:
    name = Cell(glance.name, f"{glance.name}: {glance.description}", bold=True)
    return Row(number, (name, glance.hit_points, glance.armor, glance.saves, glance.attack))


def _remark_row(number: int, remark: Remark) -> Row:
    kind = Cell(KIND_NAMES[remark.kind], tone=_TONES[remark.kind])
    text = Cell(shortened(remark.text, 400), remark.text[:2000])
    return Row(number, (Cell(str(remark.line or ""), tone="dim"), kind, text), remark.line)
