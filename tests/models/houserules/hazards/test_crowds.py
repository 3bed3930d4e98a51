from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.casting import cast
from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.setup.encounters import duplicate_encounter, remove_encounter, reset_encounter
from models.actions.fight.setup.ending import Ending, end_fight
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.campaign.routine import Cast, Target
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.encounter.checks import Check, flat
from models.houserules.hazards.crowds.checks import DIPLOMACY, ESCAPE_ARTIST, INTIMIDATE, REFLEX, crowd_check, directing
from models.houserules.hazards.crowds.crowd import crowd_damage, crowds_in, get_crowd
from models.houserules.hazards.crowds.moving import DirectCrowd, MoveInCrowd, StruggleFree, heeded_chance
from models.houserules.hazards.crowds.staging import FRIENDS, Disperse, PlaceInCrowd, add_crowd, change_crowd
from models.houserules.hazards.crowds.turn import CrowdTurn
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import totals
from tests.fight_builders import Arena

ENTANGLED = "entangled-in-a-crowd"


class Market(Arena):
    """Bren is in a crowd and an orc is outside it. It is Bren's turn."""

    def __init__(self, body="", race="human", levels="fighter 1", **state):
        super().__init__("crowds")
        self.hero, self.orc = self.character(body, race=race, levels=levels), self.monster("orc")
        self.id = self.do(add_crowd, self.encounter, who=FRIENDS).put[0].id
        self.start()
        self.do(change_crowd, self.id, **state)

    @property
    def crowd(self):
        return get_crowd(self.table, self.id)

    def crowds_turn(self, *dice):
        while self.fight.acting.id != self.id:
            self.next_turn()
        self.next_turn(*dice)


def test_a_halfling_against_the_flow_of_a_heavy_panicked_crowd_saves_at_minus_9():
    market = Market("abilities = { dex = 12 }", "halfling", "rogue 1", heavy=True, mood="panicked", flows=True)
    save = crowd_check(market.table, market.crowd, market.hero, REFLEX, "against")
    assert (save.bonus.total, save.dc.total) == (-9, 12)
    assert [(part.source, part.value) for part in save.bonus.parts[-4:]] == [
        ("Small size", -4),
        ("Against the flow", -4),
        ("Heavy crowd", -2),
        ("Panicked crowd", -4),
    ]


@pytest.mark.parametrize(
    ("size", "dc", "damage"),
    [("tiny", 4, "1d3"), ("small", 8, "1d4"), ("medium", 12, "1d6"), ("large", 16, "1d8"), ("huge", 20, "2d6")],
)
def test_the_members_size_sets_the_dc_and_the_damage(size, dc, damage):
    market = Market(size=size)
    assert crowd_check(market.table, market.crowd, market.hero, REFLEX).dc.total == dc
    assert str(crowd_damage(market.table, market.crowd)) == damage


def test_it_acts_on_0_halves_speed_and_gives_cover():
    market = Market()
    assert market.fight.order[-1].initiative == 0
    assert totals(market.sheet(market.hero), "speed", "ac", "save.ref") == (15, 14, 0)
    market.do(change_crowd, market.id, heavy=True)
    assert totals(market.sheet(market.hero), "speed", "ac", "save.ref") == (15, 14, 2)
    market.play(Strike(attacker=market.orc, target=market.hero, opportunity=True), 20)
    assert market.damage(market.hero) == 0


def test_moving_in_it_entangles_on_a_failure_and_a_move_action_frees():
    market = Market()
    market.play(MoveInCrowd(actor=market.hero, crowd=market.id, leaves=True), 11)
    assert totals(market.sheet(market.hero), "speed", "ability.dex") == (5, 6)
    market.play(StruggleFree(actor=market.hero), 13)
    assert ENTANGLED in market.effects(market.hero)
    market.play(StruggleFree(actor=market.hero, key=ESCAPE_ARTIST), 14)
    market.play(MoveInCrowd(actor=market.hero, crowd=market.id, leaves=True), 12)
    assert market.effects(market.hero) == set()


def test_its_flow_lasts_until_its_next_turn():
    market = Market(mood="calm", speed=20)
    across = MoveInCrowd(actor=market.hero, crowd=market.id, heading="across")
    assert "Reflex +0" in across.outlook(market.table)
    market.crowds_turn(12)
    assert "Crowd moves 20 ft." in market.log
    assert across.outlook(market.table) == "Reflex -2 (-2 Across the flow) against DC 12: 35% not to be entangled."
    market.next_turn()
    market.next_turn()
    assert not market.crowd.flows


@pytest.mark.parametrize(
    ("answer", "die", "last"),
    [("No", 1, "Bren is carried 15 ft."), ("Yes", 9, "Bren falls prone."), ("Yes", 10, "against DC 12: success.")],
)
def test_the_entangled_are_carried_half_as_far_unless_they_resist(answer, die, last):
    market = Market(mood="walking", speed=20)
    market.crowds_turn(11)
    assert market.prompt.text == "Does Bren resist being carried 15 ft? Fortitude +2, 55%; a failure falls prone."
    market.answer(answer, die)
    assert market.log[-2].endswith(last)


