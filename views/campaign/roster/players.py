"""The people at the table."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.nights.roster import add_player, remove_player, rename_player
from models.campaign.chronicle import Player
from models.core.words import listed
from models.creature.creature import Creature
from views.document import Document
from views.widgets.controls import button, column, heading, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View


def ask_player(document: Document, parent: QWidget) -> None:
    name = line_edit("Name")
    FormDialog(parent, "Add a player", [("Name", name)], lambda: document.apply(add_player, name.text()), "Add").run()


class Players(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = RowsView(None, "Players", [Column(""), Column("")], "Add those who play at your table.")
        self.list.setMinimumHeight(3 * self.fontMetrics().height())
        self.add = button("Add…", lambda: ask_player(document, self), "Add a player")
        self.rename = button("Rename", lambda: self.list.edit(self.list.currentIndex().siblingAtColumn(0)))
        self.remove = button("Remove", lambda: document.act(remove_player, self.list.current), "Their characters stay")
        self.list.enables(self.rename, self.remove)
        for each in (self.add, self.rename, self.remove):
            each.setMinimumWidth(1)
        self.setLayout(column(heading("Players"), (self.list, 1), row(self.add, self.rename, self.remove, spacing=4)))

    def refresh(self) -> None:
        self.list.set_rows([self._row(player) for player in self.document.campaign.all(Player)])

    def _row(self, player: Player) -> Row:
        act, played = self.document.act, self.document.campaign.where(Creature, "player", player.id)
        name = Cell(player.name, edit=Edit(player.name, lambda typed: act(rename_player, player.id, typed)))
        characters = Cell(listed(each.name for each in played if each.standing == "active"), tone="dim")
        return Row(player.id, [name, characters], player.id, on_delete=partial(act, remove_player, player.id))
