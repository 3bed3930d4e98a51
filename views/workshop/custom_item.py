"""Inventing a magic item, priced as it is put together."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QTextBrowser, QWidget

from models.actions.homebrew import namesake, save_entry
from models.actions.stacks import holding_of
from models.content.items import Design, Slot
from models.core.errors import MusterError
from models.core.money import money_text
from models.crafting.custom import CATEGORIES, Custom, custom_entry, custom_price
from models.crafting.estimates import Ability, estimate
from views.document import Document
from views.explanation import Explanation, Section
from views.widgets.breakdown_panel import explanation_html
from views.widgets.controls import STRETCH, button, column, combo_box, heading, label, line_edit, row, run_dialog
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.workshop.ability_editor import AbilityEditor
from views.workshop.upgrading import upgradable

_PLACES = {"": "Held in the hand", "free": "No place on the body"}
_LIMITS = (("Anyone can use it", ""), ("Needs a skill", "skill"), ("Needs a class or alignment", "class or alignment"))


def design_custom_item(document: Document, parent: QWidget) -> tuple[Design, str | None] | None:
    """If the new entry is to be made at once: its design, and the item that it is added to."""
    dialog = CustomItemDialog(document, parent)
    run_dialog(dialog)
    return (dialog.to_make, dialog.onto.currentData() or None) if dialog.to_make else None


class CustomItemDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Custom item")
        self._document = document
        self._abilities: list[Ability] = []
        self.to_make: Design | None = None
        self.name = line_edit("Name", placeholder="Boots of the long road")
        owned = upgradable(document.table, document.creature_id)
        worn = ((name, holding.item.id) for name, holding in owned if holding.gear.form == "other")
        self.onto = combo_box("Added to", [("Nothing: it is a new item", ""), *worn])
        self.category = combo_box("Kind", ((category.capitalize(), category) for category in CATEGORIES))
        self.slot = combo_box("Place", ((_PLACES.get(s, s.capitalize()), s) for s in get_args(Slot)), "neck")
        self.uncustomary, self.similar = QCheckBox("An uncustomary place"), QCheckBox("Similar abilities")
        self.limit = combo_box("Who can use it", _LIMITS)
        self.editor = AbilityEditor(document.library)
        self.add_button = button("Add", self.add_ability, "Add this ability")
        columns = Column("Ability"), Column("", 7, "^")
        self.list = RowsView(None, "Abilities", columns, "Choose an ability above, and add it.")
        self.price = QTextBrowser(openLinks=False)
        self.price.setAccessibleName("Price")
        self.fault = label(tone="bad", wrap=True)
        self.save_button = button("Save to compendium", partial(self._save, False))
        self.make_button = button("Save and make…", partial(self._save, True), primary=True)
        self._lay_out()
        self.category.currentIndexChanged.connect(self._suggest_place)
        for box in (self.onto, self.slot, self.limit):
            box.currentIndexChanged.connect(self._show)
        for tick in (self.uncustomary, self.similar):
            tick.toggled.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow(label("Name"), self.name)
        form.addRow(label("Added to"), self.onto)
        form.addRow(label("Form"), row((self.category, 1), (self.slot, 1), (self.limit, 1)))
        form.addRow(label(), row(self.uncustomary, self.similar, STRETCH, spacing=12))
        adding, lists = row((self.editor, 1), self.add_button), row((self.list, 1), (self.price, 1))
        buttons = row(STRETCH, self.save_button, self.make_button, button("Cancel", self.reject))
        self.setLayout(
            column(form, heading("Abilities"), adding, (lists, 1), self.fault, buttons, spacing=8, margin=12)
        )
        self.resize(120 * self.fontMetrics().averageCharWidth(), min(640, 29 * self.fontMetrics().height()))

    def _custom(self) -> Custom:
        onto = self.onto.currentData()
        return Custom(
            self.name.text(),
            tuple(self._abilities),
            self.category.currentData(),
            self.slot.currentData(),
            self.uncustomary.isChecked(),
            self.similar.isChecked(),
            self.limit.currentData(),
            holding_of(self._document.table, onto).gear.kind if onto else None,
        )

    def _suggest_place(self) -> None:
        place = {"ring": "ring", "rod": ""}.get(self.category.currentData(), self.slot.currentData())
        self.slot.setCurrentIndex(self.slot.findData(place))

    def add_ability(self) -> None:
        try:
            ability = self.editor.ability()
            estimate(ability, self._document.library)
            if ability in self._abilities:
                raise MusterError("the item has that ability already")
        except MusterError as error:
            self._object(str(error))
            return
        self._abilities.append(ability)
        self._show()

    def _remove(self, ability: Ability) -> None:
        self._abilities.remove(ability)
        self._show()

    def _show(self) -> None:
        custom, library = self._custom(), self._document.library
        self.list.set_rows([self._row(ability) for ability in self._abilities])
        price = custom_price(custom, library)
        explained = Explanation("Market price", money_text(price.total), (Section(price, show=_signed_money),))
        self.price.setHtml(explanation_html(explained))
        on_body = (custom.onto.slot if custom.onto else custom.slot) not in _PLACES
        self.uncustomary.setEnabled(on_body)
        self.similar.setEnabled(not on_body)
        for box in (self.category, self.slot):
            box.setEnabled(not custom.onto)
        self._object("")

    def _row(self, ability: Ability) -> Row:
        remove = partial(self._remove, ability)
        cells = estimate(ability, self._document.library)[0], Cell("Remove", tone="accent", on_click=remove)
        return Row(ability, cells, on_delete=remove)

    def _save(self, making: bool) -> None:
        try:
            entry = custom_entry(self._custom(), self._document.library)
            if namesake(self._document.table, entry):
                raise MusterError(f"the compendium has an item named {entry.name} already")
            self._document.apply(save_entry, entry)
        except MusterError as error:
            self._object(str(error))
            return
        self.to_make = Design(item=entry.id) if making else None
        self.accept()

    def _object(self, reason: str) -> None:
        self.fault.setText(sentence(reason) if reason else "")
        self.fault.setVisible(bool(reason))


def _signed_money(copper: int) -> str:
    return "-" * (copper < 0) + money_text(abs(copper))
