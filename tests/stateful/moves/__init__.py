"""What a user can do, by page. Each public function of these modules is a move, and is given a `User`."""

from importlib import import_module
from inspect import isfunction

PLACES = (
    *("Party", "Armory", "Workshop", "Load", "Encounter", "Skirmish", "Campaign", "Compendium", "Rules"),
    *("Fight", "Clock", "Imports"),  # the Encounter page while a fight runs, and what every page has
)


def _moves_in(module):
    own = (each for each in vars(module).values() if isfunction(each) and each.__module__ == module.__name__)
    return [move for move in own if not move.__name__.startswith("_")]


MOVES = {place: _moves_in(import_module(f"{__name__}.{place.lower()}")) for place in PLACES}
