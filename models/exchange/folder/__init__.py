"""A whole campaign as a folder of text."""

from models.exchange.folder.layout import is_campaign_folder
from models.exchange.folder.reading import read_folder
from models.exchange.folder.writing import campaign_files

__all__ = ["campaign_files", "is_campaign_folder", "read_folder"]
