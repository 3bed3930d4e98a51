import os
import shutil
from contextlib import closing

import pytest
from PySide6.QtWidgets import QFileDialog, QListWidget

from desktop.safety.keeper import backups_of
from desktop.window import MainWindow
from models.campaign.records import Info
from models.core.blob import Blob
from models.core.change import Change
from models.store.campaign_file import CampaignFile, read_campaign
from tests.window_fixtures import command, shown
from views.document import Document

PICTURE = Blob(id=f"blob-{'0' * 32}", kind="image", data=bytes(500_000))


def rename(_table, name, *more):
    return Change("Rename", (Info(name=name), *more))


def name_in(path):
    return read_campaign(path).info.name


def set_aside(path):
    return [name_in(backup.path) for backup in backups_of(path).listed() if backup.kept]


def press(text, saying="", first=lambda: None):
    def step(box):
        assert saying in box.text()
        first()
        next(button for button in box.buttons() if button.text() == text).click()

    return step


def pragma(document, setting):
    document._file._connection.execute(f"PRAGMA {setting}")


def synced(path, in_place=False):
    """Another computer's version arrives."""
    theirs = shutil.copy(path, path.with_name("theirs.muster"))
    with closing(Document(theirs)) as other:
        other.apply(rename, "Theirs")
    return (lambda: shutil.copyfile(theirs, path)) if in_place else (lambda: theirs.replace(path))


@pytest.fixture
def window(qtbot, document):
    document.apply(rename, "Ours")
    return shown(qtbot, MainWindow(document))


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "copy"), ""))
    return tmp_path / "copy.muster"


@pytest.mark.parametrize(
    ("setting", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_change_waits_until_the_file_can_be_written(qtbot, window, document, answer, setting, cause):
    pragma(document, setting)  # which lasts as long as the connection
    answer(press("Try again", cause))
    assert document.act(rename, "New", PICTURE) is None
    assert name_in(document.path) == document.campaign.info.name == "Ours"
    qtbot.waitUntil(lambda: document.unsaved is None)
    assert name_in(document.path) == document.campaign.info.name == "New"
    assert document.table.blob(PICTURE.id) == PICTURE.data


def test_a_change_that_is_given_up_is_not_made(qtbot, window, document, answer):
    pragma(document, "query_only = 1")
    answer(press("Give up the change", "“Rename” is not saved yet"))
    document.act(rename, "New")
    qtbot.waitUntil(lambda: document.unsaved is None)
    assert name_in(document.path) == document.campaign.info.name == "Ours"


def test_a_removed_campaign_goes_on_in_a_copy_with_its_undo_steps(qtbot, window, document, answer, copy):
    document.path.unlink()
    answer(press("Try again", "moved or removed"), press("Save a copy…", "That did not work"))
    document.act(rename, "New")
    qtbot.waitUntil(lambda: document.unsaved is None)
    assert (document.path, name_in(copy)) == (copy, "New")
    document.undo()
    document.undo()
    assert name_in(copy) == Info().name


def test_a_removed_campaign_can_be_saved_under_its_old_name(document):
    document.path.unlink()
    document.move_to(document.path)
    document.apply(rename, "Back")
    assert name_in(document.path) == "Back"


@pytest.mark.parametrize("in_place", [False, True])
def test_neither_version_is_lost_when_a_sync_program_replaces_the_file(qtbot, window, document, answer, in_place):
    arrive = synced(document.path, in_place)
    document.apply(rename, "Ours too")  # so that both have the same count of changes
    qtbot.wait(30)
    arrive()
    answer(press("Open it as it now is", "replaced or changed"))
    document.act(rename, "New")
    qtbot.waitUntil(lambda: window.open_document not in (None, document))
    assert name_in(document.path) == window.document.campaign.info.name == "Theirs"
    with closing(Document(backups_of(document.path).listed()[0].path)) as ours:
        assert ours.campaign.info.name == "New"
        ours.undo()
        assert ours.campaign.info.name == "Ours too"


def test_closing_a_campaign_whose_file_is_gone_keeps_a_copy_and_says_so(window, document, answer):
    document.path.unlink()
    answer(press("OK", "set aside as"))
    command(window, "Close campaign")
    assert set_aside(document.path) == ["Ours"]


def test_a_second_muster_can_try_again_or_work_on_a_copy(qtbot, window, sample_path, tmp_path, answer, copy):
    path = shutil.copy(sample_path, tmp_path / "busy.muster")
    with closing(CampaignFile(path)) as first:
        answer(press("Save a copy…", "another Muster"))
        window.open_campaign(path)
        assert (window.document.path, window.document.campaign) == (copy, first.load())
        answer(press("Try again", first=first.close))
        window.open_campaign(path)
    assert window.document.path == path


def test_a_damaged_file_is_offered_its_backups(window, document, answer):
    backups_of(document.path).take()
    window.close_campaign()
    document.path.write_bytes(document.path.read_bytes()[:5000])
    answer(press("Restore a backup…", "is damaged"), lambda dialog: dialog.accept())
    window.open_campaign(document.path)
    assert window.document.campaign.info.name == "Ours"


def test_damage_that_a_backup_finds_is_told_and_the_campaign_is_saved_from_memory(
    qtbot, window, document, answer, copy
):
    before = document.path.stat()
    with document.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * (document.path.stat().st_size - 4096))
    os.utime(document.path, ns=(before.st_atime_ns, before.st_mtime_ns))  # as a failing disk leaves it
    pragma(document, "shrink_memory")
    answer(press("Save a copy…", "is damaged"))
    window.recovery.keeper.look()
    qtbot.waitUntil(lambda: document.path == copy)
    assert (name_in(copy), document.displaced()) == ("Ours", None)


def test_restoring_from_the_menu_sets_the_present_file_aside(window, document, answer):
    window.recovery.keeper.start()
    window.recovery.keeper.finish()
    document.apply(rename, "Regretted")

    def restore(dialog):
        assert "after “Rename”" in dialog.findChild(QListWidget).currentItem().text()
        dialog.accept()

    answer(restore)
    command(window, "Restore a backup…")
    assert (window.document.campaign.info.name, set_aside(document.path)) == ("Ours", ["Regretted"])


def test_closing_takes_a_backup(window, document):
    window.recovery.keeper.start()
    document.apply(rename, "Last")
    command(window, "Close campaign")
    window.recovery.keeper.finish()
    assert name_in(backups_of(document.path).listed()[0].path) == "Last"
