"""The formats that can be imported. Each is a module with `recognizes` and `read`, as `character_files` has."""

from importlib import import_module
from pathlib import PurePath

from models.campaign.table import Table
from models.core.errors import MusterError, at
from models.exchange.importing.imported import Imported, Wishes

# Under models.exchange, in the order in which they are asked, each with its usual suffixes.
_FORMATS = {
    "pcgen.reading": (".pcg",),
    "importing.packs": (".toml",),
    "importing.character_files": (".toml",),
    "stat_blocks.reading": (".txt", ".md"),
    "tables.reading": (".csv", ".tsv", ".tab"),
}
SUFFIXES = tuple(dict.fromkeys(suffix for suffixes in _FORMATS.values() for suffix in suffixes))


def read_any(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    """`name` is the file's, or words for what was pasted. The text decides its format, and the suffix a doubt."""
    suffix = PurePath(name).suffix.lower()
    paths = sorted(_FORMATS, key=lambda path: suffix not in _FORMATS[path])
    with at(name):
        if not text.strip():
            raise MusterError("is empty")
        modules = (import_module(f"models.exchange.{path}") for path in paths)
        module = next((module for module in modules if module.recognizes(text, name)), None)
        usual = [path for path in paths if suffix in _FORMATS[path]]
        if not module and not usual:
            raise MusterError(
                "is not a character file, a PCGen character, a stat block or a table that Muster can read"
            )
        imported: Imported = (module or import_module(f"models.exchange.{usual[-1]}")).read(table, text, name, wishes)
    return imported
