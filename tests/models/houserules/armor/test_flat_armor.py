import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike, swings
from tests.builders import sheet_of
from tests.models.houserules.arming import table_with
from tests.models.houserules.duels import SHIELD, against


def armor_class(*gear, strength=18, dex=10, con=18, shield="cover"):
    table = table_with("flat-armor", shield=shield)
    worn = ", ".join(item if "{" in item else f'{{ item = "{item}", use = "worn" }}' for item in gear)
    body = f"abilities = {{ str = {strength}, dex = {dex}, con = {con} }}\ngear = [{worn}]"
    return sheet_of(body, table=table).stat("ac")


def test_plate_and_dex_stop_at_twenty_and_the_lost_point_is_shown():
    found = armor_class("full plate", strength=16, dex=18, con=16)
    assert found.total == 20
    assert [(line.source, line.value) for line in found.suppressed] == [("Dex", 1)]


@pytest.mark.parametrize(("strength", "con"), [(16, 15), (15, 16)])
def test_plate_gives_nothing_without_both_strength_and_constitution(strength, con):
    found = armor_class("full plate", strength=strength, dex=18, con=con)
    assert found.total == 14
    assert "Str and Con of 16" in found.suppressed[0].reason


@pytest.mark.parametrize(
    ("ac", "names"),
    [
        (11, ["padded armor"]),
        (12, ["leather armor", "studded leather"]),
        (13, ["hide armor"]),
        (14, ["scale mail", "chain shirt"]),
        (15, ["chainmail", "breastplate", "splint mail", "banded mail"]),
        (17, ["half-plate", "full plate", "mithral full plate"]),
    ],
)
def test_each_armor_sets_armor_class(ac, names):
    assert {armor_class(name).total for name in names} == {ac}


def test_dex_alone_stops_at_twenty():
    assert (armor_class().total, armor_class(dex=34).total) == (10, 20)


def test_enhancement_and_other_bonuses_add_on_top_of_twenty():
    assert armor_class("+2 full plate", "ring of protection +1", dex=18).total == 23


@pytest.mark.parametrize(
    ("name", "cover"), [("buckler", 25), ("light steel shield", 25), ("heavy steel shield", 50), ("tower shield", 75)]
)
def test_a_shield_gives_cover_or_by_a_setting_one_point(name, cover):
    found = armor_class(name)
    assert found.total == 10
    assert f"{cover}% miss chance" in found.suppressed[0].reason
    assert armor_class(name, shield="ac").total == 11


def test_a_shield_whose_name_begins_with_the_armors_is_still_told_from_it():
    suit = '{ item = "chain shirt", name = "Oak", use = "worn" }'
    shield = '{ item = "heavy wooden shield", name = "Oakheart", use = "off hand" }'
    assert armor_class(suit, shield).total == 14


def test_a_flat_armor_shield_covers_one_attack_a_round_or_all_in_total_defense():
    arena, bren, ogre = against("flat-armor", gear=SHIELD, levels="fighter 9")
    arena.play(Strike(attacker=ogre, target=bren), 15)
    arena.answer("Yes", 50)
    arena.play(Strike(attacker=ogre, target=bren), 15, 1, 1)
    assert (arena.prompt, arena.damage(bren)) == (None, 9)
    arena.do(add_effect, bren, "total-defense")
    assert swings(arena.table, Strike(attacker=ogre, target=bren))[0].misses == (("the shield", 50),)
