"""Which editor a field gets: a special one for a few fields, and for the rest the one that its type calls for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, inspect

from models.content.characters import Casting, Domain
from models.content.check import CONDITIONS
from models.content.entry import Entry, Feature, Pick, Prerequisites
from models.content.items import Design
from models.content.library import Library
from models.content.magic import Spell
from models.content.references import Reference
from models.stats.modifier import BonusType, Modifier
from models.stats.size import Size
from views.compendium.homebrew import vocabulary
from views.compendium.homebrew.base import Editor
from views.compendium.homebrew.draft import Draft
from views.compendium.homebrew.form import Form
from views.compendium.homebrew.lists import GridEditor, PairEditor, PartEditor, PlacesEditor, RowsEditor, TableEditor
from views.compendium.homebrew.names import ChipsEditor, DesignEditor, KeyEditor, NameEditor, Names, TargetEditor
from views.compendium.homebrew.scalars import (
    CONDITION_PIECE,
    ChoiceEditor,
    FlagEditor,
    LevelsEditor,
    NumberEditor,
    ProseEditor,
    TextEditor,
    TicksEditor,
)
from views.compendium.homebrew.schema import Field, few_words, fields_of
from views.compendium.homebrew.spell_table import SpellTableEditor
from views.compendium.homebrew.wording import CONDITION_HELP, FORMULA_HELP, Words

# The parts that a sheet works out for itself are not kinds of bonus to give.
_WORKED_OUT = (BonusType.BASE, BonusType.RANKS, BonusType.ABILITY, BonusType.PRINTED)
_BONUS_TYPES = sorted((t.value for t in BonusType if t not in _WORKED_OUT), key=lambda t: (t != BonusType.UNTYPED, t))
# Lists whose order matters, or whose texts have commas, get a row for each.
_IN_ROWS = ("other", "aliases")
_KEYS: dict[tuple[type[Struct], str], Callable[[Library, str], str]] = {
    (Spell, "levels"): vocabulary.spell_list_key,
    (Casting, "spell_list"): vocabulary.spell_list_key,
    (Pick, "choice"): vocabulary.choice_key,
}


class FieldEditors:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def form(self, owner: type[Struct], values: Any, picks: Reference | None = None) -> Form:
        """`picks` is what the id of a `Pick` names, which only the list that holds it knows."""

        def make(field: Field, value: Any) -> Editor:
            return self._named(field._replace(reference=picks) if (owner, field.name) == (Pick, "id") else field, value)

        return Form(owner, values, make)

    def _named(self, field: Field, value: Any) -> Editor:
        editor = self._special(field, value) or self._by_type(field, field.type, value)
        words = field.words
        editor.name_for_readers(words.label, words.hint or editor.accessibleDescription())
        if words.example and isinstance(editor, TextEditor):
            editor.line.setPlaceholderText(words.example)
        elif words.example and isinstance(editor, ProseEditor):
            editor.box.setPlaceholderText(words.example)
        return editor

    def _special(self, field: Field, value: Any) -> Editor | None:
        owner, name = field.owner, field.name
        if name == "summary":
            return ProseEditor(value, 3 if issubclass(owner, Entry) else 2)
        if (owner, name) == (Modifier, "target"):
            return TargetEditor(value or "", self._draft)
        if (owner, name) == (Modifier, "type"):
            return ChoiceEditor(value, _BONUS_TYPES)
        if (owner, name) == (Modifier, "when") or name in CONDITIONS.get(owner, ()):
            return self._condition(value)
        if (owner, name) == (Feature, "levels"):
            return LevelsEditor(value)
        if owner is Casting and name in ("slots", "known"):
            casters = ((entry.name, entry.casting) for entry in self._draft.library.classes if entry.casting)
            tables = {caster: rows for caster, casting in casters if (rows := getattr(casting, name))}
            return SpellTableEditor(value, field.words.label, tables)
        if name == "by_size":
            return PlacesEditor(value, list(Size), lambda dice: TextEditor(dice or ""), field.words.label)
        return None

    def _by_type(self, field: Field, expected: inspect.Type, value: Any, in_table: bool = False) -> Editor:
        types = expected.types if isinstance(expected, inspect.UnionType) else (expected,)
        first, *others = (option for option in types if not isinstance(option, inspect.NoneType))
        optional, label = len(types) > len(others) + 1, field.words.label
        blank = None if optional or in_table else "" if field.default is None else field.default
        if others:
            editor = NumberEditor(value, blank, lambda: vocabulary.variables(self._draft.library, field.owner))
            editor.setAccessibleDescription(FORMULA_HELP)
            return editor
        if allowed := few_words(first):
            return ChoiceEditor(allowed[0] if value is None and not optional else value, [None] * optional + allowed)
        match first:
            case inspect.BoolType():
                return ChoiceEditor(value, (None, True, False)) if optional else FlagEditor(bool(value))
            case inspect.IntType() | inspect.DecimalType() | inspect.FloatType():
                return NumberEditor(value, blank).narrowed()
            case inspect.StructType(cls=owner) if owner is Design:
                return DesignEditor(value, self._draft)
            case inspect.StructType(cls=owner):
                return PartEditor(value, partial(self.form, owner), label, optional)
            case inspect.VarTupleType(item_type=item) if optional:
                return PartEditor(value, lambda held: self._list(field, item, held or []), label, optional)
            case inspect.VarTupleType(item_type=item):
                return self._list(field, item, value or [])
            case inspect.DictType():
                return self._table(field, first, value or {})
        return self._text(field, value or "")

    def _text(self, field: Field, value: str) -> Editor:
        if field.reference:
            return NameEditor(value, Names(self._draft, field.reference))
        suggest = partial(self._usual_words, field)
        if key_of := _KEYS.get((field.owner, field.name)):
            return KeyEditor(value, suggest, lambda text: key_of(self._draft.library, text))
        return KeyEditor(value, suggest, partial(vocabulary.as_suggested, suggest))

    def _condition(self, value: str) -> Editor:
        editor = TextEditor(value, lambda: vocabulary.conditions(self._draft.library), CONDITION_PIECE)
        editor.setAccessibleDescription(CONDITION_HELP)
        return editor

    def _usual_words(self, field: Field) -> vocabulary.Suggestions:
        return vocabulary.usual_words(self._draft.table.library, self._draft.kind.type, field.owner, field.name)

    def _list(self, field: Field, item: inspect.Type, values: list[Any]) -> Editor:
        if allowed := few_words(item):
            return TicksEditor(values, allowed)
        if isinstance(item, inspect.StructType):
            make = partial(self.form, item.cls, picks=field.reference)
            return RowsEditor(values, make, field.words, wide=len(fields_of(item.cls)) > 2)
        in_rows = field.name in _IN_ROWS or (field.owner, field.name) == (Domain, "spells")
        if in_rows or not isinstance(item, inspect.StrType):
            return RowsEditor(values, partial(self._by_type, field, item), field.words)
        names = Names(self._draft, field.reference) if field.reference else None
        return ChipsEditor(values, names.suggestions if names else partial(self._usual_words, field), names)

    def _table(self, field: Field, table: inspect.DictType, values: dict[str, Any]) -> Editor:
        held = field._replace(name="", reference=None, words=Words(field.words.label))
        make_value = partial(self._by_type, held, table.value_type, in_table=True)
        if keys := few_words(table.key_type):
            return GridEditor(values, keys, make_value, field.words.label)

        def make(pair: tuple[str, Any] | None) -> Editor:
            key, value = pair or ("", None)
            conditions = (field.owner, field.name) == (Prerequisites, "conditions")
            key_editor = self._condition(key) if conditions else self._text(field, key)
            short = isinstance(table.value_type, inspect.IntType)
            return PairEditor(key_editor, make_value(value), field.words.label, short)

        return TableEditor(list(values.items()), make, field.words)
