"""Splitting a unit, and merging it again."""

from models.actions.fight.skirmish.commands import split_or_merge
from models.campaign.experience import foes, ratings


def test_splitting_deals_out_whole_members_and_one_wounded_and_merging_adds_them_up(field):
    field.type("-8 hero", field.orcs)
    field.type("-3 hero", field.orcs)
    field.do(split_or_merge, [field.orcs])
    five = [figure.creature for figure in field.fight.order[2:]]
    assert field.names[2:] == ["Orc a", "Orc b", "Orc c", "Orc d", "Orc e"]
    assert [field.shown(each) for each in five] == [8, 8, 8, 5, 0]
    assert len(ratings(field.table, field.fight, foes(field.fight))) == 5
    field.type("-12", five[0])
    field.do(split_or_merge, five[2:])
    assert (field.names[2:], field.pool(five[1]), field.shown(five[1])) == (["Orc"], 21, 4)
    assert "unit-wounds-1" in field.effects(five[1])


def test_the_members_of_a_unit_that_splits_on_its_turn_each_take_one(field):
    field.next_turn()
    field.do(split_or_merge, [field.dwarves])
    field.next_turn()
    assert field.fight.name(field.fight.acting) == "Dwarf warrior b"
