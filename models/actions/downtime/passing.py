"""Downtime, day by day. A day's rest, wages and upkeep come at its end, so one that is cut short counts once."""

from copy import copy
from random import Random

from msgspec.structs import replace

from models.actions.clock import DOWNTIME, check_no_fight, check_none_dying, first_stop, given_up
from models.actions.crafting_work import is_gone, set_aside_for_the_dead
from models.actions.downtime.living import Living
from models.actions.downtime.plans import CARE, plan_of, planners
from models.actions.downtime.summary import summary
from models.actions.events import NightPassed, Rested, TimePassing
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play, answer
from models.actions.settle import settle
from models.campaign.records import Passage
from models.campaign.roster import is_active, regulars
from models.campaign.table import Table
from models.core.change import Change, Event, LogLine
from models.core.clock import DAY
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.core.words import counted
from models.crafting.job import Job
from models.creature.creature import Creature
from models.encounter.checks import stat_check
from models.encounter.vitality import is_out

MOST_DAYS = 5 * 366
_CARE_DC, _PATIENTS = 15, 6  # SRD, "Heal"


def downtime(table: Table, days: int) -> Change:
    if not 1 <= days <= MOST_DAYS:
        raise MusterError(f"downtime lasts from 1 to {MOST_DAYS:,} days")
    return replace(spend(table, days * DAY), label=f"{counted(days, 'day')} of downtime")


def foresee(table: Table, days: int) -> list[str]:
    """The summary of a trial with dice of its own, which says so if any were rolled."""
    trial = copy(table)
    trial.dice = Random(0)
    lines = [line.text for line in downtime(trial, days).log]
    rolled = trial.dice.getstate() != Random(0).getstate()
    return lines + ["Dice have a say in this, so it may fall out otherwise."] * rolled


def spend(table: Table, rounds: int) -> Change:
    """As far as the first deadline that stops the clock, which keeps what is left."""
    check_no_fight(table)
    if table.campaign.all(Prompt):
        raise MusterError("a question is waiting; answer or dismiss it first")
    check_none_dying(table)
    days, stop, end = _Days(table), first_stop(table, rounds), table.campaign.now + rounds
    days.play.put(*given_up(table, DOWNTIME))
    if stop:
        days.play.put(replace(stop, cut_short=Passage(DOWNTIME, end - stop.due)))
    last = stop.due if stop else end
    while (now := days.play.table.campaign.now) < last:
        evening = now + ((end - now) % DAY or DAY)
        days.go_to(min(evening, last), whole=evening <= last)
    for living in days.livings:
        living.book(days.play)
    return replace(days.play.finished("Downtime"), log=summary(table, days.play.table, days.livings, days.log, stop))


class _Days:
    """Muster rolls every die, and every question takes its usual answer."""

    def __init__(self, table: Table) -> None:
        self.play = Play(table, Prompt(id="", text="", kind=""))
        self.play.unasked, self.play.table.dice = True, table.dice  # nothing is played again
        self.livings = [Living(each.id, plan_of(table.campaign, each.id)) for each in planners(table.campaign)]
        self.log: list[LogLine] = []
        self._rested: dict[str, Creature] = {}  # as a night that changed nothing left each

    def go_to(self, until: int, whole: bool) -> None:
        """`whole` is whether a day ends then."""
        play = self.play
        abed = {each.who for each in self.livings if each.plan.in_bed and self._is_hurt(each.who)}
        busy = self._see_to_jobs(until, abed)
        self._happen(TimePassing(until))
        if not whole:
            return
        alive = [each for each in self.livings if self._is_alive(each.who)]
        up = [each for each in alive if each.plan.work and each.who not in abed and not is_out(play.sheet(each.who))]
        tended = self._tend([each.who for each in up if each.plan.work == CARE], [each.who for each in alive])
        for living in alive:
            if living in up and living.plan.work != CARE and living.who not in busy:
                living.work(play)
            living.keep(play)
            living.days_in_bed += living.who in abed
            living.days_tended += living.who in tended
        campaign = play.table.campaign
        tired = [c for c in regulars(campaign) if self._rested.get(c.id) is not c and is_active(campaign, c)]
        self._happen(*(Rested(each.id, each.id in abed, each.id in tended) for each in tired), NightPassed())
        unhurt = (each for each in tired if not (each.damage or each.ability_damage))
        self._rested |= {each.id: each for each in unhurt}

    def _is_alive(self, who: str) -> bool:
        return self.play.table.campaign.find(Creature, who) is not None and not is_gone(self.play.table, who)

    def _is_hurt(self, who: str) -> bool:
        creature = self.play.table.campaign.find(Creature, who)
        return bool(creature and (creature.damage or creature.ability_damage)) and self._is_alive(who)

    def _see_to_jobs(self, until: int, abed: set[str]) -> set[str]:
        """Work waits for a crafter who is in bed, and stops for one who is dead. Gives those who have work in hand."""
        play, busy = self.play, set()
        for job in play.table.campaign.all(Job):
            if job.due is None:
                continue
            busy.add(job.crafter)
            if not self._is_alive(job.crafter):
                self._take(set_aside_for_the_dead(play.table, job))
            elif job.crafter in abed:
                play.put(replace(job, due=job.due + until - play.table.campaign.now))
            elif job.due <= until:  # ruined materials are paid for from what is really left
                for living in (each for each in self.livings if each.who == job.crafter):
                    living.square_purse(play)
        return busy

    def _tend(self, healers: list[str], alive: list[str]) -> set[str]:
        """SRD, "Heal": six patients to a healer, who is not one of them. One who can take 10 does."""
        play, tended = self.play, set[str]()
        waiting = [who for who in alive if self._is_hurt(who)] if healers else []
        for healer in healers:
            patients = [who for who in waiting if who != healer][:_PATIENTS]
            if patients:
                check = adjusted(play.table, stat_check(play.sheet(healer), "skill.heal", _CARE_DC))
                tended.update(who for who in patients if check.succeeds(10) or play.roll(check, final=True).success)
                waiting = [who for who in waiting if who not in patients]
        return tended

    def _happen(self, *events: Event) -> None:
        self._take(Change("", events=events))
        while prompts := self.play.table.campaign.all(Prompt):
            self._take(answer(self.play.table, prompts[0].id))

    def _take(self, change: Change) -> None:
        change = settle(self.play.table, change)
        self.log += change.log
        self.play.do(change, quietly=True)
