import json

import pytest

from models.exchange.folder.writing import campaign_files
from models.exchange.saving import save_folder
from tests.builders import empty_table
from tests.limits.ways import bring_in


@pytest.fixture
def by_folder(tmp_path):
    """Imports an export to whose records some were added by hand."""

    def restore(**records):
        files = campaign_files(empty_table().campaign, ())
        files |= {f"records/{kind}.json": json.dumps(rows).encode() for kind, rows in records.items()}
        save_folder(tmp_path / "export", files)
        return bring_in(tmp_path / "export")

    return restore
