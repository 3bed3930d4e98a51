import pytest

from models.actions.clock import pass_time, rest
from models.actions.creatures import change_hit_points
from models.actions.fight.health.raising import RaiseDead
from models.actions.fight.health.wound_moves import Afflict
from models.actions.fight.magic.casting import UseItem
from models.campaign.routine import Target
from models.core.clock import DAY
from models.core.errors import MusterError
from models.encounter.vitality import negative_levels
from tests.fight_builders import Arena


def afflicted(loss, dice, levels="fighter 4", **more):
    arena = Arena()
    who = arena.character(levels=levels)
    arena.play(Afflict(creature=who, loss=loss, dice=dice, **more))
    return arena, who


@pytest.mark.parametrize(
    ("ability", "condition"), [("str", "helpless"), ("dex", "helpless"), ("wis", "unconscious"), ("con", "dead")]
)
def test_a_score_stops_at_zero_and_brings_its_condition(ability, condition):
    arena, who = afflicted("damage", "30", ability=ability)
    assert (arena.table.creature(who).ability_damage, arena.effects(who)) == ({ability: 10}, {condition})


def test_a_night_ends_helplessness_from_dex_damage_but_cures_no_drain():
    arena, who = afflicted("damage", "7", ability="dex")
    for _ in range(3):
        arena.play(Afflict(creature=who, loss="drain", ability="dex"))
    arena.do(rest)
    assert (arena.sheet(who).score("dex"), arena.effects(who)) == (1, {"ability-drained"})


def test_con_damage_can_leave_the_wounded_dying():
    arena, who = afflicted("damage", "1", ability="str")
    arena.do(change_hit_points, who, 2 - arena.sheet(who).hit_points_left)
    arena.play(Afflict(creature=who, loss="damage", ability="con", dice="2"))
    assert arena.effects(who) == {"dying"}


def test_the_undead_lose_neither_strength_nor_levels():
    arena = Arena()
    ghoul = arena.monster("ghoul")
    for loss in ("damage", "drain", "levels"):
        arena.play(Afflict(creature=ghoul, loss=loss))
    assert (arena.table.creature(ghoul).ability_damage, arena.effects(ghoul)) == ({}, set())


def test_as_many_negative_levels_as_hit_dice_kill():
    arena, who = afflicted("levels", "3")
    assert "dead" not in arena.effects(who)
    arena.play(Afflict(creature=who, loss="levels"))
    assert "dead" in arena.effects(who)


def test_each_negative_level_has_its_save_a_day_after_it_came():
    arena, who = afflicted("levels", "2", dc=14)
    arena.do(pass_time, 100)
    arena.play(Afflict(creature=who, loss="levels", dc=14))
    arena.do(pass_time, DAY - 100, dice=(20, 1))
    lost = [effect.level for effect in arena.sheet(who).effects if effect.entry == "level-lost"]
    assert (negative_levels(arena.sheet(who)), lost) == (1, [1])


@pytest.mark.parametrize(
    ("spell", "hit_points", "effects"), [("raise-dead", 3, {"level-lost"}), ("true-resurrection", None, set())]
)
def test_the_raised_have_the_hit_points_and_the_loss_that_the_spell_gives(spell, hit_points, effects):
    arena, who = afflicted("damage", "10", ability="con")
    arena.play(RaiseDead(creature=who, spell=spell))
    sheet = arena.sheet(who)
    assert (sheet.hit_points_left, arena.effects(who)) == (hit_points or sheet.stat("hp").total, effects)
    assert sheet.score("con") == (1 if hit_points else 10)


def test_being_raised_at_first_level_costs_two_con_each_time():
    arena, who = afflicted("slay", "1", levels="fighter 1")
    for deed in (RaiseDead(creature=who, spell="raise-dead"), Afflict(creature=who, loss="slay")) * 2:
        arena.play(deed)
    assert arena.sheet(who).score("con") == 6


def test_the_spell_raises_only_within_a_day_a_caster_level():
    arena, who = afflicted("slay", "1")
    cleric = arena.character('gear = ["scroll of raise dead"]', name="Ilsa", levels="cleric 9")
    scroll = UseItem(item=arena.sheet(cleric).items[0].id, targets=(Target(who),))
    arena.do(pass_time, 9 * DAY)
    in_time = arena.table
    arena.do(pass_time, 1)
    with pytest.raises(MusterError, match="longer than 9 days"):
        arena.play(scroll)
    arena.table = in_time
    arena.play(scroll)
    assert arena.effects(who) == {"level-lost"}
