"""Odd names are written as typed by each export and command, and read back."""

import csv
import json
from pathlib import Path

import pytest

from desktop.main import main
from models.actions.creatures import edit_creature
from models.actions.items import give_item
from models.campaign.records import Homebrew
from models.content.items import Design
from models.core.change import Change
from models.core.markup import tokens
from models.creature.creature import Creature
from models.encounter.unit import Army
from models.exchange.exports import EXPORTS, owners
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from models.exchange.packs.writing import pack_text
from models.exchange.saving import file_name
from models.gear.item import Item
from models.store.campaign_file import read_campaign, read_with_log
from tests.builders import do, empty_table, with_monster
from tests.models.exchange.pcgen.pcgen_files import pcg
from tests.odd_names.campaign import MARKUP, NAMES, SPACED, UNBROKEN, cut, odd_story

each_name = pytest.mark.parametrize("name", NAMES, ids=lambda name: name[:12])


@pytest.fixture
def muster(capsys):
    def run(*words):
        status = main(list(map(str, words)))
        printed = capsys.readouterr()
        assert not status, printed.err
        return printed.out

    return run


def imported(text, file, table=None):
    table = table or empty_table()
    return table.after(read_any(table, text, file, Wishes()).change)


def exported(kind, table, *creature_ids):
    return EXPORTS[kind].text(table, creature_ids)


def test_show_prints_each_name(muster, campaign_path):
    shown = json.loads(muster("show", campaign_path, "--json"))
    assert set(NAMES) <= {each["name"] for each in shown}
    assert set(NAMES) <= {part["source"] for each in shown for part in each["stats"]["ac"]["parts"]}


@each_name
def test_who_finds_a_creature_by_its_name(muster, campaign_path, name):
    assert muster("show", campaign_path, "--who", name).startswith(name)


@each_name
@pytest.mark.parametrize("kind", sorted(EXPORTS.keys() - {"markdown"}))
def test_a_text_export_has_the_name_as_typed(kind, name):
    assert name in exported(kind, odd_story().table, odd_story().who(name))


@each_name
def test_markdown_is_rendered_as_the_name(name):
    heading = tokens(exported("markdown", odd_story().table, odd_story().who(name)))[1]
    assert "".join(part.content for part in heading.children) == name
    assert MARKUP not in heading.content  # other readers of Markdown let HTML through


@each_name
def test_a_character_file_reads_back_the_same(name):
    table, who = odd_story().table, odd_story().who(name)
    back = imported(exported("toml", table, who), "odd.toml")
    sheet, original = back.sheet(who), table.sheet(who)
    assert [each.label for each in sheet.inventory] == [each.label for each in original.inventory]
    assert (sheet.creature.name, sheet.stat("ac")) == (name, original.stat("ac"))


@each_name
@pytest.mark.parametrize("kind", ["text", "markdown"])
def test_a_stat_block_reads_back_under_its_name(kind, name):
    table, orc = with_monster("orc")
    table = do(table, edit_creature, orc, "name", name=name)
    back = imported(exported(kind, table, orc), f"odd{EXPORTS[kind].suffix}")
    assert back.campaign.all(Creature)[0].name == name


@pytest.mark.parametrize("kind", ["inventory", "ledger"])
def test_no_cell_of_a_csv_is_a_formula(kind):
    table = odd_story().table
    cells = {cell for row in csv.reader(exported(kind, table, *owners(table)).splitlines()) for cell in row}
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []


@each_name
def test_an_inventory_reads_back_to_its_holder(name):
    table, who = odd_story().table, odd_story().who(name)
    bare = table.after(Change("", deleted=table.campaign.where(Item, "holder", who)))
    if name in (SPACED, UNBROKEN):  # the name of a sword of three such parts is too long to be read
        table = table.after(Change("", deleted=table.sheet(who).items[:1]))
    table = do(table, give_item, who, Design(item=table.library.items.find(cut(name)).id))
    back = imported(exported("inventory", table, who), "odd.csv", bare)
    assert back.campaign.all(Homebrew) == table.campaign.all(Homebrew)

    def gear(sheet):
        names = {each.item.id: each.name for each in sheet.inventory}
        return sorted((each.name, names.get(each.item.container, "")) for each in sheet.inventory if each.item.name)

    assert gear(back.sheet(who)) == gear(table.sheet(who)) == [(name, ""), (name, name)]


@each_name
def test_the_other_formats_import_the_name(name):
    assert imported(pcg(name=name), "odd.pcg").campaign.all(Creature)[0].name == name
    assert imported(f"Name,Race,Class,Level\n{name},elf,rogue,1", "odd.csv").campaign.all(Creature)[0].name == name
    assert imported(f"Army,Creature,Troops\n{name},orc,5", "odd.csv").campaign.all(Army)[0].name == name


def test_a_pack_reads_back_the_same():
    homebrew = odd_story().table.campaign.all(Homebrew)
    back = imported(pack_text(homebrew), "odd.toml")
    assert [each.entry() for each in back.campaign.all(Homebrew)] == [each.entry() for each in homebrew]


def test_a_folder_keeps_to_itself_and_restores_everything(muster, campaign_path, tmp_path):
    folder = tmp_path / "outer" / "export"
    before = set(tmp_path.rglob("*"))
    muster("export", campaign_path, "-o", folder)
    written = {path for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert all(folder in path.parents and len(path.name.encode()) < 100 for path in written)
    muster("import", tmp_path / "back.muster", folder)
    muster("export", tmp_path / "back.muster", "-o", tmp_path / "again")
    assert all((tmp_path / "again" / path.relative_to(folder)).read_bytes() == path.read_bytes() for path in written)
    back, log = read_with_log(tmp_path / "back.muster")
    assert back.all(Creature) == read_campaign(campaign_path).all(Creature)
    assert all(any(name in line.text for line in log) for name in NAMES)


def test_a_players_copy_brings_its_characters_back(muster, campaign_path, tmp_path):
    everyone = [word for name in NAMES for word in ("--who", name)]
    muster("export", campaign_path, "--format", "player", "-o", tmp_path / "copy.muster", *everyone)
    muster("import", tmp_path / "back.muster", tmp_path / "copy.muster")
    assert set(NAMES) <= {each.name for each in read_campaign(tmp_path / "back.muster").all(Creature)}


@each_name
def test_a_suggested_file_name_stays_in_its_folder(name, tmp_path):
    suggested = file_name(name, ".toml")
    (tmp_path / suggested).write_text("")
    assert Path(suggested).name == suggested
    assert not set(suggested) & set('<>:"/\\|?*')
    assert not suggested.startswith(".")
