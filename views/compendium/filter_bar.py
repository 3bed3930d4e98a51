"""Choosing a kind of entry, and narrowing it by the facts that this kind has."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from models.actions.homebrew import homebrew_of
from models.campaign.table import Table
from models.content.creatures import Monster
from models.content.entry import Entry
from models.content.filters import Filters, categories, challenge, spell_lists
from models.content.items import ItemKind
from models.content.kinds import KIND_NAMED, KINDS
from models.content.library import Library
from models.content.magic import Spell
from models.content.rules_text.sections import Section
from models.content.search import Found
from models.core.words import capitalized
from views.widgets.controls import combo_box, row

HOMEBREW, RULES = "homebrew", "rules"
_PRICES = (1, 10, 50, 100, 500, 1000, 2000, 3000, 5000, 10_000, 15_000, 25_000, 50_000, 100_000, 200_000)
_KIND_TITLES = {"effect": "Conditions and effects", "property": "Magic properties", "type": "Creature types"}


class _Facet(NamedTuple):
    field: str  # of Filters
    name: str
    unset: str
    choices: list[tuple[str, Any]]


class FilterBar(QWidget):
    """The row of the kind's own filters. `kind` is the box that chooses the kind, for the page to place."""

    changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        kinds = [(_KIND_TITLES.get(kind.singular, kind.plural.title()), kind.singular) for kind in KINDS]
        self.kind = combo_box(
            "Kind", [("Everything", ""), *sorted(kinds), ("Homebrew", HOMEBREW), ("Rules text", RULES)]
        )
        self.kind.setMinimumContentsLength(16)
        self.kind.setMaxVisibleItems(self.kind.count())
        self.boxes: dict[str, QComboBox] = {}
        self._facets: list[_Facet] = []
        self._library = library
        self._row = row()
        self.setLayout(self._row)
        self.hide()
        self.kind.currentIndexChanged.connect(self._change_kind)

    @property
    def entry_type(self) -> type[Entry] | None:
        kind = KIND_NAMED.get(self.kind.currentData())
        return kind.type if kind else None

    def follow(self, library: Library) -> None:
        """Offer what this library has, and keep what is chosen."""
        self._library = library
        self._build({field: box.currentText() for field, box in self.boxes.items()})

    def admits(self, table: Table) -> Callable[[Found], bool]:
        """Retired entries are listed only with the homebrew, which is where they are brought back."""
        kind, entry_type = self.kind.currentData(), self.entry_type
        if kind == RULES:
            return lambda found: isinstance(found, Section)
        if kind == HOMEBREW:
            return lambda found: isinstance(found, Entry) and homebrew_of(table, found) is not None
        if entry_type is None:
            return lambda found: isinstance(found, Section) or not found.retired
        places = ((facet, self.boxes[facet.field].currentIndex()) for facet in self._facets)
        filters = Filters(**{facet.field: facet.choices[place - 1][1] for facet, place in places if place > 0})
        return lambda found: type(found) is entry_type and not found.retired and filters.admits(found, table.library)

    def _change_kind(self) -> None:
        self._build({})
        self.changed.emit()

    def _build(self, chosen: dict[str, str]) -> None:
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self._facets = list(_facets(self.entry_type, self._library)) if self.entry_type else []
        self.boxes = {}
        while self._row.takeAt(0):
            pass
        before: QWidget = self.kind
        for facet in self._facets:
            box = self.boxes[facet.field] = combo_box(facet.name, [(facet.unset, "")])
            box.addItems([text for text, _ in facet.choices])
            box.setMinimumContentsLength(16)
            box.setCurrentText(chosen.get(facet.field, ""))
            box.currentIndexChanged.connect(self.changed)
            self._row.addWidget(box)
            self.setTabOrder(before, box)
            before = box
        self._row.addStretch()
        self.setVisible(bool(self._facets))


def _facets(entry_type: type[Entry], library: Library) -> Iterator[_Facet]:
    if found := sorted({category for entry in library.shelf(entry_type) for category in categories(entry) if category}):
        named = [("NPC" if category == "npc" else capitalized(category), category) for category in found]
        yield _Facet("category", "Category", "Any category", named)
    if entry_type is Monster:
        yield _Facet("creature_type", "Type", "Any type", [(each.name, each.id) for each in library.types])
        ratings: list[Fraction] = sorted({r for monster in library.creatures if (r := challenge(monster)) is not None})
        yield _Facet("least_challenge", "Lowest CR", "From any CR", [(f"From CR {r}", r) for r in ratings])
        yield _Facet("most_challenge", "Highest CR", "Up to any CR", [(f"Up to CR {r}", r) for r in ratings])
    elif entry_type is Spell:
        yield _Facet("spell_list", "Class", "Any class", [(name, key) for key, name in spell_lists(library).items()])
        yield _Facet("spell_level", "Level", "Any level", [(f"Level {level}", level) for level in range(10)])
        schools = sorted({spell.school.lower() for spell in library.spells if spell.school})
        yield _Facet("school", "School", "Any school", [(capitalized(school), school) for school in schools])
    elif entry_type is ItemKind:
        yield _Facet("least_price", "Lowest price", "From any price", [(f"From {gp:,} gp", gp) for gp in _PRICES])
        yield _Facet("most_price", "Highest price", "Up to any price", [(f"Up to {gp:,} gp", gp) for gp in _PRICES])
