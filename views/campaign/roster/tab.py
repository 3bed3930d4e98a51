"""Where things stand, and everyone in the campaign."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QFormLayout

from models.advancement.experience import may_level
from models.campaign.chronicle import Player
from models.campaign.nights.glance import CAPTIONS, glance, hurts
from models.campaign.roster import group_of, head_of, leader_of
from models.campaign.table import Table
from models.core.words import capitalized
from models.creature.creature import Creature
from models.creature.labels import description
from views.campaign.roster.card import Card
from views.campaign.roster.players import Players
from views.document import Document
from views.widgets.controls import ElidedLabel, column, label, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_COLUMNS = (Column("Name", 14), Column("Who"), Column("Player", 10), Column("State", 14))
_GROUPS = {"pc": "Party", "npc": "NPCs", "retired": "Retired", "dead": "Dead"}  # troops are on the Skirmish page


class RosterTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.lines = {caption: ElidedLabel() for caption in CAPTIONS}
        self.lines[CAPTIONS[0]].setFont(font(bold=True))
        standing = QFormLayout(verticalSpacing=3, horizontalSpacing=12)
        standing.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for caption, line in self.lines.items():
            standing.addRow(label(caption, "dim"), line)
        self.start = self.list = RowsView(None, "Roster", _COLUMNS, "Make a character on the Party page.")
        self.list.selectionModel().currentRowChanged.connect(self._select)
        self.card, self.players = Card(document), Players(document)
        for panel in (self.card, self.players):
            panel.setFixedWidth(28 * self.fontMetrics().horizontalAdvance("0"))
        for holder in (self.list, self.card):
            self.card.take_paste_from(holder)
        self._refreshing = False
        left, right = column(standing, (self.list, 1), spacing=10), column(self.card, (self.players, 1), spacing=10)
        self.setLayout(row((left, 1), right, spacing=12, margin=10))

    def refresh(self) -> None:
        document = self.document
        for caption, text in glance(document.table, date.today()).items():
            self.lines[caption].setText(text)
        rows: list[Row] = []
        for group, title in _GROUPS.items():
            members = [each for each in document.creatures() if group_of(document.campaign, each) == group]
            rows += [Row(group, [Cell(title, tone="accent", bold=True)]), *map(self._row, members)] if members else []
        self._refreshing = True
        self.list.set_rows(rows)
        self.list.select_key(document.creature_id)
        self._refreshing = False

    def _row(self, creature: Creature) -> Row:
        table, campaign = self.document.table, self.document.campaign
        head, player = head_of(campaign, creature), campaign.find(Player, creature.player)
        follows = head is not creature and group_of(campaign, head) == group_of(campaign, creature)
        name = Cell(" " * (5 if follows else 2) + creature.name, creature.name)
        cells = (name, _who(table, creature), player.name if player else "", _state(table, creature))
        return Row(creature.id, cells, creature.id, on_activate=partial(self.document.page_wanted.emit, "Party"))

    def _select(self) -> None:
        if self.list.current and not self._refreshing:
            self.document.select(self.list.current)


def _who(table: Table, creature: Creature) -> str:
    what, campaign = description(table.sheet(creature.id)), table.campaign
    if leader := leader_of(campaign, creature):
        return f"{leader.name}'s {creature.serves_as} · {what}"
    master = campaign.find(Creature, creature.master)
    return f"{master.name}'s companion · {what}" if master else what


def _state(table: Table, creature: Creature) -> Cell:
    if group_of(table.campaign, creature) in ("retired", "dead"):
        return Cell()
    sheet = table.sheet(creature.id)
    hurt, ready = hurts(sheet), creature.role == "pc" and may_level(sheet)
    text = capitalized(", ".join(filter(None, (hurt, "may level" * ready))))
    return Cell(text or "Well", text, "warning" if hurt else "good" if ready else "dim")
