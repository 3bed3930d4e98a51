"""Playing the sample's story."""

from collections.abc import Callable
from random import Random
from typing import Any

from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.campaign.records import Info
from models.core.change import Change, LogLine
from models.core.clock import DAY, HOUR, MINUTE
from models.creature.creature import Creature
from models.houserules.switches import table_for


class Story:
    """Plays actions in turn, as a GM would, and keeps their log."""

    def __init__(self) -> None:
        info = Info(name="Siege of Harrow Ford", now=11 * DAY + 14 * HOUR + 18 * MINUTE, point_buy=35)
        self.table = table_for(Campaign([info]), Random(0))
        self.log: tuple[LogLine, ...] = ()

    def do(self, action: Callable[..., Change], *arguments: Any, **keywords: Any) -> str:
        """Returns the id of the first record that the action puts."""
        change = settle(self.table, action(self.table, *arguments, **keywords))
        self.table, self.log = self.table.after(change), self.log + change.log
        return change.put[0].id if change.put else ""

    def who(self, name: str) -> str:
        return next(creature.id for creature in self.table.campaign.all(Creature) if creature.name == name)
