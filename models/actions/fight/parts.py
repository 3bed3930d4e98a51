"""All the parts of a fight that are in force: the SRD's, then the house rules'."""

from functools import cache
from importlib import import_module
from typing import TypeVar

from models.campaign.combat import FightParts
from models.campaign.table import Table

V = TypeVar("V")

# The modules of this package that have `PARTS` or a deed, in the order in which their hooks run.
_SUBJECTS = (
    "turns",
    "checking",
    "initiative",
    "board",
    "joining",
    "ending",
    "strike",
    "maneuvers.holds",
    "stances",
    "poisoning",
    "ammunition",
    "weapon_magic",
    "wounds",
    "conditions",
    "afflictions",
    "recovery",
    "dying",
    "killing",
    "raising",
    "each_turn",
    "hindrance",
    "wound_moves",
    "casting",
    "antimagic",
    "images",
    "wards",
    "golems",
    "dispelling",
    "summoning",
    "maneuvers.parts",
    "rebounds",
    "magic_moves",
    "specials",
    "uses",
    "skirmish.parts",
    "siege",
)


@cache
def _srd_parts() -> FightParts:
    modules = (import_module(f"{__package__}.{name}") for name in _SUBJECTS)
    return sum((getattr(module, "PARTS", FightParts()) for module in modules), FightParts())


def parts(table: Table) -> FightParts:
    return _srd_parts() + table.ruleset.combat.parts


def adjusted(table: Table, value: V) -> V:
    """A `Check`, a `Swing` or any other value, as the rules in force change it. Nothing is rolled or spent."""
    for value_type, adjust in parts(table).adjustments:
        if isinstance(value, value_type):
            value = adjust(table, value)
    return value
