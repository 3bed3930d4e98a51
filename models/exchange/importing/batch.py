"""Reading several files, folders and pasted texts as one import: all of them, or none."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.campaign.roster import STASH
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature
from models.exchange.folder.layout import is_campaign_folder
from models.exchange.importing.formats import SUFFIXES, read_any
from models.exchange.importing.imported import Imported, Remark, Wishes
from models.exchange.text import check_size, is_campaign_file, read_text
from models.gear.item import Item

PASTED = "Pasted text"
Origin = Path | str  # a file or a folder; or the text itself
OpenCampaign = Callable[[Path], Campaign]  # the store's, which lies above this package


class Reading(Struct, frozen=True):
    """What came of one origin: something `imported`, or an `error` that gives the place and the cause."""

    origin: Origin
    text: str = ""
    imported: Imported | None = None
    error: str = ""
    is_loot: bool = False  # so that the wish for a holder bears on it
    is_update: bool = False  # of a character that the campaign has

    @property
    def name(self) -> str:
        return name_of(self.origin)

    @property
    def creatures(self) -> tuple[str, ...]:
        """Those that it is about; or else those that come with it, such as a roster's troops."""
        if not self.imported or self.is_loot:
            return ()
        put = (record for record in self.imported.change.put if isinstance(record, Creature))
        return self.imported.creatures or tuple(each.id for each in put if each.role not in ("stash", "extra"))

    @property
    def place(self) -> str:
        """The whole path, as it was given."""
        return PASTED if isinstance(self.origin, str) else str(self.origin)


class Batch(Struct, frozen=True):
    readings: tuple[Reading, ...]
    change: Change  # of those that could be read; not to be applied unless all could
    table: Table  # as the change leaves it

    @property
    def failed(self) -> list[Reading]:
        return [reading for reading in self.readings if not reading.imported]

    @property
    def creatures(self) -> list[str]:
        return [each for reading in self.readings for each in reading.creatures]


def name_of(origin: Origin) -> str:
    return PASTED if isinstance(origin, str) else origin.name or str(origin)


def unpacked(origins: Iterable[Origin]) -> list[Origin]:
    """Each once. A folder that is no exported campaign stands for the importable files in it."""
    return list(dict.fromkeys(each for origin in origins for each in _files_in(origin) or [origin]))


def _files_in(origin: Origin) -> list[Origin]:
    try:
        if isinstance(origin, str) or not origin.is_dir() or is_campaign_folder(origin):
            return []
        named = (path for path in origin.iterdir() if path.suffix.lower() in SUFFIXES and path.name[0] not in ".~")
        return sorted(path for path in named if path.is_file())
    except OSError:
        return []  # reading it will say why


def read_batch(table: Table, wanted: Sequence[tuple[Origin, Wishes]], open_campaign: OpenCampaign) -> Batch:
    """Each sees what those before it added. One that fails has a second try, as a later one may be its homebrew."""
    before = table.campaign
    readings: dict[int, Reading] = {}
    changes: list[Change] = []
    tried_at: dict[int, int] = {}
    for number, (origin, wishes) in 2 * list(enumerate(wanted)):
        if number in readings and (readings[number].imported or tried_at[number] == len(changes)):
            continue
        tried_at[number] = len(changes)
        reading = _read(table, origin, wishes, open_campaign)
        brought = {each for earlier in readings.values() if earlier.text for each in earlier.creatures}
        if reading.is_update and any(each in brought and not before.find(Creature, each) for each in reading.creatures):
            reading = _read(table, origin, replace(wishes, update=False), open_campaign)  # two files, two namesakes
        readings[number] = reading
        if reading.imported:
            changes.append(settle(table, reading.imported.change))
            table = table.after(changes[-1])
    whole = Change(changes[0].label if len(changes) == 1 else f"Import {counted(len(changes), 'file')}")
    for change in changes:
        whole = whole.then(change)
    return Batch(tuple(readings.values()), whole, table)


def _read(table: Table, origin: Origin, wishes: Wishes, open_campaign: OpenCampaign) -> Reading:
    text, name = "", name_of(origin)
    try:
        if isinstance(origin, Path) and is_campaign_file(origin):
            from models.exchange.importing.campaigns import read_characters

            imported = read_characters(table, open_campaign(origin), name, wishes)
        elif isinstance(origin, Path) and origin.is_dir():
            return Reading(origin, imported=_read_folder(table, origin))
        else:
            text = _pasted(origin) if isinstance(origin, str) else read_text(origin)
            imported = read_any(table, text, name, wishes)
    except MusterError as error:
        return Reading(origin, text, error=str(error).removeprefix(f"{name}: ").removeprefix(f"{origin} "))
    except OSError as error:
        return Reading(origin, error=f"cannot be read: {error.strerror or error}")
    holder = wishes.holder or STASH
    is_loot = _gives_to(imported.change, holder) and (holder == STASH or holder not in imported.creatures)
    is_update = any(table.campaign.find(Creature, each) for each in imported.creatures if each != STASH)
    if is_loot:
        imported = replace(imported, remarks=(*imported.remarks, *_loot_remarks(table, imported.change, holder)))
    return Reading(origin, text, imported, is_loot=is_loot, is_update=is_update)


def _pasted(text: str) -> str:
    check_size(len(text.encode(errors="replace")), "a text")
    return text


def _read_folder(table: Table, folder: Path) -> Imported:
    from models.exchange.folder.reading import read_folder  # which brings in every kind of record

    if not is_campaign_folder(folder):
        raise MusterError("is a folder that holds neither an exported campaign nor any file that Muster can import")
    return read_folder(table, folder)


def _loot_remarks(table: Table, change: Change, holder: str) -> list[Remark]:
    """Each item by the name that Muster gives it, which shows how its row was read."""
    given = {record.id for record in change.put if isinstance(record, Item)}
    return [
        Remark("understood", each.label)
        for each in table.after(change).sheet(holder).inventory
        if each.item.id in given
    ]


def _gives_to(change: Change, holder: str) -> bool:
    return any((record.holder if isinstance(record, Item) else record.id) == holder for record in change.put)
