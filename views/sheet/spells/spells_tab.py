"""The selected creature's spells, one class at a time, and its items that cast spells."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.spells import fill_class
from models.advancement.spells import spell_problems
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, access_to
from models.creature.spell_items import powers
from models.creature.spell_list import SpellList, spell_lists
from views.document import Document
from views.sheet.spells.casting import cast_any
from views.sheet.spells.choosing import learn_spell, prepare_spell
from views.sheet.spells.routines import edit_routines
from views.sheet.spells.spell_rows import COLUMNS, LINK, ClassRows, item_row
from views.widgets.controls import STRETCH, ElidedLabel, button, column, combo_box, heading, row, set_choices
from views.widgets.keys import SpellKey
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_MOST_ITEM_ROWS = 4
_NOTHING = (
    "No spells and no potions, scrolls or wands.\nTake a casting class on the Build tab, or add items under Gear."
)


class SpellTable(RowsView):
    """Space, anywhere in a row, does what its link says."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        link = self.rows.cell(self.currentIndex().siblingAtColumn(LINK)).on_click
        if event.key() == Qt.Key.Key_Space and link:
            link()
        else:
            super().keyPressEvent(event)


class SpellsTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.title, self.notes, self.problems = heading(""), ElidedLabel(tone="dim"), ElidedLabel(tone="warning")
        self.classes = combo_box("Casting class", ())
        self.book = QCheckBox("Show the book")
        self.book.setChecked(True)
        self.spells = SpellTable(document, "Spells", COLUMNS)
        item_columns = [replace(COLUMNS[0], title="Item"), *COLUMNS[1:]]
        self.items = SpellTable(document, "Items that cast spells", item_columns, _NOTHING)
        self.cast = button("Cast…", lambda: cast_any(document, self), "Find a spell by name and cast it", True)
        self.learn = button("Learn…", self._with_class(learn_spell), "Add to the spells known or the spellbook")
        self.prepare = button("Prepare…", self._with_class(prepare_spell), "Put a spell in the lowest slot with room")
        self.remove = button("Remove", self._remove, "Empty the selected spell's slot, or forget the spell (Delete)")
        self.fill = button("Fill in", self._fill, "Choose what is left to learn, and prepare every empty slot")
        self.routines = button("Routines…", lambda: edit_routines(document, self), "Cast a saved list in one step")
        SpellKey.CAST.press(self.cast)
        SpellKey.PREPARE.press(self.prepare)
        SpellKey.LEARN.press(self.learn)
        commands = row(self.cast, self.prepare, self.learn, self.remove, self.fill, STRETCH, self.routines)
        top = row(self.title, self.classes, (self.notes, 1), self.book, spacing=10)
        self.setLayout(column(top, commands, self.problems, (self.spells, 1), self.items, margin=10))
        self.classes.currentIndexChanged.connect(self.refresh)
        self.book.toggled.connect(self.refresh)
        self.spells.selectionModel().currentRowChanged.connect(self._follow_selection)

    def show_sheet(self, sheet: Sheet) -> None:
        lists, usable = spell_lists(sheet), powers(sheet)
        found = self._chosen(lists)
        method = found.method if found else ""
        for widget, shown in (
            (self.title, len(lists) < 2),
            (self.classes, len(lists) > 1),
            (self.book, method == "spellbook"),
            (self.learn, method in ("spellbook", "spontaneous")),
            (self.prepare, method in ("spellbook", "prepared")),
            *((widget, bool(found)) for widget in (self.spells, self.remove, self.fill)),
            (self.items, bool(usable) or not found),
        ):
            widget.setVisible(shown)
        self.cast.setEnabled(bool(found or usable))
        self.title.setText(f"{found.name} spells" if found else "Items that cast spells")
        self.notes.setText(" · ".join((f"Caster level {found.caster_level.total}", *found.notes)) if found else "")
        self.problems.setText("; ".join(spell_problems(sheet)))
        self.problems.setVisible(bool(self.problems.text()))
        rows = ClassRows(self.document, self, self._access).rows(found, self.book.isChecked()) if found else ()
        self.spells.set_rows(list(rows))
        self.items.set_rows([item_row(self.document, self, sheet, power) for power in usable])
        if found:
            self.items.fit_rows(min(len(usable), _MOST_ITEM_ROWS))
        else:
            self.items.setMinimumHeight(0)
            self.items.setMaximumHeight(self.maximumHeight())
        self._follow_selection()

    def _chosen(self, lists: list[SpellList]) -> SpellList | None:
        """The class that was shown, if the creature has it; else its first."""
        offered = [(f"{found.name} spells", found.class_id) for found in lists]
        if offered != [(self.classes.itemText(n), self.classes.itemData(n)) for n in range(self.classes.count())]:
            with QSignalBlocker(self.classes):
                set_choices(self.classes, offered, self.classes.currentData())
        return lists[self.classes.currentIndex()] if lists else None

    @property
    def _access(self) -> Access:
        return access_to(self.sheet, self.classes.currentData())

    def _with_class(self, ask: Callable[[Document, QWidget, Access], None]) -> Callable[[], None]:
        return lambda: ask(self.document, self, self._access)

    def _follow_selection(self) -> None:
        self.remove.setEnabled(self.spells.current is not None)

    def _remove(self) -> None:
        if remove := self.spells.current:
            remove()

    def _fill(self) -> None:
        self.document.act(fill_class, self.document.creature_id, self.classes.currentData())
