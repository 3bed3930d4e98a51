from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtWidgets import QDialog, QWidget

from models.actions.campaign_info import rename_campaign
from models.core.errors import MusterError
from tests.window_fixtures import shown
from views.widgets.work import apply_apart


@pytest.fixture
def parent(qtbot):
    return shown(qtbot, QWidget())


def test_a_slow_action_runs_on_a_table_and_a_thread_of_its_own_and_is_one_step(parent, document):
    window = document.table

    def action(table):
        assert current_thread() is not main_thread()
        assert table.campaign == window.campaign
        assert all(getattr(table, part) is not getattr(window, part) for part in ("campaign", "dice", "rulebook"))
        return rename_campaign(table, "Vale")

    apply_apart(parent, document, "Renaming", action)
    assert document.campaign.info.name == "Vale"
    document.undo()
    assert document.campaign == window.campaign


def test_what_is_done_within_a_moment_shows_no_dialog(parent, document, monkeypatch):
    monkeypatch.setattr("views.widgets.work._PATIENCE_SECONDS", 60)
    monkeypatch.setattr(QDialog, "exec", lambda _: pytest.fail("a dialog was shown"))
    apply_apart(parent, document, "Renaming", lambda table: rename_campaign(table, "Vale"))
    assert document.campaign.info.name == "Vale"


def test_its_refusal_is_raised(parent, document):
    with pytest.raises(MusterError, match="name"):
        apply_apart(parent, document, "Renaming", lambda table: rename_campaign(table, ""))


def test_stopping_it_changes_nothing(parent, document, answer):
    let_go = Event()
    answer(lambda progress: progress.reject())
    with pytest.raises(MusterError, match="nothing has changed"):
        apply_apart(parent, document, "Renaming", lambda table: let_go.wait() and rename_campaign(table, "Vale"))
    let_go.set()
    assert document.undo_label is None


def test_it_is_worked_out_again_if_the_campaign_changed_meanwhile(qtbot, parent, document, answer):
    let_go = Event()

    def meddle(progress):
        document.apply(rename_campaign, "Vale")
        let_go.set()
        qtbot.waitUntil(progress.isHidden)

    def action(table):
        let_go.wait()
        return rename_campaign(table, f"{table.campaign.info.name} II")

    answer(meddle)
    apply_apart(parent, document, "Renaming", action)
    assert document.campaign.info.name == "Vale II"
