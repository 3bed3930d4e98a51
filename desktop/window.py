"""The main window: its menus, and opening and closing campaigns."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QWidget

from desktop.frame.field_keys import Typing
from desktop.frame.incoming import on_clipboard, origins_in
from desktop.frame.layout import USUAL_SIZE, remember_window, restore_window
from desktop.frame.menus import Command, menus
from desktop.frame.recent import add_recent, bookmark_in, recent_campaigns
from desktop.frame.welcome import Welcome
from desktop.frame.workspace import Workspace
from models.campaign.records import Info
from models.core.cached import cached_property
from models.core.change import Change
from models.core.errors import MusterError
from models.store.campaign_file import create_campaign
from models.store.faults import FileFault
from resources import RESOURCES
from views import preferences
from views.document import Document
from views.widgets.controls import shortened, tell
from views.widgets.defects import guard_overrides
from views.widgets.forms import sentence
from views.widgets.picker import Choice, pick
from views.widgets.view import finish_typing

if TYPE_CHECKING:
    from desktop.safety.recovery import Recovery

LAST_CAMPAIGN = "last-campaign"
_FILES = "Muster campaigns (*.muster);;All files (*)"


def own_sample() -> Path:
    """The user's own copy of the sample campaign, made on first use."""
    path = preferences.home() / "Siege of Harrow Ford.muster"
    if not path.exists():
        from models.exchange.sample import sample_campaign

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MusterError(f"the sample cannot be made in {path.parent}: {error.strerror}") from error
        create_campaign(path, sample_campaign())
    return path


def ask_new_path(parent: QWidget, title: str, start: Path) -> Path | None:
    """For a campaign. The dialog does not offer to replace a file, as Muster would refuse to."""
    no_asking = QFileDialog.Option.DontConfirmOverwrite
    if name := QFileDialog.getSaveFileName(parent, title, str(start), _FILES, options=no_asking)[0]:
        return Path(name if name.lower().endswith(".muster") else f"{name}.muster")
    return None


