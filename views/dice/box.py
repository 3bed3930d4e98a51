"""The dice box: type a roll, see its range and mean, and press Enter."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from models.actions.dice_box import roll_dice
from models.core.dice_expression import parse_expression
from models.core.errors import MusterError
from views import preferences
from views.document import Document
from views.widgets.controls import ENTER, ElidedLabel, Tone, button, column, label, line_edit, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.log_view import LogView

_HISTORY, _MOST_HISTORY = "dice-history", 50
_HINT = "Up recalls earlier rolls."


def _history() -> list[str]:
    """Newest first. It is the user's, so that every box shares it."""
    return preferences.recall(_HISTORY).splitlines()


class DiceBox(QWidget):
    """Two lines tall. `entry` is where the keyboard goes."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._back, self._draft = 0, ""  # how far Up has gone, and what was being typed before
        self.entry = line_edit("Dice to roll", placeholder="2d6+3, 4d6kh3, d% comment")
        self.secret = QCheckBox("Hidden")
        self.secret.setToolTip("Hide the roll from the players")
        self.roll_button = button("Roll", self.roll, "Roll into the log (Enter)")
        self.outlook = ElidedLabel(_HINT, "dim")
        self.outlook.setAccessibleName("The roll's range and mean, or its result")
        self.setLayout(column(row((self.entry, 1), self.secret, self.roll_button), self.outlook, spacing=2))
        self.entry.textChanged.connect(self._foresee)
        self.entry.installEventFilter(self)

    def roll(self) -> None:
        """The text stays, selected: Enter rolls it again, and typing replaces it."""
        text = " ".join(self.entry.text().split())
        try:
            change = self.document.apply(roll_dice, text, self.secret.isChecked())
        except MusterError as error:
            self._say(f"⚠ {sentence(str(error))}", "bad")
            return
        preferences.remember(_HISTORY, "\n".join(list(dict.fromkeys((text, *_history())))[:_MOST_HISTORY]))
        self._back, self._draft = 1, ""
        self.entry.selectAll()
        self._say(change.log[0].text, "accent")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        if event.key() in ENTER:
            self.roll()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        texts = [self._draft, *_history()]
        back = min(max(self._back + step, 0), len(texts) - 1)
        self.entry.setText(texts[back])
        self._back, self._draft = back, texts[0]

    def _foresee(self, text: str) -> None:
        self._back, self._draft = 0, text
        try:
            self._say(parse_expression(text).outlook if text.strip() else _HINT, "dim")
        except MusterError as error:  # it may be only half typed
            self._say(sentence(str(error)), "dim")

    def _say(self, text: str, tone: Tone) -> None:
        self.outlook.setText(text)
        self.outlook.setProperty("tone", tone)
        self.outlook.style().polish(self.outlook)


class DiceDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Dice")
        self.box, self.log = DiceBox(document), LogView(document)
        keys = label("kh3 keeps the highest three, kl1 the lowest one. Esc closes.", "dim")
        closing = row((keys, 1), button("Close", self.reject))
        self.setLayout(column(self.box, (self.log, 1), closing, spacing=8, margin=12))
        self.resize(100 * self.fontMetrics().averageCharWidth(), 22 * self.fontMetrics().height())


def ask_dice(document: Document, parent: QWidget) -> None:
    run_dialog(DiceDialog(document, parent))
