"""The fields of an entry or of a part of one, as a form needs to know them."""

from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect

from models.content.entry import Entry
from models.content.references import Reference, references_of
from models.stats.abilities import ABILITIES, SAVES
from models.stats.modifier import BonusType, Modifier
from views.compendium.homebrew.wording import Words, words_for

_NOT_TYPED = ("id", "retired")  # of an entry: one never changes, and the other has a command of its own
_FIRST_VALUES: dict[tuple[type[Struct], str], Any] = {(Modifier, "type"): BonusType.UNTYPED.value}
# msgspec lists a type's words by the alphabet.
_USUAL_ORDER = (
    "", *ABILITIES, *SAVES, "good", "average", "poor", "simple", "martial", "exotic", "melee", "thrown", "projectile",
    "ammunition", "light", "medium", "heavy", "armor", "shield", "buckler", "light shield", "heavy shield",
    "tower shield", "light weapon", "one-handed", "two-handed", "arcane", "divine", "any", "other",
)  # fmt: skip


class Field(NamedTuple):
    owner: type[Struct]
    name: str
    type: inspect.Type
    default: Any  # as plain data; None where the schema has none
    words: Words
    reference: Reference | None


@cache
def fields_of(owner: type[Struct]) -> dict[str, Field]:
    described = inspect.type_info(owner)
    return {
        field.name: Field(
            owner,
            field.name,
            field.type,
            _FIRST_VALUES.get((owner, field.name), _default(field)),
            words_for(owner, field.name),
            references_of(owner).get(field.name),
        )
        for field in (described.fields if isinstance(described, inspect.StructType) else ())
        if not (issubclass(owner, Entry) and field.name in _NOT_TYPED)
    }


def _default(field: inspect.Field) -> Any:
    if field.required:
        return None
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return msgspec.json.decode(msgspec.json.Encoder(decimal_format="number").encode(default))


def few_words(expected: inspect.Type) -> list[Any]:
    """The only values that a type allows, if it lists them."""
    if isinstance(expected, inspect.EnumType):
        return [member.value for member in expected.cls]
    if isinstance(expected, inspect.LiteralType):
        return sorted(expected.values, key=lambda word: _USUAL_ORDER.index(word) if word in _USUAL_ORDER else 0)
    return []
