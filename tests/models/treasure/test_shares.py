from random import Random

import pytest

from models.core.errors import MusterError
from models.core.money import GP, Coins
from models.treasure.shares import Portion, divided


def test_coins_even_out_a_claim():
    split = divided([Portion("a", "A", 1, claimed=100 * GP), Portion("b", "B", 1)], Coins(gp=300), {})
    assert [(each.coins, each.owed) for each in split] == [(Coins(gp=100), 0), (Coins(gp=200), 0)]


def test_an_odd_coin_is_changed_for_smaller_ones():
    split = divided([Portion("a", "A", 2), Portion("b", "B", 1), Portion("c", "C", 1)], Coins(pp=1), {})
    assert [each.coins for each in split] == [Coins(gp=5), Coins(gp=2, sp=5), Coins(gp=2, sp=5)]


def test_too_great_a_claim_is_paid_in_as_far_as_the_purse_goes_and_the_rest_is_owed():
    split = divided([Portion("a", "A", 1, claimed=1000), Portion("b", "B", 1)], Coins(), {"a": 200})
    assert [(each.paid_in, each.coins.value, each.owed) for each in split] == [(200, 0, -300), (0, 200, 300)]


def test_somebody_needs_a_share():
    with pytest.raises(MusterError, match="needs a share"):
        divided([Portion("a", "A", 0)], Coins(gp=1), {})


def test_no_copper_is_made_or_lost():
    dice = Random(4)
    for _ in range(500):
        portions = [
            Portion(str(n), "", dice.randint(n == 0, 3), dice.randint(-900, 900), (), dice.choice((0, 77, 50_000)))
            for n in range(dice.randint(1, 6))
        ]
        coins = Coins(*(dice.choice((0, 1, 7, 1003)) for _ in range(4)))
        split = divided(portions, coins, {"0": dice.randint(0, 9000)})
        assert sum(each.coins.value - each.paid_in for each in split) == coins.value
        assert sum(each.owed for each in split) == sum(each.carried for each in portions)
        assert all(min(each.coins.by_coin().values()) >= 0 for each in split)
