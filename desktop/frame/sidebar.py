"""The pages, and under them the roster, whose selected creature every page shares."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QModelIndex

from models.actions.creatures import remove_creature
from models.campaign.campaign import Campaign
from models.campaign.roster import group_of, head_of
from models.creature.creature import Creature
from views.document import Document
from views.sheet.roster_commands import add_monster_from_compendium, new_character
from views.widgets.controls import button, column, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_GROUPS = {
    "pc": "Party",
    "npc": "NPCs, monsters",
    "troop": "Troops",
    "extra": "In an encounter",
    "retired": "Retired",
    "dead": "Dead",
}


class Sidebar(View):
    def __init__(
        self,
        document: Document,
        pages: Iterable[str],
        show_page: Callable[[str], object],
        enter_page: Callable[[str], object],
    ) -> None:
        super().__init__(document)
        self.setObjectName("sidebar")
        self._open_sheet = partial(enter_page, "Party")
        self.pages = RowsView(None, "Pages", [Column("")])
        self.pages.setFont(font(1.1))
        self.pages.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 13)
        self.pages.set_rows([Row(name, [f" {name}"], name, on_activate=partial(enter_page, name)) for name in pages])
        self.pages.fit_rows(len(self.pages.rows.rows))
        self.pages.selectionModel().currentRowChanged.connect(lambda: show_page(self.pages.current))
        self.roster = RowsView(None, "Creatures", [Column("")])
        self.roster.selectionModel().currentRowChanged.connect(self._select)
        self._syncing = False
        self._listed: tuple[Campaign, str] | None = None  # with the selected creature, as an extra shows only then
        for view in (self.pages, self.roster):
            view.setAlternatingRowColors(False)
        new = button("New…", lambda: new_character(document, self), "Make a character (Ctrl+N)")
        monster = button("Monster…", lambda: add_monster_from_compendium(document, self), "Add a monster (Ctrl+M)")
        self.buttons = new, monster
        for each in self.buttons:
            each.setMinimumWidth(1)
        self.setLayout(column(self.pages, (self.roster, 1), row(new, monster, spacing=4), spacing=10, margin=6))
        self.setFixedWidth(19 * self.fontMetrics().horizontalAdvance("0"))

    def refresh(self) -> None:
        campaign, before = self.document.campaign, self._listed
        self._listed = campaign, self.document.creature_id
        self._syncing = True
        if not (before and before[0].shares(campaign, Creature) and before[1] == self.document.creature_id):
            self.roster.set_rows(self._rows())
        self.roster.select_key(self.document.creature_id)
        self._syncing = False

    def _rows(self) -> list[Row]:
        rows, group, campaign = [], "", self.document.campaign
        for creature in self.document.creatures():
            if group_of(campaign, creature) != group:
                group = group_of(campaign, creature)
                rows.append(Row(group, [Cell(f" {_GROUPS[group]}", tone="accent", bold=True)]))
            head = head_of(campaign, creature)
            follows = head is not creature and group_of(campaign, head) == group
            name = f"      {creature.name}" if follows else f"   {creature.name}"
            remove = partial(self.document.act, remove_creature, creature.id)
            rows.append(
                Row(
                    creature.id,
                    [Cell(name, creature.name)],
                    creature.id,
                    on_activate=self._open_sheet,
                    on_delete=remove,
                )
            )
        return rows

    def _select(self, current: QModelIndex, previous: QModelIndex) -> None:
        if self._syncing or not current.isValid():
            return
        rows, number = self.roster.rows.rows, current.row()
        if rows[number].value is None:  # a heading: carry on past it
            number += -1 if previous.row() == number + 1 and number else 1
        self.document.select(rows[number].value)
        self.refresh()
