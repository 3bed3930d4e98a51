"""Working out what an import would come to. It runs off the UI thread, on a table and sheets of its own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.core.cached import cached_property
from models.creature.labels import description, stat_text
from models.creature.sheet import Sheet
from models.exchange.importing.batch import Batch, Origin, read_batch
from models.exchange.importing.imported import Wishes
from models.houserules.switches import table_for
from models.store.campaign_file import read_campaign


class Glance(Struct, frozen=True):
    """A creature's main numbers."""

    name: str
    description: str
    hit_points: str
    armor: str
    saves: str
    attack: str


class Preview(Struct, frozen=True):
    batch: Batch
    glances: dict[str, Glance]  # by the creature's id


class Previewer:
    """For the campaign in this file, or for a new one."""

    def __init__(self, path: Path | None) -> None:
        self._path = path

    @cached_property
    def _table(self) -> Table:
        return table_for(read_campaign(self._path, whole=True) if self._path else Campaign())

    def preview(self, wanted: Sequence[tuple[Origin, Wishes]]) -> Preview:
        batch = read_batch(self._table, wanted, partial(read_campaign, whole=True))
        return Preview(batch, {each: _glance(batch.table.sheet(each)) for each in batch.creatures})


def _glance(sheet: Sheet) -> Glance:
    def stat(key: str) -> str:
        return stat_text(key, sheet.stat(key))

    attacks = (f"{attack.name} {attack.bonuses_text} ({attack.damage_text})" for attack in sheet.attacks)
    saves = "/".join(stat(key) for key in sheet.keys if key.startswith("save."))
    return Glance(sheet.creature.name, description(sheet), stat("hp"), stat("ac"), saves, next(attacks, "—"))
