import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from models.campaign.records import Info
from models.core.change import Change
from models.core.errors import MusterError
from models.store.backups import Backups
from models.store.campaign_file import CampaignFile, create_campaign, last_step, read_campaign


@pytest.fixture
def backups(tmp_path):
    create_campaign(tmp_path / "game.muster", Change("", (Info(name="First"),)))
    return Backups(tmp_path / "backups", tmp_path / "game.muster")


def rename(path, name):
    with closing(CampaignFile(path)) as file:
        change = Change("Rename", (Info(name=name),))
        file.commit(change, file.load().inverse(change))


def names(backups):
    return [(read_campaign(backup.path).info.name, backup.kept) for backup in backups.listed()]


def test_a_backup_is_taken_only_of_a_file_that_has_changed_and_even_while_it_is_open(backups):
    assert backups.take()
    assert backups.take() is None
    rename(backups.campaign, "Second")
    with closing(CampaignFile(backups.campaign)):
        assert last_step(backups.take()) == "Rename"
    assert names(backups) == [("Second", False), ("First", False)]


@pytest.mark.parametrize("spoil", [lambda data: data[:-4096] + b"\xff" * 4096, lambda data: data[:5000], lambda _: b""])
def test_a_damaged_file_is_not_backed_up_but_is_kept_when_a_backup_replaces_it(backups, spoil):
    good = backups.take()
    backups.campaign.write_bytes(damaged := spoil(backups.campaign.read_bytes()))
    with pytest.raises(MusterError, match="is damaged"):
        backups.take()
    assert list(backups.folder.iterdir()) == [good]
    backups.restore(good)
    assert read_campaign(backups.campaign).info.name == "First"
    assert [backup.path.read_bytes() for backup in backups.listed() if backup.kept] == [damaged]


def test_backups_thin_with_age_and_what_was_set_aside_stays(backups):
    now = datetime(2030, 6, 15, 12, tzinfo=UTC)
    backups.folder.mkdir(parents=True)
    kept = shutil.copy(backups.campaign, backups.folder / "2020-01-01 00.00.00.000000 kept.muster")
    ages = [timedelta(minutes=10 * n) for n in range(1, 300)] + [timedelta(days=n) for n in range(3, 900)]
    for age in ages:
        (backups.folder / f"{now - age:%Y-%m-%d %H.%M.%S.%f}.muster").touch()
    backups.take(now)
    left = [now - backup.taken for backup in backups.listed() if not backup.kept]
    assert left[:6] == [timedelta(minutes=10 * n) for n in range(6)]
    assert {age.seconds // 3600 for age in left if not age.days} == set(range(24))
    assert {(now.date() - (now - age).date()).days for age in left} >= set(range(15))
    assert len(left) < 70
    assert left[-1].days > 500
    assert kept.exists()


def test_a_backup_that_would_not_open_replaces_nothing(backups):
    (bad := backups.take()).write_bytes(b"junk" * 999)
    with pytest.raises(MusterError, match="not a Muster campaign"):
        backups.restore(bad)
    assert read_campaign(backups.campaign).info.name == "First"


def test_a_campaign_that_is_open_elsewhere_is_not_restored_over(backups):
    backup = backups.take()
    rename(backups.campaign, "Second")
    with closing(CampaignFile(backups.campaign)), pytest.raises(MusterError, match="another Muster"):
        backups.restore(backup)
    assert read_campaign(backups.campaign).info.name == "Second"


def test_two_campaigns_of_one_name_have_their_own_backups(backups, tmp_path):
    backups.take()
    assert Backups(tmp_path / "backups", tmp_path / "other" / "game.muster").listed() == []
