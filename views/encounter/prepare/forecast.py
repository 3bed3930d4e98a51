"""The forecast: how long each side lasts, and what threatens each creature."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QDialog, QWidget

from models.actions.fight.setup.forecasting import ASSUMPTIONS, SURROUNDING, forecast
from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.encounter.forecast import End, Part, Prospect, SideForecast, total
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.explanation import Explanation, Section
from views.widgets.breakdown_panel import BreakdownPanel
from views.widgets.controls import STRETCH, Tone, button, column, combo_box, label, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.work import Work, table_apart

_COLUMNS = (
    Column("Who"),
    Column("HP", 5, ">"),
    Column("Takes", 6, ">"),
    Column("Heals", 6, ">"),
    Column("Falls in", 12, "^"),
    Column("Threat", 21),
)
_TONES: dict[End, Tone] = {End.NONE: "dim", End.RUNS_OUT: "", End.OUTPACED: "warning", End.BETWEEN_HEALS: "bad"}
_MANNERS = (("Attacks are spread evenly", ""), (f"Up to {SURROUNDING} foes gang up on each", "focused"))
_NOBODY = "A forecast needs creatures on two sides. Add the foes, and the party."
_Explain = Callable[[Prospect, SideForecast], Explanation]


class ForecastPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.table = RowsView(document, "Forecast", _COLUMNS)
        self.manner = combo_box("How foes choose their targets", _MANNERS)
        self.manner.setMinimumContentsLength(28)
        self.manner.currentIndexChanged.connect(self.refresh)
        self.work = Work("Working out the forecast")
        self._shown = ""  # the encounter that the rows are of
        top = row(self.manner, STRETCH, label("Damage and healing are for one round.", "dim"))
        self.setLayout(column(top, (self.table, 1), self.work, label(ASSUMPTIONS, "dim", wrap=True)))

    def show_fight(self, fight: Fight) -> None:
        if fight.encounter.id != self._shown:
            self._shown = fight.encounter.id
            self._show([], "Working it out…")
        work = partial(_rows, fight.campaign, fight.encounter.id, bool(self.manner.currentData()))
        self.work.start(work, self._show, lambda why: self._show([], sentence(why)))

    def _show(self, rows: list[Row], empty: str = _NOBODY) -> None:
        self.table.empty = empty
        self.table.set_rows(rows)
        self.table.viewport().update()
        if rows and self.window().focusWidget() is self.table:  # so that the side panel follows
            current = self.table.currentIndex()
            self.table.setCurrentIndex(QModelIndex())
            self.table.setCurrentIndex(current if current.isValid() else self.table.rows.index(0, 0))


def _rows(campaign: Campaign, encounter_id: str, focused: bool) -> list[Row]:
    sides = forecast(table_apart(campaign), encounter_id, focused)
    return [_row(campaign, each, side) for side in sides if sides[1:] for each in (side.whole, *side.members)]


def _row(campaign: Campaign, prospect: Prospect, side: SideForecast) -> Row:
    whole = prospect is side.whole

    def cell(text: str, explain: _Explain, tone: Tone = "") -> Cell:
        def while_true(table: Table) -> Explanation | None:
            return explain(prospect, side) if table.campaign is campaign else None

        return Cell(text, tone=tone, bold=whole, explain=while_true)

    cells = [
        cell(prospect.name if whole else f"   {prospect.name}", _falling, "accent" if whole else ""),
        cell(_number(total(prospect.hit_points)), _hit_points),
        cell(_number(total(prospect.taken)), _taken),
        cell(_number(prospect.healing), _healing),
        cell(_round_text(prospect), _falling),
        cell("", _falling) if whole else cell(prospect.end, _threat, _TONES[prospect.end]),
    ]
    return Row(prospect.key, cells, prospect)


def _number(value: Fraction) -> str:
    return f"{float(value):,.1f}".removesuffix(".0")


def _round_text(prospect: Prospect) -> str:
    rounds = prospect.rounds
    return "never" if rounds is None else f"round {rounds}" if rounds < 100 else "100 or more"


def _section(parts: Sequence[Part], heading: str = "") -> tuple[Section, ...]:
    """A line holds a whole number, so these are in tenths."""
    lines = tuple(Line(name, BonusType.BASE, round(10 * value)) for name, value in parts)
    return (Section(Breakdown(0, lines), heading, _tenths),) if lines else ()


def _tenths(value: int) -> str:
    return _number(Fraction(value, 10))


def _hit_points(prospect: Prospect, side: SideForecast) -> Explanation:
    return Explanation("Hit points", _number(total(prospect.hit_points)), _section(prospect.hit_points), prospect.name)


def _taken(prospect: Prospect, side: SideForecast) -> Explanation:
    text = f"{prospect.name}: the mean, over every way that the dice can fall, after AC, miss chances and defenses."
    return Explanation("Damage a round", _number(total(prospect.taken)), _section(prospect.taken), text)


def _healing(prospect: Prospect, side: SideForecast) -> Explanation:
    share = "" if prospect is side.whole else " Its share of the side's cures follows the damage that it takes."
    sections = _section(prospect.mending + prospect.cures) + _section(side.stock, f"Left to {side.whole.name}, in all")
    text = f"{prospect.name}: in the first round, as the best cures are used first.{share}"
    return Explanation("Healing a round", _number(prospect.healing), sections, text)


def _falling(prospect: Prospect, side: SideForecast) -> Explanation:
    parts = (
        ("hit points", total(prospect.hit_points)),
        ("damage a round", total(prospect.taken)),
        ("healing a round, at first", prospect.healing),
        ("rounds until the cures are gone", Fraction(len(prospect.schedule))),
    )
    text = f"{prospect.name}: the round in which damage, less the healing between rounds, reaches its hit points."
    return Explanation("Falls in", _round_text(prospect), _section(parts), text)


def _threat(prospect: Prospect, side: SideForecast) -> Explanation:
    text = {
        End.NONE: "takes no damage that it does not mend by itself.",
        End.RUNS_OUT: "can be kept standing for as long as the cures last.",
        End.OUTPACED: "takes more in a round than can be healed in one.",
        End.BETWEEN_HEALS: "can be dropped in a single round, before anyone can heal.",
    }[prospect.end]
    parts = [
        ("hit points", total(prospect.hit_points)),
        ("damage a round", total(prospect.taken)),
        ("healing a round", prospect.healing),
        *[(f"from {prospect.burst[0]}, if all its attacks hit", prospect.burst[1])] * bool(prospect.burst[1]),
    ]
    title = "No threat" if prospect.end is End.NONE else prospect.end.capitalize()
    return Explanation(title, "", _section(parts), f"{prospect.name} {text}")


class ForecastDialog(QDialog):
    """It has a side panel of its own, as it covers the window's."""

    def __init__(self, parent: QWidget, document: Document, encounter_id: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self.panel, self.side_panel = ForecastPanel(document), BreakdownPanel(document)
        self.panel.turn_to(encounter_id)
        panels = row((self.panel, 7), (self.side_panel, 3), spacing=10)
        self.setLayout(column((panels, 1), row(STRETCH, button("Close", self.reject)), margin=12))
        self.resize(1000, 560)
        self.panel.table.setFocus()


def show_forecast(parent: QWidget, document: Document, actor: str = "", selected: object = ()) -> None:
    if fight := Fight.running(document.campaign):
        run_dialog(ForecastDialog(parent, document, fight.encounter.id))
