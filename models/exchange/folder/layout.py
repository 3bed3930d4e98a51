"""What a campaign's folder holds, and what its files are called."""

import os
import re
import unicodedata
from pathlib import Path

FORMAT = 1
INDEX = "muster-campaign.json"  # the format, and the file of each character, note and picture
LOG = "log.jsonl"
CHARACTERS, NOTES = "characters", "notes"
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
