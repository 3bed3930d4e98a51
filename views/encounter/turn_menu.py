"""The turn's menu: everything that can be done now, in groups, with its keys."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from models.actions.fight.parts import adjusted
from models.campaign.combat import TurnMenu
from models.campaign.table import Table
from views.encounter.command import Command
from views.widgets.keys import spoken
from views.widgets.picker import Choice, Picker
from views.widgets.rows import Cell, Column, Row

_COLUMNS = (Column("", 17), Column(""), Column("", 12, ">"))
# What the figure can do comes first, and then the GM's bookkeeping. Any other group stands at the blank.
_ORDER = (
    "Attack",
    "Grapple",
    "Magic",
    "Special attacks",
    "",
    "Turn",
    "Resources",
    "Situation",
    "Wounds",
    "Selected rows",
    "The fight",
)


def arranged(table: Table, actor: str, commands: Iterable[Command]) -> list[tuple[str, Command]]:
    """Those on offer, each with its group, as the rules in force arrange them."""
    offered = {command.label: command for command in commands if not command.idle and command.offered()}
    usual = sorted(offered.values(), key=lambda command: _ORDER.index(command.group if command.group in _ORDER else ""))
    menu = adjusted(table, TurnMenu(tuple((command.group, command.label) for command in usual), actor))
    groups = list(dict.fromkeys(group for group, _ in menu.entries))
    entries = sorted(menu.entries, key=lambda entry: groups.index(entry[0]))
    return [(group, offered[label]) for group, label in entries if label in offered]


class TurnMenuDialog(Picker[Command]):
    def __init__(self, parent: QWidget, title: str, entries: list[tuple[str, Command]]) -> None:
        self._entries, self._group = entries, ""
        choices = [Choice(command.label, command, group) for group, command in entries]
        super().__init__(parent, title, choices, lambda command: command.help)
        self.about.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self.list.set_columns(_COLUMNS)
        self.show_matches("")
        self.resize(self.width(), min(42 * self.fontMetrics().height(), parent.window().height() - 60))

    def show_matches(self, typed: str) -> None:
        self._group = ""
        super().show_matches(typed)

    def choice_row(self, number: int) -> Row:
        """A group is named beside the first of its entries."""
        group, command = self._entries[number]
        heading, self._group = group * (group != self._group), group
        cells = [Cell(heading, tone="accent", bold=True), Cell(command.label), Cell(spoken(command.key), tone="dim")]
        return Row(number, cells, Choice(command.label, command), on_activate=self.accept)
