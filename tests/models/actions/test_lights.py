import pytest

from models.actions.clock import wait
from models.actions.items import give_item
from models.actions.lights import light, put_out
from models.actions.packing import move_item
from models.campaign.due import ringing, upcoming
from models.content.items import Design
from models.core.clock import DAY, HOUR, MINUTE
from models.core.errors import MusterError
from models.gear.item import Item
from tests.builders import do, with_character


def having(**counts):
    table, bren = with_character()
    for name, count in counts.items():
        table = do(table, give_item, bren, Design(item=name.replace("_", "-")), count)
    return table, table.campaign.all(Item)[0].id


def stock(table):
    return [(item.design.item, item.count, item.lit) for item in table.campaign.all(Item)]


@pytest.mark.parametrize(("name", "burns"), [("torch", HOUR), ("candle", HOUR), ("sunrod", 6 * HOUR)])
def test_one_of_a_stack_burns_down_rings_and_is_used_up(name, burns):
    table, item = having(**{name: 3})
    table = do(do(table, light, item), wait, burns - 1)
    assert stock(table) == [(name, 2, False), (name, 1, True)]
    table = do(table, wait, DAY)
    assert stock(table) == [(name, 2, False)]
    assert [(each.name, each.due) for each in ringing(table.campaign)] == [
        (f"Bren's {name} goes out", 8 * HOUR + burns)
    ]


def test_a_torch_that_is_put_out_keeps_its_remainder_in_anothers_hands():
    table, torch = having(torch=1)
    table, ilsa = with_character(table=table, name="Ilsa")
    table = do(do(do(table, light, torch), wait, 20 * MINUTE), put_out, torch)
    table = do(do(do(table, wait, DAY), move_item, torch, ilsa), light, torch)
    assert [(due.whose, due.time - table.campaign.now) for due in upcoming(table)] == [("Ilsa", 40 * MINUTE)]


@pytest.mark.parametrize("lamp", ["hooded_lantern", "bullseye_lantern", "common_lamp"])
def test_a_lamp_burns_six_hours_on_a_flask_and_is_left_empty(lamp):
    table, item = having(**{lamp: 1}, lamp_oil=1)
    table = do(do(do(do(table, light, item), wait, HOUR), put_out, item), light, item)
    assert upcoming(table)[0].time == table.campaign.now + 5 * HOUR
    table = do(table, wait, 5 * HOUR)
    assert stock(table) == [(lamp.replace("_", "-"), 1, False)]
    with pytest.raises(MusterError, match="Bren carries no lamp oil"):
        light(table, item)


def test_an_everburning_torch_never_goes_out():
    table, item = having(everburning_torch=1)
    assert stock(do(do(table, light, item), wait, DAY)) == [("everburning-torch", 1, True)]


def test_a_torch_is_lit_outside_its_pack():
    table, pack = having(backpack=1, torch=1)
    torch = table.campaign.all(Item)[1]
    table = do(do(table, move_item, torch.id, torch.holder, pack), light, torch.id)
    assert table.campaign.get(Item, torch.id).container is None
    for action, item, cause in (
        (light, torch.id, "already lit"),
        (light, pack, "no light"),
        (put_out, pack, "not lit"),
    ):
        with pytest.raises(MusterError, match=cause):
            action(table, item)
