"""Reading the files of a folder, and nothing outside it."""

import codecs
import os
import unicodedata
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from models.content.pack import validation_text
from models.core import limits
from models.core.errors import MusterError, at
from models.exchange.folder.layout import LOG
from models.exchange.text import check_size

_MOST_BYTES = 512 * 2**20  # of the log and the records, which grow with play and must still be restored


class Files:
    """A path that a file gives is looked up among those that are there, and never opened as it stands."""

    def __init__(self, folder: Path) -> None:
        self._found: dict[str, Path] = {}
        self.links: list[str] = []  # which are not followed
        self._list(folder, "")

    def _list(self, folder: Path, prefix: str) -> None:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            raise MusterError(f"{prefix}cannot be read: {error.strerror or error}") from error
        for entry in (each for each in entries if not each.name.startswith(".")):
            name = unicodedata.normalize("NFC", prefix + entry.name)
            if entry.is_symlink():
                self.links.append(name)
            elif entry.is_file():
                self._found[name] = Path(entry.path)
            elif entry.is_dir() and not prefix:
                self._list(Path(entry.path), f"{name}/")

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def under(self, folder: str, suffix: str) -> list[str]:
        return [n for n in self._found if n.startswith(f"{folder}/") and PurePosixPath(n).suffix.lower() == suffix]

    def read(self, name: str) -> bytes:
        if name not in self._found:
            raise MusterError(
                "is a link, which Muster does not follow" if name in self.links else "is not in the folder"
            )
        try:
            grows = name == LOG or name.startswith("records/")
            check_size(self._found[name].stat().st_size, most=_MOST_BYTES if grows else limits.FILE_BYTES)
            return self._found[name].read_bytes()
        except OSError as error:
            raise MusterError(f"cannot be read: {error.strerror or error}") from error

    def json(self, name: str, wanted: Any) -> Any:
        with at(name):
            return decoded(self.read(name), wanted)


def decoded(data: bytes, wanted: Any) -> Any:
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=wanted)
    except msgspec.ValidationError as error:
        raise MusterError(validation_text(error)) from error
    except (ValueError, RecursionError) as error:
        raise MusterError(f"is not valid JSON: {error}") from error
