"""The moves of a fight that deal with wounds, for the selected creature, in a fight or out of one."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from models.actions.fight.health.wound_moves import GROUP
from models.actions.fight.parts import parts
from models.campaign.desk import OneOf
from views.document import Document
from views.rules.action_form import ask


def fill(menu: QMenu, parent: QWidget, document: Document) -> None:
    """With those that can be done to it as it is now."""
    menu.clear()
    table, given = document.table, {"target": document.creature_id}
    for action in (move.action for move in parts(table).moves if move.group == GROUP):
        targets = (field for field in action.fields if isinstance(field, OneOf) and field.id == "target")
        if any(option.value == document.creature_id for field in targets for option in field.options(table, {})):
            menu.addAction(f"{action.label}…", partial(ask, parent, document, action, given))
    if menu.isEmpty():
        menu.addAction("For troops, these are offered in a fight").setEnabled(False)
