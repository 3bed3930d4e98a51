import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from models.campaign.campaign import Campaign
from models.campaign.records import Info
from models.content.items import Design
from models.core import limits
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.exchange.sample import sample_campaign
from models.gear.item import Item
from models.store.campaign_file import CampaignFile, create_campaign, read_campaign

BREN = Creature(id="1", name="Bren", race="human", levels=("fighter",))


@pytest.fixture
def path(tmp_path):
    made = tmp_path / "Žofie's game #1 (50%).muster"
    create_campaign(made, Change("", (Info(name="Game"),)))
    return made


def commit(file, change):
    file.commit(change, file.load().inverse(change))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_every_record_of_the_sample_comes_back_as_it_went_in(tmp_path):
    contents = sample_campaign()
    create_campaign(tmp_path / "a.muster", contents)
    assert read_campaign(tmp_path / "a.muster") == Campaign(contents.put)


def test_a_closed_campaign_is_one_file(path):
    with closing(CampaignFile(path)) as file:
        commit(file, Change("Add", (BREN,)))
    assert list(path.parent.iterdir()) == [path]


def test_making_a_campaign_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(MusterError, match="already exists"):
        create_campaign(path, Change(""))
    assert path.read_bytes() == before


def test_undo_and_redo_outlive_a_restart_and_take_the_log_with_them(path):
    with closing(CampaignFile(path)) as file:
        commit(file, Change("Add Bren", (BREN,), log=(LogLine(0, "Bren joins."),)))
    with closing(CampaignFile(path)) as file:
        assert file.step_labels() == ("Add Bren", None)
        file.step(undo=True)
        assert (file.load().all(Creature), file.log_page(0, 10)) == ([], [])
    with closing(CampaignFile(path)) as file:
        assert file.step_labels() == (None, "Add Bren")
        assert file.step(undo=True) is None
        file.step(undo=False)
        assert (file.load().all(Creature), file.log_page(0, 10)) == ([BREN], [LogLine(0, "Bren joins.")])


def test_a_new_change_ends_what_could_be_redone(path):
    with closing(CampaignFile(path)) as file:
        commit(file, Change("Add", (BREN,)))
        file.step(undo=True)
        commit(file, Change("Rename", (Info(name="Other"),)))
        assert file.step_labels() == ("Rename", None)


def test_only_the_last_thousand_steps_are_kept_and_the_log_outlives_them(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("INSERT INTO steps VALUES (NULL, 'old', 0, '', '')", [()] * limits.UNDO_STEPS)
        connection.execute("INSERT INTO log (step, time, text) VALUES (1, 0, 'Long ago.')")
    with closing(CampaignFile(path)) as file:
        commit(file, Change("Add", (BREN,)))
        assert file.log_page(0, 10) == [LogLine(0, "Long ago.")]
    assert sql(path, "SELECT count(*), min(id) FROM steps") == [(limits.UNDO_STEPS, 2)]


def test_a_change_that_breaks_a_reference_is_stored_not_at_all(path):
    orphan = Item(id="2", holder="nobody", design=Design(item="torch"))
    with closing(CampaignFile(path)) as file:
        with pytest.raises(MusterError, match="FOREIGN KEY"):
            commit(file, Change("Add", (BREN, orphan)))
        assert (file.load().all(Creature), file.step_labels()) == ([], (None, None))
        commit(file, Change("Add", (BREN,)))
    assert read_campaign(path).all(Creature) == [BREN]


def test_a_field_that_this_version_does_not_know_survives_an_edit_and_its_undo(path):
    sql(path, "INSERT INTO creatures VALUES ('1', 'Bren', 'human', 'pc', NULL, ?)", '{"heraldry": {"field": "or"}}')
    with closing(CampaignFile(path)) as file:
        commit(file, Change("Edit", (BREN,)))
        commit(file, Change("Remove", deleted=(BREN,)))
    with closing(CampaignFile(path)) as file:
        file.step(undo=True)
    assert json.loads(sql(path, "SELECT details FROM creatures")[0][0])["heraldry"] == {"field": "or"}


def test_a_second_muster_is_told_but_commands_can_still_read(path):
    script = "import sys, pathlib; from models.store.campaign_file import *; CampaignFile(pathlib.Path(sys.argv[1]))"
    with closing(CampaignFile(path)):
        second = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=False)
        assert b"already open in another Muster" in second.stderr
        assert read_campaign(path).info.name == "Game"
    CampaignFile(path).close()


def test_a_muster_that_died_does_not_keep_the_campaign_locked(path):
    script = (
        "import os, sys, pathlib; from models.store.campaign_file import *; f = CampaignFile(pathlib.Path(sys.argv[1]))"
    )
    subprocess.run([sys.executable, "-c", f"{script}; os._exit(0)", path], check=True)
    with closing(CampaignFile(path)) as file:
        assert file.load().info.name == "Game"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("name = 'Bren'\n" * 50), "is not a Muster campaign"),
        (lambda path: path.write_bytes(b""), "is not a Muster campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "is not a Muster campaign"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
        (lambda path: sql(path, "UPDATE campaign SET details = '{'"), "is damaged"),
    ],
)
@pytest.mark.parametrize("locking", [True, False])
def test_a_file_that_cannot_be_used_is_refused_untouched(path, spoil, cause, locking):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(MusterError, match=cause):
        if not locking:
            read_campaign(path)
        with closing(CampaignFile(path)) as file:
            file.load()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_missing_file_is_not_made_by_opening_it(tmp_path):
    with pytest.raises(MusterError, match="does not exist"):
        CampaignFile(tmp_path / "typo.muster")
    assert not list(tmp_path.iterdir())
