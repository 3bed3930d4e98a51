"""The design being worked on. It is no part of the campaign until it is saved, given, bought or sent to be made."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from models.actions.designs import store_draft
from models.actions.items import gear_for
from models.campaign.table import Table
from models.content.items import Design, ItemKind
from models.crafting.upgrades import upgrade_objection
from models.creature.sheet import Sheet
from models.gear.gear import Gear, form_of, is_as_built
from models.gear.inventory import Holding
from models.gear.legality import objections
from views.document import Document


class Bench(QObject):
    changed = Signal()  # the design, the campaign or the selected creature; only while the page is shown

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self._design: Design | None = None
        self._kind: ItemKind | None = None
        self._owned = ""
        self._tables: tuple[Table, ItemKind, Table] | None = None  # the campaign's, a draft, and the two together

    @property
    def design(self) -> Design:
        """One whose entry has been undone or switched off gives way to an item that is still offered."""
        if self._design and self._design.item in self.table.library.items:
            return self._design
        offered = [kind for kind in self.table.library.items if form_of(kind) != "other"]
        usual = (kind for kind in offered if kind.weapon and kind.weapon.effort == "one-handed" and not kind.built_on)
        return Design(item=next(usual, offered[0]).id)

    @property
    def draft(self) -> ItemKind | None:
        """The entry from `design_on`, while the campaign does not have it."""
        return self._kind if self._kind and self._kind.id not in self.document.library.items else None

    @property
    def table(self) -> Table:
        """The campaign as it would be with the draft in its compendium."""
        table, draft = self.document.table, self.draft
        if not draft:
            return table
        if not self._tables or self._tables[0] is not table or self._tables[1] is not draft:
            self._tables = table, draft, table.after(store_draft(table, draft, checked=False))
        return self._tables[2]

    @property
    def sheet(self) -> Sheet | None:
        """The selected creature, whom the design is for."""
        return self.table.sheet(self.document.creature_id) if self.document.creature_id else None

    @property
    def gear(self) -> Gear:
        sheet = self.sheet
        return gear_for(sheet, self.design) if sheet else self.table.rulebook.outfitter.gear(self.design)

    @property
    def owned(self) -> Holding | None:
        """The selected creature's item that the design began as, and so would improve."""
        return self.sheet.fitted.by_id.get(self._owned) if self.sheet else None

    @property
    def improvement_objection(self) -> str | None:
        """Why the owned item cannot become the design."""
        owned = self.owned
        return upgrade_objection(owned.gear, self.gear, self.table.rulebook.outfitter) if owned else None

    @property
    def improved(self) -> Holding | None:
        """The owned item, if it can become the design."""
        return None if self.improvement_objection else self.owned

    @property
    def objections(self) -> list[str]:
        return objections(self.design, self.table.rulebook.outfitter)

    def set_design(self, design: Design) -> None:
        if design.item != self.design.item:
            self._owned = ""
        if self._kind and self._kind.id != design.item:
            self._kind = None
        self._design = design
        self.changed.emit()

    def edit(self, **fields: Any) -> None:
        """Set fields of the design."""
        self.set_design(replace(self.design, **fields))

    def design_on(self, kind: ItemKind) -> None:
        """Carry the design over to a new entry, which is stored along with the first use of it. Its id is ignored."""
        library, design = self.document.library, self.design
        same = (e for e in library.items if e.name == kind.name and e == replace(kind, id=e.id))
        self._kind = next(same, None) or replace(kind, id=library.unused_id(kind.name))
        self._design, self._owned = replace(design, item=self._kind.id), ""
        self.changed.emit()

    def open(self, design: Design, owned: str = "") -> None:
        """Begin again from a design, or from an owned item. A saved design opens as what it is built on."""
        self._kind, self._owned = None, owned
        library = self.document.library
        if is_as_built(library.items[design.item]):
            design = self.document.table.rulebook.outfitter.gear(design).design
        self._design = design
        self.changed.emit()

    def open_weapon_in_hand(self) -> None:
        """A place to start: the selected creature's weapon, if that can take more."""
        holdings = self.sheet.fitted.top if self.sheet else ()
        held = (h for h in holdings if h.in_hand and h.gear.weapon and not (h.gear.armor or h.gear.is_specific))
        if holding := next(held, None):
            self.open(holding.item.design, holding.item.id)
