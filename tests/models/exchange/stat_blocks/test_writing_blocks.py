import pytest
from msgspec.structs import replace

from models.exchange.stat_blocks.writing import stat_block_text
from tests.builders import sheet_of, totals, with_monster
from tests.models.exchange.stat_blocks.samples import attacks, sheet_from

KEYS = ("hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "bab", "grapple", "save.fort", "save.will", "speed")


def monster_sheet(kind, name="Stranger"):
    table, creature = with_monster(kind)
    sheet = table.sheet(creature)
    return sheet.but(replace(sheet.creature, name=name))


def test_a_block_has_the_rows_of_the_srds_table():
    lines = stat_block_text(monster_sheet("owlbear"), markdown=False).splitlines()
    assert lines[:3] == ["Stranger", "Large Magical Beast", "Hit Dice: 5d10+25 (52 hp)"]
    assert "Full Attack: 2 claws +9 melee (1d6+5) and bite +4 melee (1d8+2)" in lines


def test_a_name_stays_text_in_markdown_and_comes_back_the_same():
    text = stat_block_text(monster_sheet("ogre", "*Big*\n<b>[Al](x)_|"), markdown=True)
    assert text.startswith(r"### \*Big\* \<b\>\[Al\](x)\_\|" + "\n")
    assert sheet_from(text).creature.name == "*Big* <b>[Al](x)_|"


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize(
    "kind", ["balor", "marilith", "ettin", "dire tiger", "zelekhut", "bat swarm", "allip", "centaur", "xill"]
)
def test_a_monster_comes_back_with_the_same_numbers(kind, markdown):
    sheet = monster_sheet(kind)
    again = sheet_from(stat_block_text(sheet, markdown))
    assert totals(again, *KEYS) == totals(sheet, *KEYS)
    assert sheet.has("has:swarm") or set(attacks(again)) == set(attacks(sheet))


@pytest.mark.parametrize(("paired", "alone"), [(31, 33), (30, 33), (29, 35), (27, 33), (33, 35), (27, 31)])
def test_a_weapon_printed_both_in_a_pair_and_alone_keeps_both_bonuses(paired, alone):
    def sword(first):
        return f"+1 vorpal longsword {'/'.join(f'{first - less:+}' for less in (0, 5, 10, 15))} melee (2d6+8/19-20)"

    line = f"Full Attack: {sword(paired)} and +1 flaming whip +30/+25 melee (1d4+4); or {sword(alone)}"
    lines = stat_block_text(monster_sheet("balor"), markdown=False).splitlines()
    rows = (line if row.startswith("Full Attack:") else row for row in lines if not row.startswith("Attack:"))
    found = sheet_from("\n".join(rows)).attacks
    assert [attack.bonuses[0] for attack in found if "longsword" in attack.name] == [paired, alone]
    assert [attack.bonuses for attack in found if attack.wielding.accompanies] == [(30, 25)]


@pytest.mark.parametrize("levels", ["fighter 6", "monk 7", "barbarian 2, wizard 3"])
def test_a_character_comes_back_with_the_same_numbers(levels):
    gear = 'gear = [{ item = "+1 longsword", use = "main hand" }, { item = "dagger", count = 3 }]'
    sheet = sheet_of(gear, race="dwarf", levels=levels)
    again = sheet_from(stat_block_text(sheet, markdown=False))
    assert (totals(again, *KEYS), again.class_levels) == (totals(sheet, *KEYS), sheet.class_levels)
    assert attacks(again) == attacks(sheet)


@pytest.mark.parametrize("name", ["<b>R&D</b>", "Al <i>the *Red*</i> &amp; co", r"X<y \<u>"])
def test_tags_in_a_name_come_back_from_plain_text(name):
    assert sheet_from(stat_block_text(monster_sheet("ogre", name), markdown=False)).creature.name == name


@pytest.mark.parametrize(
    ("name", "row"),
    [("<b>{}</b><br>", "{}<br>"), ("<h3>{}</h3>", "{}"), ("<b>{}</b>", "<p>{}</p>"), ("<b>{}</b>", "<i>{}</i>")],
)
def test_tags_around_a_name_are_dropped_from_html(name, row):
    first, *rows = stat_block_text(monster_sheet("ogre"), markdown=False).splitlines()
    assert sheet_from("\n".join([name.format(first), *map(row.format, rows)])).creature.name == "Stranger"
