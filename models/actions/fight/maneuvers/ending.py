"""What is put right when a fight ends."""

from msgspec.structs import asdict

from models.actions.fight.maneuvers.footing import Footing, footings, keep
from models.actions.fight.maneuvers.hands import take
from models.actions.fight.maneuvers.holds import change_holds
from models.actions.fight.maneuvers.saddle import dismount
from models.actions.fight.play import Deed, Play
from models.creature.creature import Creature
from models.gear.item import Item


class Disengage(Deed, frozen=True):
    """Grapples end, and what was dropped is picked up. A rider stays on a mount that stays in the campaign."""

    kind = "end maneuvers"

    def play(self, play: Play) -> str:
        for creature, found in footings(play.table).items():
            change_holds(play, found.holds)
            mount = play.table.campaign.find(Creature, found.mount)
            keep(play, creature, **asdict(Footing(mount=found.mount)))
            if found.mount and (not mount or mount.role == "extra"):
                dismount(play, creature)
        for item in play.table.campaign.all(Item):
            if item.is_dropped:
                take(play, item.holder, item.id)
        return ""
