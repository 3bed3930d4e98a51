"""Pressing keys wherever the focus is."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def keys(*sequences):
    for sequence in sequences:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(sequence))
        QApplication.processEvents()  # as between real keys: Enter in a cell stores it only from the event loop


def type_in(text):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)
