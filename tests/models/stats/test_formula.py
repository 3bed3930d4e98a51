import pytest

from models.core import limits
from models.core.errors import MusterError
from models.stats.condition import condition_text, parse_condition
from models.stats.formula import evaluate, parse_formula
from models.stats.modifier import BonusType, Modifier
from models.stats.targets import check_modifier


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("min(5, 2 + level // 6)", 3),
        ("-7 / 2", -4),
        ("level % 4", 1),
        ("1 // (level - 9)", 0),
        ("2 if level >= 9 else 1", 2),
        ("steps(level, 1, 9, 10)", 2),
        ("pick(2, 10, 20, 30)", 20),
        ("pick(level, 10, 20, 30)", 30),
        ("Levels.Monk − 1", 8),
    ],
)
def test_a_formula_is_whole_number_arithmetic(text, expected):
    assert evaluate(text, lambda _: 9) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "1 +", "1.5", "'a'", "2 ** 9", "1 << 9", "~1", "not 1", "1 and 2", "1 < 2 < 3", "1 in x", "[1]", "x[0]"),
        *("a.b.c", "abs(1, 2)", "min(1)", "min(1, 2, key=x)", "min(*x, 1)", "x.y(1, 2)", "lambda: 1", "(x := 1)"),
        *("f'{x}'", "1; 2", "\0", "(" * 240 + "1" + ")" * 240),
    ],
)
def test_a_formula_refuses_what_is_not_whitelisted(text):
    with pytest.raises(MusterError, match="formula"):
        parse_formula(text)


def test_a_formula_has_a_longest_length():
    longest = "1" + " " * (limits.FORMULA_CHARACTERS - 1)
    assert evaluate(longest, int) == 1
    with pytest.raises(MusterError, match="500 characters"):
        parse_formula(longest + " ")


def test_a_result_is_held_to_the_largest_number():
    assert [evaluate(f"{sign}{'9' * 30} * 9", int) for sign in "+-"] == [limits.NUMBER, -limits.NUMBER]


@pytest.mark.parametrize(
    ("target", "value", "when", "message"),
    [
        ("armour_class", 1, "", "unknown target"),
        ("ac", "levle", "", '"level"'),
        ("ability.str", "dex_mod", "", "not settled"),
        ("size", 1, "load:light", "not settled"),
        ("ac", 1, "dragon", "not a tag"),
        ("ac", 1, "versus:dragon", "unknown kind of tag"),
    ],
)
def test_a_modifier_that_cannot_be_computed_is_refused(target, value, when, message):
    with pytest.raises(MusterError, match=message):
        check_modifier(Modifier(target, BonusType.UNTYPED, value, when=when))


def test_a_condition_is_clauses_of_alternatives_and_reads_as_english():
    text = "armor:none, vs:orc|vs:goblinoid, !has:helpless"
    assert [clause.holds({"vs:orc"}.__contains__) for clause in parse_condition(text)] == [False, True, True]
    assert condition_text(text) == "without armor, against orc or goblinoid and not while helpless"
