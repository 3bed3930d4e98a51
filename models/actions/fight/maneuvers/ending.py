"""What is put right when a fight ends, or creatures leave it."""

from collections.abc import Iterable

from msgspec.structs import asdict

from models.actions.fight.maneuvers.footing import Footing, footings, keep
from models.actions.fight.maneuvers.hands import take
from models.actions.fight.maneuvers.holds import change_holds
from models.actions.fight.maneuvers.saddle import dismount
from models.actions.fight.play import Deed, Play, perform
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.creature.creature import Creature
from models.encounter.records import Figure
from models.gear.item import Item


class LetGo(Deed, frozen=True):
    """Those who are about to leave the fight are out of any grapple, and leave any rider or mount that stays."""

    kind = "let go"
    creatures: tuple[str, ...]

    def play(self, play: Play) -> str:
        for creature, found in footings(play.table).items():
            change_holds(play, [hold for hold in found.holds if {hold.holder, hold.held} & set(self.creatures)])
            if found.mount and (creature in self.creatures) != (found.mount in self.creatures):
                dismount(play, creature)
        return ""


def let_go(table: Table, figures: Iterable[Figure]) -> Change:
    fight = Fight.running(table.campaign)
    creatures = tuple(f.creature for f in figures if f.creature and fight and f.encounter == fight.encounter.id)
    return perform(table, LetGo(creatures=creatures)) if creatures else Change("")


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
