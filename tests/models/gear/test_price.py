import pytest

from models.content.items import Design
from models.core.errors import MusterError
from models.core.money import GP
from models.gear.price import cost
from models.stats.size import Size
from tests.rules_builders import made, outfitter, priced


@pytest.mark.parametrize(
    ("name", "price", "weight"),
    [
        ("masterwork quarterstaff", 600, 4),
        ("+1/+1 two-bladed sword", 4700, 10),
        ("silver dagger, masterwork", 322, 1),
        ("silver two-bladed sword", 280, 10),
        ("masterwork cold iron longsword", 330, 4),
        ("adamantine battleaxe", 3010, 6),
        ("adamantine arrow", 60.05, 0.15),
        ("mithral longsword", 2015, 2),
        ("mithral chain shirt", 1100, 12.5),
        ("light mithral shield", 1009, 3),
        ("darkwood tower shield", 630, 22.5),
        ("darkwood longbow", 405, 1.5),
        ("dragonhide full plate", 3300, 50),
        ("Small longsword", 15, 2),
        ("Large full plate", 3000, 100),
        ("Tiny chain shirt", 50, 2.5),
        ("Large chainmail barding", 600, 80),
        ("+1 mithral shirt", 2100, 10),
        ("+2 elven chain", 8150, 20),
        ("+1 darkwood buckler", 1205, 2.5),
        ("Large elven chain", 4300, 40),
        ("+1 breastplate of spell resistance (13)", 9350, 30),
        ("+1 throwing returning longsword", 18315, 4),
        ("+5 full plate of heavy fortification", 101650, 50),
        ("mattock of the titans", 23348, 120),
    ],
)
def test_make_size_and_magic_set_price_and_weight(name, price, weight):
    found = priced(name)
    assert (found["price"], found["weight"]) == (price, weight)
    assert sum(part["value"] for part in found["price_parts"]) == pytest.approx(price)


@pytest.mark.parametrize(
    ("name", "price", "craft"),
    [
        ("+3 longsword", 18315, (9315, 720, 18, 9)),
        ("+5 flaming longsword", 72315, (36315, 2880, 72, 15)),
        ("+2 elven chain", 8150, (6150, 160, 4, 6)),
        ("+1 glamered leather armor", 3860, (2010, 148, 4, 10)),
        ("ring of protection +2", 8000, (4000, 320, 8, 5)),
        ("scroll of light", 12.5, (6.25, 1, 1, 1)),
        ("scroll of wish", 28825, (1912.5, 5153, 4, 17)),
        ("wand of stoneskin", 33500, (23000, 840, 21, 7)),
        ("wand of magic missile (9th)", 6750, (3375, 270, 7, 9)),
        ("potion of barkskin +5", 1200, (600, 48, 1, 12)),
        ("potion of resist energy (fire) 20", 700, (350, 28, 1, 7)),
    ],
)
def test_crafting_costs_half_the_base_price_and_a_25th_in_xp(name, price, craft):
    found = priced(name)
    assert (found["price"], tuple(found["craft"].values())) == (price, craft)


def test_a_lot_of_ammunition_is_enchanted_as_one_weapon():
    lot = cost(made("+1 arrow"), outfitter().library).craft.times(50)
    assert (lot.gold, lot.xp, lot.days) == (1302.5 * GP, 80, 2)


def test_other_items_are_made_one_by_one():
    three = cost(made("potion of cure light wounds"), outfitter().library).craft.times(3)
    assert (three.gold, three.xp, three.days) == (75 * GP, 6, 3)


def test_a_specific_item_keeps_the_size_that_it_is_built_at():
    assert outfitter().gear(Design(item="mattock-of-the-titans"), Size.SMALL).size is Size.GARGANTUAN


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("+6 longsword", "5 at most"),
        ("+1 keen warhammer", "slashing"),
        ("+1 returning longsword", "thrown"),
        ("+1 flaming flaming longsword", "twice"),
        ("+1 bane longsword", "needs a choice"),
        ("+1 bashing tower shield", "light shield"),
        ("+2 flame tongue", "finished"),
        ("shadow elven chain", "at least a .1"),
        ("adamantine elven chain", "mithral already"),
        ("adamantine quarterstaff", "cannot be made"),
        ("longbow (+2 Str)", "composite"),
        ("potion of shield", "personal"),
        ("wand of cone of cold", "4th level at most"),
        ("scroll of fireball (CL 3)", "caster level 5"),
        ("wand", "needs a spell"),
    ],
)
def test_an_illegal_item_is_refused_with_its_rule(name, reason):
    with pytest.raises(MusterError, match=reason):
        made(name)
