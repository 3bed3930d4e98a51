import tomllib

import pytest

from models.actions.homebrew import add_entry, name_alone
from models.campaign.records import Homebrew
from models.content.characters import CharacterClass, Feat, Skill
from models.content.creatures import Race
from models.content.entry import Prerequisites
from models.content.kinds import KINDS
from models.content.pack import shipped_entries
from models.core.errors import MusterError
from models.exchange.packs.reading import read_pack
from models.exchange.packs.writing import pack_text, write_pack
from models.exchange.text import read_text
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, empty_table, sheet_of

PACK = """
[[class]]
name = "Stormwarden"
category = "prestige"
requires.feats = [{ id = "storm-sense" }]

[[class.features]]
name = "Eye of the storm"
grants = [{ id = "storm-sense" }]

[[feat]]
name = "Storm Sense"
summary = "You feel the café’s weather."
modifiers = [{ target = "initiative", type = "insight", value = "1 + levels.stormwarden" }]
"""


def imported(text, table=None):
    table = table or empty_table()
    return table.after(read_pack(table, text).change)


def exported(table):
    return pack_text(table.campaign.all(Homebrew))


def test_entries_of_a_pack_may_name_each_other():
    assert sheet_of(table=imported(PACK), levels="stormwarden 2").stat("initiative").total == 3


def test_a_pack_is_one_change_and_a_second_import_is_none():
    assert len(read_pack(empty_table(), PACK).change.put) == 2
    again = read_pack(imported(PACK), PACK)
    assert (bool(again.change), again.notes) == (False, ())


def test_an_export_reads_as_a_person_would_type_it():
    assert exported(imported(PACK)).partition("\n")[2] == PACK.replace(
        'requires.feats = [{ id = "storm-sense" }]', 'requires = { feats = [{ id = "storm-sense" }] }'
    )


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)
def test_every_shipped_entry_comes_back_from_a_pack_as_it_was(kind):
    entries = shipped_entries(kind)
    assert read_pack(empty_table(), pack_text(map(Homebrew.of, entries))).entries == entries


def test_nothing_is_written_as_none():
    table = do(empty_table(), add_entry, Race(name="Wisp", level_adjustment=None))
    assert 'level_adjustment = "none"' in exported(table)
    assert imported(exported(table)).library.races["wisp"].level_adjustment is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "storm.toml"
    path.write_bytes(PACK.replace("\n", "\r\n").encode(encoding))
    assert read_pack(empty_table(), read_text(path)).entries == read_pack(empty_table(), PACK).entries


def test_a_pack_copied_with_its_code_fence_is_read():
    assert len(read_pack(empty_table(), f"```toml{PACK}```\n").entries) == 2


def test_keys_and_words_match_whatever_their_case_and_one_value_stands_for_a_list():
    typed = '[[Classes]]\nName = "Knave"\n"Hit Die" = "6"\nAttack = "Good"\ngood-saves = "REF"\ngrants = ["dodge"]'
    (knave,) = read_pack(empty_table(), typed).entries
    assert (knave.hit_die, knave.attack, knave.good_saves, knave.grants[0].id) == (6, "good", ("ref",), "dodge")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 + levels", "1 + + ) levels", 'feat "Storm Sense": modifiers[0].value: "1 + + )'),
        ('"insight"', '"insihgt"', 'feat "Storm Sense": modifiers[0].type: unknown value "insihgt"; did you mean'),
        ("value =", 'wen = "vs:orc", value =', 'feat "Storm Sense": modifiers[0]: unknown field "wen"; did you mean'),
        ('grants = [{ id = "storm-', 'grants = [{ id = "strom-', 'class "Stormwarden": features[0].grants: unknown'),
        ('category = "prestige"', "hit_die = 0", 'class "Stormwarden": hit_die: expected int >= 1'),
        ('category = "prestige"', "hit_die = inf", 'class "Stormwarden": hit_die: expected a number'),
        ('category = "prestige"', 'NAME = "Twice"', 'class "Stormwarden": name: is given twice'),
        ('name = "Storm Sense"', "", "the 1st feat: name: must be filled in"),
        ("[[feat]]", '[[feat]]\nname = "storm sense"\n[[feat]]', 'feat "Storm Sense": id: another feat of the pack'),
        (
            "[[feat]]",
            '[[race]]\nname = "Haste"\n[[effect]]\nname = "Haste"\n[[feat]]',
            'effect "Haste": id: "haste" is',
        ),
        ("[[feat]]", "[[feat]", "is not valid TOML"),
        (PACK, 'name = "Bren"\nrace = "human"', "race: each entry begins with a line [[race]]"),
        (PACK, "", "holds no entries"),
    ],
)
def test_a_bad_pack_is_refused_with_the_entry_and_the_field(old, new, message):
    with pytest.raises(MusterError) as refusal:
        read_pack(empty_table(), PACK.replace(old, new))
    assert str(refusal.value).startswith(message)


