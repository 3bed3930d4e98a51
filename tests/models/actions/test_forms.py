import pytest

from models.actions.clock import pass_time
from models.actions.creatures import change_hit_points
from models.actions.effects import add_effect
from models.actions.forms import revert, take_form
from models.campaign.records import Homebrew
from models.content.creatures import Monster
from models.content.entry import Feature
from models.content.items import Property
from models.core.change import Change
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.creature.labels import features
from models.creature.open_forms import form_entries, open_forms
from models.creature.qualifying import template_warnings
from models.creature.situation import Assumed, Situation
from tests.builders import attack_with, do, empty_table, sheet_of, totals, with_character, with_monster

DRUID = """abilities = { str = 8, dex = 14, con = 14, wis = 16 }
coins = { gp = 500 }
gear = [
  { item = "+1 hide armor", use = "worn" }, { item = "ring of protection +2", use = "worn" },
  { item = "scimitar", use = "main hand" },
]"""


def shaped(form, entry="wild-shape", body=DRUID, levels="druid 8", **head):
    table, who = with_character(body, levels=levels, **head)
    return do(table, take_form, who, entry, form), who


def sheet_as(*arguments, **keywords):
    table, who = shaped(*arguments, **keywords)
    return table.sheet(who)


def reasons(levels, entry, level=0):
    table, who = with_character(levels=levels)
    return {f.monster.id: f.reason for f in open_forms(table.sheet(who), table.library.lasting(entry), level)}


def in_force(sheet):
    return [source.name for source in features(sheet) if not source.reason]


def test_a_druid_as_a_bear_has_its_body_and_her_own_mind_and_hit_points():
    sheet = sheet_as("brown-bear")
    assert [sheet.score(name) for name in ("str", "dex", "con", "wis")] == [27, 13, 19, 16]
    assert totals(sheet, "hp", "ac", "save.fort", "speed", "reach", "grapple") == (59, 15, 10, 40, 5, 18)
    assert [(attack.name, attack.bonuses, attack.damage_text) for attack in sheet.attacks] == [
        ("Claw", (13, 13), "1d8+8"),
        ("Bite", (8,), "2d6+4"),
    ]
    assert (sheet.has("is:animal"), sheet.has("is:humanoid"), template_warnings(sheet)) == (True, False, [])


def test_melded_gear_is_listed_as_suppressed_and_weighs_nothing():
    sheet = sheet_as("brown-bear")
    lost = {(line.value, line.reason) for line in sheet.stat("ac").suppressed}
    assert lost == {(4, "melded into the form"), (2, "melded into the form")}
    assert (sheet.load.weight, sheet.stat("check_penalty").total, sheet.has("armor:none")) == (0, 0, True)


def test_wild_armor_protects_in_wild_shape_but_not_under_polymorph():
    table = empty_table().after(Change("", (Homebrew.of(Property(name="Feral", fits=("armor",), tags=("wild",))),)))
    body = 'gear = [{ item = "+1 feral hide armor", use = "worn" }]'
    armor = [sheet_as("brown-bear", entry, body, table=table).stat("ac").total for entry in ("wild-shape", "polymorph")]
    assert armor == [19, 15]


def test_enhancement_adds_to_the_forms_scores_and_to_hit_points():
    table, who = shaped("brown-bear")
    sheet = do(do(table, add_effect, who, "bulls-strength"), add_effect, who, "bears-endurance").sheet(who)
    assert (sheet.score("str"), sheet.score("con"), sheet.stat("hp").total) == (31, 23, 75)


def test_wild_shape_spends_a_use_and_runs_out_by_the_clock():
    table, who = shaped("wolf")
    assert [pool.left for pool in table.sheet(who).pools if pool.name == "Wild shape"] == [2]
    table = do(table, pass_time, 8 * HOUR - 1)
    assert table.sheet(who).score("str") == 13
    assert do(table, pass_time, 1).sheet(who).score("str") == 8


def test_a_new_form_ends_the_old_and_reverting_brings_everything_back():
    table, who = with_character(DRUID, levels="druid 8")
    before = table.sheet(who)
    table = do(do(table, take_form, who, "wild-shape", "wolf"), take_form, who, "wild-shape", "eagle")
    assert [effect.choice for effect in table.sheet(who).effects if effect.active] == ["eagle"]
    after = do(table, revert, who).sheet(who)
    assert totals(after, *before.keys) == totals(before, *before.keys)


@pytest.mark.parametrize(("entry", "form", "damage"), [("wild-shape", "wolf", 12), ("alter-self", "orc", 20)])
def test_polymorphing_heals_as_a_nights_rest_and_alter_self_does_not(entry, form, damage):
    table, who = with_character(levels="druid 8")
    assert do(do(table, change_hit_points, who, -20), take_form, who, entry, form).creature(who).damage == damage


def test_alter_self_gives_hide_and_claws_and_keeps_scores_and_gear():
    sheet = sheet_as("troglodyte", "alter-self", levels="wizard 3")
    assert (sheet.score("con"), sheet.stat("ac").total, sheet.has("is:human")) == (14, 24, True)
    assert [attack_with(sheet, name).damage_text for name in ("scimitar", "claw")] == ["1d6-1", "1d4-1"]


