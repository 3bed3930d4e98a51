"""Beginning, editing and removing game nights."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.campaign.chronicle import GameNight, Player
from models.campaign.nights.order import date_text, read_date
from models.campaign.nights.snapshot import snapshot_blob, tracked
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.change import Change, LogLine


def begin_night(table: Table, date: str, title: str = "", players: Iterable[str] = ()) -> Change:
    """The night is the change's first record. Its part of the log runs until the next night begins."""
    campaign = table.campaign
    blobs = {creature.id: snapshot_blob(table.sheet(creature.id)) for creature in tracked(campaign)}
    blank = GameNight(id=table.new_id(), date="", began=campaign.now, snapshots={k: b.id for k, b in blobs.items()})
    night = _described(table, blank, date, title, players)
    line = LogLine(campaign.now, f"A game night begins: {date_text(night.date)}.", mark=night.id)
    return Change("Begin a game night", (night, *blobs.values()), log=(line,))


def edit_night(table: Table, night_id: str, date: str, title: str, players: Iterable[str]) -> Change:
    before = table.campaign.get(GameNight, night_id)
    night = _described(table, before, date, title, players)
    return Change("Edit a game night", (night,) if night != before else ())


def _described(table: Table, night: GameNight, date: str, title: str, players: Iterable[str]) -> GameNight:
    came = tuple(table.campaign.get(Player, each).id for each in dict.fromkeys(players))
    return replace(night, date=read_date(date), title=" ".join(title.split()), players=came)


def remove_night(table: Table, night_id: str) -> Change:
    """What was played stays played, and its part of the log falls to the night before."""
    return Change("Remove a game night", deleted=(table.campaign.get(GameNight, night_id),))


def write_recap(table: Table, night_id: str, text: str) -> Change:
    """From now on it is the GM's, and no longer follows the log."""
    night, blob = table.campaign.get(GameNight, night_id), Blob.of(text)
    return Change("Edit the recap", (replace(night, recap=blob.id), blob) if blob.id != night.recap else ())


def discard_recap(table: Table, night_id: str) -> Change:
    """Back to the draft, which follows the log."""
    night = table.campaign.get(GameNight, night_id)
    return Change("Draft the recap again", (replace(night, recap=""),) if night.recap else ())
