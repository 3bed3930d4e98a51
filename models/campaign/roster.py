"""Which creatures a list offers. Extras belong to their encounters, and would flood any other."""

from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.creature.creature import Creature

# The creature that holds what the party has in common. No list has it, and its id sorts before every other.
STASH, STASH_NAME = "0-stash", "Party stash"


def regulars(campaign: Campaign) -> list[Creature]:
    """All but the extras, in the order of their making."""
    found = (creature for role in ("pc", "npc", "troop") for creature in campaign.where(Creature, "role", role))
    return sorted(found, key=lambda creature: creature.id)


def at_hand(campaign: Campaign) -> list[Creature]:
    """The regulars, and then the extras of the fight that is running: all whom a spell or a remedy can reach."""
    fight = Fight.running(campaign)
    fighting = (campaign.get(Creature, creature_id) for creature_id in (fight.creatures if fight else ()))
    return [*regulars(campaign), *(creature for creature in fighting if creature.role == "extra")]


def in_play(campaign: Campaign, also: str = "") -> list[Creature]:
    """The active characters and NPCs, and `also` whatever it is: those who can be paid, or set to work."""
    return [c for c in regulars(campaign) if c.id == also or (c.role != "troop" and is_active(campaign, c))]


def party(campaign: Campaign) -> list[Creature]:
    """The player characters who are active, without their companions."""
    return [each for each in campaign.where(Creature, "role", "pc") if each.standing == "active" and not each.master]


def head_of(campaign: Campaign, creature: Creature) -> Creature:
    """Whom it goes about with: its master or its leader, or theirs; or else itself."""
    owner = campaign.find(Creature, creature.master) or creature
    return leader_of(campaign, owner) or owner


def leader_of(campaign: Campaign, creature: Creature) -> Creature | None:
    """Of a cohort, a mount or a follower. Only an NPC is one, and a bond comes first."""
    return campaign.find(Creature, creature.leader) if creature.role == "npc" and not creature.master else None


def standing_of(campaign: Campaign, creature: Creature) -> str:
    """Its own; but a bonded companion leaves play with its master."""
    master = campaign.find(Creature, creature.master)
    return master.standing if master and creature.standing == "active" else creature.standing


def is_active(campaign: Campaign, creature: Creature) -> bool:
    return standing_of(campaign, creature) == "active"


def company(campaign: Campaign) -> list[Creature]:
    """The party, each followed by their active companions, cohorts and mounts."""
    return [each for head in party(campaign) for each in _with_train(campaign, head)]


def _with_train(campaign: Campaign, head: Creature) -> list[Creature]:
    led = (each for each in campaign.where(Creature, "leader", head.id) if leader_of(campaign, each))
    owners = (head, *(each for each in led if each.standing == "active"))
    train = (each for owner in owners for each in (owner, *campaign.where(Creature, "master", owner.id)))
    return [each for each in train if each.standing == "active"]


def player_side(campaign: Campaign) -> list[Creature]:
    """The party with its bonded companions: all that the players run."""
    return [each for each in campaign.where(Creature, "role", "pc") if is_active(campaign, each)]


def group_of(campaign: Campaign, creature: Creature) -> str:
    """Where a list puts it: under its head's role; or apart, if it is "retired" or "dead"."""
    standing, head = standing_of(campaign, creature), head_of(campaign, creature)
    if standing != "active":
        return standing
    return head.role if head.standing == "active" else creature.role
