"""The GM's own changes to a crowd: adding one, setting its state, and saying who is in it."""

from typing import Any

from msgspec.structs import replace

from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.play import Deed, Play, perform
from models.actions.fight.setup.staging import check_room, checked_name, remove_figures
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.records import Figure
from models.houserules.hazards.crowds.crowd import MOODS, Carried, Crowd, Presence, Way, crowds_in, get_crowd, name_of
from models.houserules.hazards.crowds.press import keep, place
from models.houserules.hazards.naming import next_name
from models.stats.size import Size

NOBODY, FRIENDS, EVERYONE = "Nobody", "The party's side", "Everyone"
_SIDE = "Crowd"  # no side of the encounter's, and so shown by this name


class SetCrowd(Deed, frozen=True):
    kind = "set a crowd"
    crowd: Crowd
    label: str

    def play(self, play: Play) -> str:
        keep(play, self.crowd)
        if Fight.running(play.table.campaign):
            play.say(f"{name_of(play.table, self.crowd)}: {', '.join(state_words(self.crowd))}.")
        return self.label


class PlaceInCrowd(Deed, frozen=True):
    """With no save, as when a crowd closes around someone."""

    kind = "place in a crowd"
    crowd: str
    creature: str
    inside: bool = True
    heading: Way = "with"
    carried: Carried = "ask"

    def play(self, play: Play) -> str:
        crowd = get_crowd(play.table, self.crowd)
        place(play, crowd, self.creature, Presence(self.heading, self.carried) if self.inside else None)
        label = f"{play.name(self.creature)} is {'in' if self.inside else 'out of'} {name_of(play.table, crowd)}"
        play.say(f"{label}.", about=self.creature)
        return label


class Disperse(Deed, frozen=True):
    kind = "disperse a crowd"
    crowd: str

    def play(self, play: Play) -> str:
        crowd = get_crowd(play.table, self.crowd)
        if crowd.owner:
            raise MusterError("a mob is a creature; remove it as you would any other")
        label = f"{name_of(play.table, crowd)} disperses"
        keep(play, replace(crowd, inside={}))
        play.say(f"{label}.")
        play.delete(*Crowd.records(play.table.campaign, play.table.campaign.get(Figure, crowd.id)))
        play.do(remove_figures(play.table, [crowd.id]))
        return label


def state_words(crowd: Crowd) -> list[str]:
    flow = f"flows toward {crowd.toward}" if crowd.toward else "flowing"
    heavy = crowd.heavy and not crowd.owner
    return [MOODS[crowd.mood], *["heavy"] * heavy, *["cannot flee"] * crowd.cornered, *[flow] * crowd.flows]


def add_crowd(
    table: Table, encounter: str, name: str = "", who: str = NOBODY, size: str = "medium", **state: Any
) -> Change:
    """The new figure is the change's first record."""
    fight = Fight.of(table.campaign, encounter)
    check_room(fight, 1)
    name = checked_name(name or next_name(fight, "Crowd"), "a crowd")
    figure = Figure(id=table.new_id(), encounter=encounter, name=name, side=_SIDE)
    added = Change("", (figure,))
    added = added.then(set_initiative(table.after(added), [figure.id], 0))
    elsewhere = {each for other in crowds_in(table, fight) for each in (other.owner, *other.inside)}
    chosen = (f for f in fight.figures if who == EVERYONE or (who == FRIENDS and fight.encounter.side(f.side).friendly))
    inside = {f.creature: Presence() for f in chosen if f.creature and f.creature not in elsewhere}
    crowd = Crowd(id=figure.id, size=Size(size), inside=inside, **state)
    label = f"Add {figure.name}"
    return replace(added.then(perform(table.after(added), SetCrowd(crowd=crowd, label=label))), label=label)


def change_crowd(table: Table, crowd: str, **state: Any) -> Change:
    """A mob's members are its creature, whatever is given here."""
    state |= {"size": Size(state["size"])} if "size" in state else {}
    changed = replace(get_crowd(table, crowd), **state)
    return perform(table, SetCrowd(crowd=changed, label=f"Change {name_of(table, changed)}"))
