"""The GM's own changes to the figures of a running fight: their order, their sides, and who is there."""

from collections.abc import Sequence

from msgspec.structs import replace

from models.actions.creatures import edit_creature
from models.actions.fight.maneuvers.ending import let_go
from models.actions.fight.order.initiative import (
    RollInitiative,
    alike_groups,
    just_after,
    just_before,
    set_initiative,
    side_groups,
)
from models.actions.fight.order.turns import enter
from models.actions.fight.play import Deed, Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.records import Figure


class NewInitiative(Deed, frozen=True):
    """Typed in or rolled again, in the middle of a fight."""

    kind = "new initiative"
    figures: tuple[str, ...]
    count: int | None = None  # None has it rolled
    grouped: bool = False
    by_side: bool = False

    def play(self, play: Play) -> str:
        fight, figures = _chosen(play.table, self.figures)
        if self.count is not None:
            play.do(set_initiative(play.table, self.figures, self.count))
        elif not any(figure.creature for figure in figures):
            raise MusterError(f"{_who(fight, figures)} rolls no initiative; type its count, as in i 10")
        else:
            groups = alike_groups(play.table, figures) if self.grouped else tuple((each,) for each in self.figures)
            RollInitiative(groups=side_groups(play.table, figures) if self.by_side else groups).play(play)
        play.do(_keeping_turns(play.table, self.figures))
        return f"{_who(fight, figures)}: initiative" + ("" if self.count is None else f" {self.count}")


class Rejoin(Deed, frozen=True):
    kind = "rejoin"
    figures: tuple[str, ...]

    def play(self, play: Play) -> str:
        fight, figures = _chosen(play.table, self.figures)
        play.put(*(back := [replace(figure, gone=False) for figure in figures]))
        for figure in figures:
            play.say(f"{fight.name(figure)} rejoins the fight.", hidden=figure.hidden)
        enter(play, back)
        return f"{_who(fight, figures)}: rejoin"


def leave(table: Table, figure_ids: Sequence[str]) -> Change:
    """They take no more turns, and keep their places in case they come back."""
    fight, figures = _chosen(table, figure_ids)
    gone = tuple(replace(figure, gone=True, waiting="", trigger="") for figure in figures)
    log = tuple(line for f in figures for line in table.log(f"{fight.name(f)} leaves the fight.", hidden=f.hidden))
    return Change(f"{_who(fight, figures)}: leave", gone, log=log).then(let_go(table, figures))


def move_in_order(table: Table, figure_id: str, earlier: bool) -> Change:
    """Past its neighbor, whose initiative count it takes."""
    fight, (figure,) = _chosen(table, [figure_id])
    if figure not in fight.order:
        raise MusterError(f"{fight.name(figure)} has no place in the order")
    place = fight.order.index(figure) + (-1 if earlier else 1)
    if not 0 <= place < len(fight.order):
        raise MusterError(f"{fight.name(figure)} is {'first' if earlier else 'last'} already")
    moved = (just_before if earlier else just_after)(fight, figure, fight.order[place])
    change = Change(f"Move {fight.name(figure)} {'up' if earlier else 'down'}", (moved,))
    return change.then(_keeping_turns(table.after(change), [figure_id]))


def change_side(table: Table, figure_ids: Sequence[str], side: str) -> Change:
    fight, figures = _chosen(table, figure_ids)
    moved = tuple(replace(figure, side=side, target="") for figure in figures if figure.side != side)
    return Change(f"{_who(fight, figures)}: to {fight.encounter.side(side).name}", moved)


def hide(table: Table, figure_ids: Sequence[str], hidden: bool) -> Change:
    fight, figures = _chosen(table, figure_ids)
    changed = tuple(replace(figure, hidden=hidden) for figure in figures if figure.hidden != hidden)
    return Change(f"{'Hide' if hidden else 'Reveal'} {_who(fight, figures)}", changed)


def rename(table: Table, figure_id: str, name: str) -> Change:
    figure = table.campaign.get(Figure, figure_id)
    if not (name := " ".join(name.split())):
        raise MusterError("a figure needs a name")
    if figure.creature:
        return edit_creature(table, figure.creature, "rename", name=name)
    return Change(f"{figure.name}: rename", (replace(figure, name=name),))


def set_own_dice(table: Table, own: bool) -> Change:
    label = "Players roll their own dice" if own else "Muster rolls for the players"
    return Change(label, (replace(table.campaign.info, own_dice=own),))


def _chosen(table: Table, figure_ids: Sequence[str]) -> tuple[Fight, list[Figure]]:
    fight = Fight.now(table.campaign)
    if not figure_ids:
        raise MusterError("select a figure first")
    return fight, [table.campaign.get(Figure, figure_id) for figure_id in figure_ids]


def _who(fight: Fight, figures: Sequence[Figure]) -> str:
    return fight.name(figures[0]) if len(figures) == 1 else counted(len(figures), "figure")


def _keeping_turns(table: Table, figure_ids: Sequence[str]) -> Change:
    """The count goes back for one who has yet to act and is now ahead of it, so that it acts next."""
    fight, figures = _chosen(table, figure_ids)
    encounter = fight.encounter
    first = max((figure.place for figure in figures if figure.last_round != encounter.round), default=None)
    if first is None or encounter.count is None or first < encounter.count:
        return Change("")
    return Change("", (replace(encounter, count=(first[0], first[1] + 1)),))
