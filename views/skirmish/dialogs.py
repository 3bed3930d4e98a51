"""The Skirmish page's small dialogs."""

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.fight.setup.encounters import COLORS
from models.actions.units import add_army, edit_army, move_units, unused_color
from models.campaign.armies import roster
from models.content.creatures import Monster
from models.core.names import words
from models.core.words import counted, listed
from models.creature.creature import Creature
from models.encounter.unit import Army, Unit
from views.document import Document
from views.encounter.how_many import number_and_words, singulars
from views.widgets.controls import column, combo_box, line_edit, literal, run_dialog, shortened
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, Picker


def _swatch(color: str) -> QIcon:
    square = QPixmap(12, 12)
    square.fill(QColor(color or "transparent"))
    return QIcon(square)


def ask_army(parent: QWidget, document: Document, army: Army | None = None) -> str:
    """Make an army or change one. Gives its id, or nothing if the user thought better of it."""
    name, present = line_edit("Name", army.name if army else ""), (army and army.color) or unused_color(document.table)
    palette = COLORS if present in COLORS.values() else {**COLORS, present: present}
    color = combo_box("Color", palette.items(), present)
    for place, value in enumerate(palette.values()):
        color.setItemIcon(place, _swatch(value))
    friendly = QCheckBox("&Friendly to the player characters")
    friendly.setChecked(bool(army and army.friendly))
    ids = [army.id] if army else []

    def submit() -> None:
        fields = name.text(), color.currentData(), friendly.isChecked()
        if army:
            document.apply(edit_army, army.id, *fields)
        else:
            ids.append(document.apply(add_army, *fields).put[0].id)

    title, verb = ("Edit army", "OK") if army else ("New army", "Make")
    form = FormDialog(parent, title, [("Name", name), ("Color", color), ("", friendly)], submit, verb)
    return ids[0] if form.run() else ""


class _KindPicker(Picker[Creature | Monster]):
    """It reads "20 orcs" as a search for "orc"."""

    def __init__(self, parent: QWidget, title: str, choices: list[Choice[Creature | Monster]]) -> None:
        self._known = {word for choice in choices for word in words(f"{choice.text} {choice.note}")}
        self.troops: int | None = None
        super().__init__(parent, title, choices)
        self.search.setPlaceholderText("orc, ballista; or with a number of troops: 20 dwarves")

    def show_matches(self, typed: str) -> None:
        self.troops, parts = number_and_words(typed)
        super().show_matches(" ".join(next((f for f in (w, *singulars(w)) if f in self._known), w) for w in parts))


def ask_kind(parent: QWidget, document: Document, army: Army) -> tuple[Creature | Monster | None, int | None]:
    """With the number of troops, if one was typed."""
    own, shelf = sorted(document.creatures(), key=lambda creature: creature.role != "troop"), document.library.creatures
    choices: list[Choice[Creature | Monster]] = [Choice(each.name, each, "in the campaign") for each in own]
    choices += (Choice(each.name, each, f"CR {each.challenge}, {each.size} {each.type}") for each in shelf.offered)
    choices += (Choice(each.name, each, "siege engine" if "engine" in each.tags else "object") for each in shelf.apart)
    picker = _KindPicker(parent, f"Add to {shortened(army.name)}", choices)
    run_dialog(picker)
    return picker.picked, picker.troops


def ask_move(parent: QWidget, document: Document, unit: Unit) -> None:
    others = (army for army in document.campaign.all(Army) if army.id != unit.army)
    alike = [each.id for each in document.campaign.where(Unit, "army", unit.army) if each.creature == unit.creature]
    army, together = combo_box("To", ((each.name, each.id) for each in others)), QCheckBox(f"&All {len(alike)} alike")

    def submit() -> None:
        document.apply(move_units, alike if together.isChecked() else [unit.id], army.currentData())

    fields: list[tuple[str, QWidget]] = [("To", army), *[("", together)] * (len(alike) > 1)]
    FormDialog(
        parent, "Move to another army", fields, submit, "Move", "It keeps its wounds, and takes a new number."
    ).run()


def ask_battle(parent: QWidget, document: Document) -> str:
    """Prepare an encounter of the armies that the user ticks. Gives its id, or nothing."""
    from models.actions.fight.skirmish.mustering import prepare_battle  # the page opens without the fight's code

    ticks: dict[str, QCheckBox] = {}
    names, made = [], []
    for army in document.campaign.all(Army):
        if units := [each for each in roster(document.table, army.id) if each.pool]:
            troops = counted(sum(each.troops for each in units), "troop")
            ticks[army.id] = QCheckBox(literal(f"{shortened(army.name)}, {troops}"))
            ticks[army.id].setIcon(_swatch(army.color))
            ticks[army.id].setChecked(True)
            names.append(army.name)
    name = line_edit("Name", " against ".join(names) if len(names) == 2 else shortened(f"Battle of {listed(names)}"))

    name.setMinimumWidth(55 * name.fontMetrics().averageCharWidth())

    def submit() -> None:
        chosen = [army_id for army_id, tick in ticks.items() if tick.isChecked()]
        made.append(document.apply(prepare_battle, name.text(), chosen).put[0].id)

    hint = "It is prepared on the Encounter page, where you can add the party and start it."
    FormDialog(
        parent, "Fight a battle", [("Name", name), ("Armies", column(*ticks.values()))], submit, "Prepare", hint
    ).run()
    return made[0] if made else ""
