"""What the creature's race and classes give it, its lesser numbers, the user's own modifiers, and notes."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from models.actions.creatures import edit_creature
from models.content.characters import Option
from models.content.entry import Entry
from models.creature.creature import Creature
from models.creature.labels import features, stat_label, stat_text, summary
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.stats.condition import condition_text
from models.stats.modifier import BonusType, Modifier, Op
from views.campaign.journal.mentions import Mentions
from views.document import Document
from views.explanation import Explanation, stat_explainer
from views.widgets.controls import STRETCH, button, column, heading, row
from views.widgets.modifier_dialog import OPS, edit_modifier
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class FeaturesTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.features = RowsView(
            document, "Features", [Column("", 24), Column("")], "No racial traits or class features."
        )
        self.numbers = RowsView(document, "Other numbers", [Column(""), Column("", 6, ">")])
        hint = "None. Select any number and choose “Add modifier”."
        self.modifiers = RowsView(document, "Own modifiers", [Column(""), Column("")], hint)
        self.notes, self.mentions = Notes(document), Mentions(document, most=3)
        add = button(
            "Add…", lambda: edit_modifier(document, self, document.creature_id, Modifier("ac", BonusType.UNTYPED, 1))
        )
        remove = button("Remove", lambda: self._remove(self.modifiers.current))
        self.modifiers.enables(remove)
        own = column(
            row(heading("Own modifiers"), STRETCH, add, remove), self.modifiers, heading("Notes"), self.notes, spacing=4
        )
        own.addWidget(self.mentions)
        foot = row((column(heading("Other numbers"), self.numbers, spacing=4), 2), (own, 3), spacing=10)
        self.setLayout(column(heading("Traits and features"), (self.features, 1), (foot, 1), margin=10))

    def show_sheet(self, sheet: Sheet) -> None:
        creature = sheet.creature
        self.features.set_rows([self._feature_row(sheet, source, n) for n, source in enumerate(features(sheet))])
        keys = (
            "reach",
            "check_penalty",
            "spell_failure",
            "carry_strength",
            *sheet.other_speeds,
            *sheet.defenses,
            *sheet.specials,
        )
        self.numbers.set_rows(
            [
                Row(
                    key,
                    [stat_label(sheet, key), Cell(stat_text(key, sheet.stat(key)), bold=True)],
                    explain=stat_explainer(creature.id, key),
                )
                for key in keys
            ]
        )
        self.modifiers.set_rows([self._modifier_row(sheet, *numbered) for numbered in enumerate(creature.modifiers)])
        self.notes.show_creature(creature)
        self.mentions.show_for(creature)

    def _feature_row(self, sheet: Sheet, source: Source, place: int) -> Row:
        library = sheet.library
        owners: list[Entry] = [library.race(sheet.creature.race), library.types[sheet.body.type]]
        owners += [
            *(library.classes[name] for name in sheet.class_levels),
            *(library.templates[t] for t in sheet.creature.templates),
        ]
        entry = (
            source.gives
            if isinstance(source.gives, Entry)
            else next((o for o in owners if source.gives in o.features), owners[0])
        )
        chosen = f"Chosen as {source.gives.group.replace('-', ' ')}." if isinstance(source.gives, Option) else ""
        return Row(
            (source.name, place),
            [Cell(source.name, bold=True), summary(source) or chosen],
            explain=lambda _: Explanation(
                source.name, text=f"{summary(source)}\n\nEnter opens {entry.name} in the compendium."
            ),
            on_activate=partial(self.document.open_entry, entry),
        )

    def _modifier_row(self, sheet: Sheet, place: int, modifier: Modifier) -> Row:
        added = modifier.op is Op.ADD
        amount = (
            f"{modifier.value:+}"
            if added and isinstance(modifier.value, int)
            else f"{OPS[modifier.op].lower()} {modifier.value}"
        )
        text = f"{stat_label(sheet, modifier.target)} {amount} {condition_text(modifier.when)}"
        edit = partial(edit_modifier, self.document, self, sheet.creature.id, modifier, place)
        return Row(place, [modifier.source, text], place, on_activate=edit, on_delete=partial(self._remove, place))

    def _remove(self, place: int | None) -> None:
        if place is not None:
            own = self.sheet.creature.modifiers
            self.document.edit(f"remove {own[place].source}", modifiers=own[:place] + own[place + 1 :])


class Notes(QPlainTextEdit):
    """Stored when typing pauses, and at once when the focus or the selection leaves."""

    def __init__(self, document: Document) -> None:
        super().__init__(placeholderText="Anything worth remembering.", tabChangesFocus=True)
        self.setAccessibleName("Notes")
        self._document = document
        self._owner = ""
        self._pause = QTimer(self, singleShot=True, interval=1000)
        self._pause.timeout.connect(self._store)
        self.textChanged.connect(self._pause.start)

    def show_creature(self, creature: Creature) -> None:
        if creature.id != self._owner:
            self._store()
        if not self.document().isModified() and (creature.id != self._owner or creature.notes != self.toPlainText()):
            self._owner = creature.id
            self.setPlainText(creature.notes)
            self.document().setModified(False)

    def _store(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            if self._document.campaign.find(Creature, self._owner):
                self._document.act(edit_creature, self._owner, "notes", notes=self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._store()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._store()
        super().hideEvent(event)
