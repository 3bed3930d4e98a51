from fractions import Fraction

from models.houserules.combat.throws import Throw
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, outlook, share_of_rolls, use_move


def throwers(own=(), foe=(), **other):
    arena = Arena("throws")
    bren = fighter(arena, feats=own, more="abilities = { str = 14 }")
    orm = fighter(arena, "Orm", side="foes", feats=foe, **other)
    return arena.start(), bren, orm


def test_24_against_13_throws_10_feet():
    arena, bren, orm = throwers()
    assert use_move(arena, "Throw", bren, 15, 18, 9, 1, target=orm, obstacle=True).label == "Bren throws Orm 10 ft"
    assert arena.table.creature(orm).nonlethal == 3


def test_the_odds_of_a_throw_count_the_hit_that_ends_it():
    arena, bren, orm = throwers(hand="longsword")
    contact = Throw(actor=bren, target=orm, obstacle=True, in_contact=True)
    won = share_of_rolls(arena, contact, 2, lambda change: "throws" in change.label)
    assert Throw(actor=bren, target=orm).chance(arena.table) == Fraction(5, 20) * Fraction(17, 20) * won
    use_move(arena, "Throw", bren, target=orm)
    assert arena.answer("Yes", 15).label == "Bren fails to throw Orm"


def test_a_winning_defender_may_grapple_and_with_improved_throw_throw_back():
    arena, bren, orm = throwers(["Improved Throw"], ["Improved Throw"], hand="longsword")
    use_move(arena, "Throw", bren, 15, 1, 20, target=orm)
    assert [option.split(" (")[0] for option in arena.prompt.options] == ["No", "Grapple", "Throw back"]
    arena.answer(arena.prompt.options[1], 20, 1)
    assert arena.effects(bren) == {"grappling"}


def test_a_grappler_provokes_nothing_grapples_back_and_is_lethal_without_penalty():
    arena, bren, orm = throwers(["Grappler"], ["Grappler"], hand="longsword")
    use_move(arena, "Grapple", bren, 15, 1, 20, target=orm)
    arena.answer(arena.prompt.options[1], 20, 1)
    assert "Grapple +4 against" in outlook(arena, "Damage in a grapple", orm, lethal=True)
