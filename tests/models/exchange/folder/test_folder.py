import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from desktop.main import main
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Note
from models.campaign.records import Homebrew, LedgerEntry, RuleState
from models.core.blob import Blob
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.exchange.characters.reading import read_character
from models.exchange.folder.layout import INDEX, is_campaign_folder
from models.exchange.folder.reading import read_folder
from models.exchange.folder.writing import campaign_files
from models.store.campaign_file import create_campaign, read_with_log
from models.store.copies import export_folder
from tests.builders import empty_table, with_character
from tests.text_builders import named, played, said, sample_contents, sample_table

FORMATS = Path(__file__).parents[2] / "store" / "formats"


def saved(folder, campaign, log=()):
    for name, data in campaign_files(campaign, log).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def restored(folder):
    """By way of a real file, which checks every reference."""
    path = folder.parent / "restored.muster"
    create_campaign(path, read_folder(empty_table(), folder).change)
    return read_with_log(path)


def comes_back(folder, campaign, log):
    again, lines = restored(saved(folder, campaign, log))
    assert again == campaign
    assert list(lines) == list(log)
    assert campaign_files(again, lines) == campaign_files(campaign, log)
    named_blobs = [blob for blob in campaign.all(Blob) if any(blob.id in repr(r) for r in campaign if r is not blob)]
    assert again.all(Blob) == named_blobs


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out"


def test_a_field_from_a_newer_muster_survives_export_and_import(tmp_path):
    create_campaign(tmp_path / "new.muster", Change("", tuple(with_character()[0].campaign)))
    with closing(sqlite3.connect(tmp_path / "new.muster")) as database, database:
        database.execute("UPDATE creatures SET details = json_set(details, '$.luck', 7)")
    export_folder(tmp_path / "new.muster", tmp_path / "first")
    assert not main(["import", str(tmp_path / "back.muster"), str(tmp_path / "first")])
    export_folder(tmp_path / "back.muster", tmp_path / "second")
    assert '"luck": 7' in (tmp_path / "second" / "records" / "unknown-fields.json").read_text()


def test_the_sample_comes_back_in_full(folder):
    comes_back(folder, sample_table().campaign, sample_contents().log)
    assert is_campaign_folder(folder)
    assert not is_campaign_folder(folder / "characters")
    assert all(read_character(empty_table(), path.read_text("utf-8")) for path in folder.glob("characters/*"))


@pytest.mark.parametrize("seed", range(3))
def test_a_fight_under_house_rules_comes_back_in_full(folder, seed):
    comes_back(folder, played(seed).campaign, [LogLine(0, ""), LogLine(1, "a\nb\u2028", True, "d", "xp", "")])


@pytest.mark.parametrize("path", sorted(FORMATS.glob("*.muster")), ids=lambda path: path.stem)
def test_a_campaign_of_each_released_format_comes_back_in_full(folder, path):
    comes_back(folder, *read_with_log(path))


def test_any_name_makes_a_safe_file_of_its_own(folder):
    names = ["../x", "x", "CON", "com¹", "nul.txt", "Дракон", "дракон", "Orc", "Orc", "orc 2", "я" * 500, "?", "a:b\\c"]
    creatures = [Creature(id=f"c{n:02}", name=name, race="human", levels=("fighter",)) for n, name in enumerate(names)]
    campaign = Campaign([*creatures, *(Note(id=f"n{n}", title=name) for n, name in enumerate(names))])
    comes_back(folder, campaign, [])
    assert {path.stem for path in folder.glob("characters/*")} == {
        "x", "x_2", "con_", "com1_", "nul-txt", "дракон", "дракон_2", "orc", "orc_2", "orc-2",
        "я" * 40, "unnamed", "a-b-c",
    }  # fmt: skip


def test_a_small_edit_changes_one_line_of_one_file():
    table = sample_table()
    note, body = table.campaign.all(Note)[0], Blob.of("New words")
    change = Change("", (replace(named(table, "Ilsa"), xp=1), replace(note, body=body.id), body))
    before, after = (campaign_files(each.campaign, []) for each in (table, table.after(change)))
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    assert [name.partition("/")[0] for name in changed] == ["characters", "notes"]
    assert set(after[changed[0]].split(b"\n")) - set(before[changed[0]].split(b"\n")) == {b"xp = 1"}


