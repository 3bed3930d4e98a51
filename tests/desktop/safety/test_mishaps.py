import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer

from desktop.application import catch_the_unexpected
from desktop.safety.mishaps import log_path, mishaps
from models.campaign.table import Table
from models.store.campaign_file import read_campaign

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def seen(qapp, answer, monkeypatch):
    """The text of the one dialog that is expected."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    mishaps.cache_clear()
    catch_the_unexpected()
    texts = []
    answer(lambda box: (texts.append((box.text(), box.textFormat())), box.accept()))
    return texts


def broken(*_):
    raise ValueError("<b>R&D</b>")


def test_a_storm_of_errors_shows_one_plain_dialog_is_logged_and_changes_nothing(qtbot, sample, seen):
    before = sample.campaign
    for _ in range(20):
        QTimer.singleShot(0, lambda: sample.act(broken))
    qtbot.waitUntil(lambda: bool(seen))
    QTimer.singleShot(0, lambda: {}["later"])
    qtbot.waitUntil(lambda: "KeyError" in log_path().read_text())
    [(text, form)] = seen
    assert ("<b>R&D</b>" in text, str(log_path()) in text, form) == (True, True, Qt.TextFormat.PlainText)
    assert log_path().read_text().count("in broken") == 1
    assert sample.campaign == read_campaign(sample.path) == before


def test_an_error_on_another_thread_is_shown_even_if_no_log_can_be_written(qtbot, seen):
    log_path().mkdir(parents=True)
    (thread := threading.Thread(target=broken)).start()
    thread.join()
    qtbot.waitUntil(lambda: bool(seen))
    assert "could not be written" in seen[0][0]


def test_an_undo_that_meets_a_defect_leaves_the_file_as_the_window_has_it(sample, monkeypatch):
    sample.edit("name", name="Renamed")
    label = sample.undo_label
    monkeypatch.setattr(Table, "after", broken)
    with pytest.raises(ValueError, match="R&D"):
        sample.undo()
    assert (read_campaign(sample.path), sample.undo_label, sample.redo_label) == (sample.campaign, label, None)
