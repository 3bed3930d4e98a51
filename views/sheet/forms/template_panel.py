"""Laying templates on a creature, and the choices that they ask for."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.forms import choose_for_template, switch_template
from models.content.creatures import Template
from models.content.entry import Feature
from models.core.words import listed
from models.creature.qualifying import lacks_for_template
from models.creature.sheet import Sheet
from models.creature.sources import reached
from views.document import Document
from views.sheet.forms.comparison import Comparison
from views.widgets.controls import column, label, row
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class TemplatePanel(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.templates = RowsView(document, "Templates", [Column("Template", 18), Column("")])
        self.about = label(wrap=True)
        self.preview = Comparison(document, "Select a template to see what it would change, and tick it to lay it on.")
        self.templates.selectionModel().currentRowChanged.connect(self._show_preview)
        left = column((self.templates, 1), self.about)
        self.setLayout(row((left, 5), (self.preview, 6), spacing=10, margin=10))

    def show_sheet(self, sheet: Sheet) -> None:
        library = sheet.library
        shown = {
            each.id: each for each in (*library.templates, *(library.templates[t] for t in sheet.creature.templates))
        }
        self.templates.set_rows([made for each in shown.values() if not each.bond for made in self._rows(sheet, each)])
        self._show_preview()

    def _rows(self, sheet: Sheet, template: Template) -> Iterator[Row]:
        on, lacking = template.id in sheet.creature.templates, lacks_for_template(sheet, template)
        switch = partial(self._switch, template.id)
        kind = Cell("acquired" if template.acquired else "inherited", tone="dim")
        note = Cell(f"needs {listed(lacking)}", tone="warning") if lacking else kind
        cells = [Cell(template.name, bold=on, checked=on, on_check=switch), note]
        yield Row(template.id, cells, template, on_activate=partial(self.document.open_entry, template))
        for feature in template.features if on else ():
            picks = sheet.creature.choices.get(feature.choice, ())
            for place in range(min(reached(feature, max(1, sheet.level)), len(picks) + 1) if feature.choice else 0):
                ask = partial(self._choose, feature, place)
                name = sheet.library.option(picks[place], _group(feature)).name if place < len(picks) else "Choose…"
                cells = [Cell(f"    {feature.name}", tone="dim"), Cell(name, tone="accent", on_click=ask)]
                clear = partial(self._put, feature, place, ())
                yield Row((template.id, feature.name, place), cells, template, on_activate=ask, on_delete=clear)

    def _switch(self, template_id: str, on: bool) -> None:
        self.document.act(switch_template, self.document.creature_id, template_id, on)

    def _choose(self, feature: Feature, place: int) -> None:
        options = self.document.library.options_in(_group(feature))
        choices = [Choice(option.name, (option.id,), option.summary) for option in options]
        picked = pick(self, feature.name, [*choices, Choice("None", ())])
        if picked is not None:
            self._put(feature, place, picked)

    def _put(self, feature: Feature, place: int, picked: tuple[str, ...]) -> None:
        picks = self.sheet.creature.choices.get(feature.choice, ())
        changed = tuple(dict.fromkeys((*picks[:place], *picked, *picks[place + 1 :])))
        self.document.act(choose_for_template, self.document.creature_id, feature.choice, changed)

    def _show_preview(self) -> None:
        template: Template | None = self.templates.current
        if template is None:
            self.about.clear()
            self.preview.set_rows([])
            return
        sheet, creature = self.sheet, self.sheet.creature
        lacking = lacks_for_template(sheet, template)
        self.about.setText(template.summary + (f" It needs {listed(lacking)}." if lacking else ""))
        others = tuple(name for name in creature.templates if name != template.id)
        without, laid_on = (sheet.but(replace(creature, templates=t)) for t in (others, (*others, template.id)))
        self.preview.compare(without, sheet if others != creature.templates else laid_on, ("Without", "With"))


def _group(feature: Feature) -> str:
    return feature.options or feature.choice
