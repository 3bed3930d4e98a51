"""An encounter with its figures, read from a campaign."""

import re
from operator import attrgetter

from models.campaign.campaign import Campaign
from models.core.cached import cached_property
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.encounter.records import Encounter, Figure, Place

_PLACE = attrgetter("initiative", "rank")  # `Figure.place`, without a call for each of hundreds of figures


class Fight:
    def __init__(self, campaign: Campaign, encounter: Encounter) -> None:
        self.campaign = campaign
        self.encounter = encounter

    @classmethod
    def of(cls, campaign: Campaign, encounter_id: str) -> "Fight":
        return cls(campaign, campaign.get(Encounter, encounter_id))

    @classmethod
    def running(cls, campaign: Campaign) -> "Fight | None":
        return next((cls(campaign, each) for each in campaign.where(Encounter, "stage", "running")), None)

    @classmethod
    def now(cls, campaign: Campaign) -> "Fight":
        """The one that is running, for an action that needs one."""
        if fight := cls.running(campaign):
            return fight
        raise MusterError("no fight is running; start one on the Encounter page")

    @property
    def figures(self) -> tuple[Figure, ...]:
        """All of them, in the order in which they were added."""
        return self.campaign.where(Figure, "encounter", self.encounter.id)

    @cached_property
    def order(self) -> list[Figure]:
        """Those who take turns, first to last."""
        return list(self.campaign.derived(Figure, _in_order, self.encounter.id))

    @property
    def creatures(self) -> list[str]:
        """The ids of the creatures that have not left."""
        return [figure.creature for figure in self.figures if figure.creature and not figure.gone]

    @property
    def acting(self) -> Figure | None:
        return self.campaign.find(Figure, self.encounter.turn)

    def figure_of(self, creature_id: str) -> Figure | None:
        own = self.campaign.where(Figure, "creature", creature_id)
        return next((figure for figure in own if figure.encounter == self.encounter.id), None)

    def name(self, figure: Figure) -> str:
        return self.campaign.get(Creature, figure.creature).name if figure.creature else figure.name

    def are_allies(self, first: Figure, second: Figure) -> bool:
        return first.side == second.side or all(self.encounter.side(each.side).friendly for each in (first, second))


def _in_order(campaign: Campaign, encounter_id: str) -> tuple[Figure, ...]:
    figures = campaign.where(Figure, "encounter", encounter_id)
    return tuple(sorted((f for f in figures if f.initiative is not None and not f.gone), key=_PLACE, reverse=True))


def figure_in_fight(campaign: Campaign, creature_id: str) -> Figure | None:
    """The creature's figure in the fight that is running, if there is one and it has not left."""
    fight = Fight.running(campaign)
    figure = fight.figure_of(creature_id) if fight else None
    return figure if figure and not figure.gone else None


def hidden_in(campaign: Campaign, text: str) -> set[str]:
    """The hidden figures of the running fight that a text names. "Goblin 2" does not name "Goblin"."""
    fight = Fight.running(campaign)
    if not fight or not any(figure.hidden for figure in fight.figures):
        return set()
    present = (f for f in fight.figures if not f.creature or campaign.find(Creature, f.creature))
    names = [(figure, fight.name(figure)) for figure in present]
    longest_first = sorted((name for _, name in names if name), key=len, reverse=True)
    named = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", text)
    return {figure.id for figure, name in names if figure.hidden and name in named}


def turn_in_progress(campaign: Campaign) -> tuple[str, int, str] | None:
    """The running encounter, its round and the acting figure: the same for as long as one turn lasts."""
    fight = Fight.running(campaign)
    return (fight.encounter.id, fight.encounter.round, fight.encounter.turn) if fight else None


def present_count(campaign: Campaign) -> Place | None:
    """The place in the round at which whatever begins now will end."""
    fight = Fight.running(campaign)
    return fight.acting.place if fight and fight.acting else None


def is_due(campaign: Campaign, moment: int | None, count: Place | None) -> bool:
    """SRD, "The Combat Round": what lasts for rounds ends just before the initiative count on which it began."""
    if moment is None or moment != campaign.now or count is None or not (fight := Fight.running(campaign)):
        return moment is not None and moment <= campaign.now
    return fight.encounter.count is not None and fight.encounter.count <= count
