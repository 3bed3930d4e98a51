"""Taking another form, and leaving it."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from models.actions.forms import revert, take_form
from models.content.creatures import Monster
from models.content.magic import Lasting, Spell, Status
from models.core.names import words
from models.creature.open_forms import OpenForm, can_cast, form_entries, form_level, open_forms
from models.creature.reshaped import in_own_form
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.creature.time_left import time_left
from views.document import Document
from views.sheet.forms.comparison import Comparison
from views.widgets.controls import ElidedLabel, button, column, combo_box, label, line_edit, row, set_choices, spin_box
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import CreatureView

_MOST_CASTER_LEVEL = 40


class FormPanel(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._shown: tuple[str, list[tuple[str, str]]] = ("", [])
        self.status = ElidedLabel()
        self.status.setFont(font(bold=True))
        self.revert = button("Revert", lambda: document.act(revert, document.creature_id), "Back to its own form")
        self.means = combo_box("Spell or feature", ())
        self.level_label, self.level = label("Caster level"), spin_box("Caster level", 1, _MOST_CASTER_LEVEL)
        self.search = line_edit("Search forms", placeholder="Type to filter")
        columns = [Column("Form"), Column("HD", 3, ">"), Column("")]
        self.forms = RowsView(document, "Forms", columns, "No form is open. Type a name to see why.")
        self.preview = Comparison(document, "Select a form to see what it would change.")
        self.note = ElidedLabel(tone="warning")
        self.take = button("Take form", self._take, primary=True)
        self.means.activated.connect(self._on_means)
        self.level.valueChanged.connect(self._list_forms)
        self.search.textChanged.connect(self._list_forms)
        self.search.returnPressed.connect(self._take)
        self.forms.selectionModel().currentRowChanged.connect(self._show_preview)
        left = column(row((self.means, 1), self.level_label, self.level), self.search, (self.forms, 1))
        right = column((self.preview, 1), row((self.note, 1), self.take))
        self.setLayout(
            column(row((self.status, 1), self.revert), (row((left, 5), (right, 6), spacing=10), 1), margin=10)
        )

    @property
    def _entry(self) -> Lasting:
        return self.document.library.lasting(self.means.currentData() or "")

    @property
    def _level(self) -> int:
        return self.level.value() if isinstance(self._entry, Spell) else 0

    def show_sheet(self, sheet: Sheet) -> None:
        self.status.setText(self._status(sheet))
        self.revert.setEnabled(sheet.form is not None)
        means = [(_means_text(sheet, entry), entry.id) for entry in form_entries(sheet)]
        if (sheet.creature.id, means) != self._shown:
            same = sheet.creature.id == self._shown[0]
            wanted = self.means.currentData() if same else sheet.form.entry.id if sheet.form else ""
            self._shown = sheet.creature.id, means
            set_choices(self.means, means, wanted)
            if not same:
                self._on_means()
                return
        self._list_forms()

    def _status(self, sheet: Sheet) -> str:
        if not (form := sheet.form):
            return f"{sheet.creature.name} has no other form at present."
        left = time_left(form.effect, self.document.campaign.now)
        gear = " Gear has melded." if form.melds and sheet.items else ""
        return f"{form.name} by {form.entry.name.lower()}{left and f', {left}'}.{gear}"

    def _on_means(self) -> None:
        with QSignalBlocker(self.level):
            self.level.setValue(form_level(self.sheet, self._entry))
        self._list_forms()

    def _list_forms(self) -> None:
        """The open forms, the strongest first. A search finds the others too."""
        for part in (self.level_label, self.level):
            part.setVisible(isinstance(self._entry, Spell))
        wanted = words(self.search.text())
        found = [
            form
            for form in open_forms(self.sheet, self._entry, self._level)
            if (_matches(form.monster, wanted) if wanted else not form.reason)
        ]
        found.sort(key=lambda form: (bool(form.reason), words(form.monster.name) != wanted, -form.monster.hit_dice))
        self.forms.set_rows([self._row(form) for form in found])
        if found and (self.forms.current is None or self.search.hasFocus()):
            self.forms.select_key(found[0].monster.id)
        self._show_preview()

    def _row(self, form: OpenForm) -> Row:
        kind = form.monster
        about = ", ".join((kind.size.title(), *kind.speeds))
        note = Cell(form.reason, tone="warning") if form.reason else Cell(about, tone="dim")
        cells = [Cell(kind.name, kind.summary, "dim" if form.reason else ""), Cell(str(max(1, kind.hit_dice))), note]
        return Row(kind.id, cells, form, on_activate=self._take)

    def _show_preview(self) -> None:
        form: OpenForm | None = self.forms.current
        self.take.setEnabled(form is not None)
        self.note.setText(f"Not open: {form.reason}" if form and form.reason else "")
        if form is None:
            self.preview.set_rows([])
            return
        own = in_own_form(self.sheet) if self.sheet.form else self.sheet
        assumed = Assumed(self._entry.id, self._level, form.monster.id)
        self.preview.compare(own, own.under(Situation(assumed=(assumed,))), ("Own form", "This form"))

    def _take(self) -> None:
        if form := self.forms.current:
            self.document.act(take_form, self.document.creature_id, self._entry.id, form.monster.id, self._level)


def _matches(kind: Monster, wanted: list[str]) -> bool:
    text = " ".join((*words(kind.name), kind.size, kind.type, *kind.speeds))
    return all(word in text for word in wanted)


def _means_text(sheet: Sheet, entry: Lasting) -> str:
    if isinstance(entry, Spell):
        return entry.name if can_cast(sheet, entry) else f"{entry.name} (another's spell, or an item)"
    pool = next((p for p in sheet.pools if isinstance(entry, Status) and p.name == entry.pool), None)
    return f"{entry.name} ({pool.left} of {pool.size} left)" if pool else entry.name
