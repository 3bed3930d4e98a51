"""Who the selected creature is, and its hit points."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QMenu

from models.actions.creatures import change_hit_points
from models.advancement.experience import may_level, progress_text
from models.core.words import counted
from models.creature.labels import description
from models.creature.sheet import Sheet
from models.encounter.vitality import FATIGUES, FEARS, UNTENDED, derived, is_dead, temporary_hit_points
from views.document import Document
from views.sheet.roster_commands import level_up
from views.sheet.tiles import NumberButton
from views.widgets.controls import ElidedLabel, button, column, line_edit, row, tooltip
from views.widgets.portrait import Portrait
from views.widgets.theme import colors, font
from views.widgets.view import CreatureView

_PAUSE_MS = 300
_CHANGE = re.compile(r"([+-]?)\s*([0-9]{1,6})\s*(n?)(?:onlethal)?")


class Heading(CreatureView):
    def __init__(self, document: Document, show_problems: Callable[[], object]) -> None:
        super().__init__(document)
        self.name, self.about = ElidedLabel(), ElidedLabel(tone="dim")
        self.name.setFont(font(1.6, bold=True))
        self.problems = button("", show_problems)
        self.health = HealthBar(document)
        self.wound = line_edit("Damage or healing", placeholder="-7, +5")
        self.wound.setToolTip(tooltip("Type -7 for damage, +5 for healing or -3n for nonlethal damage, then Enter."))
        self.wound.setFixedWidth(9 * self.fontMetrics().horizontalAdvance("0"))
        self.wound.returnPressed.connect(self._change_hit_points)
        self.wound.textEdited.connect(self._load_rules)
        self.care = button("Health", lambda: None, "Temporary hit points, lost scores and levels, first aid, death")
        self.care_menu = QMenu(self)
        self.care_menu.aboutToShow.connect(self._list_moves)
        self.care.setMenu(self.care_menu)
        self.gain = button("Level up…", lambda: level_up(document, self))
        layout = row(
            (column(self.name, self.about, spacing=0), 1), self.problems, self.gain, self.health, self.wound, self.care
        )
        self.portrait = Portrait(self.name.sizeHint().height() + self.about.sizeHint().height())
        self.portrait.hide()
        layout.insertWidget(0, self.portrait)
        layout.setContentsMargins(12, 8, 12, 2)
        self.setLayout(layout)
        self._shown: Sheet | None = None
        self.problems.hide()
        # Judging a whole career costs as much as the sheet does, so the count waits for a pause in the editing.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_problems)

    def show_sheet(self, sheet: Sheet) -> None:
        self.name.setText(sheet.creature.name)
        self.portrait.show_creature(self.document.table, sheet.creature)
        self.portrait.setVisible(bool(sheet.creature.portrait))
        self.health.show_sheet(sheet)
        self.about.setText(", ".join(filter(None, (description(sheet), sheet.shape.alignment))))
        self.gain.setText("▲ Level earned…" if may_level(sheet) else "Level up…")
        self.gain.setAccessibleName("Level up: a level is earned" if may_level(sheet) else "Level up…")
        self.gain.setToolTip(tooltip(progress_text(sheet) if sheet.creature.xp else ""))
        shown, self._shown = self._shown, sheet
        if shown is None or shown.creature.id != sheet.creature.id:
            self.problems.hide()
        if not shown or not sheet.has_numbers_of(shown) or sheet.creature.spells != shown.creature.spells:
            self._pause.start()

    def _show_problems(self) -> None:
        from models.advancement.problems import problems  # nor does the start wait for it

        found = problems(self._shown) if self._shown else []
        self.problems.setText(f"⚠ {counted(len(found), 'problem')}")
        self.problems.setAccessibleName(counted(len(found), "problem"))
        self.problems.setToolTip(tooltip("\n".join(found)))
        self.problems.setVisible(bool(found))

    def _load_rules(self) -> None:
        """While the number is typed, so that neither the start nor Enter waits for the rules of a fight."""
        from models.actions.fight.parts import parts

        parts(self.document.table)

    def _list_moves(self) -> None:
        from views.sheet.health_menu import fill

        fill(self.care_menu, self, self.document)

    def _change_hit_points(self) -> None:
        typed = _CHANGE.fullmatch(self.wound.text().strip().lower().replace("−", "-"))
        if not typed:
            self.document.refused.emit("type -7 for damage, +5 for healing or -3n for nonlethal damage")
            return
        amount = int(typed[2]) * (1 if typed[1] == "+" else -1)
        self.document.act(change_hit_points, self.document.creature_id, amount, nonlethal=bool(typed[3]))
        self.wound.clear()


class HealthBar(NumberButton):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "hp")
        self._share = 1.0
        self._least = 26 * self.fontMetrics().horizontalAdvance("0")
        self.setFixedSize(self._least, 2 * self.fontMetrics().height() + 4)

    def show_sheet(self, sheet: Sheet) -> None:
        left, most, temporary = sheet.hit_points_left, sheet.stat("hp").total, temporary_hit_points(sheet)
        self._share = min(max(left / max(1, most), 0), 1)
        self.setText(
            " · ".join(filter(None, (f"hp {left} / {most}", f"+{temporary} temp" * bool(temporary), _state(sheet))))
        )
        self.setAccessibleName(self.text())
        self.setFixedWidth(max(self._least, QFontMetrics(font(bold=True)).horizontalAdvance(self.text()) + 20))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = self.card(), colors()
        track = QRectF(8, self.height() - 10, self.width() - 16, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        fill = scheme.good if self._share > 0.5 else scheme.warning if self._share > 0.25 else scheme.bad
        for color, share in ((scheme.line, 1.0), (fill, self._share)):
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), 2, 2)
        painter.setPen(QColor(scheme.text))
        painter.setFont(font(bold=True))
        painter.drawText(self.rect().adjusted(0, 0, 0, -8), Qt.AlignmentFlag.AlignCenter, self.text())


def _state(sheet: Sheet) -> str:
    """The gravest thing that its wounds have done to it."""
    if is_dead(sheet):
        return "dead"
    conditions = [
        sheet.library.lasting(entry) for entry in derived(sheet) if entry not in (*FEARS, *FATIGUES, UNTENDED)
    ]
    if conditions:
        return max(conditions, key=lambda entry: "out" in entry.tags).name.lower()
    return f"{sheet.creature.nonlethal} nonlethal" if sheet.creature.nonlethal else ""
