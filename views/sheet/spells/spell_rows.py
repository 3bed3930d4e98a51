"""The rows of one class's spells, and of the items that cast spells."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.spells import forget, set_left, unprepare
from models.campaign.routine import Cast
from models.core.words import capitalized, counted
from models.creature.preparing import unspent
from models.creature.repertoire import Prepared, Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access
from models.creature.spell_items import Power
from models.creature.spell_list import ListedSpell, SpellLevel, SpellList
from views.document import Document
from views.explanation import stat_explainer
from views.sheet.spells.casting import ask_and_cast, cast_of
from views.sheet.spells.choosing import learn_spell, prepare_picked, prepare_spell
from views.sheet.spells.explaining import lasts_text, slots_explainer, spell_explainer
from views.widgets.controls import Tone
from views.widgets.rows import Cell, Column, Edit, Row

COLUMNS = (
    Column("Spell", 27),
    Column("", 7, "^"),
    Column("Left", 9, "^"),
    Column("DC", 3, "^"),
    Column("CL", 3, "^"),
    Column("Lasts", 12),
    Column("Effect"),
)
LINK = 1  # the column of each row's own command
_INDENT = "   "
_TYPE_LEFT = "Type how many are left"


def _link(text: str, command: Callable[[], object], bold: bool = False) -> Cell:
    return Cell(text, tone="accent", bold=bold, on_click=command)


def _numbers(sheet: Sheet, casting: Cast, slot: Slot | None, found: ListedSpell | Power, tone: Tone) -> list[Cell]:
    level, dc = found.caster_level.total, "—" if found.dc.absent else str(found.dc.total)
    return [
        Cell(dc, found.spell.save, tone, explain=spell_explainer(casting, slot, "DC")),
        Cell(str(level), tone=tone, explain=spell_explainer(casting, slot, "caster level")),
        Cell(lasts_text(sheet, casting.version, level), found.spell.duration, tone),
    ]


def item_row(document: Document, parent: QWidget, sheet: Sheet, power: Power) -> Row:
    casting, holding = cast_of(power), power.holding
    usable = power.left is None or power.left >= power.cost
    tone: Tone = "" if usable else "dim"
    named = holding.item.design.spell and not holding.item.name
    name = holding.name.partition(" (caster level")[0] if named else f"{holding.name}: {power.spell.name.lower()}"
    cells = [
        Cell(name, tone=tone),
        _link("Use", partial(ask_and_cast, document, parent, casting), bold=True) if usable else Cell(),
        Cell(power.left_text, power.cost_text, tone),
        *_numbers(sheet, casting, None, power, tone),
        Cell(capitalized(power.caveat), tone="warning") if power.caveat else Cell(power.spell.summary, tone="dim"),
    ]
    opens = partial(document.open_entry, power.spell)
    return Row((casting.item, power.spell.id), cells, None, spell_explainer(casting, None), opens)


class ClassRows:
    def __init__(self, document: Document, parent: QWidget, access: Access) -> None:
        self._document, self._parent, self._access = document, parent, access
        self._whose = access.sheet.creature.id, access.id

    def rows(self, found: SpellList, with_book: bool) -> Iterator[Row]:
        for level in found.levels:
            yield self._heading(level, found)
            spare = any(other.left for other in found.levels if other.level >= level.level)
            yield from (self._prepared(spell) if spell.count else self._known(spell, spare) for spell in level.spells)
            yield from (self._empty(slot, level.empty.count(slot)) for slot in dict.fromkeys(level.empty))
            if found.method == "spontaneous" and (left := level.may_know - len(level.spells)) > 0:
                choose = partial(learn_spell, self._document, self._parent, self._access, level.level)
                cells = [Cell(f"{_INDENT}{counted(left, 'spell')} to choose", tone="warning"), _link("Learn", choose)]
                yield Row(("to learn", level.level), cells, on_activate=choose)
            prepared = {spell.spell.id for other in found.levels for spell in other.spells}
            book = level.book if with_book and level.level else ()  # every cantrip is in it: the picker has them
            yield from (self._in_book(spell) for spell in book if spell.spell.id not in prepared)
        if found.traded_for:
            yield Row("traded", [Cell("In place of a prepared spell", bold=True)])
            yield from map(self._traded, found.traded_for)

    def _heading(self, level: SpellLevel, found: SpellList) -> Row:
        access, creature_id = self._access, self._whose[0]
        if level.level not in access.slots:
            return Row(level.level, [Cell(level.name, bold=True), "", Cell("no slots", tone="dim")])
        slots = slots_explainer(*self._whose, level.level)
        commit = partial(self._set_left, Slot(level.level), None)
        edit = Edit(level.left, commit, (0, level.slots)) if found.method == "spontaneous" else None
        dc, caster_level = access.key("spell_dc", level.level), f"caster_level.{access.caster.key}"
        left = Cell(f"{level.left} of {level.slots_text}", _TYPE_LEFT if edit else "", bold=True, edit=edit)
        cells = [
            Cell(level.name, bold=True),
            Cell(),
            Cell(level.cost, "What each casting costs", bold=True) if level.cost else left,
            Cell(str(level.dc.total), bold=True, explain=stat_explainer(creature_id, dc)),
            Cell(str(found.caster_level.total), bold=True, explain=stat_explainer(creature_id, caster_level)),
        ]
        return Row(level.level, cells, explain=slots)

    def _casting(self, spell: ListedSpell) -> Cast:
        return Cast(self._whose[0], spell.version, self._whose[1])

    def _cast_link(self, spell: ListedSpell, slot: Slot | None = None, traded: bool = False) -> Cell:
        cast = partial(ask_and_cast, self._document, self._parent, self._casting(spell), slot, traded)
        return _link("Cast", cast, bold=True)

    def _row(
        self, part: str, spell: ListedSpell, link: Cell, left: Cell, tone: Tone, remove: Callable[[], object] | None
    ) -> Row:
        casting, problem = self._casting(spell), spell.problem if spell.slot.level in self._access.slots else ""
        cells = [
            Cell(_INDENT + spell.name + f" ({spell.slot.kind})" * bool(spell.slot.kind), tone=tone),
            Cell() if spell.problem else link,
            left,
            *_numbers(self._access.sheet, casting, spell.slot, spell, tone),
            Cell(capitalized(problem), tone="warning") if problem else Cell(spell.spell.summary, tone="dim"),
        ]
        opens = partial(self._document.open_entry, spell.spell)
        return Row(
            (part, spell.version, spell.slot), cells, remove, spell_explainer(casting, spell.slot), opens, remove
        )

    def _prepared(self, spell: ListedSpell) -> Row:
        act, left = self._document.act, spell.count - spell.used
        tone: Tone = "" if left else "dim"
        edit = Edit(left, partial(self._set_left, spell.slot, spell.version), (0, spell.count))
        count = Cell(f"{left} of {spell.count}", _TYPE_LEFT, tone, edit=edit)
        if self._access.sheet.rulebook.rules.spell_cost:  # casting does not use it up
            count = Cell(f"×{spell.count}" * (spell.count > 1), tone="dim")
        remove = partial(act, unprepare, *self._whose, Prepared(spell.version, spell.slot, bool(spell.used)))
        return self._row("prepared", spell, self._cast_link(spell, spell.slot) if left else Cell(), count, tone, remove)

    def _known(self, spell: ListedSpell, spare: bool) -> Row:
        link = self._cast_link(spell) if spare else Cell()
        return self._row("known", spell, link, Cell(), "" if spare else "dim", self._forget(spell))

    def _in_book(self, spell: ListedSpell) -> Row:
        link = _link("Prepare", partial(prepare_picked, self._document, self._parent, self._access, spell.spell))
        return self._row("book", spell, link, Cell("in book", tone="dim"), "dim", self._forget(spell))

    def _traded(self, spell: ListedSpell) -> Row:
        return self._row("traded", spell, self._cast_link(spell, traded=True), Cell(), "", None)

    def _set_left(self, slot: Slot, version: Version | None, left: int) -> None:
        self._document.act(set_left, *self._whose, slot, version, left)

    def _forget(self, spell: ListedSpell) -> Callable[[], object]:
        return partial(self._document.act, forget, *self._whose, spell.spell.id)

    def _empty(self, slot: Slot, count: int) -> Row:
        access = self._access
        choose = partial(prepare_spell, self._document, self._parent, access, slot)
        kind = access.specialty if slot.kind == "specialty" else slot.kind
        text = f"Empty {kind} slot" if kind else counted(count, "empty slot")
        left = unspent(access, access.repertoire, slot)
        edit = Edit(left, partial(self._set_left, slot, None), (0, count))
        cells = [
            Cell(_INDENT + text, tone="dim"),
            _link("Prepare", choose),
            Cell(f"{left} of {count}", _TYPE_LEFT, "dim", edit=edit),
        ]
        return Row(slot, cells, explain=slots_explainer(*self._whose, slot.level), on_activate=choose)
