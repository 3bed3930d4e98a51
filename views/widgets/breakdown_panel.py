"""The side panel, which explains the selected number."""

from collections.abc import Callable, Iterator
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser, QWidget

from models.actions.rolls import roll_check
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.stats.breakdown import Line
from models.stats.modifier import BonusType, Modifier
from views.document import Document
from views.explanation import Explainer, Explanation, Section
from views.widgets.controls import ElidedLabel, button, column, row, shortened
from views.widgets.modifier_dialog import edit_modifier
from views.widgets.theme import colors
from views.widgets.view import View

_UNNAMED_TYPES = (BonusType.BASE, BonusType.RANKS, BonusType.ABILITY, BonusType.UNTYPED)
_NOTHING = Explanation("Breakdown", text="Select any number to see where it comes from.")


class BreakdownPanel(View):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.setObjectName("explanation")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.explanation = _NOTHING
        self._explainer: Explainer | None = None
        self._asked: tuple[Explainer | None, Table] | None = None
        self.whose = ElidedLabel(tone="dim")
        self.whose.setContentsMargins(4, 0, 0, 0)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Breakdown")
        self.roll_button = button("Roll", self._roll, "Roll this check")
        self.modifier_button = button("Add modifier…", self.add_modifier, "Add a modifier of your own to this number")
        self.setLayout(
            column(self.whose, (self.text, 1), row(self.roll_button, self.modifier_button), spacing=0, margin=8)
        )
        self.setMinimumWidth(24 * self.fontMetrics().horizontalAdvance("0"))
        document.explained.connect(self._explain)
        document.selected.connect(self.start_over)
        self.start_over()

    def refresh(self) -> None:
        asked, self._asked = self._asked, (self._explainer, self.document.table)
        if asked == self._asked:
            return
        try:
            found = (self._explainer and self._explainer(self.document.table)) or _NOTHING
        except MusterError:  # what it explained has been removed
            found = _NOTHING
        if found != self.explanation or self.text.document().isEmpty():
            same_number = (found.title, found.creature) == (self.explanation.title, self.explanation.creature)
            self.explanation = found
            self._lay_out(self.text.verticalScrollBar().value() if same_number else 0)
        creature = self.document.campaign.find(Creature, found.creature)
        unnamed = creature and not any(text.startswith(creature.name) for text in (found.title, found.text))
        self.whose.setText(creature.name if creature and unnamed else "")
        self.roll_button.setVisible(bool(found.creature and found.roll))
        self.modifier_button.setVisible(bool(found.creature and found.target))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._lay_out()
        super().changeEvent(event)

    def _lay_out(self, scrolled: int = 0) -> None:
        """Once, when all of the text is in: left alone, Qt lays it out again as the scroll bar goes and comes."""
        text, bar, policy = self.text, self.text.verticalScrollBar(), Qt.ScrollBarPolicy
        text.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if bar.isVisible() else policy.ScrollBarAsNeeded)
        text.document().setLayoutEnabled(False)
        text.setHtml(explanation_html(self.explanation))
        text.document().setLayoutEnabled(True)
        text.document().size()  # finishes the layout, and with it the bar's range
        text.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded)
        bar.setValue(scrolled)

    def _explain(self, explainer: Explainer) -> None:
        self._explainer = explainer
        self.refresh()

    def start_over(self) -> None:
        """On another creature, explain the same number if it is one that all creatures have."""
        if self.document.creature_id:
            target = self.explanation.target
            common = target.partition(".")[0] in ("ac", "hp", "save", "ability", "skill", "initiative", "speed")
            self.document.explain_stat(target if common else "ac")

    def _roll(self) -> None:
        self.document.act(roll_check, self.explanation.creature, self.explanation.roll)

    def add_modifier(self) -> None:
        found = self.explanation
        if not (found.creature and found.target):
            self.document.refused.emit("select a number on the sheet first")
            return
        edit_modifier(
            self.document, self, found.creature, Modifier(found.target, BonusType.UNTYPED, 1, when=found.when)
        )


def explanation_html(explanation: Explanation) -> str:
    scheme = colors()
    head = (
        f'<table width="100%"><tr><td valign="middle" style="font-size: large; font-weight: bold">'
        f'{escape(shortened(explanation.title, 80))}</td><td align="right" valign="middle" style="font-size: x-large; '
        f'font-weight: bold; color: {scheme.accent}; white-space: nowrap">{escape(explanation.total)}</td></tr></table>'
    )
    text = f'<p style="color: {scheme.dim}">{escape(explanation.text).replace(chr(10), "<br>")}</p>' * bool(
        explanation.text
    )
    rows = "".join(html for section in explanation.sections for html in _section_rows(section))
    return f'{head}{text}<table width="100%" cellspacing="0" cellpadding="2">{rows}</table>'


def _section_rows(section: Section) -> Iterator[str]:
    breakdown, scheme = section.breakdown, colors()
    if section.heading:
        yield _heading(section.heading, scheme.accent)
    yield from (_line(line, section.show) for line in breakdown.parts)
    if breakdown.suppressed:
        yield _heading("Not counted", scheme.dim)
        yield from (_line(line, section.show, line.reason, struck=True) for line in breakdown.suppressed)
    if breakdown.conditional:
        yield _heading("Counts sometimes", scheme.dim)
        yield from (_line(line, section.show, line.when) for line in breakdown.conditional)
    for note in breakdown.notes:
        yield f'<tr><td colspan="2" style="padding-top: 8px; color: {scheme.warning}">{escape(note)}</td></tr>'


def _heading(text: str, color: str) -> str:
    style = f"padding-top: 12px; font-weight: bold; color: {color}; border-bottom: 1px solid {colors().line}"
    return f'<tr><td colspan="2" style="{style}">{escape(text)}</td></tr>'


def _line(line: Line, show: Callable[[int], str], remark: str = "", struck: bool = False) -> str:
    dim = f"color: {colors().dim}"
    emphasis = f"{dim}; text-decoration: line-through" if struck else "font-weight: bold"
    value = f'<td align="right" style="white-space: nowrap; {emphasis}">{escape(show(line.value))}</td>'
    kind = "" if line.type in _UNNAMED_TYPES else f' &nbsp;<small style="{dim}">{line.type}</small>'
    below = f'<br><i style="{dim}">{escape(remark)}</i>' if remark else ""
    return f'<tr>{value}<td width="100%" style="padding-left: 6px">{escape(line.source)}{kind}{below}</td></tr>'
