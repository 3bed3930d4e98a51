"""Taking times, and a row of the table."""

import math
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Result(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool


def timed(work):
    """In milliseconds, as every time here is."""
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def median_time(work, runs):
    """After one run that is not counted, which loads what the work needs."""
    work()
    return median(timed(work) for _ in range(runs))


def percentile(times, percent):
    return sorted(times)[math.ceil(len(times) * percent / 100) - 1]


def within(work, time, limit):
    return Result(work, _amount(time, "ms"), f"{limit} ms", time <= limit)


def times_as_much(work, value, base, limit, unit="ms"):
    measured = f"{value / base:.2f} × ({_amount(value, unit)} against {_amount(base, unit)})"
    return Result(work, measured, f"{limit} ×", value <= limit * base)


def _amount(value, unit):
    return f"{value:,.{1 if value < 100 else 0}f} {unit}"
