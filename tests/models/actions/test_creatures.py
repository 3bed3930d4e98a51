import pytest

from models.actions.creatures import change_race, duplicate_creature, edit_creature, put_attack_row, remove_creature
from models.actions.ledger import change_xp
from models.campaign.records import Info
from models.core.errors import MusterError
from models.creature.creature import AttackRow, Creature, TakenFeat
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, with_character, with_monster

EQUIPPED = """
effects = ["magic weapon"]
gear = [{ item = "longsword", use = "main hand" }, "backpack", { item = "torch", in = "backpack" }]
"""


def test_removing_a_creature_removes_all_that_was_its_own():
    table, bren = with_character(EQUIPPED)
    table = do(do(table, change_xp, bren, 100), remove_creature, bren)
    assert [type(record) for record in table.campaign] == [Info]


def test_a_duplicate_has_gear_and_effects_of_its_own():
    table, bren = with_character(EQUIPPED)
    table = do(do(table, duplicate_creature, bren), remove_creature, bren)
    sheet = table.sheet(table.campaign.all(Creature)[0].id)
    assert (sheet.creature.name, str(sheet.attacks[0].damage)) == ("Bren 2", "1d8+1")
    assert [inner.name for inner in sheet.inventory.top[1].contents] == ["Torch"]


def test_a_duplicates_attack_rows_shoot_its_own_ammunition():
    table, bren = with_character('gear = [{ item = "longbow", use = "both hands" }, "+1 arrow"]')
    bow, arrow = table.sheet(bren).items
    table = do(table, put_attack_row, bren, AttackRow(bow.id, "ranged", ammunition=arrow.id))
    table = do(table, duplicate_creature, bren)
    sheet = table.sheet(table.campaign.all(Creature)[1].id)
    assert [(row.arm, row.ammunition) for row in sheet.creature.rows] == [tuple(item.id for item in sheet.items)]


def test_like_monsters_get_names_that_tell_them_apart():
    table, _ = with_monster("orc", table=with_monster("orc")[0])
    assert [creature.name for creature in table.campaign.all(Creature)] == ["Orc", "Orc 2"]


def test_changing_race_refits_the_gear():
    table, bren = with_character('gear = [{ item = "longsword", use = "main hand" }]')
    attack = do(table, change_race, bren, "gnome").sheet(bren).attacks[0]
    assert (attack.name, str(attack.dice)) == ("Longsword", "1d6")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"levels": ("fighter",) * 41}, "40 levels"),
        ({"modifiers": (Modifier("ac", BonusType.LUCK, "levle"),)}, 'did you mean "level"'),
        ({"modifiers": (Modifier("ability.str", BonusType.LUCK, "dex_mod"),)}, "not settled"),
    ],
)
def test_what_cannot_be_computed_is_refused(fields, cause):
    table, bren = with_character()
    with pytest.raises(MusterError, match=cause):
        edit_creature(table, bren, "edit", **fields)


def test_an_edit_that_changes_nothing_is_no_undo_step():
    table, bren = with_character()
    assert not edit_creature(table, bren, "name", name="Bren")


def test_a_feat_choice_that_would_break_a_condition_is_refused():
    table, who = with_character()
    with pytest.raises(MusterError, match="no comma or bar"):
        edit_creature(table, who, "feat", feats=(TakenFeat("weapon-focus", "sword, long"),))
