import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

from desktop.main import main
from models.actions.units import add_army, add_monster_units
from models.core.change import Change
from models.encounter.unit import Army
from models.store.campaign_file import create_campaign
from tests.builders import character_file, do, with_character
from tests.views.printing.reading import page_texts


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a character file and a campaign of one player character and three units of orcs."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "ilsa.toml").write_text(character_file(name="Ilsa"))
    table = do(with_character()[0], add_army, "Red Hand")
    table = do(table, add_monster_units, table.campaign.all(Army)[0].id, table.library.creatures.find("orc"), 3)
    create_campaign(folder / "war.muster", Change("", tuple(table.campaign)))
    return folder


def printed(*arguments):
    assert main([*arguments, "-o", "out.pdf"]) == 0
    return page_texts(Path("out.pdf").read_bytes())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_sheet_prints_each_source_and_a_campaigns_player_characters(folder):
    before = contents(folder)
    assert [page.split()[0] for page in printed("sheet", "ilsa.toml", "war.muster", "ogre")[::2]] == [
        "Ilsa",
        "Bren",
        "Ogre",
    ]
    assert contents(folder) == before | {"out.pdf": (folder / "out.pdf").read_bytes()}


def test_who_picks_any_creature(folder):
    assert printed("sheet", "war.muster", "--who", "orc")[0].startswith("Orc")


def test_what_ifs_reach_the_page(folder):
    first = printed("sheet", "ilsa.toml", "--effect", "mage armor", "--when", "charging")[0]
    assert "Human fighter 1 — charging" in first
    assert "Armor Mage Armor +4" in first


@pytest.mark.parametrize(("layout", "start"), [("summary", "The party"), ("blocks", "Ilsa")])
def test_the_other_layouts_put_several_on_a_page(folder, layout, start):
    (page,) = printed("sheet", "ilsa.toml", "war.muster", "--layout", layout)
    assert page.startswith(start)
    assert "Bren" in page


@pytest.mark.parametrize(("flags", "width"), [([], 612), (["--paper", "A4"], 595)])
def test_paper_follows_the_locale_unless_it_is_given(folder, monkeypatch, flags, width):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    printed("sheet", "ilsa.toml", *flags)
    assert round(pypdfium2.PdfDocument((folder / "out.pdf").read_bytes())[0].get_width()) == width


def test_cards_prints_a_campaigns_units_and_one_for_each_creature_named(folder):
    fronts, backs = printed("cards", "war.muster", "ogre")
    assert (fronts.count("Red Hand"), fronts.count("Ogre"), backs.count("Red Hand"), "Bren" in fronts) == (
        3,
        1,
        3,
        False,
    )


def test_cards_adds_the_other_parts_of_a_battle(folder):
    assert [page.split()[0] for page in printed("cards", "war.muster", "--battle")[2:4]] == ["Roster", "Skirmish"]
    (counters,) = printed("cards", "war.muster", "--no-cards", "--counters")
    assert counters.count("Orc") == 3


def test_a_creature_can_have_a_heros_card(folder):
    assert "touch/flat" not in printed("cards", "ogre", "--alone")[0]


@pytest.mark.parametrize(
    ("flags", "message"), [(["--no-cards"], "nothing to print"), (["--encounter", "Ford"], 'unknown encounter "Ford"')]
)
def test_cards_refuses_flags_that_come_to_nothing(folder, capsys, flags, message):
    assert main(["cards", "war.muster", *flags, "-o", "out.pdf"]) == 2
    assert message in capsys.readouterr().err


def test_a_creature_in_no_unit_gets_one_card(folder):
    assert printed("cards", "war.muster", "--who", "Bren")[0].count("Bren") == 1


@pytest.mark.parametrize(("command", "message"), [("sheet", "no player characters"), ("cards", "no units")])
def test_an_empty_campaign_says_what_it_lacks(folder, capsys, command, message):
    create_campaign(folder / "empty.muster", Change(""))
    assert main([command, "empty.muster", "-o", "out.pdf"]) == 2
    assert message in capsys.readouterr().err
    assert not (folder / "out.pdf").exists()


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("ilsa.toml", "one of the sources"),
        ("twin.pdf", "one of the sources"),
        ("war.muster", "that is a campaign"),
        ("new.muster", "that is a campaign"),
        ("campaign.pdf", "that is a campaign"),
        ("notes.txt", "not a PDF"),
        (".", "a folder"),
        ("nowhere/out.pdf", "there is no folder nowhere"),
        ("x" * 300 + ".pdf", "cannot be written"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_changes(folder, capsys, output, message):
    (folder / "twin.pdf").hardlink_to(folder / "ilsa.toml")
    (folder / "campaign.pdf").write_bytes((folder / "war.muster").read_bytes())
    (folder / "notes.txt").write_text("precious")
    before = contents(folder)
    assert main(["sheet", "ilsa.toml", "-o", output]) == 2
    assert message in capsys.readouterr().err
    assert contents(folder) == before


def test_a_full_disk_leaves_the_old_output_whole(folder, capsys, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    printed("sheet", "ilsa.toml")
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", full)
    assert main(["cards", "orc", "-o", "out.pdf"]) == 2
    assert "out.pdf: cannot be written: no space left on device" in capsys.readouterr().err
    assert contents(folder) == before


def test_printing_loads_no_qt(folder):
    script = "import sys; from desktop.main import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run(
        [sys.executable, "-c", script, "cards", "war.muster", "-o", "x.pdf"], check=True, env=os.environ | root
    )
    assert (folder / "x.pdf").read_bytes().startswith(b"%PDF")
