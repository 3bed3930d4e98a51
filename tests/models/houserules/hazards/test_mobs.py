from fractions import Fraction

import pytest

from models.actions.casting import cast
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.maneuvers.trip import Trip
from models.actions.fight.setup.throngs import add_throngs, throng_template
from models.actions.forms import switch_template
from models.campaign.routine import Cast, Target
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.challenge import challenge
from models.creature.creature import Creature
from models.creature.labels import features
from models.creature.repertoire import Version
from models.encounter.magic.arsenal import specials
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import of_casting
from models.encounter.records import FOES
from models.houserules.hazards.crowds.checks import DIPLOMACY, directing
from models.houserules.hazards.crowds.crowd import get_crowd
from models.houserules.hazards.crowds.turn import CrowdTurn
from models.houserules.hazards.mobs.surge import Surge
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.builders import attack_with, do, empty_table, totals, with_character, with_monster
from tests.fight_builders import Arena


def mob_of(name, *others):
    table, creature = with_monster(name, table=empty_table("mobs"), templates=("mob", *others))
    return table.sheet(creature)


def blow(sheet, weapon):
    found = attack_with(sheet, weapon)
    return found.bonuses_text, found.damage_text


def trample(sheet):
    found = next(each.onslaught for each in specials(sheet) if each.onslaught.name == "Mob trample")
    return found.attack.failed.damage[0].dice, found.dc


def test_a_mob_of_orcs_is_as_the_rule_prints_it():
    mob = mob_of("orc")
    assert (mob.whole_size, challenge(mob).rating) == ("large", 1)
    assert totals(mob, "ability.str", "ac", "grapple") == (21, 12, 10)
    assert (blow(mob, "falchion"), blow(mob, "slam")) == (("+5", "2d4+7"), ("+4", "1d6+3"))
    assert trample(mob) == ("1d6+7", 13)


@pytest.mark.parametrize(
    ("name", "size", "slam", "tramples", "rating"),
    [
        ("kobold", "large", ("+1", "1d4-1"), ("1d4+1", 9), 1),
        ("ogre", "gargantuan", ("+7", "1d8+5"), ("1d8+10", 17), 4),
        ("cat", "medium", ("+4", "1d3-4"), ("1d3-2", 6), 1),
        ("shadow", "large", ("+3", "1d6"), ("1d6", 11), 4),
        ("cloud giant", "colossal", ("+22", "2d6+12"), ("2d6+21", 30), 12),
    ],
)
def test_the_slam_and_the_trample_go_by_one_member(name, size, slam, tramples, rating):
    mob = mob_of(name)
    assert (mob.whole_size, trample(mob), challenge(mob).rating) == (size, tramples, rating)
    assert blow(mob, "mob slam") == slam
    told = next(source.gives.summary for source in features(mob) if source.name == "Mob trample")
    assert f"for {tramples[0]}." in told and f"DC {tramples[1]} " in told


@pytest.mark.parametrize("name", ["kobold", "ogre", "wolf", "ape", "flesh golem", "goblin"])
def test_the_new_size_changes_no_dice_reach_hiding_or_other_ability(name):
    mob = mob_of(name)
    keys = ("reach", "skill.hide", "ability.dex", "ability.con", "hp")
    assert totals(mob, *keys) == totals(mob.member, *keys)
    kept = [(attack.name, attack.dice) for attack in mob.attacks if attack.name != "Mob slam"]
    assert kept == [(attack.name, attack.dice) for attack in mob.member.attacks]
    assert mob.stat("ac").total - mob.member.stat("ac").total == mob.whole_size.modifier - mob.size.modifier


def test_a_mob_of_skeletons_is_made_after_the_skeleton_whatever_the_order():
    mob = mob_of("wolf", "skeleton")
    assert mob.has("has:mob") and mob.whole_size == "large"


def test_a_mob_of_characters_has_one_slam_however_high_its_base_attack():
    table, bren = with_character("abilities = { str = 14 }", rules=["mobs"], levels="fighter 6")
    mob = do(table, switch_template, bren, "mob", True).sheet(bren)
    assert (blow(mob, "slam"), trample(mob)) == (("+8", "1d6+2"), ("1d6+6", 15))


def test_with_the_rule_off_a_mob_keeps_its_numbers_and_no_new_one_is_offered():
    table, orc = with_monster("orc", table=empty_table("mobs"), templates=("mob",))
    table = do(table, switch_rule, RULES["mobs"], False)
    assert totals(table.sheet(orc), "ac", "grapple") == (12, 10)
    assert throng_template(table.library) is None


def test_crowd_damage_is_a_setting():
    table, ogre = with_monster("ogre", table=empty_table("mobs"), templates=("mob",))
    assert blow(do(table, set_rule, RULES["mobs"], "damage", "1d8").sheet(ogre), "slam")[1] == "2d6+5"


class Riot(Arena):
    def __init__(self, kind="ogre"):
        super().__init__("mobs")
        self.hero = self.character('abilities = { str = 10 }\ngear = [{ item = "longsword", use = "main hand" }]')
        self.mob = self.add(kind, 1)[0]
        self.start()

    def add(self, kind, count):
        library = self.table.library
        added = self.do(
            add_throngs, self.encounter, library.creatures.find(kind), throng_template(library), count, FOES, False
        )
        return [record.id for record in added.put if isinstance(record, Creature)]

    def spell(self, spell_id):
        return of_casting(self.sheet(self.hero), Version(spell_id), 0, 5, 30)

    def cast(self, spell_id, *dice):
        self.play(Unleash(onslaught=self.spell(spell_id), targets=(Target(self.mob),)), *dice)


