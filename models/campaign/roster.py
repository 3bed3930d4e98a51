"""Which creatures a list offers. Extras belong to their encounters, and would flood any other."""

from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.creature.creature import Creature


def regulars(campaign: Campaign) -> list[Creature]:
    """All but the extras, in the order of their making."""
    found = (creature for role in ("pc", "npc", "troop") for creature in campaign.where(Creature, "role", role))
    return sorted(found, key=lambda creature: creature.id)


def at_hand(campaign: Campaign) -> list[Creature]:
    """The regulars, and then the extras of the fight that is running: all whom a spell or a remedy can reach."""
    fight = Fight.running(campaign)
    fighting = (campaign.get(Creature, creature_id) for creature_id in (fight.creatures if fight else ()))
    return [*regulars(campaign), *(creature for creature in fighting if creature.role == "extra")]


def party(campaign: Campaign) -> list[Creature]:
    """The player characters who are active, without their companions."""
    return [each for each in campaign.where(Creature, "role", "pc") if each.standing == "active" and not each.master]
