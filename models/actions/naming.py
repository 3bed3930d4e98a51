"""The campaign's name."""

from msgspec.structs import replace

from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError


def rename_campaign(table: Table, name: str) -> Change:
    info, name = table.campaign.info, " ".join(name.split())
    if not name:
        raise MusterError("a campaign needs a name")
    return Change("Rename the campaign", (replace(info, name=name),) if name != info.name else ())
