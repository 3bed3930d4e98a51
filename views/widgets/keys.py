"""The keys of pages and dialogs, declared once for the views that bind them and for Help.

The menus declare their own in desktop/frame/menus.py, and a fight its own in its commands.
"""

from collections.abc import Callable
from enum import Enum
from functools import partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QWidget

from views.widgets.view import finish_typing


def spoken(keys: str) -> str:
    """As the keyboard names them."""
    return keys.replace("Return", "Enter").replace("; ", ", ")


class Keys(Enum):
    """Those of one place. Each is its keys, with "; " between alternatives, and what they do."""

    def __init__(self, keys: str, does: str) -> None:
        self.keys, self.does = keys, does

    @property
    def text(self) -> str:
        return spoken(self.keys.partition(";")[0])

    @property
    def sequences(self) -> list[QKeySequence]:
        """To Qt, the number pad's Enter is another key than Return."""
        both = (self.keys, self.keys.replace("Return", "Enter"))
        return [QKeySequence(keys) for keys in dict.fromkeys("; ".join(both).split("; "))]

    def matches(self, event: QKeyEvent) -> bool:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return QKeySequence(QKeyCombination(held, Qt.Key(event.key()))) in self.sequences

    def bind(self, view: QWidget, run: Callable[[], object]) -> None:
        """For as long as the view is shown and enabled."""
        shortcut = QShortcut(view)
        shortcut.setKeys(self.sequences)
        shortcut.activated.connect(run)

    def press(self, button: QAbstractButton) -> None:
        """Have the keys press a button, which says so in its tooltip. What is being typed is stored first."""
        tip = button.toolTip().removeprefix("<qt>").removesuffix("</qt>")
        button.setToolTip(f"<qt>{tip} ({self.text})</qt>" if tip else self.text)
        self.bind(button, partial(_press, button))


def _press(button: QAbstractButton) -> None:
    finish_typing(button.window())
    button.click()


class GuideKey(Keys):
    NEXT = "Alt+N; Ctrl+PgDown", "Next step"
    BACK = "Alt+B; Ctrl+PgUp", "Step before"
    FILL = "Alt+F", "Fill in the rest"
    DONE = "Ctrl+Return", "Done"
    UNDO = "Ctrl+Z", "Undo"
    REDO = "Ctrl+Shift+Z; Ctrl+Y", "Redo"


class GearKey(Keys):
    ADD = "A", "Add gear…"
    CARRIED = "C", "Carried"
    WORN = "W", "Worn"
    MAIN_HAND = "M", "Main hand"
    OFF_HAND = "O", "Off hand"
    BOTH_HANDS = "B", "Both hands"
    STORED = "S", "Stored"
    USE = "U", "Use"
    LIGHT = "T", "Light or put out"
    MEND = "D", "Mend"
    MOVE = "G", "Move…"
    SPLIT = "P", "Split…"
    NAME = "N", "Name and charges…"
    IDENTIFY = "I", "Identify…"
    LOOK_UP = "L", "Look up"
    TO_PURSE = "K", "Back to the purse"
    SELL = "E", "Sell…"
    REMOVE = "Del", "Remove"


class ShoppingKey(Keys):
    ADD = "Return", "Add it for nothing"
    BUY = "Shift+Return", "Buy it"


class SpellKey(Keys):
    CAST = "Alt+S", "Cast a spell"
    PREPARE = "Alt+P", "Prepare a spell"
    LEARN = "Ins", "Learn a spell"


class TargetKey(Keys):
    PARTY = "Alt+P", "Tick the party"
    FOES = "Alt+F", "Tick its foes"


class RoutineKey(Keys):
    ADD = "Ins", "Add a casting"
    CAST = "Ctrl+Return", "Cast them all"
    UNDO = "Ctrl+Z", "Undo"
    REDO = "Ctrl+Shift+Z; Ctrl+Y", "Redo"


class ArmoryKey(Keys):
    CHOOSE = "Ctrl+F", "Choose the item to design"
    BUY = "Ctrl+Return", "Buy the design"
    SEND = "Alt+W", "Send it to the workshop"


class WorkshopKey(Keys):
    NEW = "Ins", "New job"
    FILTER = "Ctrl+F", "Filter what can be made"
    WORK = "Ctrl+Return", "Work until the job is done"


class CompendiumKey(Keys):
    SEARCH = "Ctrl+F", "Search"
    BACK = "Alt+Left", "Back to the entry before"
    ADD = "Ctrl+Return", "Give the entry to the selected creature"


class HomebrewKey(Keys):
    SAVE = "Ctrl+Return; Ctrl+S", "Save"


class RulesKey(Keys):
    SEARCH = "Ctrl+F", "Search the house rules"


class SkirmishKey(Keys):
    NEW = "Ctrl+Shift+E", "New army"
    ADD = "Ins", "Add units"
    WHO_WINS = "Alt+W", "Who wins?"
    FIGHT = "Ctrl+Return", "Fight a battle"


class StashKey(Keys):
    """Where the Load page has the same command, it has the same key."""

    ADD = "Ins", "Type treasure to add"
    GIVE = "G", "Give…"
    IDENTIFY = "I", "Identify…"
    HIDE = "H", "Hide"
    SELL = "E", "Sell"


class ImportKey(Keys):
    ACCEPT = "Ctrl+Return", "Import"
    ENLARGE = "Ctrl+.", "Enlarge this pane"
    SHRINK = "Ctrl+,", "Shrink this pane"
