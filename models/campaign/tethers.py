"""Which creatures are here by a summoning."""

from models.campaign.campaign import Campaign
from models.creature.creature import Effect
from models.encounter.summons import SUMMONED


def tether(campaign: Campaign, creature_id: str) -> Effect | None:
    """The effect that keeps a summoned creature here."""
    return next((e for e in campaign.where(Effect, "creature", creature_id) if e.active and e.entry == SUMMONED), None)


def summoned_with(campaign: Campaign, one: Effect) -> list[Effect]:
    """The tethers of all that came by the same casting."""
    alike = campaign.where(Effect, "casting", one.casting) if one.casting else (one,)
    return [effect for effect in alike if effect.active]
