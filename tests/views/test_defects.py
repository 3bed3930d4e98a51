import subprocess
import sys

from views.sheet.sheet_tab import SheetTab
from views.widgets.lazy import Lazy


def test_a_view_that_fails_as_it_is_shown_is_reported_and_ends_nothing(qtbot, sample, monkeypatch):
    monkeypatch.setattr(SheetTab, "show_sheet", lambda self, sheet: 1 / 0)
    holder = Lazy(sample, "sheet.page.PartyPage")
    qtbot.addWidget(holder)
    with qtbot.captureExceptions() as caught:
        holder.show()
    assert {kind for kind, *_ in caught} == {ZeroDivisionError}


FAILING = """
import sys
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from desktop.window import MainWindow
from views.widgets.cell_delegate import CellDelegate
from views.widgets.controls import ElidedLabel
from views.widgets.picker import Choice, ListKeys, Picker
from views.widgets.rows import RowsModel
from views.widgets.rows_view import RowsView

failing, reported = [], set()
sys.excepthook = lambda kind, error, trace: reported.add(str(error))

def spoil(kind, name):
    sound = getattr(kind, name)
    def method(*arguments):
        if name in failing:
            raise ValueError(name)
        return sound(*arguments)
    method.__name__, method.__annotations__ = name, sound.__annotations__
    setattr(kind, name, method)
    return name

names = [spoil(*each) for each in (
    (RowsView, "paintEvent"), (RowsView, "keyPressEvent"), (RowsView, "resizeEvent"), (RowsModel, "data"),
    (RowsModel, "rowCount"), (RowsModel, "flags"), (CellDelegate, "paint"), (ListKeys, "eventFilter"),
    (ElidedLabel, "minimumSizeHint"),
)]
application = QApplication([])
window = MainWindow()
for name in names:
    picker = Picker(window, "Pick", [Choice("One", 1), Choice("Two", 2)])
    picker.layout().addWidget(ElidedLabel("Words"))
    failing[:] = [name]
    picker.show()
    QTest.keyClick(picker.search, Qt.Key.Key_Down)
    picker.grab()
    picker.close()
    failing.clear()
print(sorted(set(names) - reported))
"""


def test_an_exception_in_any_method_that_qt_calls_is_reported_and_ends_nothing():
    """In a process of its own, which it would otherwise crash."""
    done = subprocess.run([sys.executable, "-c", FAILING], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.strip()) == (0, "[]"), done.stderr
