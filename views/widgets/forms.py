"""A small dialog of labelled fields, which stays open and says why if what was entered is refused."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QFormLayout, QLabel, QLayout, QWidget

from models.core.errors import MusterError
from models.core.words import capitalized
from views.widgets.controls import column, dialog_buttons, label, run_dialog


class FormDialog(QDialog):
    """`submit` runs on OK. It calls `Document.apply`, and may raise MusterError."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget | QLayout]],
        submit: Callable[[], object],
        verb: str = "OK",
        hint: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._submit, self._first = submit, fields[0][1] if fields else None
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in fields:
            self.form.addRow(label(name), field)
        self.error = label(tone="bad", wrap=True)
        buttons = dialog_buttons(self, verb)
        hints = [label(hint, "dim", wrap=True)] if hint else []
        self.setLayout(column((self.form, 1), *hints, self.error, buttons, spacing=10, margin=14))
        self.error.hide()
        self.setMinimumWidth(55 * self.fontMetrics().averageCharWidth())

    def showEvent(self, event: QShowEvent) -> None:
        """Qt opens a dialog at two thirds of the screen's height at most, even if its fields then overlap."""
        super().showEvent(event)
        wanted = min(self.heightForWidth(self.width()), self.screen().availableGeometry().height() * 9 // 10)
        self.resize(self.width(), max(self.height(), wanted))
        if isinstance(number := self.focusWidget() or self._first, QAbstractSpinBox):
            number.selectAll()  # or a 9 typed into a 7 would make 97

    def accept(self) -> None:
        try:
            self._submit()
        except MusterError as error:
            show_refusal(self.error, error)
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))  # or the fields shrink
        else:
            super().accept()

    def run(self) -> bool:
        return run_dialog(self)


def show_refusal(line: QLabel, error: MusterError) -> None:
    line.setText(sentence(str(error)))
    line.show()


def sentence(message: str) -> str:
    """A MusterError's message, which is written to follow a colon, as a sentence."""
    return capitalized(message) + ("" if message.endswith((".", "?")) else ".")
