"""Whether the rules in force have so much to play out, as time passes, that the window should not wait for it."""

from msgspec import Struct

from models.actions.events import TimePassing
from models.campaign.table import Table
from models.core.change import Change


class Workload(Struct, frozen=True):
    """A rule that plays out every round on the clock adjusts this."""

    rounds: int
    heavy: bool = False


def is_slow_to_settle(table: Table, change: Change) -> bool:
    ends = [event.until for event in change.events if isinstance(event, TimePassing)]
    if not ends or not table.ruleset.deadlines:  # so that the SRD's clock loads none of the fight's code
        return False
    from models.actions.fight.parts import adjusted

    return adjusted(table, Workload(max(ends) - table.campaign.now)).heavy
