import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.stats.breakdown import Line, resolve
from models.stats.modifier import BonusType, Op

lines = st.lists(
    st.builds(
        Line,
        source=st.sampled_from("ABC"),
        type=st.sampled_from([BonusType.BASE, BonusType.ARMOR, BonusType.DODGE, BonusType.LUCK, BonusType.UNTYPED]),
        value=st.integers(-6, 6) | st.sampled_from([50, 100, 200]),
        op=st.just(Op.ADD) | st.sampled_from(Op),
        reason=st.sampled_from(["", "", "lost"]),
        when=st.sampled_from(["", "", "later"]),
        force=st.booleans(),
    ),
    max_size=12,
)


def total(*written):
    return resolve(Line(source, BonusType(kind), *rest) for source, kind, *rest in written).total


@given(lines)
def test_parts_add_up_and_all_else_says_why_it_does_not_count(given_lines):
    found = resolve(given_lines)
    assert sum(part.value for part in found.parts) == found.total == sum(found.by_type().values())
    assert all(part.op is Op.ADD and not part.reason and not part.when for part in found.parts)
    assert all(line.reason for line in found.suppressed)
    assert all(line.when for line in found.conditional)


@given(st.data(), lines)
def test_the_order_of_lines_does_not_matter(data, given_lines):
    assert resolve(data.draw(st.permutations(given_lines))) == resolve(given_lines)


@given(lines)
def test_what_is_lost_or_conditional_changes_no_total(given_lines):
    assert (
        resolve(line for line in given_lines if not line.reason and not line.when).total == resolve(given_lines).total
    )


def test_of_one_type_the_best_bonus_and_the_worst_penalty_count():
    assert total(("A", "luck", 1), ("B", "luck", 3), ("C", "luck", -1), ("D", "luck", -2)) == 1


@pytest.mark.parametrize("kind", ["dodge", "circumstance", "racial", "untyped"])
def test_a_stacking_type_adds_except_from_one_source(kind):
    assert total(("A", kind, 1), ("B", kind, 2), ("B", kind, 3)) == 4


def test_a_beaten_bonus_names_what_beat_it():
    found = resolve([Line("Mage armor", BonusType.ARMOR, 4, force=True), Line("Chain shirt", BonusType.ARMOR, 4)])
    assert [(line.source, line.reason) for line in found.suppressed] == [
        ("Mage armor", "Chain shirt already gives +4 armor")
    ]


def test_floors_come_before_scales_and_caps_last():
    written = [("A", "base", 10), ("B", "untyped", 30, Op.FLOOR), ("C", "untyped", 50, Op.SCALE)]
    assert (total(*written), total(*written, ("D", "untyped", 12, Op.CAP))) == (15, 12)
