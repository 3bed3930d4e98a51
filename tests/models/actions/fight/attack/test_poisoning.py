import pytest

from models.actions.fight.attack.poisoning import POISON_WEAPON
from tests.models.actions.fight.attack.duels import duel, first, strike


def poisoned(foe="ogre", weapon="dagger", poison="wyvern poison", dice=(50,), on=None, more=""):
    arena, bren, target = duel(weapon, foe, f'{{ item = "{poison}" }}, {more}', levels="fighter 8")
    items = {holding.gear.kind.name.lower(): holding.item.id for holding in arena.sheet(bren).fitted}
    arena.do(POISON_WEAPON.run, actor=bren, dose=items[poison], weapon=items[on or weapon], dice=dice)
    return arena, bren, target


def test_a_dose_waits_through_a_miss_and_serves_for_one_hit():
    arena, bren, ogre = poisoned()
    assert [holding.name for holding in arena.sheet(bren).fitted] == ["Dagger"]
    arena.play(strike(arena, bren, ogre), 2)
    assert first(arena, bren, ogre).notes == ("poisoned with wyvern poison",)
    arena.play(strike(arena, bren, ogre), 15, 1, 1, 2, 3)
    assert (arena.table.creature(ogre).ability_damage, arena.effects(bren)) == ({"con": 5}, set())


@pytest.mark.parametrize(("poison", "effects"), [("wyvern poison", set()), ("nitharit", {"poisoned"})])
def test_only_a_contact_poison_needs_no_wound(poison, effects):
    arena, bren, gargoyle = poisoned("gargoyle", poison=poison)
    arena.play(strike(arena, bren, gargoyle), 15, 1, 20)
    assert (arena.effects(gargoyle), arena.effects(bren)) == (effects, set())


def test_a_poisoned_arrow_is_gone_even_if_it_misses():
    arena, bren, ogre = poisoned(weapon="longbow", on="arrow", more='{ item = "arrow", count = 5 }')
    arena.play(strike(arena, bren, ogre), 2)
    assert arena.effects(bren) == set()


@pytest.mark.parametrize(("die", "exposed"), [(5, True), (6, False)])
def test_the_untrained_are_exposed_one_time_in_twenty(die, exposed):
    arena, bren, _ = poisoned(dice=(die, 20))
    assert ("poisoned" in arena.effects(bren)) == exposed


@pytest.mark.parametrize(("save", "effects"), [(2, {"poisoned"}), (19, {"poisoned-weapon"})])
def test_a_natural_1_calls_for_a_reflex_save_against_ones_own_blade(save, effects):
    arena, bren, ogre = poisoned()
    arena.play(strike(arena, bren, ogre), 1, save, 20)
    assert arena.effects(bren) == effects
