"""What Muster remembers about this user and not about a campaign."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings


def home() -> Path:
    """Where the preferences and the user's copy of the sample live. MUSTER_HOME moves it."""
    if moved := os.environ.get("MUSTER_HOME"):
        return Path(moved)
    from platformdirs import user_data_path

    return user_data_path("Muster", appauthor=False)


def recall(key: str, default: str = "") -> str:
    return str(_settings().value(key, default))


def remember(key: str, value: str) -> None:
    _settings().setValue(key, value)


def _settings() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
