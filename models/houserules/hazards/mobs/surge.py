"""A mob moves into a foe's squares."""

from models.actions.fight.fields import TARGET
from models.actions.fight.maneuvers.maneuver import Maneuver, move
from models.actions.fight.maneuvers.moving import danger
from models.actions.fight.maneuvers.opportunity import provoke
from models.actions.fight.play import Play
from models.campaign.fight import figure_in_fight
from models.campaign.table import Table
from models.core.errors import MusterError
from models.encounter.openings import is_incorporeal
from models.encounter.vitality import is_out
from models.houserules.hazards.crowds.checks import REFLEX, crowd_check, itemized_odds
from models.houserules.hazards.crowds.crowd import MOB, Crowd, Presence, crowd_of
from models.houserules.hazards.crowds.parts import GROUP, KEY
from models.houserules.hazards.crowds.press import place
from models.houserules.hazards.crowds.turn import entangle_or_not


class Surge(Maneuver, frozen=True, kw_only=True):
    kind = "mob surges"
    target: str

    def _crowd(self, table: Table) -> Crowd:
        figure, name = figure_in_fight(table.campaign, self.actor), table.creature(self.actor).name
        if not figure or not (crowd := crowd_of(table, figure)):
            raise MusterError(f"{name} is no mob in this fight")
        if self.target in crowd.inside:
            raise MusterError(f"{table.creature(self.target).name} is in {name} already")
        return crowd

    def _saves(self, table: Table) -> bool:
        return not is_out(table.sheet(self.target)) and not is_incorporeal(table.sheet(self.target))

    def outlook(self, table: Table) -> str:
        odds = itemized_odds(table, crowd_check(table, self._crowd(table), self.target, REFLEX))
        save = f"\n{table.creature(self.target).name}, or entangled: {odds}." * self._saves(table)
        return danger(table, self.actor, self.target) + save

    def play(self, play: Play) -> str:
        self._crowd(play.table)
        provoke(play, self.actor, self.target, moving=True)
        if is_out(play.sheet(self.actor)):
            return f"{play.name(self.actor)} is stopped"
        crowd = self._crowd(play.table)
        place(play, crowd, self.target, Presence())
        label = self.told(play, f"{play.name(self.actor)} closes around {play.name(self.target)}")
        if self._saves(play.table):
            entangle_or_not(play, crowd, crowd_check(play.table, crowd, self.target, REFLEX))
        return label


SURGE = move(
    Surge,
    "Close around a foe",
    "The mob enters its squares, which provokes. The foe is then in a heavy crowd.",
    TARGET,
    group=GROUP,
    key=f"Alt+{KEY}",
    when=lambda table, actor: table.sheet(actor).has(f"has:{MOB}"),
)
