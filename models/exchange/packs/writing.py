"""Writing homebrew as TOML in the manner of the SRD pack: a table for each entry, and a line for each modifier."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import tomli_w

from models.campaign.records import Homebrew
from models.core.names import slug
from models.exchange.packs.fields import NONE

_HEADING = (
    "# A Muster pack. Entries name each other by id: the name in lower case with hyphens, unless `id` gives another."
)
_FIRST = ("name", "id", "summary")
_WIDTH = 120


def pack_text(records: Iterable[Homebrew]) -> str:
    tables = []
    for record in records:
        fields = dict(record.fields)
        if fields.get("id") == slug(str(fields.get("name", ""))):
            del fields["id"]
        tables.append("\n".join(_table(_key(record.kind), fields)))
    return "\n\n".join((_HEADING, *tables)) + "\n"


def _table(header: str, fields: Mapping[str, Any]) -> Iterator[str]:
    yield f"[[{header}]]"
    features = fields.get("features")
    as_tables = features if isinstance(features, list) and all(isinstance(part, dict) for part in features) else []
    for name in dict.fromkeys((*(name for name in _FIRST if name in fields), *fields)):
        if not (name == "features" and as_tables):
            yield from _lines(_key(name), fields[name])
    for feature in as_tables:
        yield ""
        yield from _table(f"{header}.features", feature)


def _lines(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {_inline(value)}"
    tables = isinstance(value, list) and len(value) > 1 and all(isinstance(p, dict) and len(p) > 2 for p in value)
    if isinstance(value, list) and value and (len(line) > _WIDTH or tables):
        yield from (f"{key} = [", *(f"  {_inline(part)}," for part in value), "]")
    elif isinstance(value, dict) and value and len(line) > _WIDTH:
        for name, part in value.items():
            yield from _lines(f"{key}.{_key(name)}", part)
    else:
        yield line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": NONE if value is None else value}).removeprefix("v = ").removesuffix("\n")


def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")
