"""Writing a PDF to its file: whole or not at all, and never over something that matters."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from models.core.errors import MusterError
from models.exchange.saving import save_file


def save_pdf(data: bytes, path: Path, sources: Iterable[Path] = ()) -> None:
    save_file(path, data, partial(_check_replaceable, sources=sources))


def _check_replaceable(target: Path, sources: Iterable[Path]) -> None:
    if any(os.path.exists(source) and target.samefile(source) for source in sources):  # noqa: PTH110 - long names
        raise MusterError("that is one of the sources; give the PDF a name of its own")
    with target.open("r+b") as file:  # for writing, so that a read-only file is refused and not replaced
        start = file.read(4)
    if start not in (b"", b"%PDF") and target.suffix.lower() != ".pdf":
        raise MusterError("that file is not a PDF, so it is not replaced")
