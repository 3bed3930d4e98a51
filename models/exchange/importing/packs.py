"""Packs of homebrew."""

import re
from collections import Counter

from models.campaign.table import Table
from models.content.kinds import kind_of
from models.core.words import counted, listed
from models.exchange.importing.imported import Imported, Remark, Wishes
from models.exchange.packs.reading import read_pack

_ENTRY = re.compile(r"^[ \t\ufeff]*\[\[?[ \t]*[\w -]{1,40}\]\]?[ \t]*(#.*)?$", re.MULTILINE)
_NAME = re.compile(r"^\W{0,8}name\W?[ \t]*=", re.IGNORECASE | re.MULTILINE)
_CHARACTER = re.compile(r"^\W{0,8}(race|levels)\W?[ \t]*=", re.IGNORECASE | re.MULTILINE)


def recognizes(text: str, name: str) -> bool:
    """A character file has tables too, but its race and levels come before the first."""
    first = _ENTRY.search(text)
    return bool(first and _NAME.search(text, first.end()) and not _CHARACTER.search(text, 0, first.start()))


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    pack = read_pack(table, text, name)
    kinds = Counter(kind_of(type(entry)) for entry in pack.entries)
    contents = listed(counted(number, kind.singular, kind.plural) for kind, number in kinds.items())
    remarks = (
        *(Remark("assumed" if note.startswith("The ") else "unknown", note) for note in pack.notes),
        *(Remark("understood", f"{entry.name} ({kind_of(type(entry)).singular})") for entry in pack.entries),
    )
    return Imported(pack.change, f"a homebrew pack of {contents}" if contents else "a homebrew pack", remarks)
