"""Kills a process at random moments while it writes, and checks what it leaves. See test_killing.py.

It runs as a program of its own, since forking is safe only where there is no Qt and no other thread.
"""

import gc
import os
import shutil
import signal
import sqlite3
import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from models.campaign.records import Info
from models.core.change import Change, LogLine
from models.creature.creature import Creature
from models.exchange.importing.batch import read_batch
from models.exchange.importing.imported import Wishes
from models.houserules.switches import table_for
from models.store.campaign_file import CampaignFile, create_campaign, read_campaign

OLDEST = Path(__file__).parent / "formats" / "0001.muster"
PARTY = 3  # characters in one import


def edit(path, confirm):
    with closing(CampaignFile(path)) as file:
        campaign = file.load()
        for number in count(1):
            change = Change("Edit", (Info(name=str(number)),), log=(LogLine(0, "Edited. " * 500),))
            file.commit(change, campaign.inverse(change))
            campaign = campaign.after(change)
            confirm()


def edits_in(file):
    edits = int(file.load().info.name)
    assert len(file.log_page(0, 10**6)) == edits, "an edit is half there"
    return edits


def bring_in(path, confirm):
    party = [(each, Wishes(update=False)) for each in sorted(path.parent.parent.glob("*.toml"))]
    with closing(CampaignFile(path)) as file:
        table = table_for(file.load())
        while True:
            change = read_batch(table, party, read_campaign).change
            file.commit(change, table.campaign.inverse(change))
            table = table.after(change)
            confirm()


def imports_in(file):
    imports, rest = divmod(len(file.load().all(Creature)), PARTY)
    assert not rest, "an import is half there"
    return imports


def migrate(path, confirm):
    CampaignFile(path).close()
    confirm()
    signal.pause()


def killed(work, path, confirmations, delay):
    """Kill it so long after it has confirmed so many changes. Gives how many it confirmed, and how long those took."""
    heard, said = os.pipe()
    if not (child := os.fork()):
        try:
            signal.alarm(60)  # so that it cannot outlive a parent that fails
            os.write(said, b"!")
            work(path, lambda: os.write(said, b"."))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(said)
    with os.fdopen(heard, "rb") as pipe:
        pipe.read(1)
        began = time.monotonic()
        confirmed = len(pipe.read(confirmations))
        took = time.monotonic() - began
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "it died of something else"
        return confirmed + len(pipe.read()), took


def main(folder):
    create_campaign(blank := folder / "blank.muster", Change("", (Info(name="0"),)))
    for number in range(PARTY):
        (folder / f"{number}.toml").write_text(f'name = "Bren {number}"\nrace = "human"\nlevels = "fighter 1"\n')
    old = read_campaign(OLDEST)
    read_batch(table_for(read_campaign(blank)), [(folder / "0.toml", Wishes())], read_campaign)  # to be warm
    gc.freeze()

    def migrations_in(file):
        assert file.load() == old
        assert all(read_campaign(backup) == old for backup in file.path.parent.glob("*.backup"))
        return 1

    def fresh(source):
        shutil.rmtree(folder / "round", ignore_errors=True)
        (folder / "round").mkdir()
        return shutil.copyfile(source, folder / "round" / "game.muster")

    dice, tally = Random(35), Counter()
    for work, source, done_in, rounds, before in (
        (edit, blank, edits_in, 130, 1),
        (bring_in, blank, imports_in, 50, 1),
        (migrate, OLDEST, migrations_in, 20, 0),
    ):
        span = killed(work, fresh(source), 1, 0)[1]
        for _ in range(rounds):
            confirmed, _ = killed(work, path := fresh(source), before, dice.uniform(0, span))
            tally["kills"] += 1
            tally["in a transaction"] += Path(f"{path}-journal").exists()
            with closing(CampaignFile(path)) as file:
                assert confirmed <= done_in(file) <= confirmed + 1, f"{work.__name__} confirmed {confirmed}"
            with closing(sqlite3.connect(path)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert not connection.execute("PRAGMA foreign_key_check").fetchall()
    print(tally["kills"], tally["in a transaction"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
