"""One dialog for whatever is aimed at figures: type a few letters of it, tick its targets, and press Enter."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from models.campaign.fight import Fight
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.core.names import words
from models.creature.creature import Creature
from views.document import Document
from views.sheet.spells.targets import TargetList
from views.widgets.controls import label, line_edit
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, ListKeys, choice_cells
from views.widgets.rows import Column, Row
from views.widgets.rows_view import RowsView

T = TypeVar("T")
_ROWS = 5


class AimDialog(FormDialog, Generic[T]):
    """A subclass gives `show_choice` and `resolve`, and calls `begin` when it is built."""

    def __init__(
        self,
        parent: QWidget,
        document: Document,
        title: str,
        verb: str,
        choices: Sequence[Choice[T]],
        ticked: Sequence[str],
    ) -> None:
        super().__init__(parent, title, (), self._finish, verb)
        self.document, self._choices = document, list(choices)
        self.search = line_edit("Search", placeholder="Type to filter; Tab goes to the targets")
        self.list = RowsView(None, title, [Column(""), Column("")], "Nothing matches.")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.fit_rows(min(len(choices), _ROWS))
        self.about = label(tone="dim", wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        figures = sorted(figures_in_order(document), key=lambda creature: creature.id not in ticked)
        self.targets = TargetList(document, figures, map(Target, ticked), suggested=len(ticked) < 2)
        for part in (self.search, self.list, self.about, self.targets):
            self.form.addRow(part)
        self.setMinimumWidth(110 * self.fontMetrics().averageCharWidth())
        self._shown: Choice[T] | None = None

    def begin(self) -> None:
        self.search.textChanged.connect(self._filter)
        ListKeys(self.search, self.list)
        self.list.selectionModel().currentRowChanged.connect(self._follow)
        self._filter()
        self.search.setFocus()

    def matching(self, typed: str) -> list[Choice[T]]:
        """What is open comes first, and then what begins with the letters typed."""
        wanted = words(typed)
        found = (c for c in self._choices if all(word in " ".join(words(f"{c.text} {c.note}")) for word in wanted))
        return sorted(found, key=lambda c: (bool(c.closed), not " ".join(words(c.text)).startswith(" ".join(wanted))))

    def show_choice(self, value: T | None) -> None:
        raise NotImplementedError

    def resolve(self, value: T, targets: tuple[Target, ...]) -> None:
        raise NotImplementedError

    def _filter(self) -> None:
        self.list.empty = "Nothing matches."
        found = self.matching(self.search.text())
        self.list.set_rows([Row((each.text, each.note, id(each)), choice_cells(each), each) for each in found])
        self.list.setCurrentIndex(self.list.rows.index(0, 0))
        self.list.viewport().update()
        self._follow()

    def _follow(self) -> None:
        if (choice := self.list.current) != self._shown or choice is None:
            self._shown = choice
            self.error.hide()
            self.show_choice(choice.value if choice else None)

    def _finish(self) -> None:
        if not (choice := self.list.current):
            raise MusterError(self.list.empty.removesuffix("."))
        self.resolve(choice.value, self.targets.targets())


def figures_in_order(document: Document) -> list[Creature]:
    """In the order of turns; with no fight, everyone."""
    if not (fight := Fight.running(document.campaign)):
        return document.creatures()
    ids = dict.fromkeys((*(figure.creature for figure in fight.order if figure.creature), *fight.creatures))
    return [document.table.creature(creature_id) for creature_id in ids]


def likely_targets(document: Document, actor: str, selected: Sequence[str]) -> list[str]:
    """The selected rows; but if the actor's own is the only one, whom it last attacked."""
    if list(selected) not in ([], [actor]):
        return [creature for creature in selected if creature != actor]
    fight = Fight.running(document.campaign)
    own = fight.figure_of(actor) if fight else None
    return [f.creature for f in (fight.order if fight and own else ()) if own and f.id == own.target and f.creature]
