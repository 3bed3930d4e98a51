"""What is true of a campaign after every step, whatever the step was."""

import sqlite3
from collections import Counter
from contextlib import closing

from models.campaign.campaign import Campaign
from models.campaign.records import LedgerEntry
from models.creature.creature import Creature, Effect
from models.encounter.records import Encounter, Figure
from models.gear.item import Item
from models.houserules.switches import table_for
from models.store.campaign_file import read_with_log
from tests.stateful.expected import written_out


def differences(found, expected):
    keys = (key for key in found.keys() | expected.keys() if found.get(key) != expected.get(key))
    return {key: (found.get(key), expected.get(key)) for key in keys}


def check_memory(document, expected):
    wrong = differences(written_out(document.campaign), expected.now.records)
    assert not wrong, wrong
    assert (document.undo_label, document.redo_label) == expected.labels
    for blob_id, data in expected.blobs_named.items():
        assert document.table.blob(blob_id) == data


def check_file(document, expected):
    """Through connections of its own, which see only what has been committed."""
    stored, log = read_with_log(document.path)
    assert stored == document.campaign, differences(written_out(stored), written_out(document.campaign))
    assert tuple(log) == expected.now.log
    with closing(sqlite3.connect(document.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []


def check_sense(campaign):
    """What no foreign key can say."""
    for item in campaign.all(Item):
        assert item.count > 0
        assert not item.container or campaign.get(Item, item.container).holder == item.holder
    for effect in campaign.all(Effect):
        assert not effect.on or campaign.get(Item, effect.on).holder == effect.creature
    for creature in campaign.all(Creature):
        assert min(creature.xp, creature.damage, creature.nonlethal, *creature.coins.by_coin().values()) >= 0
    running = [each for each in campaign.all(Encounter) if each.stage == "running"]
    assert len(running) <= 1
    figures = Counter((each.encounter, each.creature) for each in campaign.all(Figure) if each.creature)
    assert set(figures.values()) <= {1}


def check_books(before, after):
    """Whatever a step does to the purse of one of the party, it enters in the ledger."""

    def unbooked(campaign, creature):
        entries = campaign.where(LedgerEntry, "creature", creature.id)
        return creature.coins.value - sum(entry.amount for entry in entries if entry.account == "money")

    for creature in after.where(Creature, "role", "pc"):
        if old := before.find(Creature, creature.id):
            assert unbooked(after, creature) == unbooked(before, old), creature.name


def check_makings(table):
    """Every sheet that the table has kept is of the records as they are now."""
    items, effects = table.campaign.all(Item), table.campaign.all(Effect)
    for creature in table.campaign.all(Creature):
        sheet = table.sheet(creature.id)
        assert sheet.creature == creature
        assert list(sheet.items) == [item for item in items if item.holder == creature.id]
        assert list(sheet.effects) == [effect for effect in effects if effect.creature == creature.id]


def numbers(sheet):
    attacks = [(attack.bonuses_text, attack.damage_text, attack.critical_text) for attack in sheet.attacks]
    others = {"attacks": attacks, "pools": sheet.pools, "tags": sheet.tags, "weight": sheet.load.weight}
    return {key: sheet.stat(key) for key in sheet.keys} | others


def check_sheets(table, creature_ids, read=numbers):
    """Each computes, and what the table has kept of it is what a table with no past would give."""
    afresh = table_for(Campaign(table.campaign))
    for creature_id in creature_ids:
        stale = differences(read(table.sheet(creature_id)), read(afresh.sheet(creature_id)))
        assert not stale, stale
