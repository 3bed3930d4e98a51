"""Reading a folder of rules."""

import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from models.content.rules_text.book import Book
from models.content.rules_text.markdown import markdown_html
from models.content.rules_text.sections import Section, sections_of
from models.core import limits
from models.core.errors import MusterError

MOST_FILES = 20_000
MOST_BYTES = 10 * limits.FILE_BYTES
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)


def read_folder(folder: Path, progress: Callable[[int, int], None] = lambda done, total: None) -> Book:
    """A file that cannot be read is passed over and named. `progress` may raise, to give up."""
    paths = []
    for path in _rule_files(folder, progress):
        paths.append(path)
        if len(paths) > MOST_FILES:
            raise MusterError(f"a folder of rules can have {MOST_FILES:,} files at most, and {folder} has more")
    sections: list[Section] = []
    skipped, size = [], 0
    for done, path in enumerate(paths):
        progress(done, len(paths))
        name = path.relative_to(folder).as_posix()
        try:
            data = _read(path)
        except (OSError, MusterError) as error:
            skipped.append(f"{name}: {getattr(error, 'strerror', None) or error}")
            continue
        if (size := size + len(data)) > MOST_BYTES:
            raise MusterError(f"a folder of rules can have {MOST_BYTES >> 20} MB at most, and {folder} has more")
        text = decoded(data)
        if "\0" in text:
            skipped.append(f"{name}: it is not text")
        else:
            html = markdown_html(text) if path.suffix.lower() in _MARKDOWN else text
            sections += sections_of(html, name, untitled=path.stem)
    if not sections:
        raise MusterError(f"{folder} has no Markdown or HTML to read" + "".join(f"; {why}" for why in skipped[:3]))
    return Book(sections, skipped)


def decoded(data: bytes) -> str:
    """By its byte order mark; else as UTF-8; else as it declares; else as Windows writes Western text."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:2048]
    for zeros, others, encoding in ((start[1::2], start[::2], "utf-16-le"), (start[::2], start[1::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) // 2 and not others.count(0):
            return data.decode(encoding, "replace")
    declared = found[1].decode().lower() if (found := _DECLARED.search(start)) else ""
    # As in a browser, a page that claims Latin-1 has the quotes and dashes of Windows.
    for encoding in ("utf-8-sig", *([] if declared in ("iso-8859-1", "latin1", "utf-16") else [declared])):
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding)
    return data.decode("cp1252", "replace")


def _rule_files(folder: Path, progress: Callable[[int, int], None]) -> Iterator[Path]:
    if not os.path.isdir(folder):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        raise MusterError(f"{folder} is not a folder that can be read")
    for place, inner, names in os.walk(folder):
        progress(0, 0)
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        found = (Path(place, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in found if path.suffix.lower() in _MARKDOWN + _HTML)


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise MusterError("it is not an ordinary file")
    if path.stat().st_size > limits.FILE_BYTES:
        raise MusterError(f"a file can be {limits.FILE_BYTES >> 20} MB at most")
    return path.read_bytes()
