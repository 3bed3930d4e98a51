from contextlib import suppress
from random import Random

import pytest

from models.core.errors import MusterError
from models.exchange.pcgen.reading import recognizes
from models.exchange.sheet_json import sheet_json
from models.exchange.text import read_text
from tests.builders import character_file, empty_table
from tests.models.exchange.pcgen.pcgen_files import Result, ability, owned, pcg, placed

FILE = pcg(
    "CLASS:Wizard|SUBCLASS:Evoker|LEVEL:2|PROHIBITED:Enchantment,Illusion",
    "SKILL:Climb|CLASSBOUGHT:[CLASS:Ranger|RANKS:2.5|COST:1|CLASSSKILL:Y]",
    "TEMPLATESAPPLIED:[NAME:Half Dragon (Red)]",
    ability("Weapon Focus", applied="Sword (Short)"),
    ability("Favored Enemy (Undead)", "Favored Enemy", category="Special Ability"),
    "MONEY:12.50",
    owned("Thorn", "Sword (Short)", "PLUS1W.BANE_M|Undead"),
    owned("Band", "Ring", "BNS_AC_DEFL|+1"),
    owned("Spark", "Wand", "SPL_CHRG|SPELLNAME[Light]SPELLLEVEL[0]CASTERLEVEL[1]CHARGES[9]"),
    owned("Climber's Kit"),
    owned("Backpack"),
    "EQUIPSET:Default Set|ID:0.1",
    placed("Primary Hand", "Thorn"),
    placed("Fingers", "Band", "0.1.3"),
    placed("Equipped", "Backpack", "0.1.2"),
    placed("Backpack", "Climber's Kit", "0.1.2.1"),
    "SPELLNAME:Mage Armor|TIMES:2|CLASS:Wizard|BOOK:Prepared|SPELLLEVEL:1|SOURCE:[TYPE:CLASS|NAME:Wizard]",
    "TEMPBONUS:SPELL=Bull's Strength|TBTARGET:PC",
    race="Elf (High)",
    levels=("Ranger", "Ranger", "Wizard", "Wizard"),
    name="Zoë",
)


def outcome(text):
    result = Result(text)
    return str(sheet_json(result.sheet)).lower(), result.creature.spells, result.creature.coins, len(result.gear)


@pytest.mark.parametrize(
    "saved",
    [
        FILE.replace("\n", "\r\n").encode("cp1252"),
        FILE.replace("\n", "\r").encode(),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.lower().encode(),
        FILE.upper().encode(),
        FILE.replace("\n", "  \n\n# a remark\n\t").replace("|", " | ").encode(),
        FILE.replace("'", "’").replace("12.50", "12,50").encode(),
    ],
    ids=["windows", "cr", "bom", "utf-16", "lower", "upper", "spaced", "typographic"],
)
def test_a_file_saved_in_any_ordinary_way_gives_the_same_character(saved, tmp_path):
    path = tmp_path / "zoe.pcg"
    path.write_bytes(saved)
    assert outcome(read_text(path)) == outcome(FILE)


def test_other_formats_are_not_taken_for_it():
    assert recognizes(FILE, "pasted")
    assert not recognizes(character_file('notes = "PCGVERSION:2.0"'), "bren.pcg")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("GAMEMODE:35e", "GAMEMODE:Pathfinder_RPG", 'line 2: .*game mode "Pathfinder_RPG"'),
        ("STR|SCORE:14", "STR|SCORE:lots", 'line 6: SCORE must be a number .*"lots"'),
        ("RACE:", "#", "no RACE line"),
        ("LEVEL:2", "LEVEL:90", "40 levels"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(old, new, message):
    with pytest.raises(MusterError, match=message):
        Result(FILE.replace(old, new))


def scrambled(chance):
    text = FILE
    for _ in range(chance.randint(1, 6)):
        at, length = chance.randrange(len(text) + 1), chance.choice((0, 1, 3, 40))
        start = chance.randrange(len(FILE))
        pieces = ("", "[", "]", "|", ":", "\n", "-", "99", ",", "(", "~", "é", FILE[start : start + 30])
        text = text[:at] + chance.choice(pieces) + text[at + length :]
    return text[: chance.randrange(len(text))] if chance.random() < 0.2 else text


def test_cut_and_scrambled_files_give_a_character_or_a_clear_error():
    table, chance, read = empty_table(), Random(8), 0
    for _ in range(30):
        with suppress(MusterError):
            read += bool(sheet_json(Result(scrambled(chance), table).sheet))
    assert read > 10
