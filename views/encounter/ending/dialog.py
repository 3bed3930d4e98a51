"""The one dialog that ends a fight."""

from functools import partial
from typing import TypeVar

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from models.actions.fight.setup import ending
from models.actions.fight.setup.loot import loot_of
from models.advancement.experience import effective_level, next_level_xp
from models.campaign.aftermath import Offer
from models.campaign.experience import allies, ratings, xp_awards
from models.campaign.fight import Fight
from models.core import limits
from models.core.clock import span_text
from models.core.errors import MusterError
from models.core.words import listed
from models.creature.challenge import challenge
from models.encounter.bands import counts_for, is_unit
from models.encounter.objects import is_object
from models.encounter.vitality import is_dead, is_out
from models.stats.breakdown import Breakdown
from views.document import Document
from views.encounter.ending.loot import LootPanel
from views.widgets.controls import STRETCH, column, dialog_buttons, label, row, run_dialog, shortened
from views.widgets.forms import show_refusal
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import finish_typing
from views.widgets.work import apply_apart, waiting

T = TypeVar("T")
_AT_ONCE = 30  # figures; a fight of more is ended off the UI thread
_FOE_COLUMNS = Column("Defeated"), Column("CR", 3, "^"), Column("", 8)
_XP_COLUMNS = Column("Shares the XP"), Column("XP", 8, "^"), Column("", 22)


class EndFightDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self._document, self._table = document, document.table
        self._fight = fight = Fight.now(document.campaign)
        self.setWindowTitle(f"End {shortened(fight.encounter.name)}")
        down = set(ending.fallen(self._table, fight))
        fallen_first = sorted(ending.undefeated(fight), key=lambda each: each not in down)
        self._defeated = {each: each in down for each in fallen_first}
        sharers = (each for each in allies(fight) if not is_object(document.table.sheet(each.id)))
        self._sharing = {each.id: each.role == "pc" and each.standing == "active" for each in sharers}
        self._typed: dict[str, int] = {}
        self._ticked: dict[str, bool] = {}
        self.foes = RowsView(None, "Who was defeated", _FOE_COLUMNS, "No foe is left to give XP.")
        self.xp = RowsView(None, "XP", _XP_COLUMNS, "No character was in the fight.")
        self.offers = RowsView(None, "House rules", [Column("By the house rules")])
        self.loot = LootPanel(document, fight)
        self.finish_off = QCheckBox("&Finish off the defeated who are down")
        self.clock = self._clock_tick()
        self.error = label(tone="bad", wrap=True)
        dying = [self._table.creature(each).name for each in ending.dying_friends(self._table, fight)]
        words = f"⚠ {listed(dying)} {'are' if dying[1:] else 'is'} dying. Give help before the clock moves on."
        self.warning = label(words, "warning", wrap=True)
        self.clock.setChecked(not dying)
        for listing in (self.foes, self.xp):
            listing.fit_rows(min(max(3, len(self._defeated), len(self._sharing)), 9))
        self.setLayout(
            column(
                row((self.foes, 4), (self.xp, 5), spacing=10),
                (self.loot, 1),
                self.offers,
                row(self.finish_off, self.clock, STRETCH, spacing=18),
                self.warning,
                self.error,
                dialog_buttons(self, "End the fight"),
                spacing=10,
                margin=12,
            )
        )
        self.warning.setVisible(bool(dying))
        self.error.hide()
        self.resize(860, 600)
        self.finish_off.toggled.connect(self._show)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self._show()

    def _clock_tick(self) -> QCheckBox:
        left = ending.aftermath_left(self._fight)
        tick = QCheckBox(f"&Move the clock on {span_text(left)}" if left else "It has taken two minutes already")
        tick.setToolTip("A fight with its aftermath takes two minutes")
        tick.setEnabled(bool(left))
        return tick

    def _show(self) -> None:
        table, defeated = self._table, [each for each, ticked in self._defeated.items() if ticked]
        sharers = [each for each, ticked in self._sharing.items() if ticked]
        self._awards = xp_awards(table, sharers, ratings(table, self._fight, defeated))
        self._offers = ending.offers(table, defeated, self.finish_off.isChecked())
        self.foes.set_rows([self._foe_row(each) for each in self._defeated])
        self.xp.set_rows([self._xp_row(each, self._awards.get(each)) for each in self._sharing])
        self.loot.show_loot(loot_of(table, self._fight.encounter.id, defeated))
        self.offers.set_rows([self._offer_row(offer) for offer in self._offers])
        self.offers.fit_rows(min(len(self._offers), 4))
        self.offers.setVisible(bool(self._offers))
        self.finish_off.setEnabled(bool(ending.helpless_among(table, defeated)))

    def _foe_row(self, creature_id: str) -> Row:
        sheet, figure = self._table.sheet(creature_id), self._fight.figure_of(creature_id)
        state = (
            "dead" if is_dead(sheet) else "down" if is_out(sheet) else "left" if figure and figure.gone else "standing"
        )
        tick = partial(self._set, self._defeated, creature_id)
        members = f", a unit of {counts_for(sheet)}" * is_unit(sheet)
        name = Cell(sheet.creature.name + members, checked=self._defeated[creature_id], on_check=tick)
        return Row(creature_id, [name, str(challenge(sheet)), Cell(state, tone="dim")])

    def _xp_row(self, creature_id: str, award: Breakdown | None) -> Row:
        sheet = self._table.sheet(creature_id)
        tick = partial(self._set, self._sharing, creature_id)
        name = Cell(sheet.creature.name, checked=award is not None, on_check=tick)
        if award is None:
            return Row(creature_id, [name])
        points, level = self._typed.get(creature_id, award.total), effective_level(sheet) + 1
        parts = "\n".join((*(f"{line.value:+,}  {line.source}" for line in award.parts), *award.notes))
        edit = Edit(points, partial(self._set, self._typed, creature_id), (0, limits.NUMBER))
        penalty = next((line.source.lower() for line in award.parts if line.source.startswith("Multiclass")), "")
        remark = Cell(f"typed, for {award.total:,}" if points != award.total else penalty, parts, "dim")
        if is_dead(sheet):
            remark = Cell("dead", parts, "bad")
        elif sheet.creature.xp + points >= next_level_xp(sheet) > sheet.creature.xp:
            remark = Cell(f"reaches level {level}", parts, "good")
        elif award.notes and not remark.text:
            remark = Cell(award.notes[0], parts, "warning")
        return Row(creature_id, [name, Cell(f"{points:,}", parts, bold=True, edit=edit), remark])

    def _offer_row(self, offer: Offer) -> Row:
        tick = partial(self._set, self._ticked, offer.key)
        return Row(offer.key, [Cell(offer.text, checked=self._ticked.get(offer.key, offer.usually), on_check=tick)])

    def _set(self, answers: dict[str, T], key: str, value: T) -> None:
        answers[key] = value
        self._show()

    def accept(self) -> None:
        finish_typing(self)
        settled = ending.Ending(
            defeated=tuple(each for each, ticked in self._defeated.items() if ticked),
            finished_off=self.finish_off.isChecked(),
            xp={each: self._typed.get(each, award.total) for each, award in self._awards.items()},
            takers=self.loot.takers,
            sharers=self.loot.sharers,
            offers=frozenset(offer.key for offer in self._offers if self._ticked.get(offer.key, offer.usually)),
            aftermath=self.clock.isChecked(),
        )
        try:
            if len(self._fight.figures) > _AT_ONCE:
                apply_apart(self, self._document, "Ending the fight", partial(ending.end_fight, ending=settled))
            else:
                self._document.apply(ending.end_fight, settled)
        except MusterError as error:
            show_refusal(self.error, error)
        else:
            super().accept()


def end_the_fight(parent: QWidget, document: Document, actor: str = "", selected: object = ()) -> None:
    if Fight.running(document.campaign):
        with waiting():
            dialog = EndFightDialog(parent, document)
        run_dialog(dialog)
