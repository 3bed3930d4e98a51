"""The form of a house rule's action, drawn from its fields."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QSpinBox, QWidget

from models.campaign.desk import Field, Number, OneOf, Option, RuleAction, Text, Tick, Values
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import capitalized
from views.document import Document
from views.rules.passing_time import apply_passing_time
from views.widgets.controls import combo_box, label, line_edit, literal, spin_box
from views.widgets.forms import FormDialog, sentence

_LONG_LIST = 25  # past this, a choice is made by typing any part of it


class ActionForm(FormDialog):
    def __init__(self, parent: QWidget, document: Document, action: RuleAction, given: Values | None = None) -> None:
        given = given or {}
        editors = {field.id: _editor(field, given.get(field.id)) for field in action.fields}
        rows = [("" if isinstance(field, Tick) else field.label, editors[field.id]) for field in action.fields]
        super().__init__(parent, action.label, rows, self._perform, action.button or action.label, action.help)
        self._document, self._action, self.editors = document, action, editors
        self._offered: dict[str, list[Option]] = {}
        self._wanted = dict(given)
        self._filled_from: dict[str, str] = {}
        self.change: Change | None = None
        self.outlook = label(wrap=True)
        self.outlook.setAccessibleName("What will happen")
        self.outlook.setAlignment(Qt.AlignmentFlag.AlignTop)
        if action.outlook:
            self.outlook.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.form.addRow(self.outlook)
        self.setMinimumWidth(76 * self.fontMetrics().averageCharWidth())
        self._follow()
        for editor in editors.values():
            if isinstance(editor, QComboBox):
                editor.currentTextChanged.connect(self._follow)
            elif isinstance(editor, QCheckBox):
                editor.toggled.connect(self._follow)
            else:
                editor.textChanged.connect(self._follow)
        if unfilled := [editor for name, editor in editors.items() if name not in given]:
            unfilled[0].setFocus()

    @property
    def values(self) -> dict[str, Any]:
        return {name: _value(editor) for name, editor in self.editors.items()}

    def _follow(self) -> None:
        """Each choice follows the fields before it, and the outlook follows them all."""
        for field in self._action.fields:
            if isinstance(field, OneOf) and isinstance(box := self.editors[field.id], QComboBox):
                self._offer(field, box)
                self._fill_from(field, _value(box))
        self.error.hide()
        try:
            text = self._action.foresee(self._document.table, self.values)
        except MusterError as error:
            text = sentence(str(error))
        self.outlook.setText(text)
        self.outlook.setVisible(bool(text or self._action.outlook))

    def _offer(self, field: OneOf, box: QComboBox) -> None:
        options = list(field.options(self._document.table, self.values))
        if options == self._offered.get(field.id):
            return
        self._offered[field.id] = options
        kept = (self._wanted.pop(field.id, None), box.currentData(), self._document.creature_id)
        with QSignalBlocker(box):
            box.clear()
            for option in options:
                box.addItem(capitalized(option.text), option.value)
            places = (box.findData(value) for value in kept if value is not None)
            box.setCurrentIndex(next((place for place in places if place >= 0), 0))
            box.setEditable(len(options) > _LONG_LIST)
            if completer := box.completer():
                box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
                completer.setFilterMode(Qt.MatchFlag.MatchContains)
                completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def _fill_from(self, field: OneOf, chosen: str | None) -> None:
        if not field.fills or chosen is None or chosen == self._filled_from.get(field.id):
            return
        self._filled_from[field.id] = chosen
        for name, value in field.fills(self._document.table, chosen).items():
            editor = self.editors[name]
            with QSignalBlocker(editor):
                if isinstance(editor, QComboBox):
                    self._wanted[name] = value
                    self._offered.pop(name, None)
                elif isinstance(editor, QCheckBox):
                    editor.setChecked(value)
                elif isinstance(editor, QSpinBox):
                    editor.setValue(value)
                else:
                    editor.setText(value)

    def accept(self) -> None:
        super().accept()
        if not self.error.isHidden() and self.error.text() == self.outlook.text():
            self.outlook.clear()  # or the refusal would be there twice

    def _perform(self) -> None:
        self.change = apply_passing_time(self, self._document, partial(self._action.perform, values=self.values))


def ask(parent: QWidget, document: Document, action: RuleAction, given: Values | None = None) -> Change | None:
    """Open the action's form; gives what it did, or None if the user thought better of it."""
    form = ActionForm(parent, document, action, given)
    form.run()
    return form.change


Editor = QComboBox | QSpinBox | QCheckBox | QLineEdit


def _editor(field: Field, given: Any) -> Editor:
    if isinstance(field, Number):
        number = spin_box(field.label, field.least, field.most, field.default if given is None else given)
        number.setKeyboardTracking(True)
        number.setGroupSeparatorShown(True)
        number.setSuffix(field.unit and f" {field.unit}")
        number.setSpecialValueText(field.zero)
        return number
    if isinstance(field, Tick):
        tick = QCheckBox(literal(field.label))
        tick.setChecked(field.default if given is None else given)
        return tick
    if isinstance(field, Text):
        text = line_edit(field.label, given or "", field.hint)
        text.setMaxLength(200)
        return text
    return combo_box(field.label, ())


def _place_meant(box: QComboBox) -> int:
    """Of the option that was typed in full, or else of the only one that has those letters."""
    typed, texts = box.currentText().strip().casefold(), [box.itemText(n).casefold() for n in range(box.count())]
    places = [texts.index(typed)] if typed in texts else [n for n, text in enumerate(texts) if typed in text]
    return places[0] if len(places) == 1 else -1


def _value(editor: Editor) -> Any:
    if isinstance(editor, QComboBox):
        typed = editor.isEditable() and editor.currentText() != editor.itemText(editor.currentIndex())
        return editor.itemData(_place_meant(editor) if typed else editor.currentIndex())
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    return editor.value() if isinstance(editor, QSpinBox) else " ".join(editor.text().split())
