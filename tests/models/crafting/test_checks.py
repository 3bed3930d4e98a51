from fractions import Fraction
from functools import cache

import pytest

from models.core.clock import DAY, WEEK
from models.crafting.checks import odds
from models.crafting.job import Method, Part


def enumerated(price, dc, modifier, span, worth):
    """The expected time and number of ruinous checks, by following every face of every die."""
    results = [face + modifier for face in range(1, 21)]
    good = [result * dc * worth for result in results if result >= dc]

    @cache
    def ahead(needed):
        time, ruins = Fraction(span * (20 - len(good))), Fraction(sum(result <= dc - 5 for result in results))
        for made in good:
            more = (span // (made // needed), 0) if made >= needed else ahead(needed - made)
            time, ruins = time + more[0] + span * (made < needed), ruins + more[1]
        return time / len(good), ruins / len(good)

    return ahead(price)


@pytest.mark.parametrize("daily", [False, True])
@pytest.mark.parametrize(
    ("price", "dc", "modifier"),
    [(1500, 15, 4), (200, 12, 10), (30000, 20, 7), (7, 5, -2), (9999, 25, 5), (4501, 15, 30)],
)
def test_expected_time_and_waste_agree_with_enumeration(price, dc, modifier, daily):
    found = odds(Part("it", price, dc, 600), Method(daily=daily), modifier)
    time, ruins = enumerated(price, dc, modifier, DAY if daily else WEEK, 1 if daily else 10)
    assert (found.rounds, found.ruined) == (time, ruins * 300)


def test_chances_of_success_and_of_ruin():
    found = odds(Part("it", 1500, 15, 500), Method(), 4)
    assert (found.success, found.ruin) == (Fraction(1, 2), Fraction(3, 10))


def test_a_natural_twenty_is_no_sure_success():
    assert odds(Part("it", 1500, 15, 500), Method(raised=True), 4).rounds is None


def test_taking_ten_is_certain():
    found = odds(Part("it", 30000, 20, 10000), Method(take_ten=True), 10)
    assert (found.success, found.rounds) == (1, 7 * WEEK + WEEK // 2)


def test_a_vast_work_is_reckoned_at_its_average_pace():
    assert odds(Part("galley", 3_000_000, 10, 0), Method(take_ten=True, daily=True), 10).rounds == 15_000 * DAY
