"""Fields that a character file holds just as the record does."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from models.content.pack import validation_text
from models.core.errors import MusterError
from models.exchange.fields import Fields

_MOST_BITS = 63  # SQLite's integers
_DEPTH = 32


def plain(value: object) -> Any:
    """As TOML can hold it. A field that is None is left out, which is its default."""
    return _without_none(as_json(value))


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def plain_fields(record: Struct, names: Iterable[str]) -> dict[str, Any]:
    """Those that do not have their defaults."""
    stored = as_json(record)
    return {
        name: free_form(stored[name]) if _types(type(record))[name] == dict[str, Any] else _without_none(stored[name])
        for name in names
        if name in stored
    }


def free_form(data: dict[str, Any]) -> dict[str, Any] | str:
    """Data with no schema, in which a null cannot be left out. With one, it is written as JSON."""
    return data if _without_none(data) == data else msgspec.json.encode(data).decode()


def read_plain(fields: Fields, owner: type[Struct], names: Iterable[str]) -> dict[str, Any]:
    found = {}
    for name in names:
        if name in fields:
            with fields.field(name) as value:
                found[name] = converted(value, _types(owner)[name])
    return found


def converted(value: object, wanted: Any) -> Any:
    try:
        if isinstance(value, str) and wanted == dict[str, Any]:
            value = msgspec.json.decode(value)
        _check_plain(value)
        return msgspec.convert(value, wanted)
    except msgspec.ValidationError as error:
        raise MusterError(validation_text(error)) from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise MusterError(f"is not valid JSON: {error}") from error


def _check_plain(value: object, depth: int = 0) -> None:
    if depth > _DEPTH:
        raise MusterError(f"is nested more than {_DEPTH} deep")
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _check_plain(part, depth + 1)
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise MusterError("has a number that is too large")
    elif not isinstance(value, str | int | float | None):
        raise MusterError(f'expected text or a number, not "{value}"')


@cache
def _types(owner: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(owner)}


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(part) for key, part in value.items() if part is not None}
    return [_without_none(part) for part in value if part is not None] if isinstance(value, list) else value
