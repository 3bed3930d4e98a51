import pytest

from models.core.errors import MusterError
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import attack_with, do, empty_table, with_character
from tests.models.houserules.arming import armed, gear_lines, gear_of, table_with

RULE = "simple-weapons"
NINE = ["club", "dirk", "dagger", "mace", "spear", "sword", "greatclub", "greatspear", "greatsword"]


@pytest.mark.parametrize("place", range(9))
def test_the_nine(place):
    gear = gear_of(table_with(RULE), NINE[place])
    assert gear.kind.id == NINE[place]
    assert (gear.weapon.damage, gear.weapon.effort) == [
        ("1d4", "light"),
        ("1d8", "one-handed"),
        ("1d10", "two-handed"),
    ][place // 3]
    assert gear.weapon.types == (("bludgeoning", "piercing", "slashing")[place % 3],)


def test_only_the_nine_melee_weapons_are_offered():
    listed = [kind for kind in table_with(RULE).library.items if kind.category == "weapon"]
    melee = {k.id for k in listed if k.weapon and k.weapon.delivery == "melee" and "unarmed" not in k.weapon.traits}
    assert melee == set(NINE)
    assert "longbow" in {kind.id for kind in listed}


@pytest.mark.parametrize(
    ("name", "counts_as", "damage"),
    [("battleaxe", "sword", "1d8"), ("short sword", "dirk", "1d4"), ("greataxe", "greatsword", "1d10")],
)
def test_another_weapon_counts_as_the_nearest(name, counts_as, damage):
    attack = armed(table_with(RULE), name).attacks[0]
    assert (attack.damage_text, attack.critical_text, attack.notes) == (damage, "×2", (f"counts as a {counts_as}",))


def test_a_weapon_that_could_not_be_thrown_still_cannot():
    assert [gear_of(table_with(RULE), name).weapon.range for name in ("rapier", "shortspear")] == [0, 20]


def test_ranged_weapons_stay():
    assert gear_of(table_with(RULE), "longbow").weapon == gear_of(empty_table(), "longbow").weapon


def test_feats_follow_the_weapon_and_count_once():
    feats = 'feats = ["Weapon Focus (longsword)", "Weapon Focus (scimitar)", "Weapon Specialization (battleaxe)"]'
    attack = armed(table_with(RULE), "sword", more=feats, levels="fighter 4").attacks[0]
    assert (attack.bonuses, attack.damage_text) == ((5,), "1d8+2")


@pytest.mark.parametrize(
    ("race", "name", "bonus"), [("elf", "sword", 0), ("human", "sword", -4), ("human", "greatclub", 0)]
)
def test_proficiency_follows_the_weapon(race, name, bonus):
    assert attack_with(armed(table_with(RULE), name, race=race, levels="wizard 1"), name).bonuses == (bonus,)


def test_it_excludes_trait_weapons():
    with pytest.raises(MusterError, match="only one"):
        empty_table(RULE, "trait-weapons")


def test_off_and_on_again_loses_nothing():
    table, who = with_character(gear_lines("greataxe", "dirk"), rules=[RULE])
    off = do(table, switch_rule, RULES[RULE], False)
    assert [attack.damage_text for attack in off.sheet(who).attacks[:2]] == ["1d12", "1d4"]
    assert do(off, switch_rule, RULES[RULE], True).sheet(who).attacks == table.sheet(who).attacks
