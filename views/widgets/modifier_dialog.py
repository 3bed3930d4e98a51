"""Adding or changing a modifier of the user's own."""

import re

from PySide6.QtWidgets import QWidget

from models.actions.creatures import edit_creature
from models.core.errors import MusterError
from models.creature.labels import stat_label
from models.stats.modifier import BonusType, Modifier, Op
from models.stats.targets import TARGETS
from views.document import Document
from views.widgets.controls import combo_box, line_edit, row
from views.widgets.forms import FormDialog

OPS = {Op.ADD: "Add", Op.SET: "Set to", Op.FLOOR: "At least", Op.CAP: "At most", Op.SCALE: "Percent"}
_NOT_FOR_USERS = (BonusType.BASE, BonusType.RANKS, BonusType.ABILITY, BonusType.PRINTED)
_TAG_WORDS = {"vs": "vs", "against": "vs", "versus": "vs", "when": "when", "while": "when", "for": "for"}


def edit_modifier(
    document: Document, parent: QWidget, creature_id: str, modifier: Modifier, place: int | None = None
) -> None:
    """Start from `modifier`; the result replaces the creature's own modifier at `place`, or is added."""
    sheet = document.table.sheet(creature_id)
    labels = TARGETS | {key: stat_label(sheet, key) for key in (*sheet.keys, modifier.target) if key not in TARGETS}
    target = combo_box("Number", sorted((text, key) for key, text in labels.items()), modifier.target)
    source = line_edit("Name", modifier.source, "Blessing of the ford")
    op = combo_box("Operation", ((text, op.value) for op, text in OPS.items()), modifier.op.value)
    value = line_edit("Value", str(modifier.value), "2, -1, or level // 2")
    types = sorted(kind.value for kind in BonusType if kind not in _NOT_FOR_USERS)
    bonus_type = combo_box("Bonus type", ((name, name) for name in types), modifier.type.value)
    when = line_edit("Condition", modifier.when, "always; or: against dragon, when charging")

    def submit() -> None:
        if not source.text().strip():
            raise MusterError("give it a name, which the breakdown will show")
        typed = value.text().strip()
        made = Modifier(
            target.currentData(),
            BonusType(bonus_type.currentData()),
            int(typed) if re.fullmatch(r"[+-]?[0-9]{1,8}", typed) else typed,
            Op(op.currentData()),
            as_condition(when.text()),
            source.text().strip(),
        )
        modifiers = list(document.table.creature(creature_id).modifiers)
        at = len(modifiers) if place is None else place
        modifiers[at : at + 1] = [made]
        document.apply(edit_creature, creature_id, made.source, modifiers=tuple(modifiers))

    fields = (
        ("Name", source),
        ("Number", target),
        ("Amount", row(op, (value, 1))),
        ("Bonus type", bonus_type),
        ("Only", when),
    )
    FormDialog(parent, "Own modifier", fields, submit, "Add" if place is None else "Change").run()


def as_condition(typed: str) -> str:
    """Plain words as tags: "against dragon" is "vs:dragon". A clause that is a tag already stays as it is."""
    clauses = []
    for clause in filter(None, map(str.strip, typed.split(","))):
        first, _, rest = clause.partition(" ")
        kind = _TAG_WORDS.get(first.lower().rstrip(".")) if rest else None
        clauses.append(clause if ":" in clause else f"{kind}:{rest}" if kind else f"when:{clause}")
    return ", ".join(clauses)
