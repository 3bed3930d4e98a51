"""The guided way to make a character or gain a level. Each gesture in it is stored at once, as anywhere else."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from models.actions.building import start_character
from models.actions.companions import open_bonds
from models.advancement.finding import Topic
from models.content.entry import Entry
from models.core.change import Change
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.build.checklist import Checklist, left_to_do
from views.sheet.build.choices_panel import ChoicesPanel
from views.sheet.build.feats_tab import FeatsTab
from views.sheet.build.guide_steps import GearStep, Numbers, framed, read_entry
from views.sheet.build.levels_panel import LevelsPanel, add_levels
from views.sheet.build.race_step import RaceStep
from views.sheet.build.scores_panel import ScoresPanel
from views.sheet.build.skills_tab import SkillsTab
from views.sheet.forms.companion_panel import CompanionPanel
from views.widgets.controls import ElidedLabel, boxed, button, column, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.keys import GuideKey
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import finish_typing, focus_on

_WIDEST_SIDE = 330  # pixels: in a larger font the step needs the room more


class Step(NamedTuple):
    name: str
    topics: tuple[Topic, ...]
    make: Callable[[Document], QWidget]
    applies: Callable[[Sheet], object] = lambda _: True


def _has_spells(sheet: Sheet) -> bool:
    """Or may yet, as it has no class."""
    return bool(sheet.casters) or not sheet.creature.levels


_LEVELS = (
    "Add levels of a class. Hit points are the most at 1st level and average after it, unless you roll them or type a "
    "roll. Every 4th level raises an ability score. Enter changes a level's class."
)
_SCORES = (
    "Buy scores with + and -, take the array, roll, or select a score and type it. An array or a roll is laid out to "
    "suit the class, and the arrows move a score. Race and increases are added afterward."
)
_CHOICES = "Enter or a click on a choice shows its options, and what each would do."
_KEYS = "  ·  ".join(f"{key.text}: {key.does.lower()}" for key in (GuideKey.NEXT, GuideKey.FILL, GuideKey.DONE))

_RACE = Step("Race", (), RaceStep)
_CLASS = Step("Class", ("levels", "hit points", "increases"), lambda d: framed(LevelsPanel(d, gains=True), _LEVELS))
_ABILITIES = Step("Abilities", ("abilities",), lambda d: framed(ScoresPanel(d, uses=True), _SCORES, stretch=False))
# Choices come before skills and feats, since a domain can add class skills, and an option a feat.
_EACH_LEVEL = (
    Step("Choices", ("choices",), lambda d: framed(ChoicesPanel(d, summaries=True), _CHOICES)),
    Step("Skills", ("skills",), SkillsTab),
    Step("Feats", ("feats",), FeatsTab),
    Step("Spells", ("spells",), lambda d: load("sheet.spells.spells_tab.SpellsTab")(d), _has_spells),
    Step("Companion", (), lambda d: CompanionPanel(d, opens=False), open_bonds),
)
_GEAR = Step("Gear", ("gear",), GearStep)


def new_character(document: Document, parent: QWidget) -> None:
    selected = document.creature_id
    if change := document.act(start_character):
        document.select(change.put[0].id)
        run_dialog(Guide(document, parent, "New character", (_RACE, _CLASS, _ABILITIES, *_EACH_LEVEL, _GEAR), new=True))
        if document.creature_id != change.put[0].id:
            document.select(selected)


def level_up(document: Document, parent: QWidget) -> None:
    if document.creature_id and add_levels(document, parent):
        run_dialog(Guide(document, parent, "Level up", (_CLASS, *_EACH_LEVEL), new=False))


class Guide(QDialog):
    """It opens one undo step after its start: the new character, or the new level."""

    def __init__(self, document: Document, parent: QWidget, title: str, steps: Sequence[Step], new: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.document, self.steps, self._new = document, steps, new
        self._done = self._undone = 0  # of the gestures made here
        self._stepping = False
        self.pages, self._made = QStackedWidget(), dict[int, QWidget]()
        self.list = RowsView(None, "Steps", [Column(""), Column("", 1, "^")])
        self.list.setAlternatingRowColors(False)
        self.list.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height())
        self.numbers, self.checklist = Numbers(document), Checklist(document, self._go_to_topic, shops=new)
        self.message = ElidedLabel(_KEYS)
        self.back, self.next = button("Back", lambda: self._turn(-1)), button("Next", lambda: self._turn(1))
        self.undo_button = button("Undo", self._undo, GuideKey.UNDO.text)
        self.discard = button("Discard", self._discard, "Undo all that was done here, and close")
        self.finish = button("Done", self.accept, "Close; whatever is left can be chosen later")
        self._lay_out()
        GuideKey.UNDO.bind(self, self._undo)
        GuideKey.REDO.bind(self, self._redo)
        GuideKey.BACK.press(self.back)
        GuideKey.NEXT.press(self.next)
        GuideKey.FILL.press(self.checklist.fill)
        GuideKey.DONE.press(self.finish)
        document.changed.connect(self._follow)
        document.refused.connect(self._refuse)
        document.entry_opened.connect(self._read)
        self.list.selectionModel().currentRowChanged.connect(self._show_step)
        self._mark_steps()
        self._go(0)
        if not new and (levels := self.page.findChild(LevelsPanel)):
            levels.select_latest()

    def _lay_out(self) -> None:
        digit = self.fontMetrics().horizontalAdvance("0")
        self.list.setFixedWidth(15 * digit)
        side = boxed(column(self.numbers, (self.checklist, 1), spacing=12))
        side.setFixedWidth(min(38 * digit, _WIDEST_SIDE))
        middle = row(self.list, (self.pages, 1), side, spacing=4)
        foot = row(self.discard, self.undo_button, (self.message, 1), self.back, self.next, self.finish)
        self.setLayout(column((middle, 1), foot, spacing=8, margin=10))
        self.resize(1240, 660)

    @property
    def page(self) -> QWidget:
        return self._made[self.list.current]

    def _go(self, place: int) -> None:
        self.list.select_key(place)
        focus_on(self.page)

    def _turn(self, by: int) -> None:
        rows, number = self.list.rows.rows, self.list.currentIndex().row() + by
        if 0 <= number < len(rows):
            self._go(rows[number].value)

    def _go_to_topic(self, topic: Topic) -> None:
        self._go(next((n for n, step in enumerate(self.steps) if topic in step.topics), self.list.current))

    def _show_step(self, index: QModelIndex) -> None:
        place = self.list.rows.rows[index.row()].value
        if place not in self._made:
            self._made[place] = self.steps[place].make(self.document)
            self.pages.addWidget(self._made[place])
        self.pages.setCurrentWidget(self._made[place])
        self._enable()

    def _enable(self) -> None:
        number = self.list.currentIndex().row()
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < len(self.list.rows.rows) - 1)
        self.undo_button.setEnabled(self._done > 0)

    def _mark_steps(self) -> None:
        sheet = self.document.table.sheet(self.document.creature_id)
        found, rows = left_to_do(sheet), []
        for place, step in enumerate(self.steps):
            if not step.applies(sheet) and place != self.list.current:
                continue
            own = [finding for finding in found if finding.topic in step.topics]
            tip = "\n".join(finding.text for finding in own)
            mark = Cell("○", tip, "dim") if all(f.unfinished for f in own) else Cell("⚠", tip, "bad")
            rows.append(Row(place, [f" {step.name}", mark if own else Cell()], place))
        self.list.set_rows(rows)
        self._enable()

    def _follow(self, change: Change) -> None:
        if not self._stepping:
            self._done, self._undone = self._done + 1, 0
            self.message.setText("  ".join(line.text for line in change.log) or _KEYS)
            self._mark_steps()

    def _read(self, entry: Entry) -> None:
        if self.isVisible():
            read_entry(self.document, self, entry)

    def _refuse(self, cause: str) -> None:
        self.message.setText(f"⚠ {sentence(cause)}")

    def _undo(self) -> None:
        finish_typing(self)
        if self._done:
            self._step(self.document.undo, -1)

    def _redo(self) -> None:
        finish_typing(self)
        if self._undone:
            self._step(self.document.redo, 1)

    def _step(self, step: Callable[[], None], by: int) -> None:
        self._stepping = True
        step()
        self._stepping = False
        self._done, self._undone = self._done + by, self._undone - by
        self.message.setText(f"Undone: {self.document.redo_label}" if by < 0 else _KEYS)
        self._mark_steps()

    def _discard(self) -> None:
        super().reject()
        self._stepping = True
        for _ in range(self._done + 1):
            self.document.undo()

    def reject(self) -> None:
        """Escape keeps what was done, but leaves no untouched new character behind."""
        self.setFocus()  # a name that is being typed is stored as its field loses the focus
        if self._new and not self._done:
            self._discard()
        else:
            super().reject()

    def done(self, result: int) -> None:
        super().done(result)
        self._stepping = True
