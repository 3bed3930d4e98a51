from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.effects import add_effect
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.setup import encounters, ending
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.fight.setup.loot import loot_of, take_loot
from models.actions.fight.setup.staging import edit_figures
from models.actions.ledger import receive
from models.campaign.experience import foes, ratings, xp_award
from models.campaign.records import LedgerEntry
from models.content.items import HANDS, Use
from models.core.change import Change
from models.core.clock import HOUR, MINUTE
from models.core.errors import MusterError
from models.core.money import GP, Coins
from models.creature.creature import Creature
from models.encounter.awards import Worth
from models.houserules.crafting.materia.slain import bodies
from models.houserules.resources.milestones.earning import progress
from tests.fight_builders import Arena


def won(*rules, hero="", levels="fighter 3", blow=-50):
    """Two characters have felled two orcs, who guard some treasure."""
    arena = Arena(*rules)
    party = arena.character(hero, levels=levels), arena.character(name="Ada")
    orcs = arena.monster("orc"), arena.monster("orc")
    arena.do(receive, orcs[0], Coins(gp=11))
    for typed in ("100 gp", "2 potions of cure light wounds"):
        arena.do(encounters.add_treasure, arena.encounter, typed)
    arena.start(flat_footed=True).play(ChangeHitPoints(targets=orcs, amount=blow))
    return arena, party, orcs


def lots(arena, defeated=()):
    return {lot.label: lot.key for lot in loot_of(arena.table, arena.encounter, defeated).lots}


def gear(arena, who):
    return [holding.label for holding in arena.sheet(who).fitted]


def test_a_share_of_xp_is_by_the_characters_own_level_less_any_multiclass_penalty():
    arena = Arena()
    plain, mixed = arena.character(levels="fighter 5"), arena.character(race="elf", levels="fighter 6, rogue 1")
    defeated = [Fraction(5), Fraction(5), Fraction(1)]
    assert [xp_award(arena.table, who, defeated, [plain, mixed] * 2).total for who in (plain, mixed)] == [825, 472]


def test_the_award_is_a_policy_of_the_ruleset():
    arena = Arena()
    hero = arena.character()
    arena.table.ruleset = replace(arena.table.ruleset, xp_award=lambda level, rating: Worth(1800))
    assert xp_award(arena.table, hero, [Fraction(5)], [hero] * 4).total == 450


def test_ending_gives_xp_lifts_flat_footedness_and_makes_two_minutes():
    arena, (bren, ada), orcs = won()
    arena.play(ChangeHitPoints(targets=(bren,), amount=-4))
    arena.do(add_effect, ada, "bless", 5)
    began, before = arena.fight.encounter.began, arena.table.creature(bren).xp
    assert ending.fallen(arena.table, arena.fight) == list(orcs)
    arena.do(end_fight, Ending(defeated=orcs, xp={bren: 150, ada: 0}))
    assert (arena.fight.encounter.stage, arena.table.campaign.now - began) == ("over", 2 * MINUTE)
    assert (arena.table.creature(bren).xp - before, arena.damage(bren), arena.effects(ada)) == (150, 4, {"bless"})
    assert [(e.amount, e.reason) for e in arena.table.campaign.all(LedgerEntry) if e.account == "xp"] == [(150, "Test")]
    assert "The fight ends: Test. 1 round; Orc ×2 defeated." in arena.log


def test_the_clock_stays_if_the_gm_says_so_or_the_fight_took_longer():
    arena, _, _ = won()
    now = arena.table.campaign.now
    arena.do(end_fight, Ending(aftermath=False))
    assert arena.table.campaign.now == now
    arena.do(encounters.reopen_encounter, arena.encounter)
    arena.do(pass_time, 3 * MINUTE)
    arena.do(end_fight, Ending())
    assert arena.table.campaign.now == now + 3 * MINUTE


def test_loot_goes_to_its_takers_and_coins_are_split_evenly():
    arena, (bren, ada), orcs = won()
    found, purses = lots(arena, orcs), [arena.table.creature(each).coins.value for each in (bren, ada)]
    takers = {found["Falchion ×2"]: bren, found["Potion of cure light wounds ×2"]: ada}
    arena.do(end_fight, Ending(defeated=orcs, takers=takers, sharers=(bren, ada)))
    assert (gear(arena, bren), gear(arena, ada)) == (["Falchion ×2"], ["Potion of cure light wounds ×2"])
    gains = [arena.table.creature(each).coins.value - had for each, had in zip((bren, ada), purses, strict=True)]
    assert (gains, loot_of(arena.table, arena.encounter).coins) == ([56 * GP, 55 * GP], Coins())


def test_loot_that_was_left_can_be_taken_later_and_only_once():
    arena, (bren, _), orcs = won()
    arena.do(end_fight, Ending(defeated=orcs))
    takers = dict.fromkeys(lots(arena).values(), bren)
    arena.do(take_loot, arena.encounter, takers, [bren])
    assert (len(gear(arena, bren)), bool(loot_of(arena.table, arena.encounter))) == (4, False)
    with pytest.raises(MusterError, match="no longer there"):
        arena.do(take_loot, arena.encounter, takers)


