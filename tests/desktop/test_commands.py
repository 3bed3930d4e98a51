import json
import subprocess
import sys

import pytest

from desktop.main import main
from tests.builders import character_file


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        output, errors = capsys.readouterr()
        assert (status, errors) == (0, "")
        return json.loads(output) if "--json" in arguments else output

    return run


@pytest.fixture
def bren(tmp_path):
    path = tmp_path / "bren.toml"
    body = 'abilities = { str = 14 }\nfeats = ["Dodge", "Power Attack"]\neffects = ["mage armor"]\n'
    gear = 'gear = [{ item = "chain shirt", use = "worn" }, { item = "longsword", use = "main hand" }]'
    path.write_text(character_file(body.replace("14", "14, dex = 13") + gear))
    return path


def test_show_gives_the_promised_json(run, bren):
    sheet = run("show", bren, "--json")
    assert sheet["stats"]["ac"] == {
        "total": 15,
        "parts": [
            {"source": "Base", "type": "base", "value": 10},
            {"source": "Chain shirt", "type": "armor", "value": 4},
            {"source": "Dex", "type": "ability", "value": 1},
        ],
        "suppressed": [
            {"source": "Mage Armor", "type": "armor", "value": 4, "reason": "Chain shirt already gives +4 armor"}
        ],
        "conditional": [{"source": "Dodge", "type": "dodge", "value": 1, "when": "against the chosen foe"}],
    }
    promised = {"weapon": "Longsword", "kind": "melee", "bonuses": [3], "damage": "1d8+2", "extra": [], "threat": 19}
    assert promised.items() <= sheet["attacks"][0].items()
    assert sheet["load"] == {"weight": 29, "state": "light", "limits": [58, 116, 175]}
    assert sheet["problems"] == ["12 skill points left to spend", "1 feat left to choose"]


def test_show_explains_in_plain_text(run, bren):
    text = run("show", bren)
    assert "+4 Chain shirt (armor)" in text
    assert "not counted: +4 Mage Armor (armor); Chain shirt already gives +4 armor" in text


def test_what_ifs_add_up(run, bren):
    sheet = run("show", bren, "--json", "--when", "Charging", "--when", "power attack 1", "--effect", "bull's strength")
    assert (sheet["attacks"][0]["bonuses"], sheet["attacks"][0]["damage"], sheet["stats"]["ac"]["total"]) == (
        [6],
        "1d8+5",
        13,
    )


def test_a_rule_takes_a_setting(run, bren):
    assert run("show", bren, "--json", "--rule", "strength-load")["load"]["weight"] == 14.5
    assert run("show", bren, "--json", "--rule", "strength-load:light-gear=false")["load"]["weight"] == 29


def test_a_campaign_gives_a_list_or_the_one_asked_for_and_is_not_changed(run, sample_path):
    before = sample_path.read_bytes()
    assert len(run("show", sample_path, "--json")) > 5
    assert run("show", sample_path, "--json", "--who", "ilsa", "--rule", "flat-armor")["name"] == "Ilsa"
    assert sample_path.read_bytes() == before


def test_new_makes_an_empty_campaign(run, tmp_path):
    run("new", tmp_path / "Ours.muster")
    assert run("show", tmp_path / "Ours.muster", "--json") == []


def test_item_gives_price_weight_and_cost_to_make(run):
    item = run("item", "+1 flaming longsword", "--json")
    assert (item["price"], item["weight"]) == (8315, 4)
    assert item["craft"] == {"gold": 4315, "xp": 320, "days": 8, "caster_level": 10}
    assert "8,315 gp" in run("item", "+1", "flaming", "longsword")


@pytest.mark.parametrize(
    "kind", ["races", "classes", "skills", "feats", "spells", "domains", "items", "creatures", "effects"]
)
def test_the_compendium_lists_ids_and_names(run, kind):
    entries = run("compendium", kind, "--json")
    assert entries and all(entry["id"] and entry["name"] for entry in entries)


def test_rules_lists_each_with_its_settings(run):
    flat = next(rule for rule in run("rules", "--json") if rule["id"] == "flat-armor")
    assert (flat["excludes"], flat["settings"][0]["default"]) == (["graded-armor"], "cover")
    assert "--rule flat-armor:shield=cover|ac" in run("rules")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shwo", "orc"], 'did you mean "show"'),
        (["show", "owlbaer"], 'did you mean "Owlbear"'),
        (["show", "nobody.toml"], "nobody.toml: there is no such file"),
        (["show", "nowhere.muster"], "does not exist"),
        (["show", "x" * 5000], "unknown creature"),
        (["show", "orc", "--who", "Ilsa"], 'unknown character "Ilsa"'),
        (["show", "orc", "--when", "chargin"], 'did you mean "charging"'),
        (["show", "orc", "--when", "vs dargon"], 'did you mean "dragon"'),
        (["show", "orc", "--when", "power attack"], "needs a number"),
        (["show", "orc", "--effect", "hsate"], "--effect: unknown effect"),
        (["show", "orc", "--template", "half-dargon"], "--template: unknown template"),
        (["show", "orc", "--rule", "flat-armour"], 'did you mean "flat-armor"'),
        (["show", "orc", "--rule", "flat-armor:shield=maybe"], "it can be cover or ac"),
        (["show", "orc", "--rule", "flat-armor", "--rule", "graded-armor"], "both replace"),
        (["item", "flaming longsword"], "at least a +1"),
        (["compendium", "spels"], "did you mean"),
        (["new", "no/such/folder/a.muster"], "cannot be used"),
        (["nowhere.muster"], "does not exist"),
    ],
)
def test_bad_input_exits_2_and_says_why(capsys, arguments, message):
    assert main(arguments) == 2
    output, errors = capsys.readouterr()
    assert output == "" and message in errors


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_the_commands_that_need_none(capsys, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main(["--sample"]) == 2
    assert "no display" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["show", "item", "sheet", "cards"])
def test_these_commands_load_no_qt(command, tmp_path):
    arguments = {"show": ["orc"], "item": ["dagger"]}.get(command, ["orc", "-o", str(tmp_path / "out.pdf")])
    script = "import sys; from desktop.main import main; sys.exit(main() or 'PySide6' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script, command, *arguments], capture_output=True, check=False).returncode
        == 0
    )


def test_screenshot_saves_the_real_window(sample_path, tmp_path):
    command = [
        sys.executable,
        "-m",
        "desktop",
        "screenshot",
        sample_path,
        "-o",
        tmp_path / "load.png",
        "--page",
        "load",
    ]
    subprocess.run(command, check=True)
    assert (tmp_path / "load.png").read_bytes()[16:24] == (1280).to_bytes(4) + (720).to_bytes(4)
