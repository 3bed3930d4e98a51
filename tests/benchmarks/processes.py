"""The rows that are timed from the start of a process."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.scenes import SAMPLE_CHARACTER
from tests.benchmarks.timing import timed, times_as_much

ROUNDS = 7
_LAUNCH = [sys.executable, "-P", str(Path(__file__).with_name("launch.py"))]


def start_rows(usual, tenfold):
    """Each round runs every process in turn, so that a busy moment falls on all alike."""
    show = [sys.executable, "-P", "-m", "desktop", "show", str(SAMPLE_CHARACTER)]

    def one_round():
        shown = timed(lambda: subprocess.run(show, stdout=subprocess.DEVNULL, check=True))
        return (*_painted(), *_painted("--sample"), shown, _painted(str(usual))[0], _painted(str(tenfold))[0])

    one_round()  # makes the sample, and fills the caches of Python and the disk
    figures = map(median, zip(*(one_round() for _ in range(ROUNDS)), strict=True))
    bare, bare_memory, sample, memory, shown, small, large = figures
    rows = [times_as_much("Process start to the sample's painted sheet, against a bare window", sample, bare, 3)]
    if bare_memory:
        rows.append(times_as_much("Its memory, against that window's", memory, bare_memory, 2.5, "MiB"))
    rows.append(times_as_much("`muster show` of a character file, against that window", shown, bare, 1))
    return rows, times_as_much("Ten times the usual campaign: opens, from process start", large, small, 1.5)


def _painted(*arguments):
    """The time to the first painted window, and the memory in MiB."""
    start = perf_counter()
    with subprocess.Popen([*_LAUNCH, *arguments], stdout=subprocess.PIPE) as process:
        line = process.stdout.readline()
        time = 1000 * (perf_counter() - start)
    if not line:
        raise SystemExit(f"muster {' '.join(arguments)} painted no sheet")
    return time, int(line) / 2**20
