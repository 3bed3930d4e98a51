"""The rows for "Who wins?": the time to its verdict, and how long the window waits meanwhile."""

from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer

from models.actions.units import add_army, add_monster_units
from models.core.change import Change
from models.encounter.unit import MEMBERS, Army
from models.store.campaign_file import create_campaign
from tests.benchmarks.timing import percentile, timed, within
from tests.benchmarks.windows import opened
from tests.builders import do, empty_table
from views.skirmish.who_wins.dialog import WhoWinsDialog

TROOPS = 100


def two_armies():
    table = empty_table()
    for kind in ("bugbear", "gnoll"):
        table = do(table, add_army, kind)
        army = table.campaign.all(Army)[-1]
        table = do(table, add_monster_units, army.id, table.library.creatures.find(kind), TROOPS // MEMBERS)
    return Change("", tuple(table.campaign))


def who_wins_rows(path):
    create_campaign(path, two_armies())
    with opened(path) as window:
        start, repaints, loop = perf_counter(), [], QEventLoop()
        dialog = WhoWinsDialog(window, window.document)
        dialog.show()
        while dialog.work.busy:
            QTimer.singleShot(100, loop.quit)
            loop.exec()  # QTest.qWait would keep the interpreter from the other thread
            repaints.append(timed(dialog.repaint))
        time, runs = 1000 * (perf_counter() - start), dialog.verdict.runs
        dialog.reject()
    yield within(f"Who wins: {runs:,} battles of {TROOPS} bugbears and {TROOPS} gnolls", time, 5000)
    yield within("Repainting its dialog meanwhile, at the 95th percentile", percentile(repaints, 95), 50)
