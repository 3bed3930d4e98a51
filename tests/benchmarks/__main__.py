"""Prints Muster's speed against its targets, as Markdown. See docs/speed.md."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import PySide6
from PySide6.QtWidgets import QApplication

from desktop.application import has_display, start
from desktop.garbage import collect_between_events
from models.campaign.campaign import Campaign
from models.exchange.sample import sample_campaign
from models.houserules.switches import table_for
from models.store.campaign_file import create_campaign
from tests.benchmarks import battles, computing, fights, processes, scenes, windows

BUILD = Path(__file__).parents[2] / "build"  # on a real disk, as the system's temporary folder may not be


def main():
    parser = argparse.ArgumentParser(prog="start.py benchmark", description=__doc__)
    parser.add_argument("--rules", type=Path, metavar="FOLDER", help="search this folder of rules text too")
    options = parser.parse_args()
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # or each window says that it has no manager
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would be timed compiling Muster
    sys.stdout.reconfigure(encoding="utf-8")
    print("Measuring, for a minute or two. Leave the machine idle.", file=sys.stderr)
    application = start()
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        os.environ["MUSTER_HOME"] = folder
        results = list(measure(Path(folder), options.rules))
    print(
        f"{processor()}, {os.cpu_count()} cores; {platform.system()}; Python {platform.python_version()}; "
        f"PySide6 {PySide6.__version__} on {application.platformName()}.\n"
    )
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for result in results:
        print(f"| {result.work} | {result.measured} | {result.target} | {'yes' if result.met else '**no**'} |")


def measure(folder, rules):
    table, hero = scenes.hero_table()
    usual, tenfold = folder / "usual.muster", folder / "tenfold.muster"
    create_campaign(usual, scenes.campaign(table, 1))
    create_campaign(tenfold, scenes.campaign(table, 10))
    starts, large_start = processes.start_rows(usual, tenfold)
    yield from starts
    collect_between_events(QApplication.instance())  # as the application does once it has started
    yield computing.sheet_row(table, hero)
    edits, large_edits = windows.edit_rows(usual, tenfold)
    yield from edits
    yield fights.next_turn_row(folder / "fight.muster")
    yield from battles.who_wins_rows(folder / "battle.muster")
    yield windows.search_row(usual, rules)
    yield from computing.pdf_rows(table, hero, table_for(Campaign(sample_campaign().put)))
    yield from (large_start, windows.reopening_row(usual, tenfold), large_edits)


def processor():
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    named = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(named, platform.processor() or platform.machine())


if __name__ == "__main__":
    main()
