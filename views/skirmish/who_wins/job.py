"""The trials as work for another thread, which the window can watch and stop."""

from models.actions.fight.skirmish.trials import forces_of
from models.campaign.campaign import Campaign
from models.encounter.trials.forces import Assumptions, Entrant
from models.encounter.trials.verdict import Verdict, verdict_on
from views.widgets.work import table_apart


class Job:
    def __init__(
        self, campaign: Campaign, entrants: list[Entrant], assumptions: Assumptions, wounded: bool, runs: int
    ) -> None:
        self._campaign, self._entrants, self._assumptions, self._wounded = campaign, entrants, assumptions, wounded
        self.runs, self.done, self.stopped = runs, 0, False

    def __call__(self) -> Verdict | None:
        forces = forces_of(table_apart(self._campaign), self._entrants, self._wounded)
        return verdict_on(forces, self._assumptions, self.runs, go_on=self._go_on)

    def _go_on(self, done: int) -> bool:
        self.done = done
        return not self.stopped
