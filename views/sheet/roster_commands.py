"""Adding to the roster, from a menu, the sidebar or an empty page."""

from PySide6.QtWidgets import QWidget

from models.actions.creatures import add_monster, duplicate_creature
from models.content.creatures import Monster
from models.core.change import Change
from views.document import Document
from views.widgets.lazy import load
from views.widgets.picker import Choice, pick


def new_character(document: Document, parent: QWidget) -> None:
    load("sheet.build.guide.new_character")(document, parent)


def level_up(document: Document, parent: QWidget) -> None:
    load("sheet.build.guide.level_up")(document, parent)


def add_monster_from_compendium(document: Document, parent: QWidget) -> None:
    choices = [
        Choice(m.name, m, f"CR {m.challenge}, {m.size} {m.type.replace('-', ' ')}") for m in document.library.creatures
    ]
    if monster := pick(parent, "Add a monster", choices, lambda monster: monster.summary):
        add_to_roster(document, monster)


def add_to_roster(document: Document, monster: Monster) -> None:
    _select_new(document, document.act(add_monster, monster))


def duplicate(document: Document) -> None:
    _select_new(document, document.act(duplicate_creature, document.creature_id))


def _select_new(document: Document, change: Change | None) -> None:
    if change:
        document.select(change.put[0].id)
