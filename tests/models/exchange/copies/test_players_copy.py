import pytest
from msgspec.structs import replace

from models.actions.treasure.identifying import hide, reveal
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Note
from models.campaign.records import Deadline, Homebrew, LedgerEntry, RuleState, Switch
from models.content.items import Design, Use
from models.core.blob import Blob
from models.core.change import Change
from models.core.money import Coins
from models.creature.creature import Creature, Effect
from models.exchange.characters.character import character_of
from models.exchange.characters.writing import character_toml
from models.exchange.copies.players_copy import players_copy
from models.exchange.importing.campaigns import read_characters
from models.exchange.importing.imported import Wishes
from models.exchange.packs.reading import read_pack
from models.exchange.sheet_json import sheet_json
from models.gear.item import Item
from models.gear.reading import read_item
from models.houserules.switches import table_for
from models.store.campaign_file import create_campaign
from tests.builders import character_file, do, with_character
from tests.text_builders import brought_in, named, played, said, sample_table

PACK = """
[[feat]]
name = "River Born"
[[creature]]
name = "Zzbeast"
[[item]]
name = "Zzcrown"
[[item]]
name = "Amulet of zzdoom"
slot = "neck"
magic = { caster_level = 5 }
"""


def put(table, *records):
    return table.after(Change("", records))


def changed(table, record_type, record_id, **fields):
    return put(table, replace(table.campaign.get(record_type, record_id), **fields))


def copy_of(table, *creature_ids):
    return table_for(Campaign(players_copy(table, creature_ids).put))


@pytest.fixture
def gm():
    """The sample, in which every secret that was added has "zz" in it."""
    table = sample_table()
    table, ilsa = table.after(read_pack(table, PACK).change), named(table, "Ilsa").id
    for item_id, name in {"x1": "+2 vorpal greatsword", "x2": "amulet of zzdoom", "x3": "club", "x4": "+3 sap"}.items():
        table = put(table, Item(id=item_id, holder=ilsa, design=read_item(name, table.library)[0]))
    table = changed(table, Item, "x1", name="Zzslayer")
    table = do(do(table, hide, "x1"), hide, "x2")
    table = do(do(table, hide, "x3", False, curse="zzcurse"), hide, "x4", False, curse="zzbane", passes_for="+1 sap")
    plan, secret = Blob.of(b"zzmap", "picture"), Blob.of("zzplot")
    body = Blob.of(f"Open words. ![]({secret.id}) %%zzaside ![]({plan.id})%%")
    return put(
        changed(table, Creature, ilsa, notes="Brave. %%zzheir%%"),
        *(plan, secret, body, Deadline(id="d", name="zzdoom", due=10**7, hidden=True)),
        Note(id="n1", title="Open", body=body.id, pictures=(plan.id, secret.id)),
        Note(id="n2", title="zztitle", body=secret.id, hidden=True),
        Effect(id="e1", creature=ilsa, entry="charm-person", caster="a foe", dc=15),
        Effect(id="e2", creature=ilsa, entry="fatigued", reminder="zzpoison"),
        RuleState(id="r", rule="level-floor/note", owner=ilsa, data={"badly": "zzlate"}),
        Switch(id="materia", on=True),
    )


@pytest.fixture
def ilsa(gm):
    return named(gm, "Ilsa").id


def test_the_copy_holds_none_of_the_gms_secrets(gm, ilsa, tmp_path):
    create_campaign(tmp_path / "copy.muster", players_copy(gm, [ilsa]))
    data = (tmp_path / "copy.muster").read_bytes().lower()
    secrets = ["zzb", "zzc", "zzd", "zzs", "zzm", "zzp", "zza", "zzh", "zzt", "zzl", "vorpal", "charm-person"]
    secrets += ["strongbox is empty", "ferryman's bargain", "raiders at the ferry", '"enhancement":3', "unidentified\\"]
    assert [word for word in secrets if word.encode() in data] == []
    assert b"open words" in data


def test_the_copy_holds_the_rules_the_calendar_the_homebrew_and_the_character_as_it_is_known(gm, ilsa):
    home = copy_of(gm, ilsa)
    assert (home.campaign.all(Switch), home.campaign.calendar) == (gm.campaign.all(Switch), gm.campaign.calendar)
    assert home.library.feats.match("River Born")
    assert [each.name for each in home.campaign.all(Creature)] == ["Ilsa"]
    assert sheet_json(home.sheet(ilsa))["stats"] == sheet_json(gm.ruleset.as_known(gm.sheet(ilsa)))["stats"]


def test_a_copy_that_comes_back_untouched_changes_nothing(gm):
    for table in (gm, played(0), played(1)):
        for creature in table.campaign.where(Creature, "role", "pc"):
            assert not read_characters(table, copy_of(table, creature.id).campaign, "copy", Wishes()).change
            assert not brought_in(table, character_toml(table, creature.id))[1].change


