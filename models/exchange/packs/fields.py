"""Bringing an entry's fields, as a person typed them in a pack, to the form that the schema reads."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from models.core.errors import MusterError
from models.core.names import spellings, unknown_name
from models.exchange.fields import shown

NONE = "none"  # TOML has no word for it, and a race with no level adjustment must say so
_DEPTH = 16
_PROSE = ("name", "aliases", "summary", "source", "label", "other")


@cache
def field_types(struct_type: type[Struct]) -> dict[str, inspect.Type]:
    found = inspect.type_info(struct_type)
    return {field.name: field.type for field in found.fields} if isinstance(found, inspect.StructType) else {}


def tidied(struct_type: type[Struct], typed: Mapping[str, Any], path: str = "") -> dict[str, Any]:
    """Keys match whatever their case and spacing, and one value stands for a list of it.

    An entry's unknown field is kept. One inside it is refused, as a modifier without its misspelled `when` would
    count all the time.
    """
    types, fields = field_types(struct_type), dict[str, Any]()
    names = {spellings(name)[0]: name for name in types}
    for key, value in typed.items():
        name = key if key in types else names.get(spellings(key)[0], key)
        place = f"{path}.{name}".strip(".")
        if name in fields:
            raise MusterError(f"{place}: is given twice")
        if name not in types and path:
            raise MusterError(f"{path}: {unknown_name('field', key, types)}")
        fields[name] = _tidied_value(types[name], value, place) if name in types else storable(value, place)
    return fields


def _tidied_value(expected: inspect.Type, value: Any, path: str) -> Any:
    if path.count(".") > _DEPTH:
        raise MusterError(f"{path}: is nested more than {_DEPTH} deep")
    match expected, value:
        case inspect.UnionType(includes_none=True), str() if value.strip().lower() == NONE:
            return None
        case inspect.UnionType(types=types), _:
            rest = [option for option in types if not isinstance(option, inspect.NoneType)]
            return _tidied_value(rest[0], value, path) if len(rest) == 1 else storable(value, path)
        case inspect.StructType(cls=struct_type), dict():
            return tidied(struct_type, value, path)
        case inspect.StructType(cls=struct_type), str() if struct_type.__struct_fields__[0] == "id":
            return {"id": value}
        case inspect.VarTupleType(item_type=item), _:
            parts = value if isinstance(value, list) else [value]
            return [_tidied_value(item, part, f"{path}[{index}]") for index, part in enumerate(parts)]
        case inspect.DictType(key_type=keys, value_type=values), dict():
            table = {_tidied_value(keys, k, path): _tidied_value(values, v, f"{path}.{k}") for k, v in value.items()}
            if len(table) < len(value):
                raise MusterError(f"{path}: has a key twice")
            return table
        case inspect.LiteralType(values=allowed), str():
            return _one_of(value, [str(word) for word in allowed], path)
        case inspect.EnumType(cls=enum), str():
            return _one_of(value, [str(member.value) for member in enum], path)
        case inspect.StrType(), int() if not isinstance(value, bool):
            return str(storable(value, path))  # challenge = 3
        case inspect.IntType(), str() if re.fullmatch(r"\s*[+-]?[0-9]{1,12}\s*", value):
            return int(value)
        case inspect.IntType(), float() if value.is_integer():
            return storable(int(value), path)
    return storable(value, path)


def _one_of(word: str, allowed: list[str], path: str) -> str:
    for candidate in allowed:
        if spellings(candidate)[0] == spellings(word)[0]:
            return candidate
    raise MusterError(f"{path}: {unknown_name('value', word, filter(None, allowed))}")


def storable(value: Any, path: str, depth: int = 0) -> Any:
    """A TOML value as JSON can hold it, which has no dates and no infinity."""
    if depth > _DEPTH:
        raise MusterError(f"{path}: is nested more than {_DEPTH} deep")
    if isinstance(value, dict):
        return {key: storable(part, path, depth + 1) for key, part in value.items()}
    if isinstance(value, list):
        return [storable(part, path, depth + 1) for part in value]
    if isinstance(value, int) and value.bit_length() > 63:
        raise MusterError(f"{path}: the number is too large")
    if isinstance(value, float) and not math.isfinite(value):
        raise MusterError(f"{path}: expected a number, not {shown(value)}")
    return value if isinstance(value, str | int | float) else value.isoformat()


def with_ids_changed(value: Any, ids: Mapping[str, str]) -> Any:
    """Fields with other ids put for these, in references, tags, targets and formulas. Prose stays as it is."""
    if isinstance(value, dict):
        return {with_ids_changed(k, ids): v if k in _PROSE else with_ids_changed(v, ids) for k, v in value.items()}
    if isinstance(value, list):
        return [with_ids_changed(part, ids) for part in value]
    if not isinstance(value, str):
        return value

    def changed(word: re.Match[str]) -> str:
        new = ids.get(word[2].replace("_", "-"))
        return word[0] if not new else word[1] + (new.replace("-", "_") if word[1] else new)

    return re.sub(r"(\.|)((?<=\.)\w+|[\w-]+)", changed, value)
