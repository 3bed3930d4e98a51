import pytest

from models.actions.clock import rest
from models.actions.fight.order.joining import Enter
from models.core.errors import MusterError
from models.creature.spell_list import spell_lists
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.resource_builders import arena_with, badges, caster, casts, end, left, next_round, ready, run

SPELLS = ("true-seeing", "haste", "shield", "light")
DAILY = (5 * 1 + 5 * 2 + 5 * 3 + 4 * 4 + 3 * 5 + 2 * 6 + 1) // 2  # of a 12th-level wizard with Int 19


def wizard(settings=None, levels="wizard 12", spells=SPELLS):
    arena = arena_with("spell-points", settings)
    who = caster(arena, levels, *spells)
    arena.monster("orc")
    return arena, who


def points(arena, who):
    return left(arena, who, "Spell points"), left(arena, who, "Daily spell points")


def test_a_twelfth_level_wizard_has_six_and_regains_three():
    arena, who = wizard()
    assert "spell points 6/6" in badges(arena.start(), who)
    casts(arena, who, "true-seeing")
    seen = [points(arena, who)]
    for _ in range(3):
        next_round(arena)
        seen.append(points(arena, who))
    assert seen == [(0, DAILY), (3, DAILY), (6, DAILY), (6, DAILY)]
    assert ready(arena, who) == sorted(SPELLS)


@pytest.mark.parametrize(("settings", "regained"), [({}, 3), ({"rate": 25}, 2), ({"rate": 100}, 5)])
def test_halves_round_up_and_the_rate_is_a_setting(settings, regained):
    arena, who = wizard(settings, "sorcerer 10", ["teleport"])
    casts(arena.start(), who, "teleport")
    next_round(arena)
    assert points(arena, who)[0] == regained


def test_a_spell_that_costs_too_much_is_refused_and_a_cantrip_is_free():
    arena, who = wizard()
    casts(arena.start(), who, "haste", "shield", "light")
    with pytest.raises(MusterError, match="costs 3 spell points, and Mira has 2"):
        casts(arena, who, "haste")


def test_outside_a_fight_spells_draw_on_the_daily_pool_which_a_rest_refills():
    arena, who = wizard()
    casts(arena, who, "true-seeing", "true-seeing")
    assert points(arena, who) == (6, DAILY - 12)
    arena.do(rest)
    assert points(arena, who) == (6, DAILY)


def test_by_a_setting_top_level_spells_also_draw_on_the_daily_pool():
    arena, who = wizard({"top-level": True})
    casts(arena.start(), who, "true-seeing")
    next_round(arena)
    casts(arena, who, "haste")
    assert points(arena, who) == (0, DAILY - 6)


def test_by_a_setting_a_caster_starts_at_half_and_charges():
    arena, who = wizard({"charging": True})
    next_round(arena.start())
    assert points(arena, who)[0] == 3
    run(arena, "Charge spell points", actor=who)
    casts(arena, who, "true-seeing")
    end(arena)
    assert points(arena, who)[0] == 6


def test_one_who_joins_late_starts_at_half_too():
    arena, _ = wizard({"charging": True})
    late = caster(arena.start(), "wizard 7", name="Tam")
    arena.play(Enter(figures=(arena.figure(late).id,)))
    next_round(arena)
    next_round(arena)
    assert points(arena, late)[0] == 2


def test_slots_spent_before_the_rule_do_not_matter_and_are_kept():
    arena, who = wizard()
    arena.do(switch_rule, RULES["spell-points"], False)
    casts(arena, who, "shield")
    arena.do(switch_rule, RULES["spell-points"], True)
    casts(arena, who, "shield")
    assert [level.cost for level in spell_lists(arena.sheet(who))[0].levels[:3]] == ["free", "costs 1", "costs 2"]
    arena.do(switch_rule, RULES["spell-points"], False)
    assert "shield" not in ready(arena, who)


def test_it_excludes_encounter_recovery():
    with pytest.raises(MusterError, match="both replace"):
        wizard()[0].do(switch_rule, RULES["encounter-recovery"], True)
