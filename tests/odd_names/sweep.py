"""Looking through any widget for a name that would not be shown as typed, or that spoils the layout."""

from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QGroupBox,
    QHeaderView,
    QLabel,
    QMenu,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QTextEdit,
    QWidget,
)

WIDTH, HEIGHT = 1280, 720
_MOST_ROWS = 30


def settled():
    """Layouts pass their sizes up by one event each."""
    for _ in range(4):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QApplication.processEvents()


def each_tab(root, path=()):
    """Turns to each tab under a widget, and each tab within those, and yields the way there."""
    settled()
    shown = [tabs for tabs in root.findChildren(QTabWidget) if tabs.isVisible() and tabs.count()]
    outermost = [tabs for tabs in shown if not any(other is not tabs and other.isAncestorOf(tabs) for other in shown)]
    if not outermost:
        yield path
    for tabs in outermost:
        for place in range(tabs.count()):
            if tabs.isTabVisible(place):
                tabs.setCurrentIndex(place)
                yield from each_tab(tabs.widget(place), (*path, tabs.tabText(place)[:20]))
        tabs.setCurrentIndex(0)


def faults(window):
    settled()
    found = []
    least = window.minimumSizeHint().expandedTo(window.minimumSize())
    if max(least.width(), window.width()) > WIDTH or least.height() > HEIGHT:
        found.append(f"needs {max(least.width(), window.width())} x {least.height()}: {_widest(window)}")
    for widget in (window, *window.findChildren(QWidget)):
        if widget.isVisible() or (isinstance(widget, QMenu) and widget.parentWidget().isVisible()):
            found += [f"{_place(widget)}: {fault}" for fault in _faults(widget)]
    return list(dict.fromkeys(found))


def misread(shown):
    """Whether some text has what is left of the name when it is taken for markup or a mnemonic, or escaped twice."""
    rest = shown.lower().replace("\u200b", "").replace("<b>r&d", "")
    return any(remains in rest for remains in ("r&d", ">rd", "r&&d", "&amp;", "&lt;"))


def _faults(widget):
    for kind, text in _texts(widget):
        if misread(text):
            yield f"{kind} reads {text[:70]!r}"
    for tip in filter(None, _tips(widget)):
        if misread(text := _guessed(tip)):
            yield f"a tooltip reads {text[:70]!r}"
        if len(tip) > 150 and _tip_width(tip) > WIDTH:
            yield f"a tooltip is wider than the screen: {text[:30]!r}"
    if isinstance(widget, QMenu) and widget.sizeHint().width() > WIDTH:
        yield "is wider than the screen"
    if isinstance(widget, QScrollArea) and widget.widget() and widget.widget().width() > widget.width():
        yield f"is too narrow for what it holds: {_widest(widget)}"


def _texts(widget):
    if isinstance(widget, QLabel):
        read = {Qt.TextFormat.PlainText: str, Qt.TextFormat.RichText: _rendered}.get(widget.textFormat(), _guessed)
        yield "a label", (_without_mnemonics if widget.buddy() else str)(read(widget.text()))
    elif isinstance(widget, QAbstractButton):
        yield "a button", _without_mnemonics(widget.text())
    elif isinstance(widget, QGroupBox):
        yield "a title", _without_mnemonics(widget.title())
    elif isinstance(widget, QTabBar):
        yield from (("a tab", _without_mnemonics(widget.tabText(place))) for place in range(widget.count()))
    elif isinstance(widget, QTextEdit):
        yield from (("a text", line) for line in widget.toPlainText().splitlines())
    yield from (("a cell", str(cell)) for cell in _cells(widget, Qt.ItemDataRole.DisplayRole))
    yield from (("an action", _without_mnemonics(action.text())) for action in widget.actions())
    yield "the title", widget.windowTitle()


def _tips(widget):
    yield widget.toolTip()
    yield from _cells(widget, Qt.ItemDataRole.ToolTipRole)
    if isinstance(widget, QTabBar):
        yield from map(widget.tabToolTip, range(widget.count()))
    if isinstance(widget, QMenu) and widget.toolTipsVisible():
        yield from map(QAction.toolTip, widget.actions())


def _cells(widget, role):
    if isinstance(widget, QHeaderView):
        yield from (widget.model().headerData(place, widget.orientation(), role) for place in range(widget.count()))
    elif isinstance(widget, QAbstractItemView | QComboBox) and (model := widget.model()):
        columns = widget.horizontalHeader().count() if hasattr(widget, "horizontalHeader") else 1
        rows = range(min(model.rowCount(), _MOST_ROWS))
        yield from (model.data(model.index(row, column), role) for row in rows for column in range(columns))


@cache
def _rendered(html):
    document = QTextDocument()
    document.setHtml(html)
    return document.toPlainText()


def _guessed(text):
    return _rendered(text) if GuiQt.mightBeRichText(text) else text


def _without_mnemonics(text):
    return "&".join(part.replace("&", "") for part in text.split("&&"))


@cache
def _tip_width(tip):
    """Qt wraps a tooltip that would pass the screen's edge, but only between words."""
    return QLabel(tip, wordWrap=True).minimumSizeHint().width()


def _widest(root):
    """The control that is to blame."""
    controls = [each for each in root.findChildren(QWidget) if each.isVisible() and not each.layout()]
    return _place(max(controls, key=lambda each: each.minimumSizeHint().width(), default=root))


def _place(widget):
    """Such as "PartyPage > Heading > QLabel"."""
    names, part = [type(widget).__name__], widget
    while (part := part.parentWidget()) and len(names) < 3:
        names += [type(part).__name__] * type(part).__module__.startswith(("views", "desktop"))
    return " > ".join(reversed(names))
