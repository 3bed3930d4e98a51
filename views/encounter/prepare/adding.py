"""Adding creatures to an encounter, before its fight or during it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from models.actions.fight.order.joining import brought_in
from models.actions.fight.setup.staging import add_copies, add_encounter, add_figures, add_monsters, add_party
from models.actions.fight.setup.throngs import add_throngs, throng_template
from models.actions.fight.skirmish.mustering import as_units
from models.actions.steps import Action
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.creatures import Monster, Template
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import words
from models.creature.challenge import challenge
from models.creature.creature import Creature
from models.encounter.records import Encounter
from models.encounter.unit import MOST_FIGURES
from views.document import Document
from views.encounter.how_many import number_and_words, singulars
from views.encounter.prepare.explaining import level_text
from views.widgets.controls import (
    ENTER,
    STRETCH,
    ElidedLabel,
    button,
    column,
    combo_box,
    label,
    line_edit,
    literal,
    relabel,
    row,
    run_dialog,
    shortened,
    spin_box,
)
from views.widgets.forms import show_refusal
from views.widgets.picker import Choice, ListKeys, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_MOST_SHOWN = 200
_COLUMNS = (Column("Creature"), Column("CR", 4, "^"), Column("Kind", 30))
_WHOLE_PARTY = "The whole party"


class AddCreaturesDialog(QDialog):
    """It stays open, so that a whole list can be typed in."""

    def __init__(self, parent: QWidget, document: Document, encounter_id: str, monster: Monster | None = None) -> None:
        super().__init__(parent)
        self._document, self._encounter_id = document, encounter_id
        encounter = self._fight.encounter
        self.setWindowTitle(f"Add creatures to {shortened(encounter.name)}")
        self.search = line_edit("Creature", placeholder="4 orcs, troll, cr 3 undead, party")
        self.list = RowsView(None, "Creatures", _COLUMNS, "Nothing matches.")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count = spin_box("How many", 1, MOST_FIGURES, 1)
        self.side = combo_box("Side", ((side.name, side.id) for side in encounter.sides))
        self.hit_points = combo_box("Hit points", (("Average hit points", ""), ("Rolled hit points", "rolled")))
        self.hit_points.setMinimumContentsLength(16)
        self.copies, self.hide_them = QCheckBox("As &copies"), QCheckBox("&Hidden from the players")
        self.copies.setToolTip("Leave the campaign's creature as it is, and add others like it")
        self.units = QCheckBox("As &units of five")
        self.units.setToolTip("Each figure is five alike, as in a skirmish")
        self._throng, self.throngs = throng_template(document.library), QCheckBox()
        self.throngs.setVisible(False)
        self.surprised = QCheckBox("&Surprised")
        self.surprised.setHidden(encounter.stage == "running")
        self.fault, self.status = label(tone="bad", wrap=True), ElidedLabel(tone="dim")
        fields = row(label("How many"), self.count, label("Side"), (self.side, 1), self.hit_points)
        ticks = row(self.copies, self.units, self.throngs, self.hide_them, self.surprised, STRETCH, spacing=14)
        self.add_button = button("Add", self.add, "Enter", primary=True)
        buttons = row((self.status, 1), self.add_button, button("Close", self.reject, "Esc"))
        self.setLayout(column(self.search, (self.list, 1), fields, ticks, self.fault, buttons, spacing=8, margin=12))
        self.resize(100 * self.fontMetrics().averageCharWidth(), 29 * self.fontMetrics().height())
        self.fault.hide()
        if self._throng:
            self._offer_throngs(self._throng)
        self._side_chosen = False
        self._monsters = [
            (" ".join(words(each.name)), words(f"{each.size} {each.type} {' '.join(each.subtypes)}"), each)
            for each in (*document.library.creatures.offered, *document.library.creatures.apart)
        ]
        self.side.activated.connect(lambda: setattr(self, "_side_chosen", True))
        self.search.textChanged.connect(self._filter)
        self.search.textChanged.connect(self._show_number)
        self.count.valueChanged.connect(self._show_number)
        ListKeys(self.search, self.list)
        self.list.selectionModel().currentRowChanged.connect(self._follow_choice)
        self.search.setText(monster.name if monster else "")
        self._filter()

    @property
    def _fight(self) -> Fight:
        return Fight.of(self._document.campaign, self._encounter_id)

    def _offer_throngs(self, template: Template) -> None:
        name, members = template.name.lower(), template.members
        self.throngs.setText(f"As a &{literal(name)}")
        self.throngs.setToolTip(
            f"{5 * members} creatures make five figures of {members}. Fewer than {members} are so many figures."
        )
        self.throngs.show()
        self.throngs.toggled.connect(lambda on: self.units.setChecked(self.units.isChecked() and not on))
        self.units.toggled.connect(lambda on: self.throngs.setChecked(self.throngs.isChecked() and not on))

    def _typed(self) -> tuple[int, str, list[str]]:
        """The number in front, a challenge rating that is asked for, and the other words."""
        number, parts = number_and_words(self.search.text())
        at = parts.index("cr") if "cr" in parts[:-1] else len(parts)
        rating, others = "".join(parts[at + 1 : at + 2]), parts[:at] + parts[at + 2 :]
        return 1 if number is None else number, rating, words(" ".join(others))

    @property
    def _number(self) -> int:
        return self._typed()[0] * self.count.value()

    def _show_number(self) -> None:
        relabel(self.add_button, "Add" if self._number == 1 else f"Add {self._number:,}")

    def _filter(self) -> None:
        (_, rating, wanted), document = self._typed(), self._document
        rank = partial(_rank, [(word, *singulars(word)) for word in wanted])
        found: list[tuple[tuple[bool, ...], Row]] = []
        if not rating and (place := rank(_WHOLE_PARTY.lower())):
            cells = Cell(_WHOLE_PARTY, bold=True), Cell(), Cell("with companions", tone="dim")
            found.append((place, Row("party", cells, _WHOLE_PARTY, on_activate=self.add)))
        for creature in document.creatures():
            if place := rank(" ".join(words(creature.name))):
                own = str(challenge(document.table.sheet(creature.id)))
                found += [(place, self._row(creature, own, "in the campaign"))] * (rating in ("", own))
        for name, kind, monster in self._monsters:
            if rating in ("", monster.challenge) and (place := rank(name, kind)):
                found.append((place, self._row(monster, monster.challenge, f"{monster.size} {monster.type}")))
        self.list.rows.set_columns(_COLUMNS)
        self.list.set_rows([each for _, each in sorted(found, key=lambda pair: pair[0])[:_MOST_SHOWN]])
        self.list.setCurrentIndex(self.list.rows.index(0, 0))

    def _row(self, kind: Creature | Monster, rating: str, note: str) -> Row:
        cells = Cell(kind.name), Cell(rating), Cell(note.replace("-", " "), tone="dim")
        return Row(kind.id, cells, kind, on_activate=self.add)

    def _follow_choice(self) -> None:
        """Until a side is chosen, player characters go to a friendly one and all others to a hostile one."""
        chosen = self.list.current
        friendly = chosen == _WHOLE_PARTY or (isinstance(chosen, Creature) and chosen.role == "pc")
        self.copies.setEnabled(isinstance(chosen, Creature))
        if not self._side_chosen:
            sides = self._fight.encounter.sides
            self.side.setCurrentIndex(next((n for n, side in enumerate(sides) if side.friendly == friendly), 0))

    def add(self) -> None:
        if not (chosen := self.list.current):
            return
        self.count.interpretText()
        adding = self._adding(chosen, self._number)
        hidden, surprised = self.hide_them.isChecked(), self.surprised.isChecked()
        try:
            change = self._document.apply(lambda table: brought_in(table, adding(table), hidden, surprised))
        except MusterError as error:
            show_refusal(self.fault, error)
            return
        level, word = level_text(self._document.table, self._fight)
        self.status.setText(
            f"Added {change.label.removeprefix('Add ')}. " + ", ".join(filter(None, (level and f"EL {level}", word)))
        )
        self.fault.hide()
        self.count.setValue(1)
        self.search.clear()
        self.search.setFocus()

    def _adding(self, chosen: Creature | Monster | str, count: int) -> Action:
        """A creature of the campaign is added itself, unless it is a troop, is in already, or several are asked for."""
        where, side, rolled = self._encounter_id, self.side.currentData(), bool(self.hit_points.currentData())
        if isinstance(chosen, str):
            return partial(add_party, encounter_id=where, side=side)
        if self.throngs.isChecked() and (throng := self._throng):
            return lambda table: add_throngs(table, where, chosen, throng, count, side, rolled)
        if self.units.isChecked():
            if isinstance(chosen, Monster):
                return lambda table: as_units(table, add_monsters(table, where, chosen, count, side, rolled))
            return lambda table: as_units(table, add_copies(table, where, chosen.id, count, side, rolled))
        if isinstance(chosen, Monster):
            return lambda table: add_monsters(table, where, chosen, count, side, rolled)
        if self.copies.isChecked() or count != 1 or chosen.role in ("troop", "extra"):
            return lambda table: add_copies(table, where, chosen.id, count, side, rolled)
        return partial(_add_itself, encounter_id=where, creature=chosen, side=side)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.add()
        else:
            super().keyPressEvent(event)


def _rank(forms: list[tuple[str, ...]], name: str, kind: Sequence[str] = ()) -> tuple[bool, ...] | None:
    """The very name first, then names that begin so, and last those found by kind. None if it does not match.

    `forms` has, for each word that was typed, that word and what it may be the plural of.
    """
    named = [any(form in name for form in each) for each in forms]
    if not all(hit or any(form in kind for form in each) for hit, each in zip(named, forms, strict=True)):
        return None
    whole = [part in each for part, each in zip(name.split(), forms, strict=False)]
    leads = bool(forms) and len(whole) == len(forms) and all(whole)
    return not (leads and len(name.split()) == len(forms)), not leads, not all(named)


def _add_itself(table: Table, encounter_id: str, creature: Creature, side: str) -> Change:
    if not (change := add_figures(table, encounter_id, [creature.id], side)):
        raise MusterError(f'{creature.name} is in this encounter already; tick "As copies" for another like it')
    return change


def add_creatures(parent: QWidget, document: Document, encounter_id: str, monster: Monster | None = None) -> None:
    run_dialog(AddCreaturesDialog(parent, document, encounter_id, monster))


def add_to_fight(parent: QWidget, document: Document, actor: str = "", selected: object = ()) -> None:
    if fight := Fight.running(document.campaign):
        add_creatures(parent, document, fight.encounter.id)


def add_to_an_encounter(parent: QWidget, document: Document, monster: Monster) -> None:
    """From the compendium: to one that is chosen, or to a new one."""
    open_ones = (each for each in reversed(document.campaign.all(Encounter)) if each.stage != "over")
    choices = [Choice(each.name, each.id, each.stage) for each in sorted(open_ones, key=lambda e: e.stage != "running")]
    chosen = pick(parent, f"Add {monster.name} to", [*choices, Choice("A new encounter", "")]) if choices else ""
    if chosen == "" and (change := document.act(add_encounter, monster.name)):
        chosen = change.put[0].id
    if chosen:
        add_creatures(parent, document, chosen, monster)
