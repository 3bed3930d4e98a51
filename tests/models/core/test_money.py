import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.core import limits
from models.core.errors import MusterError
from models.core.money import Coins, parse_coins

purses = st.builds(Coins, *[st.integers(0, 1500) | st.integers(0, 3)] * 4)


@given(purses)
def test_a_purse_reads_back(purse):
    assert parse_coins(str(purse)) == purse


@given(st.data(), purses)
def test_paying_takes_exactly_the_price_and_no_coin_that_is_not_there(data, purse):
    price = data.draw(st.integers(0, purse.value))
    left = purse.after_paying(price)
    assert left.value == purse.value - price
    assert min(left.by_coin().values()) >= 0


def test_a_price_beyond_the_purse_is_refused():
    with pytest.raises(MusterError, match="more than the 1 gp"):
        Coins(gp=1).after_paying(101)


def test_a_bare_number_is_gold():
    assert parse_coins("1,200.5") == Coins(gp=1200, sp=5)


@pytest.mark.parametrize(
    ("text", "message"), [("", "not an amount"), ("3 ep", "not an amount"), ("0.5 cp", "part of a copper")]
)
def test_what_is_no_money_is_refused(text, message):
    with pytest.raises(MusterError, match=message):
        parse_coins(text)


def test_an_amount_has_a_most_coins():
    assert parse_coins(f"{limits.NUMBER} cp").cp == limits.NUMBER
    with pytest.raises(MusterError, match="coins at most"):
        parse_coins(f"{limits.NUMBER + 1} cp")
