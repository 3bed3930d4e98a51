"""Each way in accepts what is at a limit, and refuses one more, naming the limit."""

import pytest

from models.core.errors import MusterError
from models.exchange.importing.batch import read_batch
from models.exchange.importing.imported import Wishes
from models.store.campaign_file import read_campaign
from tests.builders import do, empty_table, with_character


def holds(way, most, named):
    way(most)
    with pytest.raises(MusterError, match=named):
        way(most + 1)


def each_of(**ways):
    return pytest.mark.parametrize("way", ways.values(), ids=list(ways))


def bring_in(origin, table=None):
    """As the window and `muster import` do."""
    batch = read_batch(table or empty_table(), [(origin, Wishes())], read_campaign)
    for reading in batch.failed:
        raise MusterError(reading.error)
    return batch.table


def on_bren(action, *arguments, **keywords):
    table, bren = with_character()
    return do(table, action, bren, *arguments, **keywords)


def extra(**fields):
    return [{"id": "orc", "name": "Orc", "race": "orc", "role": "extra"} | fields]


def homebrew(kind, **fields):
    return [{"id": f"{kind}:odd", "kind": kind, "fields": {"id": "odd", "name": "Odd"} | fields}]
