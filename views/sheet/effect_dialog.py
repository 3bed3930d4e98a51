"""Putting a spell, a condition or a feature on the selected creature."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.effects import add_effect
from models.actions.homebrew import name_alone
from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.content.magic import Lasting, Spell, Status
from models.core.change import Change
from models.core.clock import parse_span
from models.creature.attack_table import most_amount
from models.creature.forms import manner_name
from models.creature.sheet import Sheet
from models.creature.sources import usual_level
from views.document import Document
from views.widgets.controls import combo_box, line_edit, spin_box
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, pick


def ask_choice(parent: QWidget, sheet: Sheet, entry: Lasting) -> str | None:
    """The form or the option that an effect needs; none if it needs none, and None if the user backs out."""
    if manner_name(entry):
        return pick(parent, entry.name, [Choice(m.name, m.id, f"{m.size} {m.type}") for m in sheet.library.creatures])
    return pick(parent, entry.name, [Choice(option, option) for option in entry.options]) if entry.options else ""


def add_effect_dialog(document: Document, parent: QWidget, creature_ids: tuple[str, ...] = ()) -> None:
    """On these creatures, or else on the selected one."""
    first, *others = creature_ids or (document.creature_id,)
    sheet, library = document.table.sheet(first), document.library
    choices: list[Choice[Spell | Status]] = [Choice(status.name, status, status.category) for status in library.effects]
    choices += [Choice(spell.name, spell, f"spell, {spell.duration.lower()}") for spell in library.spells]
    entry = pick(
        parent,
        "Add an effect",
        choices,
        lambda e: e.summary,
        lambda name: Status(name=name, id=library.unused_id(name)),
    )
    if entry and (choice := ask_choice(parent, sheet, entry)) is not None:
        _ask_terms(document, parent, sheet, entry, choice, others)


def _ask_terms(
    document: Document, parent: QWidget, sheet: Sheet, entry: Spell | Status, choice: str, others: list[str]
) -> None:
    measure = "Caster level" if isinstance(entry, Spell) else entry.amount.capitalize()
    level = spin_box(
        measure, 1, 99, most_amount(sheet, entry) if isinstance(entry, Status) else usual_level(sheet, entry)
    )
    lasts = line_edit("Duration", placeholder=entry.duration or "until it is ticked off; or: 3 rounds, 10 min")
    fitting = [h for h in sheet.inventory if h.carried and (h.gear.weapon if entry.on == "weapon" else h.gear.armor)]
    on = combo_box("On", [("What is in use", ""), *((holding.name, holding.item.id) for holding in fitting)])

    def start(table: Table) -> Change:
        rounds = parse_span(lasts.text()) if lasts.text().strip() else None
        number = level.value() if measure else 0
        put_on = partial(add_effect, entry_id=entry.id, level=number, choice=choice, lasts=rounds)
        first = partial(put_on, creature_id=sheet.creature.id, on=on.currentData() or None)
        steps = [first, *(partial(put_on, creature_id=other) for other in others)]
        return in_one_step(table, f"{entry.name} on {len(steps)} creatures", steps) if others else first(table)

    def submit() -> None:
        if entry.id in sheet.library.shelf(type(entry)):
            document.apply(start)
        else:
            document.apply(
                in_one_step, f"Add {entry.name}", (lambda table: name_alone(table, Status, entry.name), start)
            )

    fields: list[tuple[str, QWidget]] = [(measure, level)] if measure else []
    fields += [("Lasts", lasts), *([("On", on)] if entry.on else [])]
    FormDialog(parent, entry.name, fields, submit, "Add", entry.summary).run()
