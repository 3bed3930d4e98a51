import pytest

from models.actions.clock import pass_time
from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.heads.count import heads_of
from models.actions.fight.magic.casting import UseItem
from models.actions.fight.maneuvers.opportunity import opportunities_left
from models.campaign.routine import Target
from models.core.clock import DAY
from models.core.errors import MusterError
from models.creature.creature import AttackRow
from models.creature.situation import Assumed, Situation
from models.encounter.vitality import is_dead
from tests.fight_builders import Arena
from tests.maneuver_builders import badges, fighter, item_of, offered, outlook, use_move
from tests.resource_builders import end, next_round

SEVER, SEAR = "Sever a head", "Sear a stump"
FEATS = ("power attack", "improved sunder")


def marsh(hand="longsword", feats=FEATS, **more):
    """The hydra has 55 hit points, and 11 for each of its five heads. A longsword deals 1d8+4."""
    arena = Arena()
    bren = fighter(arena, hand=hand, feats=feats, more="abilities = { str = 18 }", levels="fighter 12", **more)
    hydra = arena.monster("five-headed hydra")
    return arena.start(), bren, hydra


def sever(arena, bren, rounds=4):
    use_move(arena, SEVER, bren, 20, 1, 8, rounds)


def bites(arena, hydra, bren, **more):
    return len(swings(arena.table, Strike(attacker=hydra, target=bren, **more)))


def test_every_head_bites_in_a_standard_attack_and_a_charge_and_each_has_an_opportunity():
    arena, bren, hydra = marsh()
    charge = AttackRow("bite:0", situation=Situation(assumed=(Assumed("charging"),)))
    assert [bites(arena, hydra, bren, **way) for way in ({}, {"full": True}, {"row": charge})] == [5, 5, 5]
    assert (bites(arena, hydra, bren, opportunity=True), opportunities_left(arena.table, hydra)) == (1, 5)
    arena.do(add_effect, hydra, "haste")
    assert (bites(arena, hydra, bren), bites(arena, hydra, bren, full=True)) == (5, 6)


def test_a_severed_head_bites_no_more_and_costs_the_body_half_its_hit_points():
    arena, bren, hydra = marsh()
    sever(arena, bren)
    assert (arena.damage(hydra), bites(arena, hydra, bren, full=True)) == (5, 4)
    assert {"4 heads", "1 open stump"} <= set(badges(arena, hydra))


def test_blows_on_a_head_add_up_and_spare_the_body():
    arena, bren, hydra = marsh()
    use_move(arena, SEVER, bren, 20, 1, 2)
    assert (arena.damage(hydra), heads_of(arena.table, hydra).living) == (0, 5)
    assert "The head has 5 of 11 hp" in outlook(arena, SEVER, bren)
    use_move(arena, SEVER, bren, 20, 1, 1)
    assert heads_of(arena.table, hydra).living == 4


def test_it_takes_a_slashing_weapon_and_provokes_without_improved_sunder():
    arena, bren, hydra = marsh(feats=())
    assert "It provokes" in outlook(arena, SEVER, bren)
    arena, bren, hydra = marsh("heavy mace")
    with pytest.raises(MusterError, match="slashing"):
        arena.do(offered(arena, bren)[SEVER].perform, {"actor": bren, "target": hydra, "weapon": "", "attack": 1})


def test_two_heads_grow_when_the_rounds_are_up_and_the_extra_one_withers_in_a_day():
    arena, bren, hydra = marsh()
    sever(arena, bren, rounds=2)
    next_round(arena)
    assert bites(arena, hydra, bren) == 4
    next_round(arena)
    assert bites(arena, hydra, bren) == 6
    assert sum(line.startswith("New heads spring") for line in arena.log) == 1
    end(arena, offered=False)
    arena.do(pass_time, DAY)
    assert heads_of(arena.table, hydra).living == 5


def test_the_board_counts_down_to_the_new_heads():
    arena, bren, hydra = marsh()
    sever(arena, bren, rounds=2)
    assert "new heads in 2 rounds" in badges(arena, hydra)
    next_round(arena)
    assert "new heads in 1 round" in badges(arena, hydra)
    next_round(arena)
    assert badges(arena, hydra) == ["6 heads"]


@pytest.mark.parametrize(("damage", "odds"), [("1d6", "31.7%"), ("4", "0%"), ("5", "95%")])
def test_the_odds_of_searing_count_the_damage_as_well_as_the_touch(damage, odds):
    arena, bren, _ = marsh()
    sever(arena, bren)
    assert f"In all, {odds} to do so." in outlook(arena, SEAR, bren, damage=damage)


def test_it_never_has_more_than_twice_its_heads():
    arena, bren, hydra = marsh()
    for _ in range(7):
        sever(arena, bren, rounds=1)
        next_round(arena)
    assert heads_of(arena.table, hydra).living == 10


@pytest.mark.parametrize("reach", ["melee", "ranged"])
def test_five_points_of_fire_or_acid_sear_a_stump(reach):
    arena, bren, hydra = marsh()
    assert SEAR not in offered(arena, bren)
    sever(arena, bren, rounds=1)
    use_move(arena, SEAR, bren, 15, 4, energy="fire", damage="1d6", reach=reach)
    assert "It takes 1 point" in outlook(arena, SEAR, bren, damage="1", reach=reach)
    use_move(arena, SEAR, bren, 15, energy="acid", damage="1", reach=reach)
    next_round(arena)
    assert (bites(arena, hydra, bren), heads_of(arena.table, hydra).stumps) == (4, ())


@pytest.mark.parametrize(("fire", "stumps"), [(4, 1), (5, 0)])
def test_a_flaming_weapon_burns_the_stump_in_the_same_blow(fire, stumps):
    arena, bren, hydra = marsh("+1 flaming longsword")
    use_move(arena, SEVER, bren, 20, 1, 8, fire)
    assert len(heads_of(arena.table, hydra).stumps) == stumps


def test_it_lives_with_no_head_until_an_area_of_fire_sears_every_stump():
    arena, bren, hydra = marsh()
    ilsa = arena.character('gear = ["scroll of fireball"]', name="Ilsa", levels="wizard 5")
    for _ in range(5):
        sever(arena, bren)
    arena.play(Strike(attacker=hydra, target=bren, full=True))
    assert (is_dead(arena.sheet(hydra)), arena.damage(bren), SEVER in offered(arena, bren)) == (False, 0, False)
    arena.play(UseItem(item=item_of(arena, ilsa, "fireball").id, targets=(Target(hydra),)))
    assert arena.log[-1].endswith("is dead (it has lost every head).")
