"""The first release could pass two limits by a little, and the folders that it then wrote must still be restored."""

import pytest

from models.campaign.campaign import Campaign
from models.campaign.roster import STASH
from models.content.items import Design
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.encounter.records import Encounter, Figure
from models.exchange.folder.reading import read_folder
from models.exchange.folder.writing import campaign_files
from models.exchange.saving import save_folder
from models.gear.item import Item
from tests.builders import empty_table


def restored(folder, *records):
    save_folder(folder, campaign_files(Campaign(records), ()))
    return Campaign(read_folder(empty_table(), folder).change.put)


def test_a_full_encounter_in_which_a_unit_has_split_into_five_is_restored(tmp_path):
    def with_squad_of(members):
        figures = [Figure(id=f"f{n}", encounter="raid", name="Orc") for n in range(1999)]
        figures += [Figure(id=f"m{n}", encounter="raid", name="Orc", squad="m0") for n in range(members)]
        return restored(tmp_path / str(members), Encounter(id="raid", name="Raid"), *figures)

    assert len(with_squad_of(5).all(Figure)) == 2004
    with pytest.raises(MusterError, match="2,000 figures"):
        with_squad_of(6)


def test_a_stash_that_is_one_container_too_deep_is_restored(tmp_path):
    def with_depth(depth):
        around = [None, *(f"s{n}" for n in range(depth))]
        sacks = [Item(id=f"s{n}", holder=STASH, design=Design(item="sack"), container=c) for n, c in enumerate(around)]
        return restored(tmp_path / str(depth), Creature(id=STASH, name="Stash", race="human", role="stash"), *sacks)

    assert len(with_depth(17).all(Item)) == 18
    with pytest.raises(MusterError, match="16 containers deep"):
        with_depth(18)
