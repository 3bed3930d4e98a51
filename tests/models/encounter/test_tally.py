import pytest

from models.content.library import Library
from models.core.errors import MusterError
from models.encounter.tally import read_tally


@pytest.mark.parametrize(
    ("text", "ratings"),
    [
        (" , ", ""),
        ("12", "12"),
        ("1/2", "1/2"),
        ("CR 5; cr7", "5 7"),
        ("2 x CR 5, 3x1/4 + 2 CR 1", "5 5 1/4 1/4 1/4 1 1"),
        ("2 Ogres, troll, 2 dire wolves, 1 x harpy", "3 3 5 3 3 4"),
        ("2 crocodiles", "2 2"),
    ],
)
def test_ratings_and_monsters_are_read_with_their_numbers(text, ratings):
    assert " ".join(map(str, read_tally(text, Library()))) == ratings


@pytest.mark.parametrize(
    ("text", "cause"),
    [("3/2", "a CR is"), ("0", "a CR is"), ("99999 x 1", "at most"), ("2 zzyx", "zzyx"), ("1/0", "1/0")],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(MusterError, match=cause):
        read_tally(text, Library())
