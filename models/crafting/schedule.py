"""The order in which a crafter takes up jobs, how far each has come, and when each will be done."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from models.core.clock import DAY
from models.crafting.checks import odds, parts_left, progress
from models.crafting.job import Job
from models.crafting.mundane import craft_modifier
from models.creature.sheet import Sheet


class Forecast(NamedTuple):
    done: int | None  # None if it waits on something that has no date
    sure: bool = True  # no die has a say in it


def rounds_left(job: Job, now: int) -> int:
    """Of the stretch in hand."""
    return job.left if job.due is None else max(0, job.due - now)


def is_begun(job: Job, now: int) -> bool:
    if not job.parts:
        return rounds_left(job, now) < job.days * DAY
    return bool(job.progress or job.owed or job.check)


def share_done(job: Job, now: int) -> Fraction:
    if job.parts:
        return Fraction(job.progress, sum(part.price for part in job.parts))
    return 1 - Fraction(rounds_left(job, now), max(1, job.days * DAY))


def in_turn(jobs: Sequence[Job], now: int) -> list[Job]:
    """One crafter's jobs that can go ahead, the one in hand first.

    SRD, "Creating Magic Items": starting on another item wastes the one under way, so the others wait for that.
    """
    held_up = any(job.paused and not job.parts and is_begun(job, now) for job in jobs)
    free = (job for job in jobs if not job.paused and (job.parts or not held_up or is_begun(job, now)))
    return sorted(free, key=lambda job: (job.due is None, not is_begun(job, now), job.id))


def forecasts(sheet: Sheet, jobs: Sequence[Job], now: int) -> Iterator[tuple[Job, Forecast]]:
    """For all of one crafter's jobs, in turn."""
    queue, sure = in_turn(jobs, now), True
    done: int | None = now
    for job in queue:
        rounds, certain = _still_takes(sheet, job, now)
        done, sure = None if done is None or rounds is None else done + rounds, sure and certain
        yield job, Forecast(done, sure)
    yield from ((job, Forecast(None)) for job in jobs if job not in queue)


def _still_takes(sheet: Sheet, job: Job, now: int) -> tuple[int | None, bool]:
    left = parts_left(job.parts, job.progress)
    if job.check and left:
        part, needed = left.pop(0)
        left[:0] = [(part, needed - progress(job.check))] * (progress(job.check) < needed)
    if not left:
        return rounds_left(job, now), True
    modifier = craft_modifier(sheet, sheet.rulebook.outfitter.gear(job.design), job.method).total
    spans = [odds(part, job.method, modifier, needed).rounds for part, needed in left]
    return rounds_left(job, now) + round(sum(filter(None, spans))) if all(spans) else None, job.method.take_ten
