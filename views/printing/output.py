"""Writing a PDF to its file: whole or not at all, and never over something that matters."""

import os
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from models.core.errors import MusterError


def save_pdf(data: bytes, path: Path, sources: Iterable[Path] = ()) -> None:
    try:
        target = Path(os.path.realpath(path))  # through a link, not over it
        _check_target(target, sources)
        draft = target.with_name(f".muster-{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except MusterError as error:
        raise MusterError(f"{path}: {error}") from error
    except FileNotFoundError as error:
        raise MusterError(f"{path}: cannot be written, as there is no folder {path.parent}") from error
    except OSError as error:
        raise MusterError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from error


def _check_target(target: Path, sources: Iterable[Path]) -> None:
    campaign = MusterError("that is a campaign; give the PDF a name of its own")
    if target.suffix.lower() == ".muster":
        raise campaign
    if not target.exists():
        return
    if not target.is_file():
        raise MusterError(f"that is {'a folder' if target.is_dir() else 'no ordinary file'}; name a file for the PDF")
    if any(os.path.exists(source) and target.samefile(source) for source in sources):  # noqa: PTH110 - long names
        raise MusterError("that is one of the sources; give the PDF a name of its own")
    with target.open("r+b") as file:  # for writing, so that a read-only file is refused and not replaced
        start = file.read(16)
    if start.startswith(b"SQLite format 3"):
        raise campaign
    if start and not start.startswith(b"%PDF") and target.suffix.lower() != ".pdf":
        raise MusterError("that file is not a PDF, so it is not replaced")
