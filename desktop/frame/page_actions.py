"""The main actions that belong to one page and are in no menu, for the palette to offer from any page."""

from operator import attrgetter
from typing import NamedTuple

from PySide6.QtWidgets import QAbstractButton, QTabWidget, QWidget

from desktop.frame.workspace import Workspace
from views.widgets.view import focus_on

_CREATURE, _DESIGN = "a creature", "a creature, and a design that the rules allow"
_ARMY, _UNITS = "an army; make one with “New army”", "an army with units"


class PageAction(NamedTuple):
    text: str
    control: str  # the attribute of the page, or of its tab, that is pressed or given the keyboard
    needs: str = ""  # what is lacking while that control is disabled or hidden
    tab: str = ""  # of the Party or Campaign page


PAGE_ACTIONS = {
    "Party": (
        PageAction("Add a feat…", "add", tab="Feats"),
        PageAction("Spend skill points", "skills", tab="Skills"),
        PageAction("Set ability scores", "scores", tab="Build"),
        PageAction("Learn a spell…", "learn", "a class with a spellbook or spells known", "Spells"),
        PageAction("Prepare a spell…", "prepare", "a class that prepares spells", "Spells"),
    ),
    "Armory": (
        PageAction("Design a weapon, armor or shield…", "choose_button"),
        PageAction("Improve an owned item…", "owned_button", _CREATURE),
        PageAction("Buy the design", "buy_button", _DESIGN),
        PageAction("Send the design to the workshop…", "send_button", _DESIGN),
        PageAction("Save the design to the compendium…", "save_button", "a design that the rules allow"),
        PageAction("Upgrades within a budget", "upgrades.budget"),
    ),
    "Workshop": (
        PageAction("New job: craft an item…", "new", _CREATURE),
        PageAction("Upgrade an item…", "upgrade", _CREATURE),
        PageAction("Invent a custom magic item…", "custom", _CREATURE),
        PageAction("Work until the job is done", "jobs.work", "a job"),
        PageAction("What can I make now?", "ideas.search"),
    ),
    "Load": (PageAction("Who carries what", "table"),),
    "Encounter": (
        PageAction("New encounter…", "prepare.new"),
        PageAction("Add creatures to the encounter…", "prepare.figures.add", "a prepared encounter"),
        PageAction("Start the fight", "prepare.fight", "a prepared encounter with creatures in it"),
    ),
    "Skirmish": (
        PageAction("New army…", "new_army"),
        PageAction("Add units to the army…", "add", _ARMY),
        PageAction("Who wins the battle?…", "who_wins", "two armies with units"),
        PageAction("Fight a battle of armies…", "fight", _UNITS),
        PageAction("Enter the army's results from cards", "enter", _UNITS),
    ),
    "Campaign": (PageAction("Add treasure to the stash", "stash.typed", tab="Treasure"),),
    "Compendium": (
        PageAction("Search the compendium", "search"),
        PageAction("Choose a folder of rules text", "rules.button"),
    ),
    "Rules": (
        PageAction("Search the house rules", "search"),
        PageAction("Print the house rules' handout…", "print_button", "a house rule that is on"),
    ),
}


def run_action(workspace: Workspace, page: str, action: PageAction) -> None:
    view = workspace.show_page(page)
    if page == "Encounter":
        view.show_prepared()
    if action.tab:
        view = view.show_tab(action.tab)
    control: QWidget = attrgetter(action.control)(view)
    _turn_tabs_to(control)
    focus_on(view)
    if not (control.isEnabled() and control.isVisibleTo(view)):
        workspace.document.refused.emit(f"“{action.text.rstrip('…')}” needs {action.needs}")
    elif isinstance(control, QAbstractButton):
        control.click()
    else:
        focus_on(control)


def _turn_tabs_to(control: QWidget) -> None:
    for tabs in control.window().findChildren(QTabWidget):
        for number in range(tabs.count()):
            if (tab := tabs.widget(number)) and tab.isAncestorOf(control):
                tabs.setCurrentIndex(number)
