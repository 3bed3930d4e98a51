"""Writing exports to disk: whole or not at all, and never over what is not Muster's to replace."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

from models.core.errors import MusterError, at
from models.exchange.text import is_campaign_file

MANIFEST = ".muster-export"  # lists the files of a folder that the next export may replace or remove
_HEADING = "# The files that Muster wrote here. The next export replaces these, and touches no others."
_UNFIT = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\s]+')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # Windows keeps these names


def file_name(words: str, suffix: str = "") -> str:
    """A name that is safe on any system, whatever the user called the thing."""
    stem = _UNFIT.sub(" ", words).encode(errors="replace")[:100].decode(errors="ignore").strip(" .-") or "Export"
    return ("_" if _DEVICE.match(stem) else "") + stem + suffix


def save_file(path: Path, data: bytes, check: Callable[[Path], None] | None = None) -> None:
    """Replaces any ordinary file but a campaign; the caller has asked. `check` may refuse to replace one."""
    with _explained(path):
        target = Path(os.path.realpath(path))  # through a link, not over it
        if is_campaign_file(target):
            raise MusterError(f"{path}: that is a campaign's name; give this file one of its own")
        if target.exists() and not target.is_file():
            raise MusterError(f"{path}: that is {'a folder' if target.is_dir() else 'no ordinary file'}; name a file")
        if not target.parent.is_dir():
            raise MusterError(f"{path}: cannot be written, as there is no folder {path.parent}")
        if check and target.exists():
            with at(str(path)):
                check(target)
        with tempfile.TemporaryDirectory(prefix=".muster-", dir=target.parent) as drafts:
            draft = _write(Path(drafts, "new"), data)
            with suppress(OSError):  # a file that was private stays so
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)


def save_folder(folder: Path, files: Mapping[str, bytes], adopt: bool = False) -> None:
    """Make the folder hold these files, and none that are left from an earlier export. Other files stay as they are.

    With `adopt`, a folder that has lost its manifest is known for an export, whose files may be replaced.
    """
    manifest = "\n".join((_HEADING, *sorted(files), "")).encode()
    with _explained(folder), ExitStack() as undo:
        if folder.exists() and not folder.is_dir():
            raise MusterError(f"{folder}: that is a file; name a folder for the export")
        own = _own_files(folder, list(files) if adopt else [])
        fresh = {name: data for name, data in {**files, MANIFEST: manifest}.items() if not _holds(folder / name, data)}
        _check_room(folder, [name for name in fresh if name != MANIFEST], own)
        stale = [name for name in own if name not in files]
        _make_folder(folder, undo)
        drafts = Path(tempfile.mkdtemp(prefix=".muster-", dir=folder))
        undo.callback(_remove_if_empty, drafts)  # not if an old file could not be put back
        for number, data in enumerate(fresh.values()):
            undo.callback((drafts / f"new-{number}").unlink, missing_ok=True)
            _write(drafts / f"new-{number}", data)
        for number, name in enumerate((*stale, *fresh)):
            if (folder / name).exists():
                _move(folder / name, drafts / f"old-{number}", undo)
        for number, name in enumerate(fresh):
            _make_folder((folder / name).parent, undo)
            _move(drafts / f"new-{number}", folder / name, undo)
        undo.pop_all()
    shutil.rmtree(drafts, ignore_errors=True)
    for name in stale:
        for parent in PurePosixPath(name).parents[:-1]:
            _remove_if_empty(folder / parent)


def _own_files(folder: Path, otherwise: list[str]) -> list[str]:
    """A manifest is only text, so a line of it that leads out of the folder counts for nothing."""
    manifest = folder / MANIFEST
    names = manifest.read_text("utf-8-sig", "replace").split("\n") if manifest.is_file() else otherwise
    return [name for name in dict.fromkeys(names) if (folder / name).is_file() and _lies_in(folder, name)]


def _lies_in(folder: Path, name: str) -> bool:
    """With no link on the way."""
    path = Path(name)
    return not path.anchor and ".." not in path.parts and (folder / path).resolve() == folder.resolve() / path


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _check_room(folder: Path, names: list[str], own: list[str]) -> None:
    for name in names:
        path = folder / name
        twins = (each for each in own if each.casefold() == name.casefold())  # one file, where case does not count
        taken = os.path.lexists(path) and not any(path.samefile(folder / each) for each in twins)
        if taken or not _lies_in(folder, name):
            raise MusterError(
                f"{path}: is in the way, and is not from an earlier export; move it, or choose another folder"
            )


def _write(path: Path, data: bytes) -> Path:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return path


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    source.replace(target)
    undo.callback(target.replace, source)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir()
            undo.callback(_remove_if_empty, each)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MusterError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from error
