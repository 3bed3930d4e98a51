"""An exception that nothing expected: a log of it, and one dialog however often it comes."""

import os
import platform
import sys
import traceback
from datetime import datetime
from functools import cache
from pathlib import Path
from time import monotonic

from platformdirs import user_log_path
from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication

from models.core.errors import MusterError
from views import preferences
from views.widgets.controls import shortened, tell
from views.widgets.forms import sentence

_QUIET_SECONDS = 5  # an error this soon after another, or after its dialog, is only logged
_LOG_BYTES = 1_000_000


def log_path() -> Path:
    folder = preferences.home() / "logs" if os.environ.get("MUSTER_HOME") else user_log_path("Muster", appauthor=False)
    return folder / "errors.log"


class Mishaps(QObject):
    _happened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._showing = False
        self._quiet_until = 0.0
        self._logged = ""
        if application := QApplication.instance():
            self.moveToThread(application.thread())
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, error: BaseException) -> None:
        """From any thread, and even from within a paint: the dialog waits for the event loop."""
        where = self._log("".join(traceback.format_exception(error)))
        quiet = self._showing or monotonic() < self._quiet_until
        self._quiet_until = monotonic() + _QUIET_SECONDS
        if not quiet:
            self._showing = True
            defect = f"Muster met an error that it did not expect.\n\n{type(error).__name__}: {error}"
            what = shortened(sentence(str(error)) if isinstance(error, MusterError) else defect, 500)
            safe = "Your campaign has every change that was finished, and no part of any other."
            self._happened.emit(f"{what}\n\n{safe} You can carry on.\n\n{where}")

    def _log(self, trace: str) -> str:
        """Says where the details are."""
        path = log_path()
        try:
            if trace != self._logged:
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists() and path.stat().st_size > _LOG_BYTES:
                    path.replace(path.with_suffix(".old.log"))
                system = f"{platform.platform()}, Python {platform.python_version()}, Qt {qVersion()}"
                with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                    log.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}, {system}\n{trace}\n")
                print(trace, file=sys.stderr)
                self._logged = trace
        except OSError as error:
            return f"The details could not be written to {path}: {error.strerror}."
        return f"The details, for a bug report, are in {path}"

    def _show(self, text: str) -> None:
        try:
            tell(QApplication.activeWindow(), "Something went wrong", text)
        finally:
            self._showing, self._quiet_until = False, monotonic() + _QUIET_SECONDS


mishaps = cache(Mishaps)
