import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from desktop.main import main
from models.campaign.roster import STASH, regulars
from models.core.errors import MusterError
from models.gear.item import Item
from models.store.campaign_file import CampaignFile, read_campaign, read_with_log
from tests.desktop.exchange_files import BLOCK, BREN, write_files

GAME = Path("game.muster")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """In a folder of importable files. Gives standard output; or standard error, of a command that `fails`."""
    write_files(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False):
        status = main(line.split())
        output, run.errors = capsys.readouterr()
        assert status == (2 if fails else 0), run.errors
        return run.errors if fails else json.loads(output) if "--json" in line else output

    return run


@pytest.fixture
def game(run, sample_path):
    shutil.copy(sample_path, GAME)


def names(path=GAME):
    return [creature.name for creature in regulars(read_campaign(Path(path)))]


def listing(folder="."):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_import_makes_the_campaign_and_is_one_undo_step(run):
    said = run("import game.muster bren.toml brute.txt")
    assert "Bren: Human fighter 1" in said
    assert "Bog Stride" in said
    assert names() == ["Bren", "Marsh Brute"]
    with closing(CampaignFile(GAME)) as file:
        file.step(undo=True)
        assert file.step_labels() == (None, "Import 2 files")
    assert names() == []


def test_a_bad_file_names_its_line_and_leaves_no_campaign_behind(run):
    before = listing()
    errors = run("import game.muster bren.toml broken.toml absent.pcg", fails=True)
    assert 'broken.toml: line 3: race: unknown race "hooman"' in errors
    assert "absent.pcg: cannot be read" in errors
    assert listing() == before


def test_a_bad_file_leaves_the_campaign_untouched(run, game):
    before = listing()
    run("import game.muster bren.toml broken.toml", fails=True)
    assert listing() == before


def test_a_failure_to_write_leaves_no_campaign_behind(run, monkeypatch):
    def full(*_):
        raise MusterError("the disk is full")

    before = listing()
    monkeypatch.setattr(CampaignFile, "commit", full)
    assert "the disk is full" in run("import game.muster bren.toml", fails=True)
    assert listing() == before


def test_namesakes_in_one_import_are_both_kept(run):
    Path("other.toml").write_text(BREN.replace("fighter 1", "rogue 3"))
    run("import game.muster bren.toml other.toml")
    assert [sheet["level"] for sheet in run("show game.muster --json")] == [1, 3]


def test_a_dry_run_reports_and_changes_nothing(run):
    assert "Bren" in run("import game.muster bren.toml --dry-run")
    assert not GAME.exists()


def test_a_pack_may_come_after_the_character_that_needs_it(run):
    assert 'unknown field "book"' in run("import game.muster ada.toml pack.toml")
    assert run("show game.muster --json")["feats"] == ["Shove"]


def test_a_campaign_that_is_open_in_the_window_is_refused_but_can_be_exported(run, game):
    with closing(CampaignFile(GAME)):
        assert "already open" in run("import game.muster bren.toml", fails=True)
        assert "Wrote out" in run("export game.muster -o out")


def test_a_forgotten_campaign_is_not_made_under_a_files_name(run):
    assert "name the campaign first" in run("import new.toml bren.toml", fails=True)
    assert "bren.toml is not a Muster campaign" in run("import bren.toml ada.toml", fails=True)


def test_loot_goes_to_the_stash_or_to_its_holder(run):
    assert "understood: Longsword ×2" in run("import game.muster bren.toml loot.csv")
    run("import game.muster loot.csv --holder bren")
    campaign = read_campaign(GAME)
    held = [
        sum(item.count for item in campaign.where(Item, "holder", who)) for who in (STASH, regulars(campaign)[0].id)
    ]
    assert held == [5, 6]
    assert 'did you mean "Bren"' in run("import game.muster loot.csv --holder Brenn", fails=True)


def test_a_folder_of_files_imports_each(run):
    Path("box").mkdir()
    assert "neither" in run("import game.muster box", fails=True)
    for name in ("bren.toml", "brute.txt"):
        shutil.copy(name, "box")
    Path("box/photo.png").write_bytes(b"\x89PNG")
    run("import game.muster box")
    assert names() == [sheet["name"] for sheet in run("show box --json")] == ["Bren", "Marsh Brute"]


def test_an_exported_folder_restores_the_campaign_and_is_a_source(run, game):
    run("export game.muster -o out")
    run("import again.muster out")
    assert read_with_log(Path("again.muster")) == read_with_log(GAME)
    run("export again.muster -o out2")
    assert listing("out") == listing("out2")
    assert run("show out --who Ilsa --json") == run("show game.muster --who Ilsa --json")
    assert "Wrote" in run("sheet out --who Ilsa -o ilsa.pdf")


def test_a_players_copy_comes_back_as_an_update(run):
    run("import game.muster bren.toml brute.txt")
    run("export game.muster --format player --who Bren -o copy.muster")
    assert names("copy.muster") == ["Bren"]
    Path("bren.toml").write_text(BREN.replace("fighter 1", "fighter 2"))
    run("import copy.muster bren.toml")
    run("import game.muster copy.muster")
    assert names() == ["Bren", "Marsh Brute"]
    assert run("show game.muster --who Bren --json")["level"] == 2
    run("import game.muster copy.muster --as-new")
    assert len(names()) == 3
    assert "into itself" in run("import game.muster game.muster", fails=True)


@pytest.mark.parametrize(
    ("flags", "has"),
    [
        ("toml --who Ilsa", 'name = "Ilsa"'),
        ("text --who Ilsa", "Armor Class"),
        ("markdown --who Ilsa --who Dagna", "**"),
        ("inventory", "rapier"),
        ("ledger", ","),
    ],
)
def test_a_part_is_exported_to_standard_output_or_a_file(run, game, flags, has):
    text = run(f"export game.muster --format {flags}")
    assert has in text
    run(f"export game.muster --format {flags} -o part")
    assert Path("part").read_text("utf-8-sig") == text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "-o FOLDER"),
        ("-o bren.toml", "that is a file"),
        ("--format toml", "--who"),
        ("--format text -o bren.toml", "--replace"),
        ("--format text -o game.muster --replace", "a campaign"),
        ("--format player --who Ilsa -o game.muster", "never overwrites"),
    ],
)
def test_a_refused_export_changes_nothing(run, game, flags, cause):
    before = listing()
    assert cause in run(f"export game.muster {flags}", fails=True)
    assert listing() == before


def test_show_lists_several_creatures_and_keeps_remarks_off_standard_output(run):
    Path("two.txt").write_text(f"{BLOCK}\n{BLOCK.replace('Marsh', 'Fen')}")
    assert [sheet["name"] for sheet in run("show two.txt --json")] == ["Marsh Brute", "Fen Brute"]
    assert "two.txt: line 13: not understood" in run.errors


def test_cards_read_a_roster_and_refuse_a_source_without_creatures(run):
    assert "Wrote" in run("cards roster.csv -o cards.pdf")
    assert "loot.csv: holds no creatures" in run("cards loot.csv -o none.pdf", fails=True)


def test_showing_a_character_file_loads_no_other_reader_and_importing_no_qt(tmp_path):
    write_files(tmp_path)

    def loaded(*arguments):
        script = "import sys; from desktop.main import main; main(sys.argv[1:]); print(*sys.modules)"
        return subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).splitlines()[-1]

    shown = loaded("show", tmp_path / "bren.toml")
    assert "exchange.importing.formats" not in shown
    assert "models.store" not in shown
    assert "PySide6" not in loaded("import", tmp_path / "game.muster", tmp_path / "bren.toml")