def test_fields_that_this_version_does_not_know_are_kept_and_written_again(folder):
    foreign = Homebrew(id="vehicle:cart", kind="vehicle", fields={"name": "Cart", "wheels": None})
    state = RuleState(id="s", rule="of the future", data={"a": [None, 1.5]})
    comes_back(folder, Campaign([foreign, state]), [])
    (folder.parent / "restored.muster").unlink()
    edit(folder / "records/campaign.json", '"id"', '"moons": 2, "id"')
    assert json.loads(campaign_files(*restored(folder))["records/campaign.json"])[0]["moons"] == 2


def test_what_is_edited_added_and_removed_by_hand_is_honored(folder):
    table = sample_table()
    ilsa, grusk, face = named(table, "Ilsa"), named(table, "Grusk"), Blob.of(b"\xff\xd8 old", "picture")
    saved(folder, table.campaign.after(Change("", (replace(ilsa, portrait=face.id), face))))
    shutil.copy(folder / "characters/ilsa.toml", folder / "characters/a-twin.toml")
    edit(folder / "characters/ilsa.toml", 'name = "Ilsa"', 'name = "Ilsabet"')
    (folder / "characters/grusk.toml").unlink()
    (folder / "characters/new.toml").write_text('name = "Bren"\nrace = "elf"\nlevels = "bard 1"', "utf-16")
    (folder / "notes/baron-aldric.md").write_text("Dead.")
    (folder / "notes/Rumors.md").write_text("Many.")
    (folder / "pictures/ilsa.jpg").write_bytes(b"\xff\xd8 new")
    campaign, _ = restored(folder)
    assert campaign.get(Creature, ilsa.id).name == "Ilsabet"
    assert campaign.get(Blob, campaign.get(Creature, ilsa.id).portrait).data == b"\xff\xd8 new"
    assert {"Ilsa", "Bren"} < {each.name for each in campaign.all(Creature)}
    assert not campaign.find(Creature, grusk.id)
    assert not campaign.where(LedgerEntry, "creature", grusk.id)
    texts = {note.title: campaign.get(Blob, note.body).data for note in campaign.all(Note)}
    assert (texts["Baron Aldric"], texts["Rumors"]) == (b"Dead.", b"Many.")


def test_a_campaign_in_use_only_gains_what_it_lacks(folder):
    saved(folder, sample_table().campaign)
    table, hero = with_character()
    imported = read_folder(table, folder)
    after = table.after(imported.change)
    assert (after.campaign.info, after.creature(hero)) == (table.campaign.info, table.creature(hero))
    assert named(after, "Ilsa").levels
    assert "not empty" in said(imported)
    assert not read_folder(after, folder).change


def test_nothing_outside_the_folder_is_read(folder, tmp_path):
    (tmp_path / "outside.md").write_text("private")
    saved(folder, Campaign([Note(id="a", title="A"), Note(id="b", title="B")]))
    blobs = {"x": "pictures/../../outside.md", "y": str(tmp_path / "outside.md")}
    (folder / INDEX).write_text(json.dumps({"format": 1, "notes": {"a": "../outside.md"}, "blobs": blobs}))
    (folder / "notes/b.md").unlink()
    (folder / "notes/b.md").symlink_to(tmp_path / "outside.md")
    imported = read_folder(empty_table(), folder)
    assert "private" not in repr(imported.change)
    assert "notes/b.md is a link" in said(imported)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (INDEX, '"format": 1', '"format": 2', "newer Muster"),
        ("records/armies.json", "[", "", "records/armies.json: "),
        ("records/armies.json", '"name"', '"nome"', "record 1: object missing required field name"),
        ("records/units.json", '"army": "', '"army": "x', "has no army"),
        ("characters/ilsa.toml", '"Halfling"', '"Haflling"', "characters/ilsa.toml: line 2: race"),
        ("log.jsonl", '"time"', "time", "log.jsonl: line 1: is not valid JSON"),
    ],
)
def test_a_mistake_is_named_with_its_file(folder, name, old, new, message):
    edit(saved(folder, sample_table().campaign, sample_contents().log) / name, old, new)
    with pytest.raises(MusterError, match=message):
        read_folder(empty_table(), folder)