def test_unknown_fields_and_kinds_are_reported_kept_and_exported_again():
    text = f'title = "Storms"\n{PACK}sumry = "Oops"\nprinted = 2004-05-01\n[[power]]\nname = "Mind Thrust"\ncost = 1'
    assert read_pack(empty_table(), text).notes == (
        'Passed over "title", which is not part of an entry.',
        'Kept 1 entry that Muster cannot use: unknown kind "power".',
        'Kept a field of the feat "Storm Sense" that Muster cannot use: unknown field "sumry"; did you mean "summary"?',
        'Kept a field of the feat "Storm Sense" that Muster cannot use: unknown field "printed".',
    )
    again = tomllib.loads(exported(imported(text)))
    assert again["power"] == [{"name": "Mind Thrust", "cost": 1}]
    assert (again["feat"][0]["sumry"], again["feat"][0]["printed"]) == ("Oops", "2004-05-01")


def test_what_a_pack_replaces_is_reported():
    table = do(empty_table(), name_alone, Feat, "Storm Sense")
    assert read_pack(table, PACK + '[[feat]]\nname = "Dodge"').notes == (
        'The feat "Storm Sense" replaces the campaign\'s "Storm Sense".',
        'The feat "Dodge" replaces the SRD\'s "Dodge".',
    )


def test_names_without_latin_letters_from_two_campaigns_do_not_replace_each_other():
    theirs = do(empty_table(), name_alone, Skill, "Гадание")
    modifiers = (Modifier("skill.custom", BonusType.LUCK, "ranks.custom-1"),)
    seer = CharacterClass(
        name="Вещун", summary="custom", requires=Prerequisites(ranks={"custom": 4}), modifiers=modifiers
    )
    text = exported(do(theirs, add_entry, seer))
    table = imported(text, do(empty_table(), name_alone, Skill, "Пляска"))
    skill, seer = table.library.skills.find("Гадание"), table.library.classes.find("Вещун")
    assert table.library.skills["custom"].name == "Пляска"
    assert (skill.id, seer.requires.ranks, seer.summary) == ("custom-3", {"custom-3": 4}, "custom")
    assert seer.modifiers == (Modifier("skill.custom_3", BonusType.LUCK, "ranks.custom_3-1"),)
    assert not read_pack(table, text).change


def test_a_file_is_written_whole_or_the_cause_is_named(tmp_path):
    table = imported(PACK)
    assert write_pack(table, tmp_path / "storm.toml") == 2
    assert [path.name for path in tmp_path.iterdir()] == ["storm.toml"]
    with pytest.raises(MusterError, match=r"storm\.toml: cannot be written"):
        write_pack(table, tmp_path / "gone" / "storm.toml")
    with pytest.raises(MusterError, match="no homebrew"):
        write_pack(empty_table(), tmp_path / "storm.toml")


@pytest.mark.parametrize("name", ["other.muster", "other.toml"])
def test_a_pack_is_never_written_over_a_campaign(tmp_path, name):
    (tmp_path / name).write_bytes(b"SQLite format 3\0")
    with pytest.raises(MusterError, match="that is a campaign"):
        write_pack(imported(PACK), tmp_path / name)
    assert (tmp_path / name).read_bytes() == b"SQLite format 3\0"


def test_accents_that_stand_apart_come_back_from_a_file_as_they_were(tmp_path):
    table = do(empty_table(), add_entry, Feat(name="Flair", summary="e\u0301lan"))
    write_pack(table, tmp_path / "flair.toml")
    assert imported(read_text(tmp_path / "flair.toml")).library.feats["flair"].summary == "e\u0301lan"
