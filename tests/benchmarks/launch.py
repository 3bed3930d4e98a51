"""Opens a window, and as soon as it has been painted prints its peak memory in bytes and exits.

With no arguments it is a bare PySide6 main window. With any, they go to `muster`.
"""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def peak_memory():
    """0 on Windows, where it is not measured."""
    if sys.platform == "linux":  # there, ru_maxrss starts at the parent's
        with open("/proc/self/status") as status:  # noqa: PTH123 - the bare window should import nothing more
            return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0


def report():
    shown = {type(widget).__name__ for widget in QApplication.allWidgets() if widget.isVisible()}
    if "SheetTab" in shown or not sys.argv[1:]:
        print(peak_memory(), flush=True)
    os._exit(0)


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Paint:
            QTimer.singleShot(0, report)  # after its children, which are painted in the same pass
        return False


class Application(QApplication):
    def exec(self):
        for shown in self.topLevelWidgets():
            if isinstance(shown, QMainWindow):
                shown.installEventFilter(FirstPaint(self))
        return super().exec()


if __name__ == "__main__":
    application = Application(["muster"])
    if sys.argv[1:]:
        from desktop.main import main

        sys.exit(main())
    window = QMainWindow()
    window.resize(1280, 720)
    window.show()
    application.exec()
