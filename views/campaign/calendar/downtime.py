"""The form for downtime: each character's plan, and what would come of so many days."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from models.actions.downtime.passing import MOST_DAYS, downtime, foresee
from models.actions.downtime.plans import LIFESTYLES, parse_upkeep, plan_of, planners, set_plan, works
from models.actions.steps import in_one_step
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.money import money_text
from models.core.words import counted
from models.creature.creature import Creature
from views.document import Document
from views.widgets.controls import STRETCH, button, heading, row, spin_box
from views.widgets.forms import FormDialog, sentence, show_refusal
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.work import Work, apply_apart, table_apart

_COLUMNS = (Column("Who"), Column("Bed rest", 12), Column("Work"), Column("Upkeep a day", 19), Column("Purse", 18, ">"))
_WEEK, _MOST_ROWS, _PAUSE = 7, 7, 200  # days; rows; milliseconds of typing before the preview follows
_AT_ONCE = 31  # days; more are worked out off the UI thread
_HINT = (
    f"Enter changes a cell, and plans are kept. Upkeep is an amount, or a lifestyle: {', '.join(LIFESTYLES)}. "
    "Nobody works while in bed, nor earns while crafting. Muster rolls all the dice."
)


class DowntimeForm(FormDialog):
    def __init__(self, document: Document, parent: QWidget, days: int = 0) -> None:
        self._document = document
        self.days = spin_box("Days", 1, MOST_DAYS, days or _WEEK)
        self.days.setKeyboardTracking(True)
        self.days.selectAll()
        super().__init__(parent, "Downtime", [("Days", row(self.days, STRETCH))], self._pass, "Let them pass", _HINT)
        self.plans = RowsView(document, "Plans", _COLUMNS, "The campaign has no characters yet.")
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What will happen")
        self.preview.setMinimumHeight(10 * self.fontMetrics().lineSpacing())
        self.work = Work("Working out what will happen")
        self.share_button = button("This upkeep for the whole party", self._share_upkeep)
        self.plans.enables(self.share_button)
        self.form.addRow(self.plans)
        self.form.addRow(row(heading("What will happen"), STRETCH, self.share_button))
        self.form.addRow(self.preview)
        self.form.addRow(self.work)
        self.setTabOrder(self.days, self.plans)
        self.setTabOrder(self.plans, self.share_button)
        self.setTabOrder(self.share_button, self.preview)
        self.setMinimumWidth(100 * self.fontMetrics().horizontalAdvance("0"))
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._foresee)
        self.days.valueChanged.connect(lambda: self._timer.start())
        self.finished.connect(self._timer.stop)
        self.finished.connect(self.work.drop)
        self._show_plans()
        self._foresee()
        self.days.setFocus()

    def _show_plans(self) -> None:
        rows = [self._row(creature) for creature in planners(self._document.campaign)]
        self.plans.set_rows(rows)
        self.plans.fit_rows(min(_MOST_ROWS, max(2, len(rows))))

    def _row(self, creature: Creature) -> Row:
        who = creature.id
        plan, offered = plan_of(self._document.campaign, who), works(self._document.table.sheet(who))
        style = next((name for name, cost in LIFESTYLES.items() if cost == plan.upkeep), "")
        upkeep = f"{style}: {money_text(plan.upkeep)}" if style and plan.upkeep else style or money_text(plan.upkeep)
        choices = [(name, work) for work, name in offered.items()]
        cells = (
            creature.name,
            Cell("while hurt" * plan.in_bed, checked=plan.in_bed, on_check=lambda on: self._plan([who], in_bed=on)),
            Cell(
                offered.get(plan.work, "Day labor"),
                edit=Edit(plan.work, lambda work: self._plan([who], work=work), choices=choices),
            ),
            Cell(upkeep, edit=Edit(style or upkeep, lambda text: self._set_upkeep(who, text))),
            Cell(money_text(creature.coins.value), tone="dim"),
        )
        return Row(who, cells, who)

    def _set_upkeep(self, who: str, text: str) -> None:
        try:
            self._plan([who], upkeep=parse_upkeep(text))
        except MusterError as error:
            show_refusal(self.error, error)

    def _share_upkeep(self) -> None:
        campaign = self._document.campaign
        self._plan([each.id for each in party(campaign)], upkeep=plan_of(campaign, self.plans.current).upkeep)

    def _plan(self, creatures: list[str], **fields: Any) -> None:
        steps = [partial(set_plan, creature_id=each, **fields) for each in creatures]
        self._document.act(in_one_step, "Plan downtime", steps)
        self.error.hide()
        self._show_plans()
        self._timer.start()

    def _foresee(self) -> None:
        campaign, days, show = self._document.campaign, self.days.value(), self.preview.setPlainText
        if days > _AT_ONCE or self.work.busy:
            show(f"Working out {counted(days, 'day')}…")
            self.work.start(lambda: _outlook(table_apart(campaign), days), show, show)
        else:
            show(_outlook(self._document.table, days))

    def _pass(self) -> None:
        if (days := self.days.value()) > _AT_ONCE:
            apply_apart(self, self._document, f"Letting {counted(days, 'day')} pass", partial(downtime, days=days))
        else:
            self._document.apply(downtime, days)


def _outlook(table: Table, days: int) -> str:
    try:
        return "\n".join(foresee(table, days))
    except MusterError as error:
        return sentence(str(error))


def ask_downtime(document: Document, parent: QWidget, days: int = 0) -> None:
    DowntimeForm(document, parent, days).run()