class MainWindow(QMainWindow):
    """Unless it `remembers`, it is laid out as for a new user, and leaves the preferences alone."""

    left = Signal(object)  # the Path of a campaign that has been closed

    def __init__(self, document: Document | None = None, remembers: bool = True) -> None:
        guard_overrides()
        super().__init__()
        QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "muster.svg")))  # the players' window's too
        self._remembers = remembers
        if remembers:
            restore_window(self)
        else:
            self.resize(USUAL_SIZE)
        self.setAcceptDrops(True)
        self._workspace: Workspace | None = None
        self._typing = Typing(self)
        self.commands: dict[QAction, Command] = {}
        for title, commands in menus(self).items():
            menu = self.menuBar().addMenu(title)
            for command in commands:
                action = menu.addAction(command.text) if command else menu.addSeparator()
                if command:
                    action.setShortcuts(QKeySequence.listFromString(command.keys))
                    action.triggered.connect(lambda _=False, run=command.run: self._run(run))
                    self.commands[action] = command
        self._show(document)

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            raise MusterError("no campaign is open")
        return self._workspace

    @property
    def document(self) -> Document:
        return self.workspace.document

    @property
    def open_document(self) -> Document | None:
        return self._workspace.document if self._workspace else None

    @cached_property
    def recovery(self) -> "Recovery":
        from desktop.safety.recovery import Recovery

        return Recovery(self)

    def open_campaign(self, path: Path) -> None:
        """If it cannot be opened, say why, and keep the present one."""
        if self._workspace and self.document.path.resolve() == path.resolve():
            return
        try:
            document = Document(path)
        except MusterError as error:
            self.recovery.cannot_open(path, error)
        else:
            self._show(document)
            preferences.remember(LAST_CAMPAIGN, str(path.resolve()))

    def move_campaign(self, path: Path) -> None:
        """Carry on in a copy."""
        self.document.move_to(path)
        preferences.remember(LAST_CAMPAIGN, str(path.resolve()))

    def open_sample(self) -> None:
        try:
            self.open_campaign(own_sample())
        except MusterError as error:
            tell(self, "Cannot open the sample", sentence(str(error)))

    def browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a campaign", str(self._folder()), _FILES)[0]:
            self.open_campaign(Path(name))

    def open_recent(self) -> None:
        own = self.document.path.resolve() if self._workspace else None
        choices = [Choice(path.stem, path, str(path.parent)) for path in recent_campaigns() if path != own]
        if not choices:
            tell(self, "Open a recent campaign", "No other campaign has been open lately.")
        elif path := pick(self, "Open a recent campaign", choices):
            self.open_campaign(path)

    def new_campaign(self) -> None:
        if not (path := ask_new_path(self, "New campaign", self._folder() / "My campaign.muster")):
            return
        try:
            create_campaign(path, Change("", (Info(name=path.stem),)))
        except MusterError as error:
            tell(self, "Cannot make the campaign", f"{error}.")
        else:
            self.open_campaign(path)

    def close_campaign(self) -> None:
        self._show(None)
        preferences.remember(LAST_CAMPAIGN, "")

    def import_files(self) -> None:
        from desktop.frame.importing import import_files

        import_files(self)

    def import_folder(self) -> None:
        from desktop.frame.importing import import_folder

        import_folder(self)

    def paste(self) -> None:
        self._bring_in(on_clipboard())

    def _bring_in(self, origins: Sequence[Path | str]) -> None:
        from desktop.frame.importing import bring_in

        bring_in(self, origins)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key arrives here only if the control that has the focus had no use for it."""
        if event.matches(QKeySequence.StandardKey.Paste):
            self._run(self.paste)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and origins_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # or the file might be taken for moved
        event.accept()
        # Afterwards, as the program that it came from waits until this returns.
        QTimer.singleShot(0, self, partial(self._run, partial(self._bring_in, origins_in(event.mimeData()))))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._let_go()
        if self._remembers:
            remember_window(self)
        super().closeEvent(event)

    def _run(self, command: Callable[[], object]) -> None:
        finish_typing(self)
        command()

    def _folder(self) -> Path:
        last = Path(preferences.recall(LAST_CAMPAIGN))
        return last.parent if last.is_file() and last.parent != preferences.home() else Path.home()

    def _let_go(self) -> None:
        if self._workspace:
            self._workspace.hide()  # first, so that a field still being typed in is stored
            document = self.document
            if document.unsaved or document.displaced():
                self.recovery.keep_before_closing(document)
            document.close()
            if self._remembers:
                add_recent(document.path, self._workspace.bookmark)
                self._workspace.splitters.remember()
            self._workspace = None
            self.left.emit(document.path)

    def _recover(self, fault: FileFault) -> None:
        """Afterwards, as the control that made the change is still at work."""
        QTimer.singleShot(0, self, partial(self.recovery.offer, self.document, fault))

    def _show(self, document: Document | None) -> None:
        self._let_go()
        if document:
            self._workspace = Workspace(document, bookmark_in(document.path) if self._remembers else None)
            document.changed.connect(self._follow)
            document.changed.connect(self._typing.forget)
            document.faulted.connect(self._recover)
            self.setCentralWidget(self._workspace)
            self._workspace.take_focus()
        else:
            starts = self.open_sample, self.new_campaign, self.browse, self.import_files
            welcome = Welcome(self.windowIcon(), *starts, recent_campaigns(), self.open_campaign)
            self.setCentralWidget(welcome)
            welcome.setFocus()
        self._follow()

    def _follow(self) -> None:
        document = self.open_document
        self.setWindowTitle(
            f"{shortened(document.campaign.info.name, 80).replace('[*]', '[*][*]')} – Muster" if document else "Muster"
        )
        met = {"": True, "campaign": document is not None, "creature": bool(document and document.creature_id)}
        for action, command in self.commands.items():
            action.setEnabled(met[command.needs])