def test_racial_traits_are_lost_but_not_what_was_learned():
    elf, human = sheet_as("wolf", race="elf"), sheet_as("wolf")
    assert "lost in wolf form" in [line.reason for line in elf.stat("skill.search").suppressed]
    assert "Elven weapons" in in_force(elf)
    assert (elf.has("has:proficient:longbow"), human.stat("feats").total) == (True, 1)


def test_polymorph_gives_extraordinary_attacks_alone():
    specials = (
        Feature(name="Rend", category="attack"),
        Feature(name="Breath", category="attack", tags=("supernatural",)),
        Feature(name="Scent", category="sense"),
    )
    table = empty_table().after(Change("", (Homebrew.of(Monster(name="Snark", type="animal", features=specials)),)))
    gained = set(in_force(sheet_as("snark", "polymorph", table=table)))
    assert gained & {"Rend", "Breath", "Scent", "Low-light vision"} == {"Rend"}


def test_a_polymorphed_monster_keeps_its_hit_dice_attack_and_base_saves():
    table, who = with_monster("ogre")
    sheet = do(table, take_form, who, "polymorph", "wolf").sheet(who)
    assert totals(sheet, "hp", "bab", "save.fort", "save.ref", "ac") == (29, 3, 6, 3, 14)


def test_an_elemental_shape_gives_its_feats_and_keeps_the_druids_type():
    sheet = sheet_as("large-fire-elemental", "elemental-wild-shape", levels="druid 16")
    assert (sheet.body.type, ("spring-attack", "") in sheet.feats_in_force) == ("humanoid", True)
    assert template_warnings(sheet) == []


def test_a_form_can_be_assumed_in_a_situation_and_written_in_a_file():
    own = sheet_of(DRUID, levels="druid 8")
    assumed = own.under(Situation(assumed=(Assumed("wild-shape", choice="brown-bear"),)))
    written = sheet_of(DRUID + '\neffects = [{ name = "wild shape", choice = "brown bear" }]', levels="druid 8")
    assert [totals(sheet, "hp", "ac") for sheet in (own, assumed, written)] == [(59, 18), (59, 15), (59, 15)]


def test_a_vampire_as_a_wolf_is_still_undead_and_has_no_slam():
    sheet = sheet_as("wolf", "vampires-alternate-form", 'templates = ["vampire"]', "fighter 5")
    assert (sheet.body.type, sheet.score("str"), sheet.score("con")) == ("undead", 13, None)
    assert (totals(sheet, "ac", "fast_healing"), [attack.name for attack in sheet.attacks]) == ((14, 5), ["Bite"])
    assert template_warnings(sheet) == []


def test_wild_shape_opens_by_druid_level():
    early, late = reasons("druid 5", "wild-shape"), reasons("druid 12", "wild-shape")
    names = ("wolf", "brown-bear", "cat", "shambling-mound", "elephant", "rat-swarm", "ogre", "dire-bear")
    assert [name for name in names if not early[name]] == ["wolf"]
    assert [name for name in names if not late[name]] == ["wolf", "brown-bear", "cat", "shambling-mound", "dire-bear"]
    assert (early["lion"], early["ogre"]) == ("Large forms are not open", "not of the animal type")
    assert reasons("druid 8", "wild-shape")["dire-bear"] == "12 Hit Dice, over the limit of 8"


def test_polymorph_goes_by_the_lower_of_caster_level_and_the_subjects_hit_dice():
    assert reasons("fighter 5", "polymorph", 12)["troll"] == "6 Hit Dice, over the limit of 5"
    found = reasons("fighter 9", "polymorph", 7)
    assert (found["troll"], found["ettin"]) == ("", "10 Hit Dice, over the limit of 7")
    assert found["imp"] == "not open to the outsider type"


def test_alter_self_stays_within_its_type():
    found = reasons("wizard 3", "alter-self")
    assert (found["lizardfolk"], found["goblin"], found["wolf"]) == ("", "", "not of the humanoid type")


def test_a_form_that_is_not_open_is_computed_and_warned_of():
    sheet = sheet_as("brown-bear", levels="druid 5")
    assert sheet.score("str") == 27
    assert template_warnings(sheet) == ["Wild shape cannot give brown bear form: Large forms are not open"]


def test_a_creatures_own_ways_of_changing_come_first():
    table, who = with_character(levels="druid 5")
    assert [entry.name for entry in form_entries(table.sheet(who))][:2] == ["Wild shape", "Alter Self"]


def test_no_form_comes_of_another_spell_or_an_unknown_creature():
    with pytest.raises(MusterError, match="Haste gives no other form"):
        shaped("wolf", "haste")
    with pytest.raises(MusterError, match="snark"):
        shaped("snark")


@pytest.mark.parametrize(("form", "weapon", "damage"), [("brown-bear", "claw", "1d8+8"), ("eagle", "talon", "1d4")])
def test_a_forms_natural_weapons_keep_their_dice_when_an_effect_begins(form, weapon, damage):
    table, who = shaped(form)
    assert attack_with(table.sheet(who), weapon).damage_text == damage
    assert attack_with(do(table, add_effect, who, "dazzled").sheet(who), weapon).damage_text == damage
