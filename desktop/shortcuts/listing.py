"""Every shortcut, gathered from where it is declared."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from desktop.frame.menus import Command
from models.actions.fight.order.turns import StartFight
from models.actions.fight.parts import parts
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_monsters
from models.campaign.table import Table
from models.core.change import Change
from models.encounter.records import FOES, PARTY
from models.store.campaign_file import create_campaign
from views.document import Document
from views.encounter.fight_view import FightView
from views.widgets import keys


class Shortcut(NamedTuple):
    place: str
    keys: str  # with "; " between alternatives
    does: str


FIGHT = "In a fight"
_DECLARED: dict[str, type[keys.Keys]] = {
    "New character, level up": keys.GuideKey,
    "Gear and Load": keys.GearKey,
    "Adding gear": keys.ShoppingKey,
    "Spells": keys.SpellKey,
    "A spell's targets": keys.TargetKey,
    "Spell routines": keys.RoutineKey,
    "Armory": keys.ArmoryKey,
    "Workshop": keys.WorkshopKey,
    "Skirmish": keys.SkirmishKey,
    "The stash": keys.StashKey,
    "Compendium": keys.CompendiumKey,
    "Writing homebrew": keys.HomebrewKey,
    "Rules": keys.RulesKey,
    "Importing": keys.ImportKey,
}
# Keys that a control reads for itself, and that no command or declaration names.
_OF_CONTROLS = {
    FIGHT: {
        "M": "The turn's menu, with all that can be done",
        "P; K; Y": "The attacker's own situations, such as Power Attack",
        "0 to 9": "Begin to type damage",
        "Ctrl+Space; Ctrl+A": "Select one more row; select all",
        "Esc": "Back to the board, and to whoever's turn it is",
    },
    "A waiting question": {"Return": "Roll, or take the roll typed", "?": "All answers", "Esc": "Dismiss it"},
    "Preparing encounters": {"Ctrl+Shift+E": "New encounter", "Ins": "Add creatures", "Ctrl+Return": "Start the fight"},
    "Ending a fight": {"Ctrl+Return": "Accept"},
    "Player window": {"F11": "Full screen, or not"},
    "A fire's plan": {"Shift+Arrows": "Mark squares", "Space": "Paint them", "Del": "Erase them"},
    "Calendar": {"PgUp; PgDown": "Another month", "Home; End": "Today; the month's last day"},
    "A portrait": {"Ctrl+V": "Paste a picture"},
    "Abilities and skills": {"+; -": "Raise or lower", "0 to 9": "Type the number"},
    "Dice": {"Up; Down": "Earlier rolls"},
    "Any tabs": {"Ctrl+Tab; Ctrl+Shift+Tab": "The next tab; the one before"},
    "Any table": {"Space": "Tick", "Return": "Edit, roll or open", "Del": "Remove"},
}


def shortcuts(menus: Mapping[str, Iterable[Command | None]], table: Table | None) -> list[Shortcut]:
    """With those of the house rules that are on at the table."""
    found = [
        Shortcut(f"{title.replace('&', '')} menu", command.keys, command.text)
        for title, commands in menus.items()
        for command in commands
        if command and command.keys
    ]
    found += (Shortcut(place, key.keys, key.does) for place, declared in _DECLARED.items() for key in declared)
    found += _in_a_fight(table)
    found += (Shortcut(place, *each) for place, own in _OF_CONTROLS.items() for each in own.items())
    return found


def _in_a_fight(table: Table | None) -> Iterator[Shortcut]:
    labels: dict[str, list[str]] = {}
    moves = ((move.key, move.action.label) for move in (parts(table).moves if table else ()))
    for key, label in dict.fromkeys((key, label.rstrip("…")) for key, label in (*_board_keys(), *moves) if key):
        labels.setdefault(key, []).append(label)
    return (Shortcut(FIGHT, key, ", or ".join(each)) for key, each in labels.items())


@cache
def _board_keys() -> list[tuple[str, str]]:
    """A board makes its commands for whoever is acting, so one is asked in a scratch fight, with each weapon."""
    with TemporaryDirectory() as folder:
        create_campaign(path := Path(folder, "keys.muster"), Change(""))
        document = Document(path)
        try:
            _start_a_fight(document)
            view, found = FightView(document, lambda: None), list[tuple[str, str]]()
            view.refresh()
            for _ in range(view.attack.weapon.count()):
                found += ((command.key, command.label) for command in view.commands())
                view.attack.next_weapon()
            view.deleteLater()
        finally:
            document.close()
    return found


def _start_a_fight(document: Document) -> None:
    encounter = document.apply(add_encounter, "Keys").put[0].id
    for side in (PARTY, FOES):
        document.apply(add_monsters, encounter, document.library.creatures.find("goblin"), side=side)
    document.apply(perform, StartFight(encounter=encounter))
