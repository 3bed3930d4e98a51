import pytest
from PySide6.QtCore import Qt

from models.core.change import Change
from tests.battle_builders import raised
from views.skirmish.who_wins.dialog import WhoWinsDialog


@pytest.fixture
def dialog(qtbot, document):
    armies = raised(Giants=[("hill giant", 1), ("troll", 1, {"alone": True})], Kobolds=[("kobold", 2)])
    document.apply(lambda _: Change("Muster", tuple(armies.campaign)))
    made = WhoWinsDialog(None, document)
    qtbot.addWidget(made)
    made.show()
    made.terms.runs.setCurrentIndex(0)
    return settled(qtbot, made)


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.work.busy, timeout=60_000)
    return dialog


def column(view, place):
    return [view.model().index(row, place).data() for row in range(view.model().rowCount())]


def test_it_gives_the_chances_and_the_losses_by_kind(dialog, qtmodeltester):
    table = dialog.results.table
    assert dialog.results.headline.text() == "100% of battles go to Giants"
    assert [name.strip() for name in column(table, 0)] == ["Giants", "Hill giant", "Troll", "Kobolds", "Kobold"]
    assert (column(table, 1)[0], column(table, 3)[2:]) == ("100.0% ± 1.9", ["falls 0%", "10.0", "10.0"])
    assert [line.points[0][1] for line in dialog.results.plot.series] == [6, 10]
    for view in (table, dialog.terms.armies):
        qtmodeltester.check(view.model())


def test_a_changed_assumption_plays_it_again(qtbot, dialog):
    before = dialog.verdict.rounds.mean
    armies = dialog.terms.armies.model()
    armies.setData(armies.index(1, 2), 10)
    assert dialog.verdict is None
    assert settled(qtbot, dialog).verdict.rounds.mean < before


def test_it_can_be_stopped_and_played_again(qtbot, dialog):
    dialog.terms.runs.setCurrentIndex(2)
    qtbot.mouseClick(dialog.play_button, Qt.MouseButton.LeftButton)
    assert settled(qtbot, dialog).verdict is None
    assert dialog.results.table.empty.startswith("Stopped")
    dialog.terms.runs.setCurrentIndex(0)
    assert settled(qtbot, dialog).verdict.runs == 200


def test_one_army_alone_is_told_that_it_needs_a_foe(qtbot, dialog):
    dialog.terms.armies.selectRow(0)
    qtbot.keyClick(dialog.terms.armies, Qt.Key.Key_Space)
    assert "needs two sides" in settled(qtbot, dialog).results.table.empty
