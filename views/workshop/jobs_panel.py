"""The jobs of every crafter, with their progress and when each will be done."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from models.actions.crafting import abandon_job, pause_job, resume_job, set_method, work_until_done
from models.actions.crafting_work import item_for
from models.campaign.table import Table
from models.core.calendar import Calendar
from models.core.clock import DAY, date_text, moment_text, moment_width
from models.core.money import money_text
from models.crafting.job import Job
from models.crafting.schedule import Forecast, forecasts, is_begun, share_done
from views.document import Document
from views.widgets.controls import STRETCH, button, column, relabel, row
from views.widgets.rows import Cell, Column, Index, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import colors
from views.widgets.view import View
from views.workshop.explaining import explain_job
from views.workshop.method_box import MethodBox

_COLUMNS = (
    Column("Job"),
    Column("Crafter", 13),
    Column("Progress", 15, ">"),
    Column("State", 15, "^"),
)
_PROGRESS = 2


class JobsPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        empty = "Nobody is making anything. Choose “New job”, or something from the list below."
        self.table = RowsView(document, "Jobs", _COLUMNS, empty)
        self.table.setItemDelegateForColumn(_PROGRESS, _Bar(self.table))
        self.work = button("Work until done", self._work, "Move the clock until this job is finished")
        self.pause = button("Set aside", self._pause)
        self.abandon = button("Abandon", self._abandon, "Once work has begun, what it cost is wasted")
        self.refund = button("Refund", partial(self._abandon, True), "Abandon it, and take back all that it cost")
        self.method = MethodBox()
        self.method.chosen.connect(self._set_method)
        self.setLayout(column(self.table, row(self.work, self.pause, self.abandon, self.refund, STRETCH, self.method)))
        self.table.selectionModel().currentRowChanged.connect(self._show_controls)

    def refresh(self) -> None:
        rows = list(self._rows())
        self.table.set_columns((*_COLUMNS, Column("Done", moment_width(self.document.campaign.calendar))))
        self.table.set_rows(rows)
        self.table.fit_rows(min(max(3, len(rows)), 7))
        if rows and not self.table.currentIndex().isValid():
            self.table.select_key(rows[0].key)
        self._show_controls()

    def _rows(self) -> Iterator[Row]:
        table, now = self.document.table, self.document.campaign.now
        for creature in self.document.creatures():
            jobs = table.campaign.where(Job, "crafter", creature.id)
            for job, forecast in forecasts(table.sheet(creature.id), jobs, now) if jobs else ():
                cells = (
                    job.name,
                    creature.name,
                    f"{int(share_done(job, now) * 100)}%",
                    _state(table, job),
                    _when(forecast, self.document.campaign.calendar),
                )
                abandon = partial(self.document.act, abandon_job, job.id)
                yield Row(job.id, cells, job.id, partial(explain_job, job.id), on_delete=abandon)

    def _job(self) -> Job | None:
        return self.document.campaign.find(Job, self.table.current)

    def _show_controls(self) -> None:
        job = self._job()
        for control in (self.work, self.pause, self.abandon):
            control.setEnabled(job is not None)
        self.refund.setEnabled(bool(job and is_begun(job, self.document.campaign.now)))
        relabel(self.pause, "Resume" if job and job.paused else "Set aside")
        self.method.setVisible(bool(job and job.parts))
        if job:
            self.method.show_method(job.method)

    def _work(self) -> None:
        self.document.act(work_until_done, self.table.current)

    def _pause(self) -> None:
        if job := self._job():
            self.document.act(resume_job if job.paused else pause_job, job.id)

    def _abandon(self, refund: bool | None = None) -> None:
        self.document.act(abandon_job, self.table.current, refund)

    def _set_method(self) -> None:
        self.document.act(set_method, self.table.current, self.method.method())


def _state(table: Table, job: Job) -> Cell:
    if job.upgrading and not item_for(table, job):
        return Cell("⚠ Item is gone", "It can be finished only on an item like the one that it began with", "bad")
    if job.owed:
        return Cell(f"⚠ Needs {money_text(job.owed)}", "For ruined materials, which Resume pays for", "bad")
    if job.paused:
        return Cell("Set aside", tone="warning")
    return Cell("Waiting", tone="dim") if job.due is None else Cell("In hand", tone="good")


def _when(forecast: Forecast, calendar: Calendar | None) -> str:
    if forecast.done is None:
        return "—"
    day = date_text(forecast.done // DAY, calendar)
    return moment_text(forecast.done, calendar) if forecast.sure else f"About {day if calendar else day.lower()}"


class _Bar(QStyledItemDelegate):
    """A bar beside a percentage."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell, room = option.rect, option.fontMetrics.horizontalAdvance("100%") + 14
        bar = QRect(cell.left() + 4, cell.center().y() - 3, max(0, cell.width() - room), 8)
        painter.fillRect(bar, QColor(colors().line))
        bar.setWidth(bar.width() * int(index.data().removesuffix("%")) // 100)
        painter.fillRect(bar, QColor(colors().good))
