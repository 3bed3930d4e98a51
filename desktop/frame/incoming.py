"""What is dropped on the window or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication


def origins_in(data: QMimeData | None) -> list[Path | str]:
    """Its files; or else its text. Muster fetches nothing, so a link alone is nothing to import."""
    if data is None:
        return []
    if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return list(files)
    links = {url.toString() for url in data.urls()}
    return [data.text()] if set(data.text().split()) - links else []


def on_clipboard() -> list[Path | str]:
    """With nothing there, an empty text to type in."""
    return origins_in(QGuiApplication.clipboard().mimeData()) or [""]
