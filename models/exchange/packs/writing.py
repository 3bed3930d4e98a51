"""Writing homebrew as TOML in the manner of the SRD pack: a table for each entry, and a line for each modifier."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.names import slug
from models.exchange.packs.fields import NONE
from models.exchange.saving import save_file
from models.exchange.toml_text import toml_key, toml_value

_HEADING = (
    "# A Muster pack. Entries name each other by id: the name in lower case with hyphens, unless `id` gives another."
)
_FIRST = ("name", "id", "summary")
_WIDTH = 120


def write_pack(table: Table, path: Path) -> int:
    """Write all the campaign's homebrew, and say how many entries that is."""
    records = table.campaign.all(Homebrew)
    if not records:
        raise MusterError("this campaign has no homebrew to export yet")
    save_file(path, pack_text(records).encode(errors="replace"))
    return len(records)


def pack_text(records: Iterable[Homebrew]) -> str:
    tables = ("\n".join(_table(toml_key(record.kind), homebrew_table(record))) for record in records)
    return "\n\n".join((_HEADING, *tables)) + "\n"


def homebrew_table(record: Homebrew) -> dict[str, Any]:
    """Its fields as a pack has them: its name first, and no id that the name gives."""
    name = {"name": record.fields["name"]} if "name" in record.fields else {}
    usual_id = ("id", slug(str(name.get("name", ""))))
    return {key: _with_none_spelled(part) for key, part in (name | record.fields).items() if (key, part) != usual_id}


def _with_none_spelled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_none_spelled(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_none_spelled(part) for part in value]
    return NONE if value is None else value


def _table(header: str, fields: Mapping[str, Any]) -> Iterator[str]:
    yield f"[[{header}]]"
    features = fields.get("features")
    as_tables = features if isinstance(features, list) and all(isinstance(part, dict) for part in features) else []
    for name in dict.fromkeys((*(name for name in _FIRST if name in fields), *fields)):
        if not (name == "features" and as_tables):
            yield from _lines(toml_key(name), fields[name])
    for feature in as_tables:
        yield ""
        yield from _table(f"{header}.features", feature)


def _lines(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {toml_value(value)}"
    tables = isinstance(value, list) and len(value) > 1 and all(isinstance(p, dict) and len(p) > 2 for p in value)
    if isinstance(value, list) and value and (len(line) > _WIDTH or tables):
        yield from (f"{key} = [", *(f"  {toml_value(part)}," for part in value), "]")
    elif isinstance(value, dict) and value and len(line) > _WIDTH:
        for name, part in value.items():
            yield from _lines(f"{key}.{toml_key(name)}", part)
    else:
        yield line
