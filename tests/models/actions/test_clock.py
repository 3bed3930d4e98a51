import pytest

from models.actions.clock import pass_time, rest
from models.actions.creatures import change_hit_points, edit_creature
from models.actions.effects import add_effect, switch_effect
from models.actions.pools import spend
from models.actions.settle import settle
from models.content.entry import Pool
from models.core.clock import DAY, HOUR, MINUTE, WEEK
from models.core.errors import MusterError
from tests.builders import do, with_character, with_monster


def active(table, creature_id):
    return [effect.entry for effect in table.sheet(creature_id).effects if effect.active]


def left(table, creature_id, name):
    return next(pool.left for pool in table.sheet(creature_id).pools if pool.name == name)


def test_an_effect_lasts_to_the_round_and_its_numbers_go_with_it():
    table, bren = with_character('effects = [{ name = "barkskin", caster_level = 15 }]')
    table = do(table, pass_time, 150 * MINUTE - 1)
    assert table.sheet(bren).stat("ac").total == 15
    table = do(table, pass_time, 1)
    assert (table.sheet(bren).stat("ac").total, active(table, bren)) == (10, [])


def test_each_effect_ends_at_its_own_moment_within_one_long_step():
    table, _ = with_character('effects = ["mage armor", "haste", "bless"]')
    start = table.campaign.now
    change = settle(table, pass_time(table, DAY))
    assert [(line.time - start, line.text.split(" ends")[0]) for line in change.log] == [
        (5, "Haste"),
        (MINUTE, "Bless"),
        (HOUR, "Mage Armor"),
    ]
    assert (table.after(change).campaign.now - start, change.events) == (DAY, ())


def test_ticking_an_effect_on_again_starts_it_anew_at_its_caster_level():
    table, bren = with_character('effects = [{ name = "haste", caster_level = 9 }]')
    table = do(table, pass_time, HOUR)
    table = do(table, switch_effect, table.sheet(bren).effects[0].id, True)
    assert table.sheet(bren).effects[0].ends == table.campaign.now + 9


def test_casting_the_same_spell_again_renews_it():
    table, bren = with_character('effects = ["bless"]')
    table = do(do(table, pass_time, 5), add_effect, bren, "bless")
    assert [effect.ends - table.campaign.now for effect in table.sheet(bren).effects] == [MINUTE]


def test_a_condition_has_no_end_unless_it_is_given_one():
    table, bren = with_character('effects = ["shaken"]')
    table = do(do(table, add_effect, bren, "sickened", lasts=3), pass_time, WEEK)
    assert active(table, bren) == ["shaken"]


def test_rage_spends_a_use_lasts_by_the_new_constitution_and_leaves_fatigue():
    table, bren = with_character("abilities = { con = 14 }", levels="barbarian 1")
    table = do(table, add_effect, bren, "barbarian-rage")
    assert left(table, bren, "Rage") == 0
    assert active(do(table, pass_time, 6), bren) == ["barbarian-rage"]
    table = do(table, pass_time, 7)
    assert active(table, bren) == ["fatigued"]
    with pytest.raises(MusterError, match="no rage left"):
        do(table, add_effect, bren, "barbarian-rage")
    assert active(do(table, pass_time, 2 * MINUTE), bren) == []


def test_a_rage_that_ends_on_one_who_is_fatigued_exhausts_for_as_long_as_its_own_fatigue_lasts():
    table, bren = with_character('effects = ["fatigued"]', levels="barbarian 1")
    table = do(do(table, add_effect, bren, "barbarian-rage"), pass_time, 7)
    assert table.sheet(bren).has("has:exhausted")
    assert table.sheet(bren).score("str") == 10 - 6
    assert active(do(table, pass_time, 2 * MINUTE), bren) == ["fatigued"]


def test_a_spell_on_a_weapon_stays_on_that_weapon():
    table, bren = with_character('gear = ["dagger", { item = "longsword", use = "main hand" }]')
    sheet = do(table, add_effect, bren, "keen-edge").sheet(bren)
    assert sheet.inventory.by_id[sheet.effects[0].on].name == "Longsword"


def test_a_night_heals_by_level_mends_abilities_and_brings_back_daily_uses():
    table, bren = with_character("damage = 9\nability_damage = { str = 2, dex = 1 }", levels="barbarian 4")
    table = do(do(table, spend, bren, "pool.rage", 2), rest)
    creature = table.creature(bren)
    assert (creature.damage, creature.ability_damage, left(table, bren, "Rage")) == (5, {"str": 1}, 2)


def test_time_alone_brings_back_no_daily_use():
    table, bren = with_character(levels="barbarian 1")
    assert left(do(do(table, spend, bren, "pool.rage", 1), pass_time, 2 * DAY), bren, "Rage") == 0


@pytest.mark.parametrize("name", ["human commoner zombie", "iron golem"])
def test_what_is_mindless_or_made_does_not_heal_overnight(name):
    table, creature = with_monster(name, damage=5)
    assert do(table, rest).creature(creature).damage == 5


def test_a_weekly_pool_refills_a_week_after_its_first_use_and_not_by_rest():
    table, bren = with_character()
    table = do(table, edit_creature, bren, "pool", pools=(Pool(name="Favors", size=2, refill="1 week"),))
    table = do(do(do(table, spend, bren, "pool.favors", 1), rest), spend, bren, "pool.favors", 1)
    table = do(table, pass_time, WEEK - 8 * HOUR - 1)
    assert left(table, bren, "Favors") == 0
    assert left(do(table, pass_time, 1), bren, "Favors") == 2


def test_damage_is_stored_so_that_a_change_in_constitution_moves_what_is_left():
    table, bren = with_character(levels="fighter 4")
    table = do(table, change_hit_points, bren, -20)
    assert table.sheet(bren).hit_points_left == 8
    assert do(table, add_effect, bren, "bears-endurance").sheet(bren).hit_points_left == 16


def test_healing_stops_at_the_maximum_and_removes_as_much_nonlethal_damage():
    table, bren = with_character("damage = 3")
    creature = do(do(table, change_hit_points, bren, -7, nonlethal=True), change_hit_points, bren, 5).creature(bren)
    assert (creature.damage, creature.nonlethal) == (0, 2)


def test_the_clock_does_not_run_backward():
    with pytest.raises(MusterError, match="only forward"):
        pass_time(with_character()[0], 0)
