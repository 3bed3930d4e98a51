"""The dialog that this folder's forms are built on."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialogButtonBox, QPushButton

from views.widgets.forms import FormDialog


class SpellForm(FormDialog):
    """Enter submits it. A default button that is set before it has a dialog is lost, and Qt then picks Cancel."""

    def showEvent(self, event: QShowEvent) -> None:
        for box in self.findChildren(QDialogButtonBox):
            for each in box.findChildren(QPushButton):
                each.setDefault(False)  # Qt tells the dialog only of a change
                each.setDefault(box.buttonRole(each) is QDialogButtonBox.ButtonRole.AcceptRole)
        super().showEvent(event)
