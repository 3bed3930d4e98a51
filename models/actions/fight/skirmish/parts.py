"""All that units add to a fight."""

from models.actions.fight.skirmish import members, orders, reckoning, scaling

PARTS = scaling.PARTS + members.PARTS + orders.PARTS + reckoning.PARTS
