"""Making a file so that it appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from models.core.errors import MusterError


@contextmanager
def drafted(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the path's name once it is finished and on the disk."""
    if not overwrite:
        _refuse_existing(path)
    draft = path.parent / f".muster-{os.urandom(6).hex()}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if not overwrite:
            _refuse_existing(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise MusterError(f"{path} already exists, and Muster never overwrites a campaign")
