from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from models.actions.clock import rest
from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.contests import contest
from models.actions.fight.play import Deed
from models.actions.pools import spend
from models.encounter.checks import Check, flat
from models.houserules.resources.action_points.points import KEY, chance_of
from tests.resource_builders import arena_with, caster, casts, edit, left, ready, run


class Try(Deed, frozen=True):
    kind = "test/try"
    check: Check

    def play(self, play):
        play.test(self.check)
        return ""


class Wrestle(Deed, frozen=True):
    kind = "test/wrestle"
    sides: tuple[str, str]

    def play(self, play):
        own, other = (Check(creature=each, label="Grapple", bonus=flat("Base", 0), opponent="x") for each in self.sides)
        return "won" if contest(play, own, [other]).won else "lost"


def hero(settings=None, levels="fighter 6"):
    arena = arena_with("action-points", settings)
    return arena, arena.character(levels=levels)


def rolls(arena, who, die, dc, kind="save", **fields):
    check = Check(kind=kind, creature=who, label="Will", bonus=flat("Base", 0), dc=dc and flat("DC", dc))
    arena.play(Try(check=replace(check, **fields)), die)


def points(arena, who):
    return left(arena, who, "Action points")


def test_five_and_half_level_are_renewed_by_a_level_and_not_by_rest():
    arena, who = hero(levels="fighter 7")
    arena.do(spend, who, KEY, 6)
    arena.do(rest)
    assert points(arena, who) == 2
    edit(arena, who, levels=("fighter",) * 8)
    assert points(arena, who) == 9
    arena.do(spend, who, KEY, 1)
    assert points(arena, who) == 8


def test_three_dice_cost_seven():
    arena, who = hero()
    rolls(arena, who, 10, 16)
    assert arena.prompt.text.endswith("6 short. Spend action points? 8 left, enough for 3 dice (95%).")
    offered = []
    for _ in range(3):
        offered.append(arena.prompt.options[1])
        arena.answer(offered[-1], 2)
    assert offered == [
        "Add 1d6 for 1 point (17%)",
        "Add 1d6 for 2 points (50%)",
        "Add 1d6 for 4 points (83%)",
    ]
    assert (points(arena, who), arena.log[-1]) == (1, "Bren, Will: 16 (10+6) against DC 16: success.")


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_the_odds_are_those_of_every_roll_counted(dice):
    sums = [sum(faces) for faces in product(range(1, 7), repeat=dice)]
    assert [chance_of(dice, n) for n in range(20)] == [
        Fraction(sum(s >= n for s in sums), len(sums)) for n in range(20)
    ]


@pytest.mark.parametrize(
    ("ask", "die", "dc", "fields", "asked"),
    [
        ("useful", 10, 10, {}, False),
        ("useful", 10, 28, {}, True),
        ("useful", 10, 29, {}, False),
        ("useful", 1, 3, {}, False),
        ("useful", 1, 3, {"kind": "check"}, True),
        ("useful", 10, 12, {"hidden": True}, False),
        ("useful", 10, None, {"kind": "check"}, False),
        ("always", 10, None, {"kind": "check"}, True),
        ("one-die", 10, 16, {}, True),
        ("one-die", 10, 17, {}, False),
        ("saves", 10, 12, {"kind": "attack"}, False),
        ("never", 10, 12, {}, False),
    ],
)
def test_muster_asks_only_when_points_could_matter(ask, die, dc, fields, asked):
    arena, who = hero({"ask": ask})
    rolls(arena, who, die, dc, **fields)
    assert bool(arena.prompt) == asked


def test_in_an_opposed_check_only_the_loser_is_asked_once_both_have_rolled():
    arena, who = hero()
    orc = arena.monster("orc")
    assert arena.play(Wrestle(sides=(who, orc)), 12, 10).label == "won"
    arena.play(Wrestle(sides=(orc, who)), 12, 10)
    assert arena.answer("Add 1d6 for 1 point (67%)", 3).label == "lost"


def test_nobody_is_asked_who_has_no_points():
    arena, who = hero()
    arena.do(spend, who, KEY, 8)
    rolls(arena, who, 10, 11)
    rolls(arena, arena.monster("orc"), 10, 11)
    assert arena.prompt is None


def test_a_player_who_rolls_for_defense_can_turn_a_hit_aside():
    arena, who = hero()
    rolls(arena, arena.monster("orc"), 10, 10, "attack", score=12, opponent=who)
    arena.answer(arena.prompt.options[1], 2)
    assert arena.log[-1].endswith("failure.")


def test_from_the_menu_a_roll_takes_one_die_and_four_points_pass_a_save():
    arena, who = hero({"mode": "menu"})
    rolls(arena, who, 10, 15)
    arena.answer(arena.prompt.options[1], 1)
    assert arena.prompt.options == ("No", "Pass the save for 4 points")
    arena.answer(arena.prompt.options[1])
    assert (points(arena, who), arena.log[-1].endswith("success.")) == (3, True)


def test_from_the_menu_three_points_turn_a_critical_into_a_hit():
    damage = {}
    for given in ("No", "Yes"):
        arena, who = hero({"mode": "menu"})
        arena.play(Strike(attacker=arena.monster("orc"), target=who), 20, 19)
        arena.answer(given)
        damage[points(arena, who)] = arena.damage(who)
    assert damage == {8: 16, 5: 8}


def test_from_the_menu_two_points_restore_a_use_or_a_slot():
    arena, grusk = hero({"mode": "menu"}, "barbarian 1")
    mira = caster(arena, "wizard 1", "shield")
    arena.do(spend, grusk, "pool.rage", 1)
    casts(arena, mira, "shield")
    run(arena, "Spend action points", actor=grusk, use="Restore Rage")
    run(arena, "Spend action points", actor=mira, use="Restore Shield (1st-level wizard slot)")
    assert (left(arena, grusk, "Rage"), ready(arena, mira)) == (1, ["shield"])
    assert points(arena, grusk) == points(arena, mira) == 3


def test_dice_can_be_bought_for_a_roll_made_away_from_muster():
    arena, who = hero()
    change = run(arena, "Spend action points", 3, 4, actor=who, use="Add 2d6 to a roll")
    assert (change.label, points(arena, who)) == ("Bren spends 3 action points for +7", 5)
