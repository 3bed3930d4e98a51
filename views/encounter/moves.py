"""The rules' moves and the registered dialogs, as commands for one actor and one selection."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.fight.parts import parts
from models.campaign.desk import RuleAction, Values
from models.campaign.records import Setting
from models.creature.situation import Situation
from models.encounter.records import Figure
from views.document import Document
from views.encounter.command import Command
from views.encounter.dialogs import DIALOGS, Dialog
from views.widgets.lazy import load

_FILLED = ("actor", "target")


def move_commands(
    parent: QWidget, document: Document, actor: Figure | None, chosen: list[Figure], situation: Situation
) -> Iterator[Command]:
    """A form's tick that is named for a situation, such as flanking, starts as the attack panel has it."""
    table, creature = document.table, (actor and actor.creature) or ""
    selected = [figure.creature for figure in chosen if figure.creature]
    for dialog in DIALOGS:
        run = partial(_open, dialog, parent, document, creature, selected)
        if dialog.offered is None:
            yield Command(dialog.label, dialog.group, dialog.key, run)
        elif actor and creature:
            yield Command(dialog.label, dialog.group, dialog.key, run, offered=partial(dialog.offered, table, actor))
    given: dict[str, Setting] = {assumed.entry: True for assumed in situation.assumed}
    given |= zip(_FILLED, (creature, next(iter(selected), "")), strict=True)
    for move in parts(table).moves if actor else ():
        action, names = move.action, [field.id for field in move.action.fields]
        if actor and (creature or "actor" not in names):
            values = {name: given[name] for name in names if given.get(name)}
            label = action.label + "…" * _has_form(action)
            run = partial(_make, parent, document, action, values)
            yield Command(label, move.group, move.key, run, action.help, partial(move.offered, table, actor))


def _has_form(action: RuleAction) -> bool:
    return action.outlook is not None or any(field.id not in _FILLED for field in action.fields)


def _make(parent: QWidget, document: Document, action: RuleAction, values: Values) -> None:
    """At once, if there is nothing to fill in or to foresee. One's own row is no choice of a target."""
    if _has_form(action) or len(set(values.values())) < len(action.fields):
        load("rules.action_form.ask")(parent, document, action, values)
    else:
        document.apply(action.perform, values)


def _open(dialog: Dialog, parent: QWidget, document: Document, actor: str, selected: list[str]) -> None:
    load(dialog.opens)(parent, document, actor, selected)
