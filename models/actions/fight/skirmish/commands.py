"""What the GM does to the selected units."""

from collections.abc import Sequence
from functools import partial

from models.actions.fight.play import perform
from models.actions.fight.setup.staging import edit_figures
from models.actions.fight.skirmish.members import PutOut, whole_unit
from models.actions.fight.skirmish.splitting import Merge, Split
from models.actions.steps import in_one_step
from models.campaign.fight import figure_in_fight
from models.campaign.skirmish import unit_of
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.unit import MEMBERS


def units_among(table: Table, creature_ids: Sequence[str]) -> list[str]:
    if units := [each for each in creature_ids if (ranks := unit_of(table, each)) and ranks.pool]:
        return units
    raise MusterError("select a unit that is still standing")


def split_or_merge(table: Table, creature_ids: Sequence[str]) -> Change:
    """The first of them says which: units split, and those who were split from one merge."""
    figures = [figure for each in creature_ids if (figure := figure_in_fight(table.campaign, each))]
    deeds: list[Merge] | list[Split]
    if figures and figures[0].squad:
        squads = {figure.squad: figure.creature or "" for figure in reversed(figures) if figure.squad}
        deeds, verb = [Merge(member=member) for member in squads.values()], "Merge"
    else:
        deeds, verb = [Split(unit=unit) for unit in units_among(table, [f.creature or "" for f in figures])], "Split"
    if len(deeds) == 1:
        return perform(table, deeds[0])
    return in_one_step(table, f"{verb} {counted(len(deeds), 'unit')}", (partial(perform, deed=deed) for deed in deeds))


def put_members_out(table: Table, creature_ids: Sequence[str], count: int) -> Change:
    """So many of each."""
    _check_members(count)
    deeds = (PutOut(unit=unit, count=count) for unit in units_among(table, creature_ids))
    return in_one_step(table, f"Put out {counted(count, 'member')}", (partial(perform, deed=deed) for deed in deeds))


def set_reaching(table: Table, creature_ids: Sequence[str], count: int) -> Change:
    _check_members(count)
    figures = [whole_unit(table, unit).figure.id for unit in units_among(table, creature_ids)]
    return edit_figures(table, figures, f"{counted(count, 'member')} in reach", reaching=count)


def _check_members(count: int) -> None:
    if not 1 <= count <= MEMBERS:
        raise MusterError(f"that is from 1 to {MEMBERS} members")
