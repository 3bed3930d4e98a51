"""What holds for the whole campaign: its name, and its budget for ability scores."""

from msgspec.structs import replace

from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError


def set_point_buy(table: Table, points: int) -> Change:
    return Change(f"Point buy of {points}", (replace(table.campaign.info, point_buy=points),))


def rename_campaign(table: Table, name: str) -> Change:
    if not name.strip():
        raise MusterError("a campaign needs a name")
    return Change("Rename the campaign", (replace(table.campaign.info, name=name.strip()),))
