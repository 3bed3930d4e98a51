"""Taking typed values out of a TOML table, with errors that say which field is wrong and why."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from models.core import limits
from models.core.errors import MusterError, at
from models.core.names import choose


class Fields:
    """A table whose keys match whatever their case and spacing. A key that is not expected is an error."""

    def __init__(self, table: object, expected: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        if not isinstance(table, dict):
            raise MusterError(f"expected a table in braces, not {shown(table)}")
        names = {name: name for name in expected} | dict(aliases or {})
        self._values: dict[str, Any] = {}
        for key, value in table.items():
            name = names.get(key) or names[choose("key", key, names)]
            if name in self._values:
                raise MusterError(f'"{name}" is given twice')
            self._values[name] = value

    def __contains__(self, name: str) -> bool:
        return name in self._values

    @contextmanager
    def field(self, name: str, default: object = None) -> Iterator[Any]:
        with at(name):
            yield self._values.get(name, default)

    def text(self, name: str, default: str = "") -> str:
        with self.field(name, default) as value:
            return text(value)

    def number(self, name: str, default: int = 0, least: int = 0, most: int = limits.NUMBER) -> int:
        with self.field(name, default) as value:
            return number(value, least, most)

    def flag(self, name: str, default: bool = False) -> bool:
        with self.field(name, default) as value:
            if not isinstance(value, bool):
                raise MusterError(f"expected true or false, not {shown(value)}")
            return value


def shown(value: object) -> str:
    return "a table" if isinstance(value, dict) else "a list" if isinstance(value, list) else f'"{str(value)[:80]}"'


def text(value: object) -> str:
    if not isinstance(value, str):
        raise MusterError(f"expected text in quotation marks, not {shown(value)}")
    return value.strip()


def number(value: object, least: int = 0, most: int = limits.NUMBER) -> int:
    if isinstance(value, str) and (digits := value.strip().removeprefix("+")).isdecimal() and len(digits) < 20:
        value = int(digits)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise MusterError(f"expected a whole number from {least:,} to {most:,}, not {shown(value)}")
    return value


def as_table(value: object, key: str = "name") -> object:
    """A value alone stands for a table that has it under this key."""
    return value if isinstance(value, dict) else {key: value}


def items(value: object) -> list[Any]:
    """A list; one value alone stands for a list of it."""
    return value if isinstance(value, list) else [] if value is None else [value]


def pairs(value: object) -> list[tuple[str, Any]]:
    if value is not None and not isinstance(value, dict):
        raise MusterError(f"expected a table in braces, not {shown(value)}")
    return list((value or {}).items())
