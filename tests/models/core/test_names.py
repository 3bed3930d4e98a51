import pytest

from models.core.errors import MusterError
from models.core.names import choose, slug

KNOWN = ("Bull's Strength", "Heavy steel shield", "Torch")


def test_an_id_has_no_case_accents_or_apostrophes():
    assert slug("Bull’s  Strèngth") == "bulls-strength"


@pytest.mark.parametrize(("typed", "place"), [("bullsstrength", 0), ("shield, heavy steel", 1), ("TORCHES", 2)])
def test_a_name_matches_in_any_spacing_order_or_number(typed, place):
    assert choose("thing", typed, KNOWN) == KNOWN[place]


@pytest.mark.parametrize(("typed", "message"), [("torhc", 'did you mean "Torch"'), ("zzz", "it can be Bull's")])
def test_an_unknown_name_gets_the_nearest_or_the_whole_short_list(typed, message):
    with pytest.raises(MusterError, match=message):
        choose("thing", typed, KNOWN)
