"""The window's size and place and its splitters, from one start to the next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter, QWidget

from views import preferences
from views.widgets.view import View

USUAL_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 40)  # room for a title bar, whose height is not known until the window is shown
_GEOMETRY, _MAXIMIZED = "window/geometry", "window/maximized"
_ADOPTED = "adopted"


def screens() -> list[QRect]:
    """The room on each, the primary one first. A platform that shows nothing has none."""
    if QGuiApplication.platformName() == "offscreen":
        return []
    return [screen.availableGeometry() for screen in QGuiApplication.screens()]


def remember_window(window: QWidget) -> None:
    maximized = window.isMaximized()
    area = window.normalGeometry() if maximized else window.geometry()
    preferences.remember(_GEOMETRY, f"{area.x()} {area.y()} {area.width()} {area.height()}")
    preferences.remember(_MAXIMIZED, "yes" if maximized else "")


def restore_window(window: QWidget) -> None:
    """Where it was, if that is still on a screen. A window that its screen cannot hold is maximized."""
    rooms, area = screens(), _remembered_area()
    own = _room_of(area, rooms) if area else None
    room, size = own or next(iter(rooms), None), area.size() if area else USUAL_SIZE
    needed = size if own else size + _FRAME
    fits = room is None or needed.boundedTo(room.size()) == needed
    window.resize(size.boundedTo(room.size()) if room else size)
    if area and own and fits:
        window.setGeometry(area)
    elif own:
        window.move(own.topLeft())
    if not fits or preferences.recall(_MAXIMIZED):
        window.create()  # or Qt would not note the size to go back to
        window.setWindowState(Qt.WindowState.WindowMaximized)


def _remembered_area() -> QRect | None:
    try:
        left, top, width, height = map(int, preferences.recall(_GEOMETRY).split())
    except ValueError:
        return None
    sound = min(width, height) > 0 and max(abs(left), abs(top), width, height) < 100_000
    return QRect(left, top, width, height) if sound else None


def _room_of(area: QRect, rooms: Sequence[QRect]) -> QRect | None:
    """The one with the middle of its top edge, by which it can be moved."""
    return next((room for room in rooms if room.contains(QPoint(area.center().x(), area.top()))), None)


class Splitters:
    """Each is known by the view that it divides."""

    def __init__(self) -> None:
        self._moved: dict[str, QSplitter] = {}

    def adopt(self, within: QWidget) -> None:
        """Put back those that have been built since the last time, as pages are built when first wanted."""
        for splitter in within.findChildren(QSplitter):
            if not splitter.property(_ADOPTED) and splitter.window() is within.window():
                splitter.setProperty(_ADOPTED, True)
                key = f"splitters/{type(_view_of(splitter)).__name__}"
                if state := preferences.recall(key):
                    splitter.restoreState(QByteArray.fromHex(state.encode()))
                splitter.splitterMoved.connect(partial(self._note, key, splitter))

    def remember(self) -> None:
        for key, splitter in self._moved.items():
            preferences.remember(key, bytes(splitter.saveState().data()).hex())

    def _note(self, key: str, splitter: QSplitter, *_: int) -> None:
        self._moved[key] = splitter


def _view_of(part: QWidget) -> QWidget:
    while not isinstance(part, View) and (parent := part.parentWidget()):
        part = parent
    return part
