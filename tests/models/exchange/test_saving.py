from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from models.core.errors import MusterError
from models.exchange.saving import MANIFEST, file_name, save_file, save_folder

OLD = {"campaign.toml": b"old", "characters/ann.toml": b"ann", "journal/deep/a.md": b"a", "same.toml": b"same"}
NEW = {"campaign.toml": b"new", "characters/bo.toml": b"bo", "pictures/p.png": b"p", "same.toml": b"same"}


def everything(folder):
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def files(folder):
    return {name: data for name, data in everything(folder).items() if data and name != MANIFEST}


def test_exporting_again_removes_what_is_stale_and_keeps_what_is_the_users(tmp_path):
    save_folder(tmp_path, OLD)
    (tmp_path / "characters/mine.toml").write_bytes(b"mine")
    save_folder(tmp_path, NEW)
    assert files(tmp_path) == NEW | {"characters/mine.toml": b"mine"}
    assert not (tmp_path / "journal").exists()


@pytest.mark.parametrize("exported_before", [False, True])
def test_a_file_in_the_way_stops_the_export(tmp_path, exported_before):
    if exported_before:
        save_folder(tmp_path, OLD)
    (tmp_path / "characters").mkdir(exist_ok=True)
    (tmp_path / "characters/bo.toml").write_bytes(b"mine")
    before = everything(tmp_path)
    with pytest.raises(MusterError, match=r"bo\.toml: is in the way"):
        save_folder(tmp_path, NEW)
    assert everything(tmp_path) == before


def test_an_export_that_lost_its_manifest_is_written_over_but_not_pruned(tmp_path):
    save_folder(tmp_path, OLD)
    (tmp_path / MANIFEST).unlink()
    save_folder(tmp_path, NEW, adopt=True)
    assert files(tmp_path) == OLD | NEW


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    folder, precious = tmp_path / "out", tmp_path / "precious.txt"
    save_folder(folder, OLD)
    precious.write_text("keep")
    (folder / "link").symlink_to(tmp_path)
    with (folder / MANIFEST).open("a") as manifest:
        manifest.write(f"../precious.txt\n{precious}\nlink/precious.txt\n")
    save_folder(folder, NEW)
    assert precious.read_text() == "keep"


@pytest.mark.parametrize("step", ["replace", "open"])
@pytest.mark.parametrize("old", [OLD, None])
def test_a_failure_at_any_step_leaves_things_as_they_were(tmp_path, step, old):
    folder, real = tmp_path / "out", getattr(Path, step)
    if old:
        save_folder(folder, old)
    before = everything(tmp_path)
    for failing in count():
        calls = count()

        def flaky(*arguments, failing=failing, calls=calls, **options):
            if next(calls) == failing:
                raise OSError(28, "No space left on device")
            return real(*arguments, **options)

        with pytest.MonkeyPatch.context() as patch, suppress(MusterError):
            patch.setattr(Path, step, flaky)
            save_folder(folder, NEW)
            break
        assert everything(tmp_path) == before
    assert failing >= len(NEW)
    assert files(folder) == NEW


def test_a_file_replaces_another_but_never_a_campaign(tmp_path):
    save_file(tmp_path / "a.txt", b"one")
    save_file(tmp_path / "a.txt", b"two")
    (tmp_path / "game").write_bytes(b"SQLite format 3\0")
    with pytest.raises(MusterError, match="campaign"):
        save_file(tmp_path / "game", b"text")
    assert everything(tmp_path) == {"a.txt": b"two", "game": b"SQLite format 3\0"}


@pytest.mark.parametrize(
    ("name", "safe"),
    [("Žofie", "Žofie"), ("../a/b:c?", "a b c"), ("NUL", "_NUL"), (" . ", "Export"), ("龍" * 99, "龍" * 33)],
)
def test_any_name_makes_a_safe_file_name(name, safe):
    assert file_name(name, ".toml") == f"{safe}.toml"
