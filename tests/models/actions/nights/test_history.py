import json
from datetime import date

import pytest
from msgspec.structs import replace

from models.actions.building import insert_levels
from models.actions.creatures import edit_creature, remove_creature
from models.actions.homebrew import add_entry, save_entry
from models.actions.items import give_item, remove_item
from models.actions.ledger import change_xp, receive
from models.actions.nights.nights import begin_night
from models.campaign.chronicle import GameNight
from models.campaign.nights.history import characters, compared, snapshot_at
from models.campaign.nights.order import ago_text
from models.campaign.nights.snapshot import read_snapshot
from models.content.characters import Feat
from models.content.items import Design
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.creature import TakenFeat
from models.creature.repertoire import Repertoire
from tests.builders import do, with_character


def begun(table):
    return do(table, begin_night, "2026-03-14")


def changes(table, who):
    then = snapshot_at(table, table.campaign.all(GameNight)[0], who)
    found = compared(then, snapshot_at(table, None, who))
    return {each.label: (each.then, each.now, each.change) for each in found if each.change}


def test_history_tells_what_was_gained_and_lost():
    table, bren = with_character('gear = ["dagger"]')
    table = begun(table)
    assert changes(table, bren) == {}
    table = do(table, remove_item, table.sheet(bren).items[0].id)
    table = do(table, give_item, bren, Design(item="torch"), 3)
    table = do(do(table, insert_levels, bren, "fighter"), insert_levels, bren, "wizard")
    table = do(do(table, change_xp, bren, 3000), receive, bren, Coins(gp=12, sp=5))
    learned = {"feats": (TakenFeat("iron-will"),), "spells": {"wizard": Repertoire(known=("sleep",))}}
    table = do(table, edit_creature, bren, "", abilities={"str": 14}, half_ranks={"climb": 4}, **learned)
    assert changes(table, bren).items() >= {
        "Character level": ("1", "3", "+2"),
        "Wizard": ("—", "1", "gained"),
        "XP": ("0", "3,000", "+3,000"),
        "Strength": ("10", "14", "+4"),
        "Iron Will": ("—", "yes", "gained"),
        "Climb": ("—", "+4 (2 ranks)", "gained"),
        "Sleep": ("—", "yes", "gained"),
        "Dagger": ("×1", "—", "lost"),
        "Torch": ("—", "×3", "gained"),
        "Coins": ("0 gp", "12.50 gp", "+12.50 gp"),
    }.items()  # fmt: skip


def test_a_snapshot_keeps_the_name_that_homebrew_then_had():
    table, bren = with_character()
    table = do(table, add_entry, Feat(name="Ferry Lore"))
    feat = table.library.feats.find("Ferry Lore")
    table = begun(do(table, edit_creature, bren, "", feats=(TakenFeat(feat.id),)))
    table = do(do(table, save_entry, replace(feat, name="Other")), edit_creature, bren, "", feats=())
    assert changes(table, bren) == {"Ferry Lore": ("yes", "—", "lost")}


def test_a_removed_character_still_has_a_history():
    table, bren = with_character()
    table = do(begun(table), remove_creature, bren)
    assert characters(table) == {bren: "Bren (removed)"}
    assert snapshot_at(table, table.campaign.all(GameNight)[0], bren).records["creature"]["levels"] == ["fighter"]


def test_a_snapshot_of_another_version_reads_and_a_damaged_one_is_none():
    fact = {"section": "Omens", "key": "owl", "label": "Owl", "color": "grey"}
    found = read_snapshot(json.dumps({"name": "Bren", "facts": [fact], "mood": 3}).encode())
    assert (found.name, found.facts[0].label) == ("Bren", "Owl")
    assert [read_snapshot(data) for data in (b"", b"{", b"[1]")] == [None] * 3


def test_a_night_needs_a_real_date():
    with pytest.raises(MusterError, match="is not a date"):
        begin_night(with_character()[0], "2026-02-30")


@pytest.mark.parametrize(
    ("day", "text"), [(22, "today"), (21, "yesterday"), (23, "tomorrow"), (10, "12 days ago"), (1, "3 weeks ago")]
)
def test_the_time_since_a_night_is_told_in_round_figures(day, text):
    assert ago_text(f"2026-03-{day:02}", date(2026, 3, 22)) == text
