"""Moving the campaign's one clock."""

from msgspec.structs import replace

from models.actions.events import Rested, TimePassing
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import HOUR, span_text
from models.core.errors import MusterError
from models.creature.creature import Creature

NIGHT = 8 * HOUR


def pass_time(table: Table, rounds: int) -> Change:
    if rounds <= 0:
        raise MusterError("the clock moves only forward; undo takes it back")
    return Change(f"Let {span_text(rounds)} pass", events=(TimePassing(table.campaign.now + rounds),))


def rest(table: Table) -> Change:
    """Eight hours pass, and everyone wakes healed by their level, with their daily uses back."""
    rested = (Rested(creature.id) for creature in table.campaign.all(Creature))
    events = (TimePassing(table.campaign.now + NIGHT), *rested)
    return Change("Rest for the night", log=table.log("Everyone rests for the night."), events=events)


def rename_campaign(table: Table, name: str) -> Change:
    if not name.strip():
        raise MusterError("a campaign needs a name")
    return Change("Rename the campaign", (replace(table.campaign.info, name=name.strip()),))
