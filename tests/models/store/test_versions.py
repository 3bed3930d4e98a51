import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from models.actions.fight.play import answer
from models.campaign.chronicle import Note
from models.core.change import Change
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.creature.creature import Creature
from models.houserules.switches import table_for
from models.store import versions
from models.store.campaign_file import CampaignFile, create_campaign, read_campaign
from models.store.tables import metadata

FORMATS = Path(__file__).parent / "formats"
REBUILD_CREATURES = """
from alembic import op
from sqlalchemy import Column, Text

revision, down_revision = "next", "{last}"


def upgrade():
    with op.batch_alter_table("creatures", recreate="always") as batch:
        batch.add_column(Column("banner", Text))
    {then}
"""


def test_the_migrations_build_exactly_the_declared_tables(tmp_path):
    create_campaign(tmp_path / "a.muster", Change(""))
    engine = create_engine(f"sqlite:///{tmp_path / 'a.muster'}")
    with engine.connect() as connection:
        options = {"include_name": lambda name, *_: not (name or "").startswith("blob_search")}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []
    engine.dispose()


def test_every_revision_is_listed_and_has_a_real_file():
    revisions = [script.revision for script in ScriptDirectory(str(versions.MIGRATIONS)).walk_revisions()]
    assert (
        tuple(reversed(revisions)) == versions.FORMATS == tuple(sorted(path.stem for path in FORMATS.glob("*.muster")))
    )


def test_the_first_format_opens_whole(tmp_path):
    with closing(CampaignFile(shutil.copy(FORMATS / "0001.muster", tmp_path / "old.muster"))) as file:
        campaign, log = file.load(), file.log_page(0, 1000)
    assert Counter(type(record).__name__ for record in campaign) == {
        "Army": 2,
        "Creature": 14,
        "Effect": 8,
        "Homebrew": 1,
        "Info": 1,
        "Item": 82,
        "Job": 1,
        "LedgerEntry": 11,
        "Routine": 1,
        "RuleState": 2,
        "Switch": 2,
        "Unit": 15,
    }
    assert len(log) == 40
    table = table_for(campaign)
    ilsa = table.sheet(next(creature.id for creature in campaign.all(Creature) if creature.name == "Ilsa"))
    assert (ilsa.stat("ac").total, ilsa.hit_points_left, ilsa.attacks[0].bonuses) == (26, 41, (14, 9))


def test_the_second_format_opens_whole_and_its_fight_goes_on(tmp_path):
    with closing(CampaignFile(shutil.copy(FORMATS / "0002.muster", tmp_path / "old.muster"))) as file:
        campaign, log = read_campaign(file.path, whole=True), file.log_page(0, 1000)
    assert Counter(type(record).__name__ for record in campaign) == {
        "Army": 2,
        "Blob": 10,
        "Creature": 30,
        "Deadline": 2,
        "Effect": 20,
        "Encounter": 2,
        "Figure": 23,
        "GameNight": 1,
        "Homebrew": 1,
        "Info": 1,
        "Item": 116,
        "Job": 1,
        "LedgerEntry": 12,
        "Note": 6,
        "Player": 4,
        "Prompt": 1,
        "Routine": 1,
        "RuleState": 5,
        "Switch": 1,
        "Unit": 20,
    }
    assert len(log) == 54
    table = table_for(campaign)
    assert all(table.blob(note.body) for note in campaign.all(Note))
    answered = answer(table, campaign.all(Prompt)[0].id, "1")
    assert answered.log[0].text == "Ilsa attacks Ogre 1, +1 rapier: 15 (1+14) against AC 16, a miss."


@pytest.fixture
def older(tmp_path, monkeypatch):
    """A file with an undo step, under a Muster that has one more migration; `then` is that migration's last line."""

    def make(then=""):
        path = shutil.copy(FORMATS / f"{versions.FORMATS[-1]}.muster", tmp_path / "old.muster")
        before = read_campaign(path)
        folder = shutil.copytree(versions.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(REBUILD_CREATURES.format(last=versions.FORMATS[-1], then=then))
        monkeypatch.setattr(versions, "MIGRATIONS", folder)
        monkeypatch.setattr(versions, "FORMATS", (*versions.FORMATS, "next"))
        return path, before, path.read_bytes()

    return make


def test_an_older_file_is_backed_up_and_migrated_with_its_children_and_without_its_undo_steps(older):
    path, before, data = older()
    with closing(CampaignFile(path)) as file:
        assert (file.load(), file.step_labels()) == (before, (None, None))
        assert file.log_page(0, 1)
    assert [backup.read_bytes() for backup in path.parent.glob("*.backup")] == [data]


def test_reading_an_older_file_does_not_change_it(older):
    path, before, data = older()
    assert (read_campaign(path), path.read_bytes()) == (before, data)


def test_a_migration_that_would_break_a_reference_leaves_the_file_as_it_was(older):
    path, _, data = older(then='op.execute("DELETE FROM creatures")')
    with pytest.raises(MusterError, match="broken reference"):
        CampaignFile(path)
    assert path.read_bytes() == data
