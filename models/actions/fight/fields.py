"""The fields by which a move's form names creatures in the fight."""

from collections.abc import Iterator

from models.campaign.desk import OneOf, Option, Values
from models.campaign.fight import Fight
from models.campaign.table import Table

_NO_FIGHT = "no fight is running"


def _present(table: Table, _: Values) -> Iterator[Option]:
    fight = Fight.running(table.campaign)
    return (Option(creature, table.creature(creature).name) for creature in (fight.creatures if fight else ()))


def _others(table: Table, values: Values) -> Iterator[Option]:
    return (option for option in _present(table, values) if option.value != values.get("actor"))


ACTOR = OneOf("actor", "Who", _present, _NO_FIGHT)
TARGET = OneOf("target", "Target", _others, "there is nobody else in the fight")
