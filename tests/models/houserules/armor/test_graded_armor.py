import pytest

from models.core.money import GP
from models.core.weight import POUND
from models.gear.legality import objections
from models.gear.price import cost
from models.gear.reading import read_item
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.builders import do, empty_table, sheet_of, totals


def wearing(*names, dex=10, more="", **options):
    gear = ", ".join(f'{{ item = "{name}", use = "worn" }}' for name in names)
    return sheet_of(
        f"abilities = {{ str = 18, dex = {dex} }}\ngear = [{gear}]\n{more}", rules=["graded-armor"], **options
    )


def make(name, table=None):
    """The gear that a name means, its price in gold, and what is wrong with it."""
    table = table or empty_table("graded-armor")
    design, outfitter = read_item(name, table.library)[0], table.rulebook.outfitter
    gear = outfitter.gear(design)
    return gear, cost(gear, table.library).price.total / GP, objections(design, outfitter)


@pytest.mark.parametrize(("levels", "ac"), [("fighter 6", 22), ("wizard 6", 17)])
def test_heavy_armor_and_shield_at_sixth_level(levels, ac):
    assert totals(wearing("heavy plate armor", "heavy steel shield", dex=14, levels=levels), "ac") == (ac,)


@pytest.mark.parametrize(
    ("name", "proficient", "not_proficient"),
    [
        ("light leather armor", 3, 1),
        ("medium composite armor", 5, 2),
        ("heavy chain armor", 7, 3),
        ("padded armor", 3, 1),
        ("hide armor", 5, 2),
        ("splint mail", 7, 3),
        ("buckler", 1, 0),
        ("light wooden shield", 1, 0),
        ("heavy wooden shield", 2, 1),
        ("tower shield", 2, 1),
        ("+2 full plate", 9, 5),
    ],
)
def test_armor_and_shields_count_by_grade_and_proficiency(name, proficient, not_proficient):
    found = [wearing(name, levels=levels).stat("ac").total - 10 for levels in ("fighter 1", "wizard 1")]
    assert found == [proficient, not_proficient]


def test_half_level_rounds_down_and_counts_against_touch():
    assert totals(wearing(levels="fighter 7"), "ac", "ac.touch", "ac.flat_footed") == (13, 13, 13)


def test_dex_counts_only_with_unarmored_fighting_and_no_armor():
    feat = 'feats = ["Unarmored Fighting"]'
    assert totals(wearing(dex=16), "ac") == (10,)
    assert totals(wearing("buckler", dex=16, more=feat), "ac") == (14,)
    armored = wearing("padded armor", dex=16, more=feat).stat("ac")
    assert (armored.total, armored.suppressed[0].reason) == (13, "Unarmored Fighting works only without armor")


def test_a_dex_penalty_always_counts():
    assert totals(wearing("full plate", dex=6), "ac") == (15,)


@pytest.mark.parametrize(
    ("name", "gold", "pounds", "penalty"),
    [
        ("light leather armor", 100, 25, -2),
        ("medium chain armor", 200, 30, -4),
        ("heavy plate armor", 1500, 50, -6),
        ("heavy composite armor", 1200, 50, -6),
        ("scale mail", 200, 30, -4),
        ("masterwork medium plate armor", 350, 30, -3),
        ("+1 medium plate armor", 1200, 30, -4),
    ],
)
def test_price_weight_and_check_penalty_go_by_grade_and_magic_needs_no_masterwork(name, gold, pounds, penalty):
    gear, price, faults = make(name)
    assert (price, gear.weight / POUND, gear.armor.check_penalty, faults) == (gold, pounds, penalty, [])


def test_the_price_of_composite_is_a_setting():
    table = do(empty_table("graded-armor"), set_rule, RULES["graded-armor"], "composite-price", 50)
    assert make("light composite armor", table)[1] == 50


@pytest.mark.parametrize("made", ["masterwork", "+1"])
def test_composite_is_neither_masterwork_nor_magic(made):
    assert make(f"{made} light composite armor")[2] == ["composite armor can be neither masterwork nor magic"]


@pytest.mark.parametrize(
    ("magic", "takers"),
    [
        *((name, ["leather"]) for name in ("shadow", "greater shadow", "silent moves", "slick")),
        *((name, ["chain"]) for name in ("fire resistance", "improved sonic resistance")),
        *((name, ["plate"]) for name in ("moderate fortification", "invulnerability")),
        ("glamered", ["leather", "chain", "plate"]),
    ],
)
def test_the_type_decides_which_properties_armor_takes(magic, takers):
    table = empty_table("graded-armor")
    assert [t for t in ("leather", "chain", "plate") if not make(f"+1 heavy {t} armor of {magic}", table)[2]] == takers
