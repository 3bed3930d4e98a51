"""All that maneuvers add to a fight, but for `holds` and `rake`, which come before any limit or cost of an attack."""

from models.actions.fight.maneuvers import (
    disarm,
    edges,
    grapple,
    hands,
    mounts,
    moving,
    opportunity,
    rush,
    sunder,
    trip,
    turning,
    wrestling,
)
from models.campaign.combat import FightParts

# What can call off an attack comes before what an attack spends.
_SUBJECTS = (mounts, grapple, wrestling, trip, disarm, sunder, rush, edges, turning, moving, hands, opportunity)

PARTS = sum((subject.PARTS for subject in _SUBJECTS), FightParts())
