"""Choosing what to design on: an entry of the compendium, an owned item, or a grade and type of armor."""

from PySide6.QtWidgets import QWidget

from models.content.items import Design, ItemKind
from models.core.money import money_text
from models.gear.gear import Gear, is_as_built
from models.gear.labels import statistics
from models.gear.price import cost
from views.armory.bench import Bench
from views.widgets.controls import combo_box, label, row
from views.widgets.picker import Choice, pick

_TYPE_TAG = "armor-type:"


def choose_item(bench: Bench, parent: QWidget) -> None:
    outfitter = bench.document.table.rulebook.outfitter
    kinds = (kind for kind in outfitter.library.items if kind.weapon or kind.armor or kind.ammunition or kind.built_on)
    offered = [gear for kind in kinds if (gear := outfitter.gear(Design(item=kind.id))).form != "other"]
    offered.sort(key=lambda gear: (not is_as_built(gear.kind), bool(gear.kind.built_on or gear.kind.consumable)))
    choices = [
        Choice(gear.name, gear, f"{_sort_of(gear)}, {money_text(cost(gear, outfitter.library).price.total)}")
        for gear in offered
    ]
    if picked := pick(parent, "Weapon, ammunition, armor or shield", choices, _details):
        bench.open(Design(item=picked.kind.id))


def choose_owned(bench: Bench, parent: QWidget) -> None:
    owned = [holding for holding in bench.sheet.fitted if holding.gear.form != "other"] if bench.sheet else []
    choices = [Choice(holding.name, holding, holding.use) for holding in owned]
    if holding := pick(parent, "Start from an owned item", choices, lambda holding: _details(holding.gear)):
        bench.open(holding.item.design, holding.item.id)


def _sort_of(gear: Gear) -> str:
    if is_as_built(gear.kind):
        return "saved design"
    if gear.kind.built_on:
        return f"specific {'armor' if gear.armor else 'weapon'}"
    if gear.armor:
        return "shield" if gear.is_shield else f"{gear.armor.kind} armor"
    if not gear.weapon:
        return "ammunition"
    return f"{gear.weapon.proficiency} {'melee' if gear.weapon.delivery == 'melee' else 'ranged'} weapon"


def _details(gear: Gear) -> str:
    return "\n".join(("  ·  ".join(f"{name}: {value}" for name, value in statistics(gear)), gear.kind.summary))


class GradeAndType(QWidget):
    """Shown for a suit of armor, while the compendium offers armor by grade and type."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._suits: dict[tuple[str, str], ItemKind] = {}
        self.grade, self.type = combo_box("Grade", ()), combo_box("Type", ())
        self.setLayout(row(label("Grade"), (self.grade, 1), label("Type"), (self.type, 1)))
        for box in (self.grade, self.type):
            box.setMinimumContentsLength(7)
            box.activated.connect(self._choose)
        bench.changed.connect(self._show)

    def _show(self) -> None:
        gear = self._bench.gear
        suits = (kind for kind in self._bench.table.library.items.by_id.values() if not kind.retired)
        self._suits = {(kind.armor.kind, _type_of(kind)): kind for kind in suits if kind.armor and _type_of(kind)}
        armor = None if gear.is_shield else gear.ordinary.armor
        self.setVisible(bool(self._suits and armor))
        for place, (box, now) in enumerate(((self.grade, armor and armor.kind), (self.type, _type_of(gear.ordinary)))):
            box.clear()
            for value in dict.fromkeys(key[place] for key in self._suits):
                box.addItem(value.capitalize(), value)
            box.setCurrentIndex(box.findData(now))

    def _choose(self) -> None:
        grade, armor_type = (box.currentData() or box.itemData(0) for box in (self.grade, self.type))
        if kind := self._suits.get((grade, armor_type)):
            self._bench.edit(item=kind.id)


def _type_of(kind: ItemKind) -> str:
    return next((tag.removeprefix(_TYPE_TAG) for tag in kind.tags if tag.startswith(_TYPE_TAG)), "")
