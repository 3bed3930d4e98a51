"""Creatures that are added to an encounter while its fight is running."""

from msgspec.structs import replace

from models.actions.fight.order.turns import enter
from models.actions.fight.play import Deed, Play, perform
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.encounter.records import Figure


class Enter(Deed, frozen=True):
    kind = "enter the fight"
    figures: tuple[str, ...]

    def play(self, play: Play) -> str:
        fight = Fight.now(play.table.campaign)
        figures = [fight.campaign.get(Figure, figure_id) for figure_id in self.figures]
        for figure in figures:
            play.say(f"{fight.name(figure)} joins the fight.", about=figure.creature or "")
        enter(play, figures)
        return "Join the fight"


def brought_in(table: Table, added: Change, hidden: bool = False, surprised: bool = False) -> Change:
    """One of staging's changes. If the fight is running, its new figures roll initiative."""
    put = tuple(replace(r, hidden=hidden, surprised=surprised) if isinstance(r, Figure) else r for r in added.put)
    added, fight = replace(added, put=put), Fight.running(table.campaign)
    new = tuple(r.id for r in put if isinstance(r, Figure) and fight and r.encounter == fight.encounter.id)
    return added.then(perform(table.after(added), Enter(figures=new))) if new else added
