"""The design beside what the selected creature has now."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from models.armory.comparing import Comparison, compare, expected_damage
from models.core.weight import weight_text
from models.core.words import capitalized, listed
from models.creature.attacks import Attack
from models.creature.situation import Situation
from models.stats.condition import condition_text
from views.armory.bench import Bench
from views.widgets.controls import column, combo_box, label, row, set_choices
from views.widgets.plot import Plot, Series
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_KEYS = {"ac": "AC", "ac.touch": "Touch AC", "speed": "Speed, ft"}
_LEAST_AC, _LEAST_SPAN = 10, 25
_AC_STEP = 5


class ComparisonPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        figures = [Column("Now", 9, ">"), Column("With it", 9, ">"), Column("Change", 8, ">")]
        self.about = label(tone="dim", wrap=True)
        self.changes = RowsView(None, "What the design changes", [Column(""), *figures])
        self.changes.fit_rows(len(_KEYS) + 2)
        self.attacks = label(wrap=True)
        self.plot = Plot("Plot of expected damage against armor class", "Target's AC", "Damage a round", _AC_STEP)
        self.damage = RowsView(None, "Expected damage by armor class", [Column("Target's AC"), *figures])
        self.as_table = QCheckBox("As a table")
        self.foe = combo_box("Foe", ())
        self.foe.activated.connect(self._show)
        self._shown = QStackedWidget()
        self._shown.addWidget(self.plot)
        self._shown.addWidget(self.damage)
        self.as_table.toggled.connect(self._shown.setCurrentIndex)
        self.setLayout(
            column(
                self.about,
                self.changes,
                self.attacks,
                (self._shown, 1),
                row((self.foe, 1), self.as_table),
                spacing=4,
                margin=6,
            )
        )
        bench.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show()

    def _show(self) -> None:
        bench, sheet = self._bench, self._bench.sheet
        if not self.isVisible():
            return
        for part in (self.changes, self.attacks, self._shown, self.foe, self.as_table):
            part.setVisible(sheet is not None)
        if not sheet:
            self.about.setText("Make a character on the Party page, and the design is compared with what they have.")
            return
        found = compare(sheet, bench.design, bench.owned.item.id if bench.owned else "")
        found = self._against_foe(found)
        instead = f" in place of {listed(found.replaced)}" if found.replaced else ""
        away = f", with {listed(found.stowed)} put away" if found.stowed else ""
        self.about.setText(f"{sheet.creature.name}, using it{instead}{away}.")
        self.changes.set_rows(list(_changes(found)))
        self._show_damage(*found.routines())

    def _against_foe(self, found: Comparison) -> Comparison:
        """Offer each foe that would change either attack, and assume the one chosen."""
        attacks = (attack for routine in found.routines() for attack in routine)
        atoms = (
            atom for attack in attacks for clauses in attack.openings for clause in clauses for atom in clause.atoms
        )
        chosen, tags = self.foe.currentData(), sorted({atom.tag for atom in atoms if atom.wanted and atom.kind == "vs"})
        foes = ((capitalized(condition_text(tag)), tag) for tag in tags)
        set_choices(self.foe, (("Against any foe", ""), *foes), chosen)
        situation = Situation(tags=(chosen,) if chosen in tags else ())
        return replace(found, before=found.before.under(situation), after=found.after.under(situation))

    def _show_damage(self, before: Sequence[Attack], after: Sequence[Attack]) -> None:
        self.attacks.setText(f"Now: {_routine_text(before)}\nWith it: {_routine_text(after)}")
        highest = max((attack.bonuses[0] for attack in (*before, *after)), default=0) + 20
        armor_classes = range(_LEAST_AC, max(_LEAST_AC + _LEAST_SPAN, -(-highest // 5) * 5) + 1)
        now, design = ([expected_damage(routine, ac) for ac in armor_classes] for routine in (before, after))
        points = [(ac, float(a), float(b)) for ac, a, b in zip(armor_classes, now, design, strict=True)]
        lines = Series("With the design", [(ac, b) for ac, _, b in points]), Series("Now", [p[:2] for p in points])
        words = (f"AC {ac}: {a:.1f} now, {b:.1f} with the design" for ac, a, b in points[::_AC_STEP])
        self.plot.show_lines(lines, "; ".join(words))
        self.damage.set_rows(
            [
                Row(ac, [str(ac), f"{float(a):.2f}", f"{float(b):.2f}", _change(b - a, f"{float(b - a):+.2f}")])
                for ac, a, b in zip(armor_classes, now, design, strict=True)
            ]
        )


def _routine_text(routine: Sequence[Attack]) -> str:
    return " and ".join(f"{a.bonuses_text} ({a.damage_text}, {a.critical_text})" for a in routine) or "no such attack"


def _changes(found: Comparison) -> Iterator[Row]:
    for key, name in _KEYS.items():
        totals = (str(sheet.stat(key).total) for sheet in (found.before, found.after))
        yield Row(key, [name, *totals, _change(found.change(key), f"{found.change(key):+}")])
    before, after = found.before.load, found.after.load
    more = after.weight - before.weight
    change = _change(-more, ("+" if more > 0 else "-") + weight_text(abs(more)))
    yield Row("weight", ["Carried", weight_text(before.weight), weight_text(after.weight), change])
    lighter = before.bands.index(before.burden) - after.bands.index(after.burden)
    yield Row(
        "load",
        ["Load", before.burden.name, after.burden.name, _change(lighter, "lighter" if lighter > 0 else "heavier")],
    )


def _change(gain: int | Fraction, text: str) -> Cell:
    return Cell(text, tone="good" if gain > 0 else "bad", bold=True) if gain else Cell("same", tone="dim")
