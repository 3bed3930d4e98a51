import pytest

from models.actions.clock import pass_time
from models.actions.effects import remove_effect
from models.actions.fight.attack.strike import Strike
from models.actions.spells import learn
from models.core.errors import MusterError
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.resource_builders import action, arena_with, caster, edit, left, next_round, ready, run, spent_levels

CURE, SPELL = "Cure the whole party", "Cure Serious Wounds (cleric)"


def party(settings=None):
    arena = arena_with("steady-healing", settings)
    bren = arena.character(levels="fighter 8")
    mira, ogre = caster(arena, "cleric 8", "cure-serious-wounds", "cure-serious-wounds"), arena.monster("ogre")
    for who in (bren, mira, ogre):
        edit(arena, who, damage=20)
    return arena, bren, mira, ogre


def test_a_quarter_of_the_roll_heals_the_party_on_the_casters_count_for_three_rounds():
    arena, bren, mira, ogre = party()
    arena.start().next_turn()
    run(arena, CURE, 5, 5, 3, actor=mira, spell=SPELL)  # 13 + 8
    seen = []
    for _ in range(10):
        seen.append(arena.damage(bren))
        arena.next_turn()
    assert seen == [15, 15, 15, 10, 10, 10, 5, 5, 5, 5]
    assert (arena.damage(mira), arena.damage(ogre), len(ready(arena, mira))) == (5, 20, 1)
    assert "steady-healing" not in arena.effects(bren)


def test_it_runs_by_the_clock_outside_a_fight_and_its_numbers_are_settings():
    arena, bren, mira, _ = party({"rounds": 2, "share": 30})
    outlook = action(arena, CURE).foresee(arena.table, {"actor": mira, "spell": SPELL})
    assert outlook == "Of 3d8+8, 3 to 9 a round for 2 rounds, to Bren and Mira."
    run(arena, CURE, 4, 4, 4, actor=mira, spell=SPELL)
    arena.do(pass_time, 100)
    assert arena.damage(bren) == 8


def test_a_second_does_nothing_while_one_runs_and_costs_nothing():
    arena, _, mira, _ = party()
    run(arena, CURE, actor=mira, spell=SPELL)
    with pytest.raises(MusterError, match="running already"):
        run(arena, CURE, actor=mira, spell=SPELL)
    assert len(ready(arena, mira)) == 1


def test_one_whose_effect_is_removed_heals_no_more():
    arena, bren, mira, _ = party()
    run(arena.start(), CURE, 4, 4, 4, actor=mira, spell=SPELL)
    arena.do(remove_effect, next(e.id for e in arena.sheet(bren).effects if e.entry == "steady-healing"))
    next_round(arena)
    assert (arena.damage(bren), arena.damage(mira)) == (15, 10)


@pytest.mark.parametrize(("blows", "healed"), [(True, 2), (False, 0)])
def test_by_a_setting_a_healers_blow_heals_an_ally_a_quarter_of_its_damage(blows, healed):
    arena, bren, mira, ogre = party({"blows": blows})
    edit(arena, mira, abilities={"str": 24, "wis": 19})
    arena.start().play(Strike(attacker=mira, target=ogre))
    arena.answer("No", 15, 2)  # to the attack of opportunity
    assert (arena.damage(bren), arena.damage(mira)) == (20 - healed, 20)


def test_under_spell_points_it_costs_points_and_no_slot():
    arena, bren, mira, _ = party()
    arena.do(switch_rule, RULES["spell-points"], True)
    run(arena.start(), CURE, 4, 4, 4, actor=mira, spell=SPELL)
    assert (arena.damage(bren), left(arena, mira, "Spell points"), len(ready(arena, mira))) == (15, 4 - 3, 2)


@pytest.mark.parametrize(("percentile", "healed"), [(35, False), (36, True)])
def test_a_cure_that_is_lost_to_spell_failure_is_spent_and_heals_nobody(percentile, healed):
    arena = arena_with("steady-healing")
    bard = arena.character('abilities = { cha = 16 }\ngear = [{ item = "full plate", use = "worn" }]', levels="bard 4")
    arena.do(learn, bard, "bard", "cure-light-wounds")
    edit(arena, bard, damage=10)
    run(arena.start(), CURE, percentile, actor=bard, spell="Cure Light Wounds (bard)")
    assert (arena.damage(bard) < 10, "steady-healing" in arena.effects(bard)) == (healed, healed)
    assert spent_levels(arena, bard) == [1]
