"""Colors and type. Muster follows the system's light or dark scheme and its font size."""

from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from resources import RESOURCES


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


LIGHT = Colors(
    window="#f3efe8",
    card="#fffdf9",
    stripe="#f8f4ed",
    line="#d9d1c3",
    text="#26211c",
    dim="#6b6257",
    accent="#9a3b26",
    on_accent="#ffffff",
    selection="#f3dccd",
    good="#2f6f3e",
    warning="#8a5a00",
    bad="#b3261e",
)
DARK = Colors(
    window="#1e1f23",
    card="#282a2f",
    stripe="#2d2f35",
    line="#41444c",
    text="#ebe7e0",
    dim="#a5a19a",
    accent="#eb9a70",
    on_accent="#1e1410",
    selection="#54392d",
    good="#7fc48c",
    warning="#e6b85c",
    bad="#ff8f85",
)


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
    tick = RESOURCES / "icons" / f"tick-{'dark' if scheme is DARK else 'light'}.svg"
    style = Template((RESOURCES / "theme.qss").read_text("utf-8"))
    application.setStyleSheet(style.substitute(asdict(scheme), tick=tick.as_posix()))
