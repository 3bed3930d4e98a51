import pytest

from models.actions.ledger import change_xp, hand_over_coins, pay, receive, share_coins, share_xp
from models.campaign.records import LedgerEntry
from models.core.errors import MusterError
from models.core.money import Coins
from tests.builders import do, with_character


@pytest.fixture
def party():
    table, bren = with_character("coins = { pp = 1, gp = 5 }")
    table, ilsa = with_character(table=table, name="Ilsa")
    table, osk = with_character(table=table, name="Osk")
    return table, [bren, ilsa, osk]


def lines(table):
    return [(table.creature(e.creature).name, e.amount, e.reason) for e in table.campaign.all(LedgerEntry)]


def test_receiving_and_paying_leave_lines_with_their_reasons(party):
    table, (bren, *_) = party
    table = do(do(table, receive, bren, Coins(sp=3), "found"), pay, bren, 700, "inn")
    assert table.creature(bren).coins.value == 830
    assert lines(table) == [("Bren", 30, "found"), ("Bren", -700, "inn")]


def test_handing_over_moves_the_very_coins(party):
    table, (bren, ilsa, _) = party
    table = do(table, hand_over_coins, bren, ilsa, Coins(pp=1), "a bet")
    assert (table.creature(bren).coins, table.creature(ilsa).coins) == (Coins(gp=5), Coins(pp=1))
    assert lines(table) == [("Bren", -1000, "to Ilsa: a bet"), ("Ilsa", 1000, "from Bren: a bet")]


def test_what_the_purse_cannot_do_is_refused(party):
    table, (bren, ilsa, _) = party
    for action, arguments, message in [
        (pay, (bren, 1501), "more than"),
        (pay, (bren, -1), "less than nothing"),
        (receive, (bren, Coins(gp=-1)), "less than nothing"),
        (receive, (bren, Coins(cp=10**9)), "at most"),
        (hand_over_coins, (bren, ilsa, Coins(gp=6)), "and not 6 gp"),
        (hand_over_coins, (bren, bren, Coins(gp=1)), "already has"),
        (change_xp, (bren, -(10**6)), "must stay from 0"),
        (share_xp, ([], 10), "nobody"),
        (share_xp, ([bren, ilsa], 1), "too little"),
    ]:
        with pytest.raises(MusterError, match=message):
            action(table, *arguments)


def test_shared_coins_are_all_dealt_out_as_evenly_as_they_can_be(party):
    table, ids = party
    table = do(table, share_coins, ids, Coins(gp=100, sp=2), "hoard")
    assert [amount for _, amount, _ in lines(table)] == [3400, 3310, 3310]


def test_shared_xp_is_equal_and_drops_fractions(party):
    table, ids = party
    table = do(do(table, share_xp, ids, 1000, "ogres"), share_xp, ids, -100, "too generous")
    assert [table.creature(who).xp for who in ids] == [300, 300, 300]
