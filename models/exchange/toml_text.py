"""Writing TOML that is pleasant to read, and that gives every string back exactly."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

_WIDTH = 120
_BARE = re.compile(r"[a-z0-9_-]+")
_ESCAPE = re.compile(r"\\.")


def toml_lines(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """A long list or table gets a line for each of its parts, so that a small edit is a small difference."""
    for name, value in table.items():
        key = prefix + toml_key(name)
        line = f"{key} = {toml_value(value)}"
        tables = isinstance(value, list) and len(value) > 1 and any(isinstance(part, dict) for part in value)
        if isinstance(value, str) and "\n" in value:
            yield f"{key} = {_on_lines(value)}"
        elif isinstance(value, list) and value and (len(line) > _WIDTH or tables):
            yield from (f"{key} = [", *(f"  {toml_value(part)}," for part in value), "]")
        elif isinstance(value, dict) and value and len(line) > _WIDTH:
            yield from toml_lines(value, f"{key}.")
        else:
            yield line


def toml_key(name: str) -> str:
    return name if _BARE.fullmatch(name) else _string(name)


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{toml_key(k)} = {toml_value(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    return _string(value) if isinstance(value, str) else json.dumps(value)


def _on_lines(text: str) -> str:
    lines = _ESCAPE.sub(lambda escape: "\n" if escape[0] == r"\n" else escape[0], _string(text)[1:-1])
    return f'"""\n{lines}"""'


def _string(text: str) -> str:
    """Reading a file composes its accents, so text that has them apart is escaped."""
    quoted = json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
    if unicodedata.is_normalized("NFC", quoted):
        return quoted
    return "".join(letter if letter.isascii() else f"\\U{ord(letter):08x}" for letter in quoted)
