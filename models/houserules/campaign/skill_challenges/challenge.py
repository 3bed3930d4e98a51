"""A challenge, its rounds, and the exact chance of winning it."""

from collections import defaultdict
from fractions import Fraction
from itertools import chain, cycle

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.play import Deed, Play
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.creature.creature import Creature
from models.encounter.checks import Check
from models.houserules.campaign.crew import is_able, named
from models.houserules.fields import rolled, skill_check
from models.houserules.state import State


class Part(Struct, frozen=True):
    """One character's part in it."""

    creature: str
    dc: int
    skill: str = ""  # with none they sit out
    acted: str = ""  # how their turn went this round


class Challenge(State, frozen=True, kw_only=True):
    kind = "skill-challenges/challenge"
    name: str
    to_win: int
    to_lose: int
    dc: int
    idle_failures: int  # that sitting out a round counts as
    parts: tuple[Part, ...] = ()
    successes: int = 0
    failures: int = 0
    round: int = 1

    @property
    def result(self) -> str:
        return "won" if self.successes >= self.to_win else "lost" if self.failures >= self.to_lose else ""

    def part_of(self, creature_id: str) -> Part | None:
        return next((part for part in self.parts if part.creature == creature_id), None)

    def with_part(self, part: Part) -> "Challenge":
        """In place of that creature's, or after the others."""
        parts = {each.creature: each for each in (*self.parts, part)}
        return replace(self, parts=tuple(parts.values()))


def able_parts(table: Table, challenge: Challenge) -> list[Part]:
    return [part for part in challenge.parts if is_able(table, part.creature)]


def check_of(table: Table, part: Part) -> Check:
    return skill_check(table, part.creature, part.skill, part.dc)


def winning_chance(table: Table, challenge: Challenge) -> Fraction:
    """If everyone keeps to their skill, and they roll in the order listed."""
    parts = able_parts(table, challenge)
    if challenge.result or not any(part.skill for part in parts):
        return Fraction(challenge.result == "won")
    chances = {part: check_of(table, part).chance() for part in parts if part.skill}
    scores, won = {(challenge.successes, challenge.failures): Fraction(1)}, Fraction()
    for part in chain((part for part in parts if not part.acted), cycle(parts)):
        chance, cost = chances.get(part, Fraction()), 1 if part.skill else challenge.idle_failures
        after = defaultdict[tuple[int, int], Fraction](Fraction)
        for (successes, failures), share in scores.items():
            after[successes + 1, failures] += share * chance
            after[successes, failures + cost] += share * (1 - chance)
        won += sum(share for (successes, _), share in after.items() if successes >= challenge.to_win)
        scores = {at: share for at, share in after.items() if at[0] < challenge.to_win and at[1] < challenge.to_lose}
        if not scores:
            break
    return won


def begin(table: Table, name: str, to_win: int, to_lose: int, dc: int, idle_failures: int) -> Change:
    """The whole party takes part."""
    parts = tuple(Part(creature.id, dc) for creature in party(table.campaign))
    name = named(name, "a challenge")
    challenge = Challenge(
        id=table.new_id(), name=name, to_win=to_win, to_lose=to_lose, dc=dc, idle_failures=idle_failures, parts=parts
    )
    text = f"A skill challenge, {name}: {counted(to_win, 'success', 'successes')} before {counted(to_lose, 'failure')}."
    return Change(f"Begin {name}", (challenge.record(table.campaign),), log=table.log(text))


def remove(table: Table, challenge: str) -> Change:
    found = Challenge.get(table.campaign, challenge)
    return Change(f"Remove {found.name}", deleted=(found.record(table.campaign),))


def _open(table: Table, challenge_id: str) -> Challenge:
    if (found := Challenge.get(table.campaign, challenge_id)).result:
        raise MusterError(f"{found.name} is {found.result} already")
    return found


def chosen(table: Table, challenge: str, creature: str, skill: str, dc: int) -> Challenge:
    """The challenge with this choice made. One who had no part joins it."""
    found = _open(table, challenge)
    return found.with_part(replace(found.part_of(creature) or Part(creature, dc), skill=skill, dc=dc))


def choose(table: Table, challenge: str, creature: str, skill: str, dc: int) -> Change:
    record = chosen(table, challenge, creature, skill, dc).record(table.campaign)
    return Change(f"{table.creature(creature).name}: choose a skill", (record,))


def excuse(table: Table, challenge: str, creature: str) -> Change:
    """For one who is not there, and so costs no failures."""
    found, name = _open(table, challenge), table.creature(creature).name
    if not found.part_of(creature):
        raise MusterError(f"{name} has no part in {found.name}")
    left = replace(found, parts=tuple(part for part in found.parts if part.creature != creature))
    return replace(_moved_on(table, left), label=f"Leave {name} out")


class Attempt(Deed, frozen=True, kw_only=True):
    kind = "skill-challenge"
    challenge: str
    creature: str
    skill: str
    dc: int

    def play(self, play: Play) -> str:
        found, name = chosen(play.table, self.challenge, self.creature, self.skill, self.dc), play.name(self.creature)
        if not is_able(play.table, self.creature):
            raise MusterError(f"{name} is in no state to try")
        if not (part := found.part_of(self.creature)) or part.acted:
            raise MusterError(f"{name} has had a turn this round; roll for the others, or end the round")
        outcome = play.roll(check_of(play.table, part), final=True)
        verdict = "success" if outcome.success else "failure"
        found = found.with_part(replace(part, acted=f"{verdict}, with {outcome.total}"))
        found = replace(
            found, successes=found.successes + outcome.success, failures=found.failures + (not outcome.success)
        )
        play.say(f"{name}, {rolled(outcome)}: {verdict}. {_score(found)}", outcome.detail)
        play.do(_moved_on(play.table, found))
        return f"{name} tries {outcome.check.label}"


def idlers(table: Table, challenge: Challenge) -> list[Creature]:
    return [table.creature(part.creature) for part in able_parts(table, challenge) if not part.acted]


def end_round(table: Table, challenge: str) -> Change:
    found = _open(table, challenge)
    idle = [creature.name for creature in idlers(table, found)]
    failures = min(found.to_lose, found.failures + len(idle) * found.idle_failures)
    found = replace(found, failures=failures, parts=tuple(replace(p, acted=p.acted or "sat out") for p in found.parts))
    log = table.log(f"{listed(idle)} {'sits' if len(idle) == 1 else 'sit'} out. {_score(found)}") if idle else ()
    return Change("End the challenge's round", log=log).then(_moved_on(table, found))


def _score(challenge: Challenge) -> str:
    return (
        f"Successes {challenge.successes} of {challenge.to_win}, failures {challenge.failures} of {challenge.to_lose}."
    )


def _moved_on(table: Table, challenge: Challenge) -> Change:
    """To its end, or to the next round once everyone has had a turn."""
    log = (
        table.log(f"The challenge is {challenge.result}: {challenge.name}.", topic="event") if challenge.result else ()
    )
    if not challenge.result and not idlers(table, challenge):
        parts = tuple(replace(part, acted="") for part in challenge.parts)
        challenge = replace(challenge, parts=parts, round=challenge.round + 1)
    return Change("", (challenge.record(table.campaign),), log=log)
