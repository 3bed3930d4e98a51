"""What a campaign's folder holds, and what its files are called."""

import os
import re
import unicodedata
from pathlib import Path

from models.campaign.chronicle import GameNight, Note, Player
from models.campaign.records import Deadline, Homebrew, Info, LedgerEntry, RuleState, Switch
from models.campaign.routine import Routine
from models.core.change import Record
from models.core.prompt import Prompt
from models.crafting.job import Job
from models.creature.creature import Creature, Effect
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Army, Unit
from models.gear.item import Item

FORMAT = 1
INDEX = "muster-campaign.json"  # the format, and the file of each character, note and picture
LOG = "log.jsonl"
CHARACTERS, NOTES = "characters", "notes"
UNKNOWN = "unknown-fields"  # the rule of a state that keeps a record's fields which this version does not know
RECORDS: dict[str, type[Record]] = {
    "campaign": Info,
    "switches": Switch,
    "rule_states": RuleState,
    "homebrew": Homebrew,
    "creatures": Creature,
    "items": Item,
    "effects": Effect,
    "ledger": LedgerEntry,
    "armies": Army,
    "units": Unit,
    "routines": Routine,
    "jobs": Job,
    "deadlines": Deadline,
    "encounters": Encounter,
    "figures": Figure,
    "prompts": Prompt,
    "players": Player,
    "game_nights": GameNight,
    "notes": Note,
}
_NAME_BYTES = 80
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can have these names


def records_path(kind: str) -> str:
    return f"records/{kind}.json"


def is_campaign_folder(path: Path) -> bool:
    return os.path.isfile(path / INDEX)  # noqa: PTH113 - Path.is_file raises on a name that is too long


class FileNames:
    """Names that any file system can hold, and that none takes for the same."""

    def __init__(self) -> None:
        self._times: dict[str, int] = {}

    def new(self, folder: str, name: str, suffix: str) -> str:
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", re.sub("['’]", "", name).casefold()))
        stem = "-".join(words).encode()[:_NAME_BYTES].decode(errors="ignore").rstrip("-") or "unnamed"
        stem += "_" * bool(_DEVICE.fullmatch(stem))
        key = f"{folder}/{stem}".upper()
        self._times[key] = times = self._times.get(key, 0) + 1
        return f"{folder}/{stem}{f'_{times}' * (times > 1)}{suffix}"
