"""The half of the dialog that gives the verdict."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from models.campaign.campaign import Campaign
from models.core.words import listed
from models.encounter.trials.forces import LONGEST_BATTLE
from models.encounter.trials.verdict import Spread, Verdict
from models.encounter.unit import Army
from views.widgets.controls import ElidedLabel, column, heading, label
from views.widgets.plot import Plot, Series
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font

_COLUMNS = (
    Column("Side"),
    Column("Wins", 15, ">"),
    Column("Troops", 7, ">"),
    Column("Mean loss", 10, ">"),
    Column("Usual loss", 10, ">"),
)


class Results(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.headline, self.length = ElidedLabel(), label(wrap=True)
        self.headline.setFont(font(1.35, bold=True))
        self.table = RowsView(None, "Chances and losses", _COLUMNS)
        self.plot = Plot("Troops standing, by round", "Round", "Troops")
        self._caption = heading("Mean troops standing, by round")
        plot = column(self._caption, (self.plot, 1), spacing=2)
        self.setLayout(column(self.headline, self.length, (self.table, 3), (plot, 2)))

    def show_none(self, why: str) -> None:
        self.table.empty = why
        self.table.set_rows([])
        self.table.viewport().update()
        self.headline.setText("")
        self.length.setText("")
        self.plot.show_lines([], "")
        self._caption.hide()

    def show_verdict(self, verdict: Verdict) -> None:
        armies: dict[int, list[Army]] = {}
        for entrant in dict.fromkeys(kind.entrant for kind, _ in verdict.losses):
            armies.setdefault(entrant.side, []).append(self._campaign.get(Army, entrant.army))
        names = {side: listed(army.name for army in own) for side, own in armies.items()}
        best = max(verdict.wins, key=verdict.chance)
        if best is None:
            self.headline.setText("Most likely, nobody wins")
        else:
            self.headline.setText(f"{verdict.chance(best):.0%} of battles go to {names[best]}")
        rounds = verdict.rounds
        self.length.setText(f"It lasts {rounds.mean:.1f} rounds on average, and usually {_usual(rounds)}.")
        self.table.set_rows(list(_rows(verdict, names)))
        lines = [Series(names[s], list(enumerate(verdict.strength[s])), own[0].color) for s, own in armies.items()]
        ends = (f"{line.name}: {line.points[0][1]:.0f} to {line.points[-1][1]:.0f}" for line in lines)
        self.plot.show_lines(lines, "; ".join(ends))
        self._caption.show()


def _rows(verdict: Verdict, names: dict[int, str]) -> Iterator[Row]:
    for side, name in names.items():
        own = [(kind, lost) for kind, lost in verdict.losses if kind.entrant.side == side]
        troops, mean = sum(kind.troops for kind, _ in own), sum(lost.mean for kind, lost in own if kind.troops)
        yield Row(
            side, [Cell(text, bold=True) for text in (name, _chance(verdict, side), f"{troops:,}", f"{mean:.1f}")]
        )
        for kind, lost in own:
            single = kind.number == 1
            losses = [f"falls {lost.mean:.0%}", ""] if single else [f"{lost.mean:.1f}", _usual(lost)]
            key = kind.entrant.army, kind.creature, kind.alone
            name = kind.name + f" ×{kind.number}" * (kind.engine and not single)
            yield Row(key, [f"   {name}", "", "engine" if kind.engine else f"{kind.troops:,}", *losses])
    if verdict.chance(None):
        yield Row("undecided", [f"Undecided after {LONGEST_BATTLE} rounds", _chance(verdict, None)])


def _chance(verdict: Verdict, side: int | None) -> str:
    return f"{verdict.chance(side):.1%} ± {100 * verdict.margin(side):.1f}"


def _usual(spread: Spread) -> str:
    return f"{spread.low:,}" + f"–{spread.high:,}" * (spread.high > spread.low)