def leveled(home, ilsa):
    before = home.creature(ilsa)
    home = changed(home, Creature, ilsa, levels=(*before.levels, "rogue"), coins=Coins(gp=1), notes="Braver.")
    home = changed(changed(home, Item, "x1", use=Use.STORED), Item, "x2", use=Use.WORN, name="Lucky")
    home = changed(changed(home, Item, "x3", name="Knocker"), Effect, "e2", active=False)
    return put(home, Item(id="y1", holder=ilsa, design=Design(item="torch"), count=7))


def test_an_update_takes_the_players_changes_lists_them_and_keeps_the_gms_secrets(gm, ilsa):
    text = character_toml(leveled(copy_of(gm, ilsa), ilsa), ilsa)
    table, imported = brought_in(gm, text)
    after, item = table.creature(ilsa), lambda each, item_id: each.campaign.get(Item, item_id)
    assert (after.levels[-1], after.player, after.notes) == ("rogue", gm.creature(ilsa).player, "Braver.\n%%zzheir%%")
    assert item(table, "x1") == replace(item(gm, "x1"), use=Use.STORED)
    assert item(table, "x2") == replace(item(gm, "x2"), use=Use.WORN)
    assert item(table, "x3") == replace(item(gm, "x3"), name="Knocker")
    assert table.campaign.get(Effect, "e1") == gm.campaign.get(Effect, "e1")
    assert table.campaign.get(Effect, "e2") == replace(gm.campaign.get(Effect, "e2"), active=False)
    assert table.campaign.all(Homebrew) == gm.campaign.all(Homebrew)
    assert table.campaign.all(LedgerEntry)[:-1] == gm.campaign.all(LedgerEntry)
    assert all(words in said(imported) for words in ("by the id", "Character level: 6 → 7", "Torch"))
    assert "since the copy" not in said(imported)
    assert not brought_in(table, text)[1].change


def test_what_the_gm_changed_since_the_copy_stays_and_is_said(gm, ilsa):
    text = character_toml(leveled(copy_of(gm, ilsa), ilsa), ilsa)
    gm = do(do(changed(gm, Creature, ilsa, xp=99_999, coins=Coins(gp=500)), reveal, "x1"), reveal, "x2")
    gm = put(gm, Item(id="z1", holder=ilsa, design=Design(item="dagger")))
    gm = changed(gm, Item, "x4", holder=named(gm, "Grusk").id)
    table, imported = brought_in(gm, text)
    assert (table.creature(ilsa).xp, table.creature(ilsa).coins) == (99_999, Coins(gp=1))
    for item_id in ("x1", "x2", "x4", "z1"):
        now, then = (each.campaign.get(Item, item_id) for each in (table, gm))
        assert (now.design, now.holder) == (then.design, then.holder)
    assert "stands for: XP" in said(imported)
    assert "is taken for: coins" in said(imported)
    assert not brought_in(table, text)[1].change


@pytest.mark.parametrize(("giver", "taker"), [("Ilsa", "Grusk"), ("Grusk", "Ilsa")])
def test_an_unidentified_item_that_is_handed_on_at_home_keeps_its_nature(gm, giver, taker):
    giver, taker = named(gm, giver).id, named(gm, taker).id
    gm = changed(gm, Item, "x2", holder=giver)
    home = changed(copy_of(gm, giver, taker), Item, "x2", holder=taker)
    table = gm.after(read_characters(gm, home.campaign, "copy", Wishes()).change)
    assert table.campaign.get(Item, "x2") == replace(gm.campaign.get(Item, "x2"), holder=taker)
    assert not read_characters(table, home.campaign, "copy", Wishes()).change


def test_a_typed_file_finds_its_character_by_name_and_keeps_its_ids():
    body = 'gear = ["sack", { item = "torch", in = "sack" }, { item = "Odd key", custom = true }]\neffects = ["haste"]'
    before, hero = with_character(body)
    assert not brought_in(before, character_file(body))[1].change
    table, imported = brought_in(before, text := character_file(body + "\ndamage = 20", levels="fighter 2"))
    assert character_of(table.campaign, hero).items == character_of(before.campaign, hero).items
    assert len(table.creature(hero).levels) == 2
    assert "by its name" in said(imported)
    assert not brought_in(table, text)[1].change
    assert len(brought_in(table, text, update=False)[0].campaign.all(Creature)) == 2


def test_a_file_used_as_a_pattern_for_someone_else_is_added():
    table, hero = with_character()
    text = character_toml(table, hero).replace("Bren", "Ash").replace("Human", "Elf")
    table = brought_in(table, text)[0]
    assert [each.name for each in table.campaign.all(Creature)] == ["Bren", "Ash"]
    assert not brought_in(table, text)[1].change


def test_a_companion_goes_home_with_its_master_and_comes_back(gm):
    rowan, ash = named(gm, "Rowan").id, named(gm, "Ash").id
    home = changed(copy_of(gm, rowan), Creature, ash, name="Cinder")
    home = put(home, Creature(id="pup", name="Pup", race="dog", master=rowan))
    table, imported = brought_in(gm, text := character_toml(home, rowan))
    assert [each.name for each in character_of(table.campaign, rowan).creatures] == ["Rowan", "Cinder", "Pup"]
    assert "Pup: a new companion" in said(imported)
    assert not brought_in(table, text)[1].change
