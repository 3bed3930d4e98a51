"""Campaigns to write as text, and ways to compare what comes back."""

from contextlib import suppress
from functools import cache
from random import Random

from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from models.exchange.sample import sample_campaign
from models.houserules.switches import table_for
from tests.models.actions.fight.test_random_fights import any_action, staged

sample_contents = cache(sample_campaign)


def sample_table():
    return table_for(Campaign(sample_contents().put), Random(1))


@cache
def played(seed):
    """The sample in the middle of a fight, under a dozen house rules."""
    chance = Random(seed)
    table = staged(chance)
    for _ in range(60):
        with suppress(MusterError):
            table = table.after(settle(table, any_action(table, chance)(table)))
    return table


def named(table, name):
    return next(creature for creature in table.campaign.all(Creature) if creature.name == name)


def brought_in(table, text, **wishes):
    """The table after importing a character file, and what the import said."""
    imported = read_any(table, text, "file.toml", Wishes(**wishes))
    return table.after(settle(table, imported.change)), imported


def said(imported):
    return "\n".join(remark.text for remark in imported.remarks)
