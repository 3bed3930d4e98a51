import pytest

from models.actions.effects import add_effect, switch_effect
from models.actions.fight.attack.strike import Strike, swings
from tests.builders import attack_with, do, sheet_of, totals, with_character, with_monster

GEAR = """gear = [
  { item = "+2 flaming keen longsword", use = "main hand" },
  { item = "+3 adamantine breastplate", use = "worn" },
  { item = "ring of protection +2", use = "worn" },
]
"""


def test_in_antimagic_a_magic_weapon_is_masterwork():
    attack = attack_with(sheet_of(GEAR + 'effects = ["antimagic", "bless"]'), "longsword")
    assert (attack.to_hit.total, attack.damage.bonus, attack.extra, attack.threat) == (2, 0, (), 19)


def test_what_antimagic_takes_is_listed_as_not_counted():
    sheet = sheet_of(GEAR + 'effects = ["antimagic", "shield", "fighting defensively"]')
    lost = {line.source: line.reason for line in sheet.stat("ac").suppressed}
    assert totals(sheet, "ac", "dr.none") == (10 + 5 + 2, 2)
    assert len(lost) == 3 and set(lost.values()) == {"suppressed by antimagic"}


def test_magic_comes_back_when_antimagic_goes():
    table, who = with_character(GEAR + 'effects = ["antimagic field", "shield"]')
    field = next(effect for effect in table.sheet(who).effects if effect.entry == "antimagic-field")
    assert totals(table.sheet(who), "ac") == (15,)
    assert totals(do(table, switch_effect, field.id, False).sheet(who), "ac") == (24,)


def test_antimagic_takes_divine_grace_and_leaves_rage():
    body = 'abilities = { cha = 16 }\neffects = ["antimagic", "barbarian rage"]'
    assert totals(sheet_of(body, levels="paladin 2"), "save.ref", "ability.str") == (0, 14)


@pytest.mark.parametrize(
    ("monster", "left"),
    [("gargoyle", []), ("vrock", []), ("iron golem", ["dr.adamantine"]), ("rakshasa", ["dr.piercing"])],
)
def test_antimagic_leaves_only_the_damage_reduction_that_is_bodily(monster, left):
    table, who = with_monster(monster)
    sheet = do(table, add_effect, who, "antimagic").sheet(who)
    assert [key for key in sheet.defenses if key.startswith("dr.")] == left


def test_a_suppressed_weapon_does_not_count_as_magic():
    table, foe = with_monster("gargoyle")
    table, who = with_character(GEAR + 'effects = ["suppressed item"]', table=table)
    assert "magic" not in swings(table, Strike(attacker=who, target=foe))[0].harm.counts_as
    assert totals(table.sheet(who), "ac") == (20,)


def test_an_incorporeal_undead_winks_out_and_a_corporeal_one_does_not():
    def winks(name):
        table, who = with_monster(name)
        return do(table, add_effect, who, "antimagic").sheet(who).has("has:winked-out")

    assert (winks("wraith"), winks("wight")) == (True, False)


def test_antimagic_returns_a_polymorphed_creature_to_its_own_form():
    table, who = with_character()
    table = do(table, add_effect, who, "polymorph", 7, "troll")
    assert table.sheet(who).form.kind.id == "troll"
    assert do(table, add_effect, who, "antimagic").sheet(who).form is None
