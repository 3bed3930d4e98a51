"""Colors and type. Muster follows the system's light or dark scheme and its font size."""

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication


class Colors(Struct, frozen=True):
    window: str
    card: str
    stripe: str
    line: str
    text: str
    dim: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    bad: str


LIGHT = Colors("#f3efe8", "#fffdf9", "#f8f4ed", "#d9d1c3", "#26211c", "#6b6257", "#9a3b26", "#ffffff", "#f3dccd", "#2f6f3e", "#8a5a00", "#b3261e")  # fmt: skip # noqa: E501
DARK = Colors("#1e1f23", "#282a2f", "#2d2f35", "#41444c", "#ebe7e0", "#a5a19a", "#eb9a70", "#1e1410", "#54392d", "#7fc48c", "#e6b85c", "#ff8f85")  # fmt: skip # noqa: E501

_STYLE = """
QTabWidget::pane {{ border: 0; border-top: 1px solid {line}; top: -1px; }}
QTabBar::tab {{ padding: 5px 12px; border-bottom: 2px solid transparent; color: {dim}; background: transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected:focus {{ background: {selection}; }}
QTableView, QTreeView, QListView, QTextBrowser, QPlainTextEdit {{ border: 1px solid {line}; border-radius: 4px; background: {card}; }}
QTableView:focus, QTreeView:focus, QListView:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{ background: {card}; color: {dim}; border: 0; border-bottom: 1px solid {line}; padding: 2px 4px; }}
QSplitter::handle {{ background: transparent; }}
QPushButton[primary="true"]:enabled {{ background: {accent}; color: {on_accent}; border: 1px solid {accent}; border-radius: 3px; padding: 4px 12px; }}
QPushButton[primary="true"]:focus, QPushButton[primary="true"]:hover {{ border-color: {text}; }}
QLabel[tone="dim"] {{ color: {dim}; }}
QLabel[tone="accent"] {{ color: {accent}; }}
QLabel[tone="good"] {{ color: {good}; }}
QLabel[tone="warning"] {{ color: {warning}; }}
QLabel[tone="bad"] {{ color: {bad}; }}
#rule {{ border: 0; background: {line}; }}
#sidebar QAbstractItemView {{ border: 0; background: transparent; }}
#explanation {{ background: {card}; border-left: 1px solid {line}; }}
#explanation QTextBrowser {{ border: 0; }}
"""  # noqa: E501


def colors() -> Colors:
    """Those of the scheme in force. Ask when painting, as the scheme can change at any time."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    """The system's font, larger or smaller."""
    found = QApplication.font()
    found.setPointSizeF(found.pointSizeF() * scale)
    found.setBold(bold)
    return found


def follow_system(application: QApplication, forced: str | None = None) -> None:
    """Theme the application now and whenever the system's scheme changes. `forced` is "light" or "dark"."""
    hints, began_dark = application.styleHints(), colors() is DARK

    def update() -> None:
        scheme = hints.colorScheme()
        dark = began_dark if scheme is Qt.ColorScheme.Unknown else scheme is Qt.ColorScheme.Dark
        _use(application, DARK if (forced == "dark" if forced else dark) else LIGHT)

    application.setStyle("Fusion")
    update()
    hints.colorSchemeChanged.connect(update)


def _use(application: QApplication, scheme: Colors) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.card), QColor(scheme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for roles, color in (
        (texts, scheme.text),
        ((role.Base, role.ToolTipBase), scheme.card),
        ((role.AlternateBase,), scheme.stripe),
        ((role.Highlight,), scheme.selection),
        ((role.Accent, role.Link, role.LinkVisited), scheme.accent),
        ((role.PlaceholderText,), scheme.dim),
        ((role.Mid,), scheme.line),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.line).lighter(170 if scheme is DARK else 75))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE.format_map({name: getattr(scheme, name) for name in scheme.__struct_fields__}))