def test_a_throng_is_added_as_several_mobs():
    riot = Riot("orc")
    assert [riot.table.creature(each).name for each in riot.add("goblin", 36)] == [f"Goblin mob {n}" for n in (1, 2, 3)]


def test_a_blow_deals_half_and_is_never_critical_as_the_odds_say():
    riot = Riot()
    strike = Strike(attacker=riot.hero, target=riot.mob)
    swing = swings(riot.table, strike)[0]
    assert (swing.critical_chance, swing.expected_damage) == (0, swing.hit_chance * 2)
    riot.play(strike, 20, 7)
    assert riot.damage(riot.mob) == 3


def test_an_area_deals_all_its_damage_and_missiles_half():
    riot = Riot()
    riot.cast("fireball", 2, *[2] * 5)
    assert riot.damage(riot.mob) == 10
    riot.cast("magic-missile", 3, 3, 3)
    assert riot.damage(riot.mob) == 16


def test_what_is_aimed_at_one_creature_is_ignored_unless_it_hurts_or_sways():
    riot = Riot("orc")
    assert exposure_of(riot.table, riot.spell("flesh-to-stone"), riot.mob).barred
    assert not exposure_of(riot.table, riot.spell("glitterdust"), riot.mob).barred
    riot.cast("charm-person", 2)
    ilsa = riot.character(
        'abilities = { int = 12 }\nspells = { wizard = ["mage armor"] }', name="Ilsa", levels="wizard 1"
    )
    riot.do(cast, Cast(ilsa, Version("mage-armor"), "wizard", targets=(Target(riot.mob),)))
    assert riot.effects(riot.mob) == {"charm-person"}


def test_a_member_put_out_costs_the_mob_a_whole_d6():
    riot = Riot()
    odds = prospects(exposure_of(riot.table, riot.spell("hold-monster"), riot.mob))
    assert odds.damage == Fraction(19, 20) * Fraction(7, 2)
    riot.cast("hold-monster", 2, 5)
    assert (riot.damage(riot.mob), riot.effects(riot.mob)) == (5, set())


def test_a_mob_cannot_be_tripped():
    riot = Riot("orc")
    with pytest.raises(MusterError, match="not subject to tripping"):
        riot.play(Trip(actor=riot.hero, target=riot.mob))


def test_at_0_it_breaks_up_and_its_members_can_stay_as_they_fell():
    riot = Riot("orc")
    riot.play(ChangeHitPoints(targets=(riot.mob,), amount=-5), *[7] * 9, 6, 6, 6, 1, 2, 4)
    assert riot.log[-2:] == [
        "Orc mob is broken up.",
        "Of the members of Orc mob, 9 stand and 3 lie unconscious, at -1, 0 and 2 hp.",
    ]
    assert riot.prompt.options == ("They scatter", "Add the 9 standing", "Add all 12")
    riot.answer("Add all 12")
    members = [riot.sheet(figure.creature) for figure in riot.fight.order[2:]]
    assert [(each.hit_points_left, each.has("has:out")) for each in members[8:]] == [
        (5, False),
        (-1, True),
        (0, True),
        (2, True),
    ]
    assert {(each.whole_size, each.score("str")) for each in members[:9]} == {("medium", 17)}
    riot.play(ChangeHitPoints(targets=(riot.mob,), amount=-5))
    assert riot.prompt is None


def test_nonlethal_force_breaks_it_up_with_no_staggering_and_no_wounds():
    riot = Riot("orc")
    riot.play(ChangeHitPoints(targets=(riot.mob,), amount=-5, nonlethal=True), 1)
    assert riot.log[-1].endswith("11 stand and 1 lie unconscious.")
    riot.answer("Add all 12")
    last = riot.fight.order[-1].creature
    assert (riot.damage(last), "unconscious" in riot.effects(last)) == (0, True)


def test_its_slam_grabs_a_foe_as_large_as_a_member():
    riot = Riot("orc")
    riot.play(Strike(attacker=riot.mob, target=riot.hero, row=row_of(attack_with(riot.sheet(riot.mob), "slam"))), 15, 1)
    assert riot.prompt.text == "Does Orc mob grab Bren?"


def test_it_provokes_as_it_enters_and_is_then_a_heavy_crowd_until_it_breaks_up():
    riot = Riot("orc")
    riot.play(Surge(actor=riot.mob, target=riot.hero))
    assert "attack of opportunity on Orc mob" in riot.prompt.text
    riot.answer("No", 13)
    assert riot.effects(riot.hero) == {"in-a-heavy-crowd", "entangled-in-a-crowd"}
    own = swings(riot.table, Strike(attacker=riot.mob, target=riot.hero))[0]
    assert (riot.sheet(riot.hero).stat("ac").total, own.check.dc.total) == (12, 8)
    riot.play(ChangeHitPoints(targets=(riot.mob,), amount=-9))
    assert riot.effects(riot.hero) == set()


def test_it_moves_only_by_choice_and_is_harder_to_direct():
    riot = Riot("orc")
    riot.next_turn()
    riot.next_turn()
    crowd = get_crowd(riot.table, riot.figure(riot.mob).id)
    assert (crowd.flows, directing(riot.table, crowd, riot.hero, DIPLOMACY).bonus.total) == (False, -4)
    assert riot.play(CrowdTurn(crowd=crowd.id, mood="calm")).label == "Orc mob moves 30 ft"
