"""Reading a text file however it was saved."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from models.core import limits
from models.core.errors import MusterError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors put in place of quotation marks, spaces and minus signs.
_TYPOGRAPHY = r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|[“„]([^“”\n]*)[”“]|([\u00a0\u2007\u202f\u200b\ufeff])|([−–])"""
_FENCED = r"\A(\s*)```.*(\n(?s:.*)\n)[ \t]*```\s*\Z"  # as pasted from a chat or a forum


def is_campaign_file(path: Path) -> bool:
    """By its name, or else by SQLite's mark."""
    if path.suffix.lower() == ".muster":
        return True
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError:
        return False  # reading it as text will say why


def check_size(size: int, what: str = "a file", most: int = limits.FILE_BYTES) -> None:
    if size > most:
        raise MusterError(f"{what} can be {most // 2**20} MB at most")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)  # a pipe tells no size beforehand
        check_size(len(data))
        return decode(data)
    except OSError as error:
        raise MusterError(f"cannot be read: {error.strerror or error}") from error


def decode(data: bytes) -> str:
    """Text with plain line ends. With no byte order mark it is UTF-16, UTF-8 or Windows' Western encoding."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    wide = "utf-16-le" if data[1:4:2] == b"\0\0" else "utf-16-be" if data[0:4:2] == b"\0\0" else None
    for encoding in [marked] if marked else [wide] if wide else ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding).rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    raise MusterError("is not a text file in an encoding that Muster knows; save it as UTF-8")


def parse_toml(text: str) -> dict[str, Any]:
    """Its patterns are slow to compile, so only a text that needs one pays for it."""
    text = re.sub(_FENCED, r"\1\2", text) if "```" in text else text
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            return tomllib.loads(re.sub(_TYPOGRAPHY, _plain, text))
        except (ValueError, RecursionError):
            raise MusterError(f"is not valid TOML: {error}") from error


def _plain(match: re.Match[str]) -> str:
    """Strings and comments stay as they were typed."""
    return match[1] or (" " if match[3] else "-" if match[4] else f'"{match[2]}"')
