"""Copies of a campaign's file: the whole as a folder of text, and a player's part as a campaign of its own."""

from collections.abc import Sequence
from pathlib import Path

from models.campaign.table import Table
from models.exchange.saving import save_folder
from models.store.campaign_file import create_campaign, read_with_log


def export_folder(path: Path, folder: Path) -> int:
    """Says how many files that is."""
    from models.exchange.folder.layout import is_campaign_folder
    from models.exchange.folder.writing import campaign_files  # which no other export needs

    files = campaign_files(*read_with_log(path))
    save_folder(folder, files, adopt=is_campaign_folder(folder))
    return len(files)


def export_players_copy(table: Table, creature_ids: Sequence[str], path: Path) -> None:
    from models.exchange.copies.players_copy import players_copy  # likewise

    create_campaign(path, players_copy(table, creature_ids))
