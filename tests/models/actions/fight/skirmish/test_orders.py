"""Many figures' attacks in one step."""

import pytest

from models.actions.creatures import change_hit_points
from models.actions.fight.order.board import hide
from models.actions.fight.order.turns import StartFight
from models.actions.fight.skirmish.orders import MassAttack, SideTurn
from models.campaign.skirmish import strengths
from models.core.errors import MusterError
from models.encounter.records import PARTY
from tests.models.actions.fight.skirmish.battlefield import Field, battle


def test_a_sides_turn_stops_at_a_character_of_that_side():
    field = Field()
    field.unit("dwarf", PARTY)
    hero = field.character()
    field.unit("dwarf", PARTY), field.unit("orc")
    field.start().play(SideTurn(), 2)
    assert field.acting == hero
    with pytest.raises(MusterError, match="a turn of their own"):
        field.play(SideTurn())


def test_a_side_makes_no_attack_once_the_battle_is_decided():
    field = battle(Red={"orc": 1}, Blue={"bugbear": 1})
    field.play(StartFight(encounter=field.encounter), 20, 1)
    field.do(change_hit_points, field.fight.order[1].creature, -999)
    with pytest.raises(MusterError, match="no enemy is left standing"):
        field.play(SideTurn())


def test_a_summary_keeps_a_hidden_target_from_the_players():
    field = battle(Red={"orc": 2}, Blue={"bugbear": 1}).start()
    field.do(hide, [field.fight.order[2].id], True)
    log = field.play(SideTurn(), 2, 2).log
    assert [line.hidden for line in log] == [True, True, False]
    assert "Bugbear" not in log[-1].text + log[-1].detail


def test_a_side_shares_one_roll_and_takes_its_whole_turn_in_one_line():
    field = battle(Red={"gnoll": 1, "orc": 2}, Blue={"bugbear": 3})
    field.play(StartFight(encounter=field.encounter, by_side=True), 1, 20)
    assert field.names == ["Orc 2", "Orc 3", "Gnoll 1", "Bugbear 1", "Bugbear 2", "Bugbear 3"]
    change = field.play(SideTurn(), 15, 1, 1, 2, 2)
    assert [line.text for line in change.log] == ["Red, 3 figures: 1 hit in 3 attacks, 30 damage, 1 troop slain."]
    assert len({figure.target for figure in field.fight.order[:3]}) == 3
    assert field.fight.name(field.fight.acting) == "Bugbear 1"
    field.play(SideTurn(attack=False))
    assert (field.fight.encounter.round, field.fight.name(field.fight.acting)) == (2, "Orc 2")
    assert [each[field.armies[1]] for each in strengths(field.table, field.fight)] == [240, 210, 210]


def test_those_who_have_attacked_do_not_again_in_their_sides_turn():
    field = battle(Red={"orc": 2}, Blue={"bugbear": 1})
    field.play(StartFight(encounter=field.encounter), 20, 1)
    field.play(MassAttack(attackers=(field.fight.order[1].id,), weapons="ranged"), 2)
    assert field.fight.order[1].row.kind == "ranged"
    assert "in 1 attack," in field.play(SideTurn(), 2).log[0].text