def test_it_panics_once_someone_is_hurt_and_runs_at_four_times_its_speed():
    market = Market()
    market.play(ChangeHitPoints(targets=(market.orc,), amount=-1))
    market.crowds_turn(16)
    assert {"Crowd panics.", "Crowd stampedes 120 ft."} <= set(market.log)
    assert ENTANGLED not in market.effects(market.hero)


def test_one_that_cannot_flee_knocks_down_and_tramples_with_no_cover():
    market = Market(mood="panicked", cornered=True, size="large")
    market.crowds_turn(19, 7, 8)
    assert ("prone" in market.effects(market.hero), market.damage(market.hero)) == (True, 8)
    assert "Crowd tramples Bren: 6 (7-1) against AC 6, a hit." in market.log
    assert not market.crowd.flows


def test_a_calm_crowd_tramples_nobody():
    market = Market(mood="calm")
    market.do(add_effect, market.hero, "prone")
    market.crowds_turn(20, 20)
    assert market.damage(market.hero) == 0


def test_it_has_one_turn_a_round():
    market = Market(mood="calm")
    market.next_turn()
    market.next_turn()
    market.play(turn := CrowdTurn(crowd=market.id, mood="calm"), 20)
    with pytest.raises(MusterError, match="has had its turn"):
        market.play(turn)
    market.next_turn()
    assert market.log.count("Crowd moves 30 ft.") == 1


def test_an_entangled_caster_who_fails_concentration_loses_the_spell():
    market = Market('abilities = { int = 12 }\nspells = { wizard = ["magic missile"] }', levels="wizard 1")
    market.play(MoveInCrowd(actor=market.hero, crowd=market.id), 1)
    market.do(cast, Cast(market.hero, Version("magic-missile"), "wizard", targets=(Target(market.orc),)), dice=[14])
    assert (market.log[-1], market.damage(market.orc)) == ("Magic Missile is lost.", 0)


def test_directing_goes_by_attitude_and_panic():
    market = Market(mood="panicked", attitude="friendly")
    checks = [directing(market.table, market.crowd, market.hero, key) for key in (DIPLOMACY, INTIMIDATE)]
    assert [(check.bonus.total, check.dc.total) for check in checks] == [(-5, 15), (-5, 20)]
    order = DirectCrowd(actor=market.hero, crowd=market.id, key=DIPLOMACY, mood="walking", toward="the gate")
    market.play(order, 19)
    assert market.crowd.mood == "panicked"
    market.play(order, 20)
    assert (market.crowd.mood, market.crowd.toward) == ("walking", "the gate")


@pytest.mark.parametrize(
    ("dice", "label"),
    [((16, 17), "Crowd heeds Bren: running"), ((16, 20), "Crowd heeds Orc instead"), ((14, 2), "Crowd heeds nobody")],
)
def test_rivals_roll_against_each_other_and_must_make_the_dc(dice, label):
    market = Market()
    order = DirectCrowd(actor=market.hero, crowd=market.id, key=DIPLOMACY, mood="running")
    assert market.play(replace(order, rival=market.orc, rival_key=DIPLOMACY), *dice).label == label


def test_the_odds_against_a_rival_are_exact():
    even = Check(creature="", label="", bonus=flat("", 0), dc=flat("", 15))
    assert heeded_chance(even, even) == Fraction(sum(range(14, 20)), 380)


def test_a_creature_is_in_one_crowd_at_a_time_and_is_freed_when_that_disperses():
    market = Market()
    market.play(MoveInCrowd(actor=market.hero, crowd=market.id), 1)
    other = market.do(add_crowd, market.encounter, heavy=True).put[0]
    market.play(PlaceInCrowd(crowd=other.id, creature=market.hero))
    assert (other.name, market.crowd.inside, market.effects(market.hero)) == ("Crowd 2", {}, {"in-a-heavy-crowd"})
    market.play(Disperse(crowd=other.id))
    assert market.effects(market.hero) == set()


def test_with_the_rule_off_it_changes_nothing_and_loses_nothing():
    market = Market(mood="running")
    market.do(switch_rule, RULES["crowds"], False)
    assert totals(market.sheet(market.hero), "speed", "ac") == (30, 10)
    market.crowds_turn(1)
    market.do(switch_rule, RULES["crowds"], True)
    assert (market.crowd.mood, market.effects(market.hero)) == ("running", {"in-a-crowd"})


def test_it_is_reset_copied_and_removed_with_its_encounter():
    market = Market(mood="panicked")
    market.do(end_fight, Ending())
    assert market.effects(market.hero) == set()
    market.do(reset_encounter, market.encounter)
    assert (market.crowd.mood, list(market.crowd.inside)) == ("standing", [market.hero])
    copy = market.do(duplicate_encounter, market.encounter).put[0].id
    market.do(remove_encounter, market.encounter)
    assert [list(crowd.inside) for crowd in crowds_in(market.table, Fight.of(market.table.campaign, copy))] == [
        [market.hero]
    ]
    assert len(market.table.campaign.where(RuleState, "rule", "crowds/crowd")) == 1
