"""Offering the harvest of the slain as a fight ends."""

from collections.abc import Iterator
from functools import partial

from models.actions.steps import in_one_step
from models.campaign.aftermath import Aftermath, Offer
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import MINUTE, span_text
from models.encounter.bands import counts_for
from models.encounter.vitality import is_out
from models.houserules.crafting.materia import harvest
from models.houserules.crafting.materia.slain import fresh_bodies
from models.houserules.crafting.materia.stocks import gp
from models.houserules.fields import skill_check
from models.houserules.rule import Settings


def offers(settings: Settings, table: Table, aftermath: Aftermath) -> Iterator[Offer]:
    """One for each kind of creature, the richest first. It takes time, and so is not ticked while a friend is dying."""
    sheets = [table.sheet(each) for each in aftermath.party]
    able = [sheet.creature for sheet in sheets if harvest.can_harvest(settings, sheet) and not is_out(sheet)]
    by_search, fresh = settings["harvest"] == "search", fresh_bodies(table)
    if not able:
        return
    best = max(able, key=lambda each: skill_check(table, each.id, "search", 0).bonus.total) if by_search else able[0]
    kinds: dict[tuple[int, str], list[str]] = {}
    for slain in (each for each in aftermath.defeated if each in fresh):
        kinds.setdefault(harvest.yield_from(settings, table, slain), []).append(slain)
    calm = not any(sheet.has("has:dying") for sheet in sheets)
    for (amount, kind), slain_ones in sorted(kinds.items(), reverse=True):
        number = sum(counts_for(table.sheet(each)) for each in slain_ones)
        what = table.creature(slain_ones[0]).name if number == 1 else f"{number} bodies"
        text = f"{best.name} harvests {what}: {gp(amount * number)} of {kind} Materia, in {span_text(number * MINUTE)}"
        take = partial(_harvest_each, settings, best.id, slain_ones)
        if amount:
            yield Offer(f"materia:{kind}:{amount}", text + ", with a Search check for each" * by_search, take, calm)


def _harvest_each(settings: Settings, harvester: str, slain: list[str], table: Table) -> Change:
    """Those that spoil while the work goes on are passed over."""

    def one(body: str, now: Table) -> Change:
        can = body in fresh_bodies(now) and harvest.can_harvest(settings, now.sheet(harvester))
        return harvest.harvest(settings, now, harvester, body) if can else Change("")

    return in_one_step(table, "", (partial(one, body) for body in slain))
