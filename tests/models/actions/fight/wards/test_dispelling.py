from fractions import Fraction
from itertools import product

import pytest

from models.actions.effects import add_effect
from models.actions.fight.wards.dispelling import Dispel, prospects
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.encounter.dispel import Dispeller
from tests.fight_builders import Arena
from tests.magic_builders import Invoke, effect_on


@pytest.fixture
def arena():
    arena = Arena()
    arena.mage = arena.character(name="Ilsa", levels="wizard 15")
    arena.bren = arena.character('gear = [{ item = "+2 longsword", use = "main hand" }]', levels="fighter 9")
    arena.start()
    for spell, level in (("bless", 3), ("haste", 9), ("fatigued", 0)):
        arena.do(add_effect, arena.bren, spell, level)
    return arena


def dispel(arena, way, *dice, spell="dispel-magic", level=15):
    arena.play(Invoke.of(arena.mage, spell, level, arena.bren, choice=way), *dice)


def test_a_targeted_dispel_checks_each_spell_with_at_most_ten_levels(arena):
    dispel(arena, "targeted", 9, 4)
    assert arena.effects(arena.bren) == {"haste", "fatigued"}


def test_a_greater_dispel_counts_twenty_levels_and_lifts_curses(arena):
    arena.do(add_effect, arena.bren, "bestow-curse", 7)
    dispel(arena, "targeted", 1, 1)
    dispel(arena, "targeted", 1, 20, 20)
    assert arena.effects(arena.bren) == {"haste", "bestow-curse", "fatigued"}
    dispel(arena, "targeted", 5, 3, spell="greater-dispel-magic")
    assert arena.effects(arena.bren) == {"fatigued"}


def test_ones_own_spell_goes_without_a_roll(arena):
    arena.play(Invoke.of(arena.mage, "bulls-strength", 30, arena.bren))
    dispel(arena, "targeted", 1, 1)
    assert arena.effects(arena.bren) == {"bless", "haste", "fatigued"}


def test_a_condition_goes_with_the_spell_that_keeps_it_up(arena):
    arena.play(Invoke.of(arena.mage, "glitterdust", 5, other := arena.monster("orc")), 1)
    assert "blinded" in arena.effects(other)
    arena.play(Invoke.of(arena.mage, "dispel-magic", 5, other))
    assert "blinded" not in arena.effects(other)


def test_what_an_instantaneous_spell_left_cannot_be_dispelled(arena):
    arena.do(add_effect, arena.bren, "feeblemind", 9)
    dispel(arena, "targeted", 20, 20, 20)
    assert arena.effects(arena.bren) == {"feeblemind", "fatigued"}


def test_an_area_dispel_stops_at_the_first_spell_that_goes(arena):
    dispel(arena, "area", 10, 20)
    assert arena.effects(arena.bren) == {"bless", "fatigued"}


def test_the_odds_of_an_area_dispel_are_those_of_enumeration(arena):
    deed = Dispel(dispeller=Dispeller(arena.mage, 7), way="area", targets=(Target(arena.bren),))
    before, gone = arena.table, {"haste": 0, "bless": 0}
    for faces in product(range(1, 21), repeat=2):
        arena.table = before
        arena.play(deed, *faces)
        for spell in gone.keys() - arena.effects(arena.bren):
            gone[spell] += 1
    assert {p.name.lower(): p.chance for p in prospects(before, deed)} == {s: Fraction(n, 400) for s, n in gone.items()}


def test_an_item_is_suppressed_for_1d4_rounds_against_its_caster_level(arena):
    def bonus():
        return arena.sheet(arena.bren).attacks[0].damage.bonus + 1  # he is fatigued

    dispel(arena, "at an item", 6)
    assert bonus() == 2
    dispel(arena, "at an item", 7, 2)
    for _ in range(3):
        arena.next_turn()
        assert bonus() == 0
    arena.next_turn()
    assert bonus() == 2


def test_a_counterspell_asks_for_the_caster_level(arena):
    dispel(arena, "counterspell")
    arena.answer(12, 13)
    assert arena.log[-1] == "Bren's spell is countered."


def test_antimagic_refuses_casting_and_outlasts_a_dispel(arena):
    arena.do(add_effect, arena.bren, "antimagic-field", 11)
    dispel(arena, "targeted", 20, 20, 20)
    arena.play(Invoke.of(arena.mage, "magic-missile", 9, arena.bren))
    assert effect_on(arena, arena.bren, "antimagic-field").active and arena.damage(arena.bren) == 0
    with pytest.raises(MusterError, match="antimagic"):
        arena.play(Invoke.of(arena.bren, "bless", 1, arena.bren))


def test_time_runs_on_in_antimagic(arena):
    arena.do(add_effect, arena.bren, "antimagic")
    for _ in range(18):
        arena.next_turn()
    assert "haste" not in arena.effects(arena.bren)