def test_a_weapon_that_a_foe_dropped_is_loot_and_is_in_its_hands_again_after_a_reset():
    arena, (bren, _), orcs = won()
    held = next(item for item in arena.sheet(orcs[0]).items if item.use in HANDS)
    arena.do(lambda table: Change("", (replace(held, use=Use.STORED, dropped=held.use),)))
    arena.do(end_fight, Ending(defeated=orcs, takers={lots(arena, orcs)["Falchion ×2"]: bren}))
    assert sum(item.count for item in arena.sheet(bren).items) == 2
    arena.do(encounters.reset_encounter, arena.encounter)
    assert arena.sheet(orcs[0]).attacks[0].name == "Falchion"


def test_milestones_are_offered_and_count_only_if_taken():
    arena, (bren, _), orcs = won("milestones")
    (offer,) = ending.offers(arena.table, orcs)
    assert progress(arena.table.after(end_fight(arena.table, Ending())), bren).fights == 0
    arena.do(end_fight, Ending(offers=frozenset([offer.key])))
    assert progress(arena.table, bren).fights == 1


def test_one_that_fled_gives_xp_and_no_loot():
    arena, _, orcs = won()
    arena.do(edit_figures, [arena.figure(orcs[0]).id], "Leave", gone=True)
    assert "Falchion" in lots(arena, orcs)
    assert len(ratings(arena.table, arena.fight, foes(arena.fight))) == 2


def test_summons_give_no_xp_and_leave():
    arena, _, orcs = won()
    wolf = arena.monster("wolf")
    arena.do(edit_figures, [arena.figure(wolf).id], "Summon", summoner=orcs[0])
    assert wolf not in ending.undefeated(arena.fight)
    arena.do(end_fight, Ending(defeated=orcs))
    assert (arena.table.campaign.find(Creature, wolf), len(arena.fight.figures)) == (None, 4)


def test_a_reopened_fight_goes_on_from_its_turn_and_gives_no_xp_twice():
    arena, (_, ada), orcs = won()
    arena.next_turn()
    arena.do(end_fight, Ending(defeated=orcs[:1]))
    arena.do(encounters.reopen_encounter, arena.encounter)
    assert (arena.acting, ending.undefeated(arena.fight)) == (ada, [orcs[1]])
    with pytest.raises(MusterError, match="only once"):
        arena.do(end_fight, Ending(defeated=orcs))


def test_a_reset_encounter_has_its_foes_gear_and_treasure_back_and_the_party_keeps_its_own():
    arena, (bren, _), orcs = won()
    had, takers = gear(arena, orcs[0]), dict.fromkeys(lots(arena, orcs).values(), bren)
    arena.do(end_fight, Ending(defeated=orcs, takers=takers, sharers=(bren,)))
    arena.do(encounters.reset_encounter, arena.encounter)
    assert (sorted(gear(arena, orcs[0])), arena.damage(orcs[0]), arena.effects(orcs[0])) == (sorted(had), 0, set())
    assert arena.sheet(orcs[0]).stat("ac").total == 13
    assert (loot_of(arena.table, arena.encounter, orcs).coins, len(gear(arena, bren))) == (Coins(gp=111), 4)
    assert arena.start().fight.encounter.stage == "running"


def test_a_dying_friend_is_named():
    arena, (_, ada), _ = won()
    arena.play(ChangeHitPoints(targets=(ada,), amount=-arena.sheet(ada).hit_points_left - 1))
    assert ending.dying_friends(arena.table, arena.fight) == [ada]


CRAFTER = {"hero": 'feats = ["craft minor magic item"]', "levels": "wizard 3"}


def test_materia_offers_the_harvest_of_the_slain_at_a_minute_each():
    arena, _, orcs = won("materia", **CRAFTER)
    arena.do(pass_time, 5 * MINUTE)
    now, (offer,) = arena.table.campaign.now, ending.offers(arena.table, orcs)
    assert offer.text == "Bren harvests 2 bodies: 6 gp of orc Materia, in 2 min"
    arena.do(end_fight, Ending(defeated=orcs, offers=frozenset([offer.key])))
    assert ([body.harvested for body in bodies(arena.table)], arena.table.campaign.now - now) == (
        [True] * 2,
        2 * MINUTE,
    )


def test_no_harvest_is_offered_after_an_hour_or_without_a_crafter():
    arena, _, orcs = won("materia", **CRAFTER)
    arena.do(pass_time, HOUR + 1)
    uncrafty, _, others = won("materia")
    assert ending.offers(arena.table, orcs) == ending.offers(uncrafty.table, others) == []


def test_the_dying_can_be_harvested_only_if_they_are_finished_off():
    arena, _, orcs = won("materia", blow=-7, **CRAFTER)
    assert ending.offers(arena.table, orcs) == []
    (offer,) = ending.offers(arena.table, orcs, finished_off=True)
    arena.do(end_fight, Ending(defeated=orcs, finished_off=True, offers=frozenset([offer.key])))
    assert [body.harvested for body in bodies(arena.table)] == [True, True]
