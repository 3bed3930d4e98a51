"""The table of each character's XP and progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from models.advancement import experience
from models.advancement.experience import earned_level, effective_level, may_level, next_level_xp, spare_xp
from models.campaign.experience import xp_ledger
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.words import ordinal
from models.creature.sheet import Sheet
from models.stats.breakdown import Line, itemized
from models.stats.modifier import BonusType
from views.document import Document
from views.explanation import Explanation, Section
from views.widgets.rows import Cell, Column, Index, Row
from views.widgets.theme import colors

COLUMNS = (
    Column("Character"),
    Column("Level", 5, "^"),
    Column("XP", 10, ">"),
    Column("Progress", 22, ">"),
    Column("Next", 38, ">"),
)
PROGRESS = 3
_LINES_EXPLAINED = 8


def characters(document: Document) -> list[Sheet]:
    """The party, and the selected creature even if it is not one of them."""
    ids = (*(creature.id for creature in party(document.campaign)), document.creature_id)
    return [document.table.sheet(each) for each in dict.fromkeys(ids) if each]


def character_row(sheet: Sheet, act: Callable[[], object]) -> Row:
    creature, spare = sheet.creature, spare_xp(sheet)
    progress = f"{min(100, 100 * spare // experience.level_span(sheet))}%" if spare >= 0 else ""
    cells = creature.name, str(effective_level(sheet)), f"{creature.xp:,}", Cell(progress, tone="dim"), _next(sheet)
    return Row(creature.id, cells, creature.id, partial(_explain, creature.id), act)


def _next(sheet: Sheet) -> Cell:
    xp, level = sheet.creature.xp, effective_level(sheet)
    if sheet.creature.standing != "active":
        return Cell(sheet.creature.standing, tone="dim")
    if may_level(sheet):
        return Cell(f"▲ {ordinal(earned_level(sheet))} level is earned", tone="good", bold=True)
    if spare_xp(sheet) < 0:
        lead = "below its level" if xp else "no XP yet"
        return Cell(f"{lead}: {ordinal(level)} begins at {experience.xp_for_level(sheet, level):,}", tone="warning")
    if not sheet.level:
        return Cell("no class yet", tone="dim")
    return Cell(f"{next_level_xp(sheet) - xp:,} to go, for {ordinal(level + 1)} at {next_level_xp(sheet):,}")


def _explain(creature_id: str, table: Table) -> Explanation:
    sheet = table.sheet(creature_id)
    latest = [entry for entry in xp_ledger(table.campaign, creature_id) if entry.amount][-_LINES_EXPLAINED:]
    earlier = Line("Earlier", BonusType.BASE, sheet.creature.xp - sum(entry.amount for entry in latest))
    lines = earlier, *(Line(entry.reason or "By hand", BonusType.UNTYPED, entry.amount) for entry in latest)
    text = f"{sheet.creature.name} has {experience.progress_text(sheet)}."
    if effective_level(sheet) != sheet.level:
        text += f" With the level adjustment, the effective level is {effective_level(sheet)}."
    if penalty := experience.multiclass_penalty(sheet):
        text += f" Uneven classes take {penalty}% off each award."
    return Explanation("XP", f"{sheet.creature.xp:,}", (Section(itemized(lines), show="{:+,}".format),), text)


class ProgressDelegate(QStyledItemDelegate):
    """Draws a bar before a cell's percentage."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if not (text := index.data()):
            return
        area, scheme = QRectF(option.rect), colors()
        inset = option.fontMetrics.horizontalAdvance("100% ") + 6
        track = QRectF(area.left() + 20, area.center().y() - 3, area.width() - inset - 20, 6)
        share = int(text.removesuffix("%")) / 100
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for color, part in ((scheme.line, 1.0), (scheme.good if share == 1 else scheme.accent, share)):
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(track.adjusted(0, 0, (part - 1) * track.width(), 0), 3, 3)
        painter.restore()
