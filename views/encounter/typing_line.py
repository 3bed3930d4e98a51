"""The line under the board that takes what is typed on a row, and says what Enter will do with it."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from models.actions.fight.order.board import NewInitiative
from models.actions.fight.order.shorthand import Faces, Initiative, Wound, deal, read_shorthand
from models.actions.fight.play import perform
from models.actions.fight.skirmish.scaling import scaled
from models.campaign.fight import Fight
from models.campaign.skirmish import ranks_of
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.encounter.harm import Harm, Portion, through_defenses
from views.encounter.attack_panel import AttackPanel
from views.encounter.command import guarded
from views.widgets.controls import ENTER, ElidedLabel, line_edit, row
from views.widgets.forms import sentence

_HINT = "Also  -12 fire   +8   14 (a player's d20)   i 17 (initiative)"
_NO_GROUP = "; add a number, or g to roll by group, or s by side"


class TypingLine(QWidget):
    def __init__(self, panel: AttackPanel) -> None:
        super().__init__()
        self._panel, self._board, self._document = panel, panel.board, panel.document
        self.entry = line_edit("Damage, healing, a d20 or initiative", placeholder="Type on a row: -12")
        self.entry.setFixedWidth(22 * self.fontMetrics().horizontalAdvance("0"))
        self.entry.setMaxLength(200)
        self.meaning = ElidedLabel(_HINT, "dim")
        self.meaning.setAccessibleName("What Enter will do")
        self.setLayout(row(self.entry, (self.meaning, 1), spacing=8))
        self.entry.textChanged.connect(self.foresee)
        self.entry.installEventFilter(self)

    def begin(self, text: str) -> None:
        self.entry.setFocus()
        self.entry.setText(text)

    def foresee(self) -> None:
        try:
            typed = self.entry.text().strip(" +-")
            self.meaning.setText(f"Enter: {self._meaning(read_shorthand(self.entry.text()))}" if typed else _HINT)
        except MusterError as error:  # it may be only half typed
            self.meaning.setText(sentence(str(error)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self._board, event)
            self.foresee()
        elif event.key() in (*ENTER, Qt.Key.Key_Escape):
            text = self.entry.text() if event.key() in ENTER else ""
            self._board.setFocus()  # first, as a question that follows takes the keyboard from here
            if not text.strip() or guarded(self._document, self._run, text)():
                self.entry.clear()
            else:
                self.entry.setFocus()
        else:
            return False
        return True

    def _run(self, text: str) -> None:
        typed, places = read_shorthand(text), self._board.rows.places
        chosen = sorted(self._board.chosen, key=lambda figure: places[figure.id])
        if isinstance(typed, Wound):
            hazards = tuple(figure.id for figure in chosen if not figure.creature)
            self._document.apply(deal, tuple(figure.creature for figure in chosen if figure.creature), typed, hazards)
        elif isinstance(typed, Initiative):
            figures = tuple(figure.id for figure in sorted(chosen, key=lambda figure: figure.place, reverse=True))
            deed = NewInitiative(figures=figures, count=typed.count, grouped=typed.grouped, by_side=typed.by_side)
            self._document.apply(perform, deed)
        else:
            self._panel.attack(typed.full, typed.faces)

    def _meaning(self, typed: Wound | Initiative | Faces) -> str:
        table, chosen = self._document.table, self._board.chosen
        fight = Fight.now(table.campaign)
        who = fight.name(chosen[0]) if len(chosen) == 1 else counted(len(chosen), "figure")
        if isinstance(typed, Faces):
            strike = self._panel.aim.strike(table, self._panel.attacker, self._board.current)
            attacker, target = (table.creature(each).name for each in (strike.attacker, strike.target))
            attack = "makes a full attack on" if typed.full else "attacks"
            return f"{attacker} {attack} {target}, rolling {listed(map(str, typed.faces))}."
        if isinstance(typed, Initiative):
            how = ", by side" if typed.by_side else ", by group" if typed.grouped else _NO_GROUP
            rolled = f"roll initiative for {who}{how}."
            return rolled if typed.count is None else f"initiative {typed.count} for {who}."
        least, most = typed.amount.bounds
        if len(chosen) == 1 and (creature := chosen[0].creature) and least == most and not typed.heals:
            harm = Harm(target=creature, portions=(Portion(most, typed.type),), counts_as=frozenset(typed.counts_as))
            harm = replace(harm, nonlethal=typed.nonlethal, at_one=typed.at_one)
            toll, _ = scaled(table, through_defenses(table.sheet(creature), harm))
            if toll.stops or toll.nonlethal or (toll.words and typed.at_one):
                return f"{who} takes {toll}."
        if any(ranks_of(table, figure) for figure in chosen):
            return f"{typed} to one of {who}." if typed.at_one else f"{typed} to all five of {who}; add hero for one."
        return f"{typed} to {who}."
