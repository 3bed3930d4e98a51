"""Searching and traveling, which take their time from the clock."""

from models.actions.clock import begin
from models.campaign.pace import Stretch, hardships
from models.campaign.records import Passage
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import DAY, span_text
from models.core.words import counted


def search(table: Table, stretch: Stretch) -> Change:
    text = f"The party searches {stretch.what}: {span_text(stretch.rounds)}."
    return begin(table, f"Search {stretch.what}", text, Passage("searching", stretch.rounds))


def travel(table: Table, stretch: Stretch, gait: str = "walk") -> Change:
    """Each whole day of a journey ends with a night's rest."""
    wakings = tuple(DAY * night for night in range(1, stretch.nights + 1))
    passage = Passage("traveling", stretch.rounds, wakings)
    return begin(table, f"Travel {stretch.what}", journey_text(stretch, gait), passage)


def journey_text(stretch: Stretch, gait: str) -> str:
    camps = f", with {counted(stretch.nights, 'night')} of rest" if stretch.nights else ""
    return " ".join(
        (f"The party {gait}s {stretch.what}: {span_text(stretch.rounds)}{camps}.", *hardships(stretch, gait))
    )
