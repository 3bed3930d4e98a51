import pytest

from models.actions.companions import add_companion, companions, link, open_bonds, unlink
from models.actions.creatures import duplicate_creature, edit_creature, remove_creature
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.qualifying import template_warnings
from tests.builders import attack_with, do, totals, with_character, with_monster


def bonded(levels, bond, kind, body=""):
    table, master = with_character(body, levels=levels)
    table = do(table, add_companion, master, bond, table.library.creatures.find(kind))
    return table, master, companions(table, master)[0].id


def companion(*arguments):
    table, _, who = bonded(*arguments)
    return table.sheet(who)


def test_a_first_level_druids_companion_is_typical_of_its_kind():
    sheet = companion("druid 1", "animal-companion", "wolf")
    assert (totals(sheet, "hp", "ac", "special.bonus_tricks"), template_warnings(sheet)) == ((13, 14, 1), [])


def test_a_companion_follows_its_masters_level_at_once_and_never_grows_larger():
    table, master, who = bonded("druid 1", "animal-companion", "wolf")
    table.sheet(who).stat("hp")
    sheet = do(table, edit_creature, master, "levels", levels=("druid",) * 6).sheet(who)
    assert (sheet.level, sheet.size, sheet.score("str"), sheet.score("dex")) == (6, "medium", 15, 17)
    assert totals(sheet, "hp", "ac", "bab", "save.fort", "save.will", "special.bonus_tricks") == (39, 19, 4, 7, 3, 3)
    assert sheet.has("has:evasion") and not sheet.has("has:improved-evasion")


def test_half_a_rangers_level_stacks_with_a_druids():
    table, master, who = bonded("druid 1", "animal-companion", "wolf")
    assert do(table, edit_creature, master, "levels", levels=("druid", *["ranger"] * 4)).sheet(who).level == 4


def test_a_stronger_kind_counts_its_master_as_lower():
    assert [companion(f"druid {level}", "animal-companion", "brown bear").level for level in (7, 9)] == [6, 8]
    early = companion("druid 3", "animal-companion", "brown bear")
    assert (early.level, template_warnings(early)) == (6, ["Brown bear as animal companion: needs level 7"])


def test_at_ninth_level_three_attacks_gain_multiattack_and_fewer_a_second_attack():
    badger, wolf = (companion("druid 9", "animal-companion", kind) for kind in ("badger", "wolf"))
    assert attack_with(badger, "claw").bonuses[0] - attack_with(badger, "bite").bonuses[0] == 2
    assert (len(attack_with(badger, "claw").bonuses), attack_with(wolf, "bite").bonuses) == (2, (10, 5))


def test_a_familiar_has_its_masters_attack_saves_and_ranks_and_half_the_hit_points():
    body = "abilities = { con = 12 }\nskills = { Spellcraft = 10, Concentration = 4 }"
    table, master, who = bonded("wizard 7", "familiar", "cat", body)
    sheet = table.sheet(who)
    assert (table.sheet(master).stat("hp").total, sheet.score("int"), sheet.body.type) == (29, 9, "magical-beast")
    assert totals(sheet, "hp", "ac", "bab", "save.fort", "save.ref", "save.will") == (14, 18, 3, 2, 4, 6)
    assert (sheet.stat("skill.spellcraft").total, "skill.spellcraft" in sheet.keys) == (9, True)
    assert attack_with(sheet, "claw").bonuses == (7, 7)


def test_a_familiars_gifts_come_with_it_and_go_with_it():
    table, master, who = bonded("wizard 1", "familiar", "toad")
    assert (totals(table.sheet(master), "hp", "skill.spot"), table.sheet(who).stat("hp").total) == ((7, 2), 3)
    table = do(table, unlink, who)
    assert (totals(table.sheet(master), "hp", "skill.spot"), table.sheet(master).effects) == ((4, 0), ())
    assert (table.creature(who).master, table.sheet(who).score("int")) == (None, 1)


def test_an_improved_familiar_needs_the_feat_and_keeps_its_type():
    sheet = companion("wizard 7", "familiar", "imp")
    assert (sheet.body.type, template_warnings(sheet)) == ("outsider", ["Imp as familiar: needs Improved Familiar"])
    assert template_warnings(companion("wizard 7", "familiar", "imp", 'feats = ["Improved Familiar"]')) == []


def test_a_special_mount_grows_with_the_paladin_and_keeps_an_animals_dice():
    sheet = companion("paladin 15", "special-mount", "heavy warhorse")
    assert (sheet.level, sheet.score("str"), sheet.score("int"), sheet.body.type) == (12, 22, 9, "magical-beast")
    assert totals(sheet, "hp", "ac", "bab", "save.fort", "save.will", "speed") == (90, 24, 9, 12, 6, 60)
    assert totals(sheet, "spell_resistance", "pool.command") == (20, 7)


def test_a_blackguards_servant_is_fiendish_and_goes_by_character_level():
    table, master = with_character(levels="fighter 8")
    table = do(table, edit_creature, master, "levels", levels=("fighter",) * 8 + ("blackguard",) * 5)
    table = do(table, add_companion, master, "fiendish-servant", table.library.creatures["pony"])
    sheet = table.sheet(companions(table, master)[0].id)
    assert (sheet.level, sheet.score("int"), sheet.stat("spell_resistance").total) == (6, 7, 11)


@pytest.mark.parametrize(("levels", "bonds"), [("fighter 9", []), ("ranger 3", []), ("ranger 4", ["animal-companion"])])
def test_only_the_bonds_that_its_classes_give_are_open(levels, bonds):
    table, who = with_character(levels=levels)
    assert [template.id for template in open_bonds(table.sheet(who))] == bonds


def test_a_companion_outlives_its_master_as_an_ordinary_creature():
    table, master, who = bonded("druid 9", "animal-companion", "wolf")
    sheet = do(table, remove_creature, master).sheet(who)
    assert (sheet.level, sheet.creature.templates, template_warnings(sheet)) == (2, (), [])


def test_a_removed_familiar_takes_the_gifts_that_no_other_gives():
    table, master, toad = bonded("wizard 1", "familiar", "toad")
    table = do(table, add_companion, master, "familiar", table.library.creatures.find("cat"))
    table = do(table, remove_creature, toad)
    assert totals(table.sheet(master), "hp", "skill.listen", "skill.move_silently") == (4, 2, 3)
    assert do(table, remove_creature, companions(table, master)[0].id).sheet(master).effects == ()


def test_a_duplicate_has_no_part_in_a_bond():
    table, master, toad = bonded("wizard 1", "familiar", "toad")
    table = do(do(table, duplicate_creature, master), duplicate_creature, toad)
    wizard, animal = table.campaign.all(Creature)[-2:]
    assert (table.sheet(wizard.id).effects, animal.master, animal.templates) == ((), None, ())
    assert table.sheet(master).stat("hp").total == 7


def test_no_one_is_both_master_and_companion():
    table, master, who = bonded("druid 1", "animal-companion", "wolf")
    table, other = with_monster("cat", table=table)
    for pair in ((other, who), (master, other), (other, other)):
        with pytest.raises(MusterError, match="cannot be"):
            link(table, *pair, "familiar")


def test_every_listed_kind_and_gift_is_in_the_compendium():
    library = with_character()[0].library
    bonds = [template.bond for template in library.templates if template.bond]
    kinds = [kind for bond in bonds for kind in bond.kinds]
    assert [kind.creature for kind in kinds if kind.creature not in library.creatures] == []
    assert [part.gift for part in (*bonds, *kinds) if part.gift and part.gift not in library.effects] == []
