from fractions import Fraction

from models.armory.comparing import compare, expected_damage
from models.armory.upgrades import best, candidates, tried
from models.core.money import GP
from models.core.weight import POUND
from models.gear.reading import read_item
from tests.builders import sheet_of

FIGHTER = """
abilities = { str = 16, dex = 14 }
gear = [
  { item = "+1 longsword", use = "main hand" },
  { item = "heavy steel shield", use = "off hand" },
  { item = "+1 chain shirt", use = "worn" },
  { item = "ring of protection +1", use = "worn" },
  { item = "longbow", use = "carried" },
]
"""


def compared(name):
    sheet = sheet_of(FIGHTER)
    return compare(sheet, read_item(name, sheet.library)[0])


def upgrades(goal, gold, **options):
    sheet = sheet_of(FIGHTER, **options)
    return best(tried(sheet, candidate, goal, 15) for candidate in candidates(sheet, goal, gold * GP))


def by_name(found):
    return {each.candidate.gear.name: (each.candidate.price // GP, each.gain) for each in found}


def test_new_armor_takes_the_place_of_the_old():
    found = compared("full plate")
    assert (found.change("ac"), found.change("speed"), found.replaced) == (2, -10, ("+1 chain shirt",))
    assert found.after.load.weight - found.before.load.weight == 25 * POUND


def test_a_two_handed_weapon_costs_the_shield_and_its_damage_is_exact():
    found = compared("greatsword")
    before, after = (expected_damage(routine, 15) for routine in found.routines())
    assert (found.change("ac"), found.stowed) == (-2, ("Heavy steel shield",))
    assert (before, after) == (
        Fraction(11, 20) * Fraction(17, 2) * Fraction(11, 10),
        Fraction(11, 2) * Fraction(11, 10),
    )


def test_a_bow_is_compared_with_the_ranged_attack_and_an_arrow_is_shot_from_it():
    for name, damage in (("+1 shortbow", "1d6+1"), ("+1 flaming arrow", "1d8+1 + 1d6 fire")):
        (before,), (after,) = compared(name).routines()
        assert (before.name, before.damage_text, after.damage_text) == ("Longbow", "1d8", damage)


def test_owned_items_are_improved_for_the_difference_and_others_bought_whole():
    found = by_name(upgrades("ac", 6000))
    assert found["Ring of protection +2"] == (6000, 1)
    assert found["+2 chain shirt"] == (3000, 1)
    assert found["Amulet of natural armor +1"] == (2000, 1)
    assert found["Gloves of Dexterity +2"] == (4000, 1)


def test_what_does_not_stack_or_costs_too_much_is_not_offered():
    found = by_name(upgrades("ac", 5000))
    assert not [name for name in found if name.startswith(("Bracers of armor", "Ring of protection"))]
    assert max(price for price, _ in found.values()) <= 5000


def test_the_most_gain_for_the_gold_comes_first():
    found = upgrades("melee", 10_000)
    rates = [each.gain_for_price for each in found]
    assert rates == sorted(rates, reverse=True)
    assert by_name(found)["+2 longsword"][0] == 6000
    assert "Gauntlets of ogre power" in by_name(found)


def test_armor_that_the_creature_is_not_trained_with_is_not_offered():
    assert "Full plate" in by_name(upgrades("ac", 1500))
    assert "Full plate" not in by_name(upgrades("ac", 1500, levels="rogue 1"))


def test_a_cursed_item_is_never_offered():
    assert not [each for each in candidates(sheet_of(FIGHTER), "ac", 10**8) if "cursed" in each.gear.kind.category]
