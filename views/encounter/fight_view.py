"""A fight as it runs: whose turn it is, the board, the attack in hand, and a key for everything."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSplitter, QWidget

from models.actions.fight.order.board import set_own_dice
from models.campaign.fight import Fight, turn_in_progress
from views.document import Document
from views.encounter.aim import Aim
from views.encounter.attack_panel import AttackPanel
from views.encounter.board import Board
from views.encounter.command import Command, guarded
from views.encounter.figure_commands import ROWS, FigureCommands
from views.encounter.key_button import KeyButton
from views.encounter.moves import move_commands
from views.encounter.side_tabs import SideTabs
from views.encounter.turn_menu import TurnMenuDialog, arranged
from views.encounter.typing_line import TypingLine
from views.widgets.controls import column, label, row
from views.widgets.live_line import LiveLine
from views.widgets.theme import font
from views.widgets.view import View

_FIGHT = "The fight"
_SAME_AS = {"Space": "N", "Return": "A", "Enter": "A", "Shift+Enter": "Shift+Return", "Menu": "M"}
_TYPED = frozenset("0123456789+-−")
_ROOMY = 92  # digits of width
_ATTACK_SHARE = 58  # percent of the width


class FightView(View):
    def __init__(self, document: Document, show_prepared: Callable[[], object]) -> None:
        super().__init__(document)
        self._show_prepared = show_prepared
        self._turn: object = None
        self.start = self.board = Board(document)
        self.figures = FigureCommands(self.board)
        self.round, self.whose = label(tone="dim"), LiveLine(font=font(1.3, bold=True))
        self.round.setFont(font(1.3))
        self.whose.label.elide = Qt.TextElideMode.ElideMiddle
        self.whose.label.setAccessibleName("Whose turn it is")
        self.step_in = self._button("Step in", "J")
        self._spare = list(map(self._button, ("Delay", "Ready…", "Undo turn"), "DRZ"))
        buttons = [self.step_in, *self._spare, self._button("Menu…", "M")]
        self.next_button = self._button("Next turn", "N", primary=True)
        self.attack = AttackPanel(document, self.board)
        self.typing = TypingLine(self.attack)
        self.own_dice = QCheckBox("Players roll their own dice")
        self.own_dice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs = SideTabs(document)
        head = row(self.round, (self.whose, 1), row(*buttons, self.next_button, spacing=4), spacing=10)
        self.setLayout(column(head, (self._halves(), 1), spacing=6, margin=8))
        self.own_dice.clicked.connect(lambda: document.act(set_own_dice, self.own_dice.isChecked()))
        self.board.moved.connect(self.attack.refresh)
        self.board.doubleClicked.connect(lambda: self.press("A"))
        self.board.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.board.customContextMenuRequested.connect(self._on_right_click)
        for table in (self.attack.odds, self.tabs.log.table):
            table.installEventFilter(self)

    def _button(self, text: str, key: str, primary: bool = False) -> KeyButton:
        return KeyButton(text, key, partial(self.press, key), primary=primary)

    def _halves(self) -> QSplitter:
        upper, lower = QWidget(), QWidget()
        upper.setLayout(column((self.board, 1), row((self.typing, 1), self.own_dice), spacing=4))
        lower.setLayout(row((self.attack, _ATTACK_SHARE), (self.tabs, 100 - _ATTACK_SHARE), spacing=10))
        for part in (self.attack, self.tabs):  # so that nothing shifts from one turn to the next
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        lower.setMinimumHeight(10 * self.fontMetrics().height())
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        splitter.addWidget(upper)
        splitter.addWidget(lower)
        splitter.setSizes([560, 440])
        return splitter

    def refresh(self) -> None:
        if not (fight := Fight.running(self.document.campaign)):
            return
        number, acting = fight.encounter.round, fight.acting
        self.round.setText(f"Round {number}" if number else "Surprise round")
        self.whose.setText(f"{fight.name(acting)}'s turn" if acting else "Nobody can act")
        self.step_in.setVisible(any(figure.waiting for figure in fight.order))
        self.own_dice.setChecked(fight.campaign.info.own_dice)
        self.board.show_fight(fight, then=self._aim)
        self.tabs.refresh()
        self.tabs.desks.turn_to(fight.encounter.id)

    def _aim(self) -> None:
        turn = turn_in_progress(self.document.campaign)
        if turn != self._turn:
            self._turn, self.attack.aim = turn, Aim()
            self.attack.aim_at_likeliest()
        elif self.attack.needs_target():
            self.attack.aim_at_likeliest()
        else:
            self.attack.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a large font, whose turn it is matters more than buttons for what the menu has too."""
        super().resizeEvent(event)
        for spare in self._spare:
            spare.setVisible(self.width() >= _ROOMY * self.fontMetrics().horizontalAdvance("0"))

    # Commands

    def commands(self) -> Iterator[Command]:
        yield from self.figures.of_turn()
        yield from self.attack.commands()
        yield Command("Damage…", ROWS, "-", partial(self.typing.begin, "-"), "-12, -12 fire, -2d6+3 slashing silver")
        yield Command("Heal…", ROWS, "+", partial(self.typing.begin, "+"), "+8, +1d8+3, +5 nonlethal")
        yield Command("Initiative…", ROWS, "I", partial(self.typing.begin, "i "), "Type it, or have it rolled.")
        yield from self.figures.of_rows()
        yield from move_commands(self, self.document, self.attack.attacker, self.board.chosen, self.attack.situation)
        yield Command("Roll dice", _FIGHT, "/", self.tabs.show_dice, "Esc comes back to the board.")
        yield Command("Next tab beside the log", _FIGHT, ".", self.tabs.next_tab)
        yield Command("Players roll their own dice, or not", _FIGHT, "", self.own_dice.click)
        yield Command("Prepare other encounters", _FIGHT, "", self._show_prepared, "This fight goes on meanwhile.")

    def offered(self) -> list[tuple[str, Command]]:
        """Each with its group."""
        if not self.isVisible():
            self.refresh()
        actor = self.attack.attacker
        return arranged(self.document.table, (actor and actor.creature) or "", self.commands())

    def run(self, command: Command) -> None:
        guarded(self.document, command.run)()

    def press(self, key: str) -> bool:
        """Gives whether the key is a command's. Of several with one key, the first that is on offer has it."""
        if key == "M":
            self.show_menu()
            return True
        closed = []
        for command in (command for command in self.commands() if command.key == key):
            if command.offered():
                self.run(command)
                return True
            closed.append(command)
        if closed:
            self.document.refused.emit(f'"{closed[0].label.rstrip("…")}" is not open to the one who is acting')
        return bool(closed)

    def show_menu(self) -> None:
        dialog = TurnMenuDialog(self, self.attack.title.text(), self.offered())
        dialog.exec()
        dialog.deleteLater()
        if dialog.picked:
            self.run(dialog.picked)

    def _on_right_click(self, _: QPoint) -> None:
        self.show_menu()

    # Keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Whatever the control that has the keyboard makes no use of."""
        if not self._take(event):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A table would search for the letters typed in it."""
        is_letter = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.text().strip()
        return bool(is_letter and isinstance(event, QKeyEvent) and self._take(event))

    def _take(self, event: QKeyEvent) -> bool:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        text, is_symbol = event.text(), event.text().isprintable() and not event.text().isalpha()
        key = (
            text if is_symbol and text.strip() else QKeySequence(QKeyCombination(held, Qt.Key(event.key()))).toString()
        )
        if key == "Esc":
            self.board.setFocus()
            if self.attack.aim.other:
                self.attack.back_to_turn()
        elif key in _TYPED:
            self.typing.begin(key)
        elif key in ("Return", "Enter", "Space") and not (self.board.hasFocus() or self.hasFocus()):
            return False  # a field or a list has had it already
        else:
            return self.press(_SAME_AS.get(key, key))
        return True
