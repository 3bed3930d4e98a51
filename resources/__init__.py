"""Files that ship with Muster: content packs, the sample campaign, fonts and icons."""

from pathlib import Path

RESOURCES = Path(__file__).parent
