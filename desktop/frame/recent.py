"""The campaigns that were open lately, and where the user was in each."""

from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from views import preferences

_RECENT, _BOOKMARKS = "recent-campaigns", "bookmarks"
_MOST_SHOWN, _MOST_KEPT = 5, 20  # one that is missing is kept, as its drive may come back


class Bookmark(Struct, frozen=True):
    page: str = ""
    tab: str = ""  # of that page
    creature: str = ""


def recent_campaigns() -> list[Path]:
    """The latest first, without any that is no longer there."""
    return list(islice(filter(_is_there, map(Path, _names())), _MOST_SHOWN))


def add_recent(path: Path, bookmark: Bookmark | None = None) -> None:
    names = list(dict.fromkeys((str(path.resolve()), *_names())))[:_MOST_KEPT]
    preferences.remember(_RECENT, "\n".join(names))
    if bookmark:
        kept = {name: each for name, each in _bookmarks().items() if name in names}
        preferences.remember(_BOOKMARKS, msgspec.json.encode(kept | {names[0]: bookmark}).decode())


def bookmark_in(path: Path) -> Bookmark:
    return _bookmarks().get(str(path.resolve()), Bookmark())


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # in a folder that may no longer be read
        return False


def _names() -> list[str]:
    return preferences.recall(_RECENT).splitlines()


def _bookmarks() -> dict[str, Bookmark]:
    try:
        return msgspec.json.decode(preferences.recall(_BOOKMARKS), type=dict[str, Bookmark])
    except msgspec.DecodeError:
        return {}
