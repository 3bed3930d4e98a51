"""Awarding XP by challenge rating, for what was overcome away from the Encounter page."""

from fractions import Fraction
from functools import partial

from models.actions.experience import award_xp
from models.advancement.experience import effective_level, multiclass_penalty, next_level_xp
from models.campaign.experience import living_party, xp_awards
from models.campaign.table import Table
from models.core import limits
from models.core.errors import MusterError
from models.core.words import counted, ordinal
from models.creature.sheet import Sheet
from models.encounter.tally import read_tally
from models.stats.breakdown import Breakdown
from views.document import Document
from views.encounter.prepare.explaining import explain_award
from views.explanation import Explanation
from views.widgets.controls import ElidedLabel, button, column, label, line_edit, row
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View, finish_typing

_COLUMNS = Column("Shares the XP"), Column("XP", 10, ">"), Column("", 42, ">")
_HINT = "List ratings or monsters, with commas between. Select a share to see why, or type over it."


class AwardPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.defeated = line_edit("Defeated", placeholder="2 x CR 5, 4 x 1/2, 3 ogres")
        self.reason = line_edit("Reason")
        self.shares = RowsView(document, "Shares of the award", _COLUMNS, "Make a character on the Party page.")
        self.message = ElidedLabel()
        self.award = button("Award", self._award, primary=True)
        self._ticked: dict[str, bool] = {}
        self._typed: dict[str, int] = {}
        self._points: dict[str, int] = {}
        self._ratings: list[Fraction] = []
        fields = row(label("Defeated"), (self.defeated, 3), label("Reason"), (self.reason, 2))
        self.setLayout(column(fields, (self.shares, 1), row((self.message, 1), self.award), margin=6))
        self.defeated.textChanged.connect(self._start_over)
        for field in (self.defeated, self.reason):
            field.returnPressed.connect(self.award.click)

    def refresh(self) -> None:
        table = self.document.table
        try:
            self._ratings = read_tally(self.defeated.text(), table.library)
            self.message.setText(f"For {counted(len(self._ratings), 'creature')}." if self._ratings else _HINT)
        except MusterError as error:
            self._ratings = []
            self.message.setText(f"⚠ {sentence(str(error))}")
        usual = [sheet.creature.id for sheet in living_party(table)]
        others = (c.id for c in self.document.creatures() if c.role in ("pc", "npc") and not c.master)
        offered = [*usual, *(each for each in others if each not in usual and self._could_share(each))]
        sharers = [each for each in offered if self._ticked.get(each, each in usual)]
        awards = xp_awards(table, sharers, self._ratings)
        self._points = {each: self._typed.get(each, award.total) for each, award in awards.items()}
        self.shares.set_rows([self._row(table.sheet(each), awards.get(each)) for each in offered])
        self.award.setEnabled(any(self._points.values()))

    def _could_share(self, creature_id: str) -> bool:
        creature = self.document.table.creature(creature_id)
        return creature.standing == "active" and bool(creature.role == "pc" or creature.levels)

    def _row(self, sheet: Sheet, award: Breakdown | None) -> Row:
        who = sheet.creature.id
        name = Cell(sheet.creature.name, checked=award is not None, on_check=partial(self._tick, who))
        if award is None or not self._ratings:
            return Row(who, [name])
        points = self._points[who]
        penalty = f"less {multiclass_penalty(sheet)}% for multiclassing" if multiclass_penalty(sheet) else ""
        why = " ".join(award.notes) or penalty
        remark = Cell(f"typed, for {award.total:,}" if points != award.total else why, tone="dim")
        if sheet.creature.xp < next_level_xp(sheet) <= sheet.creature.xp + points:
            remark = Cell(f"earns {ordinal(effective_level(sheet) + 1)} level", tone="good")
        share = Cell(f"{points:,}", bold=True, edit=Edit(points, partial(self._type, who), (0, limits.NUMBER)))
        return Row(who, [name, share, remark], who, partial(self._explain, who))

    def _explain(self, who: str, table: Table) -> Explanation | None:
        if not self._ratings or who not in self._points:
            return None
        return explain_award(who, self._ratings, [*self._points], table)

    def _tick(self, who: str, ticked: bool) -> None:
        self._ticked[who] = ticked
        self._follow_the_list()

    def _type(self, who: str, points: int) -> None:
        self._typed[who] = points
        self.refresh()

    def _start_over(self) -> None:
        self._typed.clear()
        self._follow_the_list()

    def _follow_the_list(self) -> None:
        """The side panel explains the selected share, or else the first, while the list is typed."""
        self.refresh()
        if self._ratings and (who := self.shares.current or next(iter(self._points), "")):
            self.document.explain(partial(self._explain, who))

    def _award(self) -> None:
        finish_typing(self)
        reason = " ".join((self.reason.text().strip() or self.defeated.text()).split())
        if change := self.document.act(award_xp, self._points, reason):
            self.defeated.clear()
            self.reason.clear()
            self.message.setText(" ".join(line.text for line in change.log))
