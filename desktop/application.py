"""The commands that start Qt."""

import os
import sys
import threading
from argparse import Namespace
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop.frame.workspace import PAGES
from desktop.garbage import collect_between_events
from desktop.window import LAST_CAMPAIGN, MainWindow, own_sample
from models.core.errors import MusterError
from models.core.names import choose
from models.store.campaign_file import prepare_to_write, read_campaign
from views import preferences
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.document import Document
from views.sheet.page import TABS
from views.widgets.theme import follow_system

_FIRST_PAINT_MS = 400
_FIRST_BACKUP_MS = 5000


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)


def start(theme: str | None = None) -> QApplication:
    found = QApplication.instance()
    application = found if isinstance(found, QApplication) else QApplication(["muster"])
    application.setApplicationName("Muster")
    follow_system(application, theme)
    return application


def catch_the_unexpected() -> None:
    def caught(_kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None) -> None:
        from desktop.safety.mishaps import mishaps  # which a start has no need of

        if error:
            mishaps().report(error)

    sys.excepthook = caught
    threading.excepthook = lambda raised: caught(raised.exc_type, raised.exc_value, raised.exc_traceback)


def open_window(options: Namespace) -> None:
    if options.campaign and not options.campaign.exists():
        raise MusterError(f'{options.campaign} does not exist; "muster new" makes a campaign')
    if not has_display():
        if options.campaign:
            read_campaign(options.campaign)  # if the file is at fault, that is the more useful thing to hear
        raise MusterError(
            "there is no display to open the window on. These commands need none: "
            "new, show, item, sheet, cards, import, export, compendium, rules and screenshot; see muster --help"
        )
    application = start()
    catch_the_unexpected()
    last = Path(preferences.recall(LAST_CAMPAIGN))
    path = own_sample() if options.sample else options.campaign or (last if last.is_file() else None)
    try:
        window = MainWindow(Document(path) if path else None)
    except Exception as error:  # or a campaign that is opened at every start could keep Muster from starting
        window = MainWindow()
        if path and isinstance(error, MusterError):
            print(f"muster: {error}", file=sys.stderr)
            QTimer.singleShot(0, window, partial(window.recovery.cannot_open, path, error))
        else:
            sys.excepthook(type(error), error, error.__traceback__)
    else:
        preferences.remember(LAST_CAMPAIGN, str(path.resolve()) if path else "")
    window.show()
    QTimer.singleShot(_FIRST_PAINT_MS, prepare_to_write)
    QTimer.singleShot(_FIRST_BACKUP_MS, window, lambda: window.recovery.keeper.start())
    collect_between_events(window)
    application.exec()


def screenshot(options: Namespace) -> None:
    from desktop.sources import find_creature

    page = choose("page", options.page, PAGES)
    tab = choose("tab", options.tab, CAMPAIGN_TABS if page == "Campaign" else TABS) if options.tab else None
    if options.output.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise MusterError(f"{options.output}: a picture's name ends in .png or .jpg")
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = start(options.theme)
    window = MainWindow(Document(options.campaign), remembers=False)
    try:
        if options.who:
            window.document.select(find_creature(options.who, window.document.creatures()).id)
        window.show()
        view = window.workspace.show_page(page)
        if tab and page in ("Party", "Campaign"):
            view.show_tab(tab)
        QTimer.singleShot(250, application, application.exit)  # time to be shown, laid out and painted
        application.exec()
        if not window.grab().save(str(options.output)):
            raise MusterError(f"{options.output} cannot be written; check that its folder exists")
    finally:
        window.close()
