import pytest

from models.core.clock import DAY, HOUR, MINUTE, duration, moment_text, parse_span, span_text
from models.core.errors import MusterError


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("10 min./level (D)", 90 * MINUTE),
        ("One day/level or until discharged", 9 * DAY),
        ("1 round per three levels; see text", 3),
        ("1 round + 1 round per three levels", 4),
        ("1 hour/2 levels", 4 * HOUR),
        ("1 hour plus 12 hours; see text", 13 * HOUR),
        ("Sixty days or until discharged", 60 * DAY),
        ("1 full round", 1),
        ("1d4 rounds", 2),
        ("1d4+1 rounds (apparent time)", 3),
        ("30 minutes and 2d6 rounds", 30 * MINUTE + 7),
        ("Instantaneous", None),
        ("Concentration + 2 rounds", None),
        ("One usage per two levels", None),
    ],
)
def test_a_printed_duration_is_read_at_caster_level_nine(printed, expected):
    assert duration(printed, 9) == expected


def test_a_low_level_adds_nothing_to_a_duration_but_leaves_it_a_round():
    assert [duration(text, 2) for text in ("1 round + 1 round per three levels", "1 round/3 levels")] == [1, 1]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("2 hours 30 min", 150 * MINUTE), ("1d 4h", 28 * HOUR), ("1d4h", 28 * HOUR), ("an hour", HOUR), ("2d4 rounds", 5)],
)
def test_a_typed_span_is_read(typed, expected):
    assert parse_span(typed) == expected


@pytest.mark.parametrize("typed", ["", "soon", "3", "3 rounds maybe", "-2 hours"])
def test_what_is_no_span_is_refused(typed):
    with pytest.raises(MusterError, match="not a span"):
        parse_span(typed)


def test_a_span_has_a_longest_length():
    with pytest.raises(MusterError, match="190 years at most"):
        parse_span("191 years")


def test_spans_and_moments_are_written_in_their_largest_units():
    assert [span_text(rounds) for rounds in (1, 19, 150 * MINUTE, DAY + HOUR + MINUTE)] == [
        "1 round",
        "19 rounds",
        "2 h 30 min",
        "1 day 1 h",
    ]
    assert moment_text(11 * DAY + 14 * HOUR + 20 * MINUTE + 1) == "Day 12, 14:20:06"
