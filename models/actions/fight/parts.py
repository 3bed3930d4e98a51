"""All the parts of a fight that are in force: the SRD's, then the house rules'."""

from functools import cache
from importlib import import_module
from typing import TypeVar

from models.campaign.combat import FightParts
from models.campaign.table import Table

V = TypeVar("V")
_NO_PARTS = FightParts()

# The modules of this package that have `PARTS` or a deed, in the order in which their hooks run.
_SUBJECTS = (
    "order.turns",
    "checking",
    "order.initiative",
    "order.board",
    "order.joining",
    "setup.ending",
    "attack.strike",
    "maneuvers.holds",
    "maneuvers.rake",
    "attack.stances",
    "attack.poisoning",
    "attack.ammunition",
    "attack.weapon_magic",
    "health.wounds",
    "health.conditions",
    "health.afflictions",
    "health.recovery",
    "health.dying",
    "health.killing",
    "health.raising",
    "health.each_turn",
    "order.hindrance",
    "heads.biting",
    "heads.severing",
    "health.wound_moves",
    "magic.casting",
    "wards.antimagic",
    "wards.images",
    "wards.wards",
    "health.golems",
    "wards.dispelling",
    "wards.summoning",
    "maneuvers.parts",
    "wards.rebounds",
    "wards.magic_moves",
    "magic.specials",
    "uses",
    "skirmish.parts",
    "skirmish.siege",
)


@cache
def _srd_parts() -> FightParts:
    modules = (import_module(f"{__package__}.{name}") for name in _SUBJECTS)
    return sum((getattr(module, "PARTS", FightParts()) for module in modules), FightParts())


def parts(table: Table) -> FightParts:
    own = table.ruleset.combat.parts
    return _srd_parts() if own == _NO_PARTS else _srd_parts() + own


def adjusted(table: Table, value: V) -> V:
    """A `Check`, a `Swing` or any other value, as the rules in force change it. Nothing is rolled or spent."""
    for value_type, adjust in parts(table).adjustments:
        if isinstance(value, value_type):
            value = adjust(table, value)
    return value
