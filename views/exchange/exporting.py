"""The window's export commands."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QWidget

from models.campaign.roster import STASH, regulars
from models.core.errors import MusterError
from models.core.words import counted, uncapitalized
from models.exchange.exports import EXPORTS, owners
from models.exchange.folder.layout import is_campaign_folder
from models.exchange.saving import file_name, save_file
from models.store.copies import export_folder, export_players_copy
from views.document import Document
from views.exchange.importing import FOLDER, usual_folder
from views.preferences import remember
from views.widgets.controls import STRETCH, button, column, combo_box, label, row
from views.widgets.forms import FormDialog, sentence
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.work import waiting

_OF_EVERYONE = ("inventory", "ledger")


class ExportDialog(QDialog):
    """Shows the text as it will be, to copy or to save."""

    def __init__(self, document: Document, parent: QWidget | None, kind: str, who: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._document = document
        creatures = [(creature.name, creature.id) for creature in document.creatures()]
        stash = [(document.table.creature(STASH).name, STASH)] if STASH in owners(document.table) else []
        tabular = kind in _OF_EVERYONE
        kinds = [(export.title, key) for key, export in EXPORTS.items() if (key in _OF_EVERYONE) == tabular]
        self.kind = combo_box("Format", kinds, kind)
        self.who = combo_box("Whose", [("Everyone", ""), *creatures, *stash] if tabular else creatures, who)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The text to export")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode(not tabular))
        self.error = label(tone="bad", wrap=True)
        self.copy_button = button("Copy", self._copy, "Copy it to the clipboard")
        self.save_button = button("Save…", self._save, primary=True)
        for box in (self.kind, self.who):
            box.setMinimumContentsLength(22)
            box.currentIndexChanged.connect(self._show)
        choices = row(label("Export"), self.kind, label("of"), self.who, STRETCH)
        buttons = row((self.error, 1), self.copy_button, self.save_button, button("Cancel", self.reject))
        self.setLayout(column(choices, (self.text, 1), buttons, spacing=10, margin=12))
        self.save_button.setDefault(True)
        self.resize(820, 580)
        self._show()

    @property
    def _ids(self) -> list[str]:
        return [self.who.currentData()] if self.who.currentData() else owners(self._document.table)

    def _text(self) -> str:
        return EXPORTS[self.kind.currentData()].text(self._document.table, self._ids)

    def _show(self) -> None:
        try:
            text, refusal = self._text(), ""
        except MusterError as error:
            text, refusal = "", sentence(str(error))
        self.text.setPlainText(text)
        self.error.setText(refusal)
        for each in (self.copy_button, self.save_button):
            each.setEnabled(not refusal)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text())
        self._document.told.emit(f"Copied the {uncapitalized(self.kind.currentText())} to the clipboard.")
        self.accept()

    def _save(self) -> None:
        document, export = self._document, EXPORTS[self.kind.currentData()]
        whose = self.who.currentText() if self.who.currentData() else document.campaign.info.name
        if not (path := _ask_path(document, self, export.title, file_name(whose, export.ending))):
            return
        try:
            save_file(path, export.data(document.table, self._ids))
        except MusterError as error:
            self.error.setText(sentence(f"not saved. {error}"))
        else:
            document.told.emit(f"Wrote {path}.")
            self.accept()


def export_text(document: Document, parent: QWidget | None, kind: str, everyone: bool = False) -> None:
    dialog = ExportDialog(document, parent, kind, "" if everyone else document.creature_id)
    dialog.exec()
    dialog.deleteLater()


def copy_stat_block(document: Document, parent: QWidget | None, kind: str) -> None:
    QGuiApplication.clipboard().setText(EXPORTS[kind].text(document.table, [document.creature_id]))
    document.told.emit(f"Copied the stat block of {document.table.creature(document.creature_id).name}.")


def export_campaign(document: Document, parent: QWidget | None) -> None:
    """Into the chosen folder if it is empty or an earlier export, and else into one of its own inside it."""
    if not (name := QFileDialog.getExistingDirectory(parent, "Export the campaign to", str(usual_folder(document)))):
        return
    folder = Path(name)
    try:
        if not is_campaign_folder(folder) and any(not path.name.startswith(".") for path in folder.glob("*")):
            folder /= file_name(document.campaign.info.name)
        with waiting():
            written = export_folder(document.path, folder)
    except MusterError as error:
        document.refused.emit(f"nothing was exported. {error}")
    else:
        remember(FOLDER, str(folder.parent))
        document.told.emit(f"Wrote the campaign to {folder}: {counted(written, 'file')}.")


def export_for_player(document: Document, parent: QWidget) -> None:
    offered = sorted((each for each in regulars(document.campaign) if not each.master), key=lambda c: c.role != "pc")
    ticked = {document.creature_id} & {each.id for each in offered if each.role == "pc"}
    table = RowsView(None, "The player's characters", [Column(""), Column("", 8)], "There are no characters yet.")

    def tick(creature_id: str, on: bool) -> None:
        (ticked.add if on else ticked.discard)(creature_id)
        list_them()

    def list_them() -> None:
        cells = (Cell(each.name, checked=each.id in ticked, on_check=partial(tick, each.id)) for each in offered)
        roles = (Cell({"pc": "", "npc": "NPC"}.get(each.role, each.role), tone="dim") for each in offered)
        table.set_rows([Row(each.id, rest) for each, *rest in zip(offered, cells, roles, strict=True)])

    def save() -> None:
        if not (chosen := [each for each in offered if each.id in ticked]):
            raise MusterError("tick the player's character")
        name = file_name(f"{chosen[0].name} - {document.campaign.info.name}", ".muster")
        if not (path := _ask_path(document, table, "Player's copy", name, replacing=False)):
            raise MusterError("no file was chosen")
        with waiting():
            export_players_copy(document.table, [each.id for each in chosen], path)
        document.told.emit(f"Wrote {path}. When it comes back, import it to update the character.")

    list_them()
    hint = "The copy has the house rules, the homebrew and the ticked characters, and none of your secrets."
    FormDialog(parent, "A player's copy", [("Characters", table)], save, "Save…", hint).run()


def _ask_path(document: Document, parent: QWidget, title: str, name: str, replacing: bool = True) -> Path | None:
    start = usual_folder(document) / name
    options = QFileDialog.Option(0) if replacing else QFileDialog.Option.DontConfirmOverwrite
    kinds = f"{title} (*{start.suffix});;All files (*)"
    if not (typed := QFileDialog.getSaveFileName(parent, title, str(start), kinds, options=options)[0]):
        return None
    path, whole = Path(typed), Path(typed + start.suffix)
    remember(FOLDER, str(path.parent))
    # The file dialog has asked before replacing only the name as it was typed.
    return path if path.suffix or (replacing and whole.exists()) else whole
