import pytest

from models.actions.clock import fight, pass_time, rest
from models.actions.events import Rested
from models.actions.fight.attack.strike import Strike
from models.actions.pools import spend
from models.content.entry import Pool
from models.content.refill import refill_words
from models.core.change import Change
from models.core.clock import DAY, HOUR, MONTH
from models.core.errors import MusterError
from tests.fight_builders import Arena
from tests.resource_builders import badges, caster, casts, edit, end, left, next_round, ready, spent_levels

KEY = "pool.luck"


def with_pool(size, refill, regains=0):
    arena = Arena()
    orc, who = (
        arena.monster("orc"),
        arena.character('gear = [{ item = "club", use = "main hand" }]', levels="fighter 6"),
    )
    edit(arena, who, pools=(Pool("Luck", size, refill, regains),))
    return arena, who, orc


@pytest.mark.parametrize("rolled", [1, 2, 3, 4])
def test_a_cooldown_is_rolled_and_ends_on_the_count_on_which_it_began(rolled):
    arena, who, orc = with_pool(1, "1d4 rounds")
    arena.start().next_turn()
    arena.do(spend, who, KEY, 1, dice=[rolled])
    assert f"luck in {rolled} round{'s' * (rolled > 1)}" in badges(arena, who)
    for _ in range(rolled - 1):
        next_round(arena)
    arena.next_turn()
    assert (arena.acting, left(arena, who, "Luck")) == (orc, 0)
    arena.next_turn()
    assert (left(arena, who, "Luck"), arena.log.count("Bren regains luck.")) == (1, 1)


def test_the_players_are_not_told_when_a_dragon_can_breathe_again():
    arena = Arena()
    dragon = arena.monster("young red dragon")
    breath = next(pool for pool in arena.sheet(dragon).pools if pool.refill == "1d4 rounds")
    assert [line.hidden for line in arena.do(spend, dragon, breath.key, 1).log] == [False, True]


def test_a_pool_refills_by_an_amount_at_each_span():
    arena, who, _ = with_pool(10, "1 hour", "level // 2")
    arena.do(spend, who, KEY, 10)
    seen = []
    for rounds in (HOUR - 1, 1, 2 * HOUR + 5, HOUR - 6, 1):
        arena.do(pass_time, rounds)
        seen.append(left(arena, who, "Luck"))
    assert seen == [0, 3, 9, 9, 10]
    assert not arena.table.creature(who).spent


def test_a_slow_trickle_catches_up_over_a_long_wait_in_one_line():
    arena, who, _ = with_pool(1_000_000, "1 round", 1)
    arena.do(spend, who, KEY, 1_000_000)
    assert len(arena.do(pass_time, MONTH).log) == 1
    assert left(arena, who, "Luck") == MONTH


def test_a_monthly_pool_waits_thirty_days():
    arena, who, _ = with_pool(1, "1 month")
    arena.do(spend, who, KEY, 1)
    arena.do(pass_time, 29 * DAY)
    assert left(arena, who, "Luck") == 0
    arena.do(pass_time, DAY)
    assert left(arena, who, "Luck") == 1


@pytest.mark.parametrize(("regains", "expected"), [(0, 5), (2, 2)])
@pytest.mark.parametrize("finish", [lambda arena: end(arena.start()), lambda arena: arena.do(fight)])
def test_the_end_of_a_fight_refills_by_encounter(regains, expected, finish):
    arena, who, _ = with_pool(5, "encounter", regains)
    arena.do(spend, who, KEY, 5)
    finish(arena)
    assert left(arena, who, "Luck") == expected


@pytest.mark.parametrize(("refill", "expected"), [("hitting", [0, 2, 2]), ("being hit", [0, 0, 2])])
def test_blows_that_land_refill_so_many_points(refill, expected):
    arena, who, orc = with_pool(5, refill, 2)
    arena.start().do(spend, who, KEY, 5)
    seen = []
    for attacker, target, die in ((who, orc, 1), (who, orc, 15), (orc, who, 15)):
        arena.play(Strike(attacker=attacker, target=target), die)
        while arena.prompt:
            arena.answer()
        seen.append(left(arena, who, "Luck"))
    assert seen == expected


@pytest.mark.parametrize(
    ("refill", "regains", "expected"),
    [("day", 0, 5), ("day", 2, 2), ("encounter", 1, 5), ("never", 0, 0), ("hitting", 1, 0), ("level", 0, 0)],
)
def test_a_nights_rest_gives_back_daily_uses_and_no_others(refill, regains, expected):
    arena, who, _ = with_pool(5, refill, regains)
    arena.do(spend, who, KEY, 5)
    arena.do(rest)
    assert left(arena, who, "Luck") == expected


def test_a_nights_rest_heals_level_in_hit_points_and_a_point_of_each_ability():
    arena, who, _ = with_pool(1, "day")
    edit(arena, who, damage=10, ability_damage={"str": 2, "dex": 1})
    arena.do(rest)
    assert (arena.damage(who), arena.table.creature(who).ability_damage) == (4, {"str": 1})


def test_giving_back_stops_at_the_maximum():
    arena, who, _ = with_pool(3, "day")
    arena.do(spend, who, KEY, 1)
    arena.do(spend, who, KEY, -5)
    assert (left(arena, who, "Luck"), arena.log[-1]) == (3, "Bren regains luck.")


@pytest.mark.parametrize(("refill", "regains"), [("sometimes", 0), ("1d0 rounds", 0), ("1d4", 0), ("day", "1 +")])
def test_a_refill_that_cannot_be_read_is_refused(refill, regains):
    with pytest.raises(MusterError):
        with_pool(1, refill, regains)


@pytest.mark.parametrize(
    ("pool", "words"),
    [
        ((3, "day"), "3 a day"),
        ((1, "1d4 rounds"), "1 every 1d4 rounds"),
        ((1, "1 hour"), "1 an hour"),
        ((6, "1 round", 3), "6, regains 3 a round"),
        ((4, "being hit"), "4, regains all on being hit"),
    ],
)
def test_each_kind_of_refill_has_its_words(pool, words):
    assert refill_words(*pool) == words


@pytest.mark.parametrize("levels", ["wizard 3", "sorcerer 4"])
def test_spells_cast_within_eight_hours_of_waking_count_against_the_new_day(levels):
    arena = Arena()
    who = caster(arena, levels, "mage-armor", "blur")
    casts(arena, who, "mage-armor")
    arena.do(pass_time, HOUR)
    casts(arena, who, "blur")
    arena.do(pass_time, 7 * HOUR)
    arena.do(lambda table: Change("", events=(Rested(who),)))
    assert spent_levels(arena, who) == [2]
    arena.do(rest)
    assert spent_levels(arena, who) == []


def test_a_spell_cast_at_bedtime_is_back_in_the_morning():
    arena = Arena()
    who = caster(arena, "wizard 1", "mage-armor")
    casts(arena, who, "mage-armor")
    arena.do(rest)
    assert ready(arena, who) == ["mage-armor"]
