"""A fire from its start to its end, and its grid afterwards."""

from random import Random

import pytest

from models.actions.clock import wait
from models.actions.fight.order.board import hide, set_own_dice
from models.actions.fight.order.turns import NextTurn
from models.actions.fight.play import perform
from models.actions.fight.setup import encounters, ending
from models.actions.settle import settle
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.houserules.hazards.fire import RULE
from models.houserules.hazards.fire.site import Site
from models.houserules.switches import switch_rule
from tests.models.houserules.hazards.fire.burning import Burning, block


def test_hours_on_the_clock_burn_it_out_with_no_questions():
    arena = Burning(block(3, 3), at=(3, 0), building="wooden").begin()
    arena.do(set_own_dice, True)
    arena.do(wait, 4800)
    assert not arena.scene.fires
    assert arena.prompt is None
    assert arena.damage(arena.bren)


def test_putting_it_out_earns_xp_once():
    arena = Burning(block(2, 2), building="wooden")
    arena.bren = arena.character(name="Ann")
    arena.begin().type("-52")
    (offer,) = ending.offers(arena.table, ())
    arena.do(ending.end_fight, ending.Ending(offers=frozenset({offer.key})))
    assert (offer.usually, arena.table.creature(arena.bren).xp) == (True, 450)
    arena.do(encounters.reopen_encounter, arena.encounter)
    assert not ending.offers(arena.table, ())


def test_the_grid_is_reset_copied_and_removed_with_its_encounter_even_while_the_rule_is_off():
    arena = Burning(block(2, 2), at=(5, 5)).begin()
    arena.type("-20")
    arena.do(switch_rule, RULE, False)
    arena.fires_turn()
    arena.do(ending.end_fight, ending.Ending())
    copy = arena.do(encounters.duplicate_encounter, arena.encounter).put[0].id
    site = Site.of_encounter(arena.table.campaign, copy)
    assert site.tokens == {Fight.of(arena.table.campaign, copy).figure_of(arena.bren).id: (5, 5)}
    assert len(site.blazes[0].spots) == 4
    arena.do(encounters.reset_encounter, arena.encounter)
    assert arena.fire.left == 52
    for each in (copy, arena.encounter):
        arena.do(encounters.remove_encounter, each)
    assert not arena.table.campaign.all(RuleState)


def test_the_players_see_no_hidden_figure_or_fire():
    arena = Burning(at=(5, 5)).begin()
    arena.do(hide, [figure.id for figure in arena.fight.figures], True)
    seen = arena.scene.for_players()
    assert (seen.tokens, seen.fires, seen.site.is_alight) == ([], [], False)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [(), ("player-rolls", "action-points", "ability-saves", "near-death", "marks")])
def test_any_fire_keeps_one_figure_for_each_patch_until_it_is_out(seed, rules):
    chance, arena = Random(seed), Burning(block(3, 3), at=(3, 1), building="wooden", burned=95, rules=rules)
    for spot in block(7, 6):
        arena.draw("paint", [spot], "ceiling", chance.choice(["", "thatch", "cloth", "planks", "hide"]))
        arena.draw("paint", [spot], "object", chance.choice(["", "", "", "bales", "drapes"]))
    arena.begin()
    for _ in range(25):
        while arena.prompt:
            arena.answer()
        arena.table.dice = chance
        arena.table = arena.table.after(settle(arena.table, perform(arena.table, NextTurn())))
        site = arena.scene.site
        assert {blaze.figure for blaze in site.blazes} == {f.id for f in arena.fight.figures if not f.creature}
        assert sorted(s for b in site.blazes for s in b.spots) == sorted(s for s, q in site.painted() if q.burning)
    arena.do(wait, 600)
    assert not arena.scene.site.is_alight


def test_each_move_states_its_outlook_and_is_made():
    arena = Burning(block(2, 2), at=(2, 0)).begin()
    arena.fires_turn(20, 2, 1)
    values = {"actor": arena.bren, "who": arena.bren, "fire": arena.fire.blaze.figure, "gallons": 3}
    outlooks = []
    for move in arena.table.ruleset.combat.parts.moves:
        given = {field.id: values[field.id] for field in move.action.fields}
        assert move.offered(arena.table, arena.figure(arena.bren))
        outlooks.append(move.action.foresee(arena.table, given).partition(".")[0])
        arena.do(move.action.perform, given, dice=[1])
    assert outlooks == [
        "3d6 against its 52 hit points",
        "1d6 against its 45 hit points",
        "Its attack +4 against AC 10: 75%",
        "Reflex +10 against DC 15: 80%",
        "",
    ]
    assert "burning" not in arena.effects(arena.bren)
