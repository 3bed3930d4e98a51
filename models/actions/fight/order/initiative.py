"""Giving figures their places in the order of turns."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.checks import Check, stat_check
from models.encounter.records import Figure

# A rank holds the modifier, then a roll-off, then a place in a group, and leaves room between for those who step in.
_MODIFIER, _ROLL_OFF, _STEP = 1 << 42, 1 << 32, 1 << 20
_MOST = 999


class Initiative(Struct, frozen=True):
    """The check that a figure rolls for its place. A rule may adjust it."""

    figure: Figure
    check: Check


class RollInitiative(Deed, frozen=True):
    kind = "initiative"
    groups: tuple[tuple[str, ...], ...]  # of figures; each group shares its first figure's roll

    def play(self, play: Play) -> str:
        for group in filter(None, self.groups):
            figures = [play.table.campaign.get(Figure, figure_id) for figure_id in group]
            if creature := figures[0].creature:
                outcome = play.roll(_check(play.table, figures[0], creature), final=True)
                others = f" and {len(group) - 1} more" if len(group) > 1 else ""
                play.say(f"{play.name(creature)}{others}, initiative: {outcome}.", outcome.detail, creature)
                play.put(*_placed(play.table, figures, outcome.total))
        return "Roll initiative"


def set_initiative(table: Table, figure_ids: Iterable[str], count: int) -> Change:
    """A total that was rolled at the table. Several figures act on it one after another."""
    if abs(count) > _MOST:
        raise MusterError(f"an initiative is from -{_MOST} to {_MOST}")
    figures = [table.campaign.get(Figure, figure_id) for figure_id in figure_ids]
    return Change(f"Set initiative to {count}", _placed(table, figures, count) if figures else ())


def alike_groups(table: Table, figures: Iterable[Figure]) -> tuple[tuple[str, ...], ...]:
    """The GM's creatures of one kind and side together, and everyone else alone."""
    groups: dict[object, list[str]] = {}
    for figure in figures:
        creature = table.creature(figure.creature) if figure.creature else None
        alike = creature and creature.role == "extra" and (creature.race, creature.templates, creature.levels)
        groups.setdefault((alike, figure.side) if alike else figure.id, []).append(figure.id)
    return tuple(map(tuple, groups.values()))


def side_groups(table: Table, figures: Iterable[Figure]) -> tuple[tuple[str, ...], ...]:
    """Each side's extras together, on the roll of its most numerous kind. Characters roll for themselves."""
    groups: dict[str, list[str]] = {}
    for alike in sorted(alike_groups(table, figures), key=len, reverse=True):
        first = table.campaign.get(Figure, alike[0])
        is_extra = first.creature and table.creature(first.creature).role == "extra"
        groups.setdefault(first.side if is_extra else first.id, []).extend(alike)
    return tuple(map(tuple, groups.values()))


def just_before(fight: Fight, figure: Figure, later: Figure) -> Figure:
    """The figure, moved to act directly ahead of another."""
    ahead = [each.rank for each in fight.order if each.initiative == later.initiative and each.rank > later.rank]
    rank = (later.rank + min([later.rank + _STEP, *ahead]) + 1) // 2
    return replace(figure, initiative=later.initiative, rank=rank)


def just_after(fight: Fight, figure: Figure, earlier: Figure) -> Figure:
    behind = [each.rank for each in fight.order if each.initiative == earlier.initiative and each.rank < earlier.rank]
    rank = (earlier.rank + max([earlier.rank - _STEP, *behind])) // 2
    return replace(figure, initiative=earlier.initiative, rank=rank)


def _check(table: Table, figure: Figure, creature_id: str) -> Check:
    own = adjusted(table, Initiative(figure, stat_check(table.sheet(creature_id), "initiative")))
    return adjusted(table, own.check)


def _placed(table: Table, figures: list[Figure], count: int) -> tuple[Figure, ...]:
    """SRD, "Initiative Checks": of those tied, the higher modifier goes first; if that is tied too, they roll off."""
    modifier = _check(table, figures[0], figures[0].creature).bonus.total if figures[0].creature else -_MOST
    others = table.campaign.where(Figure, "encounter", figures[0].encounter)
    taken = {other.rank // _ROLL_OFF for other in others if other.initiative == count}
    rank = max(-_MOST, min(modifier, _MOST)) * _MODIFIER // _ROLL_OFF
    rank += table.dice.randint(1, _MOST) if any(rank <= other <= rank + _MOST for other in taken) else _MOST // 2
    while rank in taken:
        rank += 1
    top = (rank + 1) * _ROLL_OFF
    return tuple(replace(f, initiative=count, rank=top - place * _STEP) for place, f in enumerate(figures, 1))
