"""Who wins? The battle is played anew whenever an assumption changes."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from models.encounter.trials.verdict import Verdict
from views.document import Document
from views.skirmish.who_wins.job import Job
from views.skirmish.who_wins.results import Results
from views.skirmish.who_wins.terms import Terms
from views.widgets.controls import ElidedLabel, button, column, label, relabel, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.work import Work

_LEFT_OUT = (
    "Every figure makes its usual full attack; those with no foe in reach wait, and one at 0 hit points stays down. "
    "Left out: spells, special attacks, feats that are a choice, flanking, charges, range, ammunition, terrain, "
    "a crossbow’s reloading, walls, gates, and siege engines that do not shoot with an attack roll."
)


def ask_who_wins(parent: QWidget, document: Document) -> None:
    run_dialog(WhoWinsDialog(parent, document))


class WhoWinsDialog(QDialog):
    def __init__(self, parent: QWidget | None, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Who wins?")
        self._campaign = document.campaign
        self._job: Job | None = None
        self.verdict: Verdict | None = None
        self.terms, self.results = Terms(self._campaign), Results(self._campaign)
        self.work, self.status = Work("Playing the battles", self), ElidedLabel(tone="dim")
        self.play_button = button("Stop", lambda: self.stop() if self._job else self.play())
        self._watch = QTimer(self, interval=50)
        self._watch.timeout.connect(self._show_progress)
        self.terms.setFixedWidth(42 * self.fontMetrics().horizontalAdvance("0"))
        policy = self.work.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.work.setSizePolicy(policy)
        body = row(self.terms, (self.results, 1), spacing=16)
        buttons = row((self.status, 1), self.play_button, button("Close", self.reject))
        self.setLayout(column((body, 1), label(_LEFT_OUT, "dim", wrap=True), self.work, buttons, margin=12))
        self.resize(1040, 640)
        self.terms.changed.connect(self.play)
        self.play()

    def play(self) -> None:
        self._end_job("Playing…")
        terms = self.terms
        runs = int(terms.runs.currentData())
        self._job = Job(self._campaign, terms.entrants, terms.assumptions, terms.wounded.isChecked(), runs)
        self.verdict = None
        self.results.setEnabled(False)  # what it shows is for other assumptions
        relabel(self.play_button, "Stop")
        self.work.setRange(0, runs)
        self.work.setValue(0)
        self.work.start(self._job, self._show, self._show_none)
        self._watch.start()

    def stop(self) -> None:
        self.work.drop()
        self._show_none("stopped. Choose “Play”, or change an assumption")

    def done(self, result: int) -> None:
        self.stop()
        super().done(result)

    def _show_progress(self) -> None:
        if self._job:
            self.work.setValue(self._job.done)
            self.status.setText(f"Playing: {self._job.done:,} of {self._job.runs:,}")

    def _show(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.results.show_verdict(verdict)
        self._end_job(f"{verdict.runs:,} battles. A margin holds 19 times in 20; “usual” is 4 battles in 5.")

    def _show_none(self, why: str) -> None:
        self.results.show_none(sentence(why))
        self._end_job("")

    def _end_job(self, status: str) -> None:
        if self._job:
            self._job.stopped = True
        self._job = None
        self._watch.stop()
        self.results.setEnabled(True)
        relabel(self.play_button, "Play")
        self.status.setText(status)
