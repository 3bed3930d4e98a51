import pytest
from PySide6.QtCore import Qt

from views.widgets.picker import Choice, Picker

CHOICES = [
    Choice("Mass Bull's Strength", "mass"),
    Choice("Bull Rush", "rush", closed="needs Str 13"),
    Choice("Bull's Strength", "strength", "spell"),
]


@pytest.mark.parametrize(
    ("typed", "downs", "picked"),
    [
        ("bulls str", 0, "strength"),
        ("bull", 0, "strength"),
        ("bull", 2, "rush"),
        ("spell", 0, "strength"),
        ("<Mine>", 0, "custom <Mine>"),
    ],
)
def test_typing_filters_and_enter_picks(qtbot, typed, downs, picked):
    picker = Picker(None, "Pick", CHOICES, custom=lambda name: f"custom {name}")
    qtbot.addWidget(picker)
    picker.show()
    qtbot.keyClicks(picker.search, typed)
    for _ in range(downs):
        qtbot.keyClick(picker.search, Qt.Key.Key_Down)
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert picker.picked == picked
