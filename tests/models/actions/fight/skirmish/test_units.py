"""The rules of skirmishes, in a running fight."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.conditions import impose
from models.actions.fight.health.killing import CoupDeGrace
from models.actions.fight.health.wounds import hurt
from models.actions.fight.magic.onslaughts import unleash
from models.actions.fight.order.board import hide
from models.actions.fight.order.shorthand import deal, read_shorthand
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import Play
from models.actions.fight.setup.encounters import reset_encounter
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.fight.setup.forecasting import forecast
from models.actions.fight.setup.loot import loot_of
from models.actions.fight.setup.staging import add_monsters
from models.actions.fight.skirmish.commands import put_members_out, set_reaching, split_or_merge
from models.actions.fight.skirmish.mustering import as_units, prepare_battle
from models.actions.fight.skirmish.orders import MassAttack, SideTurn
from models.actions.fight.skirmish.splitting import Merge, Split
from models.actions.healing import mend_or_harm
from models.actions.items import give_item
from models.actions.unit_wounds import enter_results
from models.actions.units import add_army, add_monster_units
from models.campaign.experience import foes, ratings
from models.campaign.players import board
from models.campaign.routine import Target
from models.campaign.skirmish import strengths, unit_of
from models.content.items import Use
from models.core.change import Change
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.creature.repertoire import Version
from models.encounter.forecast import total
from models.encounter.harm import Harm, Portion
from models.encounter.magic.onslaught import of_casting
from models.encounter.records import FOES, PARTY
from models.encounter.unit import Unit
from models.encounter.vitality import is_dead
from models.gear.reading import read_item
from tests.fight_builders import Arena


class Field(Arena):
    def unit(self, name, side=FOES, hit_points=0):
        monster = self.table.library.creatures.find(name)
        unit = self.do(lambda t: as_units(t, add_monsters(t, self.encounter, monster, side=side))).put[0]
        if hit_points:  # with one Hit Die
            roll = hit_points - self.sheet(unit.id).modifier("con")
            self.do(lambda _: Change("", (replace(unit, rolls=(roll,)),)))
            assert self.shown(unit.id) == hit_points
        return unit.id

    def shown(self, creature):
        return self.sheet(creature).hit_points_left

    def pool(self, creature):
        return unit_of(self.table, creature).pool

    def run(self, step, *dice):
        def action(table):
            step(play := Play(table, Prompt(id="", text="", kind="", deed={})))
            return play.finished("Test")

        self.do(action, dice=dice)

    def blow(self, source, target, amount, **how):
        self.run(lambda play: hurt(play, Harm(target=target, source=source, portions=(Portion(amount),), **how)))

    def cast(self, caster, spell, target, *dice):
        entry = self.table.library.spells[spell]
        onslaught = of_casting(self.sheet(caster), Version(spell), 0, 5, 15)
        if entry.healing:
            self.run(lambda play: mend_or_harm(play, onslaught, entry.healing, [Target(target)]), *dice)
        else:
            self.run(lambda play: unleash(play, onslaught, [Target(target)]), *dice)

    def type(self, text, creature):
        self.do(deal, (creature,), read_shorthand(text))

    @property
    def names(self):
        return [self.fight.name(figure) for figure in self.fight.order]


@pytest.fixture
def field():
    """An ogre who stands alone and a unit of dwarves, against orcs of 8 hp."""
    field = Field()
    field.hero, field.dwarves = field.monster("ogre", PARTY), field.unit("dwarf", PARTY)
    field.orcs = field.unit("orc", hit_points=8)
    return field.start()


def test_a_heros_blow_of_10_leaves_orcs_of_8_with_6(field):
    field.blow(field.hero, field.orcs, 10)
    assert (field.shown(field.orcs), field.pool(field.orcs)) == (6, 32)
    assert field.log[-1] == "Orc takes 10 damage on one member, which leaves 4 standing and 6 hp."


def test_five_killing_blows_destroy_a_unit_and_four_do_not(field):
    shown = []
    for _ in range(5):
        assert not is_dead(field.sheet(field.orcs))
        field.blow(field.hero, field.orcs, 60)
        shown.append(field.shown(field.orcs))
    assert shown == [6, 5, 3, 2, 0]
    assert field.log[-1] == "Orc is destroyed."


def test_small_blows_add_up_and_a_unit_shows_1_while_any_is_left(field):
    for _ in range(39):
        field.blow(field.hero, field.orcs, 1)
    assert (field.shown(field.orcs), field.pool(field.orcs)) == (1, 1)


def test_sleep_takes_members_one_by_one_and_on_two_leaves_5(field):
    field.cast(field.hero, "sleep", field.orcs, 1, 20, 1, 20)
    assert (field.shown(field.orcs), field.effects(field.orcs)) == (5, {"unit-of-five"})
    assert field.log[-1] == "Sleep has too few Hit Dice left for the rest of Orc."


@pytest.mark.parametrize("spell", ["hold-person", "finger-of-death"])
def test_a_spell_that_puts_out_one_creature_takes_one_member(field, spell):
    field.cast(field.hero, spell, field.orcs, 1)
    assert field.pool(field.orcs) == 32


def test_a_lesser_spell_on_one_member_leaves_the_unit_as_it_is(field):
    field.cast(field.hero, "doom", field.orcs, 1)
    assert (field.pool(field.orcs), field.effects(field.orcs)) == (40, {"unit-of-five"})


def test_a_spell_on_many_takes_the_whole_unit(field):
    field.cast(field.hero, "slow", field.orcs, 1)
    assert "slow" in field.effects(field.orcs)


def test_the_gm_puts_members_out(field):
    field.do(put_members_out, [field.orcs], 2)
    assert field.shown(field.orcs) == 5
    with pytest.raises(MusterError, match="select a unit"):
        field.do(put_members_out, [field.hero], 1)


def test_soldiers_at_3_of_7_have_ac_12_and_a_units_7_damage_destroys_them():
    field = Field()
    soldiers, others = field.unit("gnoll"), field.unit("orc", PARTY, hit_points=7)
    field.start()
    fresh = field.sheet(others)
    field.blow(soldiers, others, 4)
    worn = field.sheet(others)
    assert (worn.hit_points_left, worn.stat("ac").total) == (3, fresh.stat("ac").total - 2)
    assert worn.attacks[0].to_hit.total == fresh.attacks[0].to_hit.total - 2
    assert [(p.source, p.value) for p in worn.attacks[0].damage_bonus.parts][-1] == ("Wounds", -2)
    field.type("+4", others)
    assert field.effects(others) == {"unit-of-five"}
    field.blow(soldiers, others, 7)
    assert is_dead(field.sheet(others))


def test_a_weak_unit_starts_with_a_penalty_and_deals_at_least_1():
    field = Field()
    kobolds, orcs = field.unit("kobold"), field.unit("orc", PARTY)
    assert "unit-wounds-1" in field.effects(kobolds)
    field.start().play(Strike(attacker=kobolds, target=orcs), 19, 1)
    assert field.damage(orcs) == 1


def test_an_area_hits_all_five_and_a_missile_one(field):
    field.cast(field.hero, "magic-missile", field.orcs, 1, 1, 1)
    assert field.pool(field.orcs) == 34
    field.cast(field.hero, "fireball", field.orcs, 1, 1, 1, 1, 1, 1)
    assert field.pool(field.orcs) == 9


def test_a_cure_mends_one_member_and_a_mass_cure_all(field):
    field.type("-6", field.orcs)
    field.cast(field.hero, "cure-light-wounds", field.orcs, 8)
    assert (field.pool(field.orcs), field.shown(field.orcs)) == (18, 4)
    field.cast(field.hero, "mass-cure-light-wounds", field.orcs, 1)
    assert field.pool(field.orcs) == 40


def test_typed_damage_is_for_all_five_unless_it_is_a_heros(field):
    field.type("-10 hero", field.orcs)
    field.type("-2", field.orcs)
    field.type("+3 h", field.orcs)
    assert field.pool(field.orcs) == 25


def test_nonlethal_blows_scale_too(field):
    for _ in range(2):
        field.blow(field.hero, field.orcs, 30, nonlethal=True)
    assert (field.table.creature(field.orcs).nonlethal, field.pool(field.orcs)) == (3, 40)


def test_a_unit_attacks_a_hero_once_for_each_member_who_can_reach(field):
    def attacks(target):
        return len(swings(field.table, Strike(attacker=field.orcs, target=target)))

    assert (attacks(field.hero), attacks(field.dwarves)) == (3, 1)
    field.do(set_reaching, [field.orcs], 5)
    assert attacks(field.hero) == 5
    field.do(put_members_out, [field.orcs], 3)
    assert attacks(field.hero) == 2


def test_the_odds_and_the_forecast_scale_a_heros_blow(field):
    (swing,) = swings(field.table, Strike(attacker=field.hero, target=field.orcs))
    assert swing.expected_damage == swing.hit_chance * Fraction(8, 5)  # 2d8+7 always kills one
    (theirs,) = swings(field.table, Strike(attacker=field.dwarves, target=field.orcs))
    orcs = forecast(field.table, field.encounter)[1].members[0]
    assert total(orcs.taken) == swing.expected_damage + theirs.expected_damage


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


def test_a_unit_counts_five_for_xp(field):
    assert ratings(field.table, field.fight, [field.orcs]) == [Fraction(1, 2)] * 5


def test_a_defeated_unit_leaves_five_sets_of_gear(field):
    field.type("-8", field.orcs)
    lot = next(lot for lot in loot_of(field.table, field.encounter, [field.orcs]).lots if lot.label == "Falchion ×5")
    field.do(end_fight, Ending(defeated=(field.orcs,), takers={lot.key: field.hero}))
    assert [each.item.count for each in field.sheet(field.hero).fitted if "falchion" in each.name.lower()] == [5]
    assert field.fight.encounter.outcome.endswith("Orc ×5 defeated")
    field.do(reset_encounter, field.encounter)
    assert [each.item.count for each in field.sheet(field.orcs).fitted if each.name == "Falchion"] == [1]
    assert field.pool(field.orcs) == 40


def test_a_coup_de_grace_takes_one_member(field):
    field.run(lambda play: impose(play, field.orcs, "helpless"))
    field.play(CoupDeGrace(attacker=field.hero, target=field.orcs))
    assert field.pool(field.orcs) == 32


def test_a_sides_turn_stops_at_a_character_of_that_side():
    field = Field()
    field.unit("dwarf", PARTY)
    hero = field.character()
    field.unit("dwarf", PARTY), field.unit("orc")
    field.start().play(SideTurn(), 2)
    assert field.acting == hero
    with pytest.raises(MusterError, match="a turn of their own"):
        field.play(SideTurn())


def test_a_summary_keeps_a_hidden_target_from_the_players():
    field = battle(Red={"orc": 2}, Blue={"bugbear": 1}).start()
    field.do(hide, [field.fight.order[2].id], True)
    log = field.play(SideTurn(), 2, 2).log
    assert [line.hidden for line in log] == [True, True, False]
    assert "Bugbear" not in log[-1].text + log[-1].detail


def test_the_forecast_gives_a_heros_cure_a_fifth_of_its_worth_on_a_unit():
    def healing(add):
        field = Field()
        potion, _ = read_item("potion of cure light wounds", field.table.library)
        field.do(give_item, field.monster("ogre", PARTY), potion, 1, Use.CARRIED)
        add(field, "orc", PARTY), field.unit("gnoll")
        patient = forecast(field.table, field.encounter, focused=True)[0].members[1]
        return total(patient.cures)

    assert healing(Field.unit) == healing(Field.monster) / 5 > 0


def test_the_players_can_count_a_unit(field):
    assert board(field.table).order[2].health == "five, unhurt"
    field.type("-9 hero", field.orcs)
    assert board(field.table).order[2].health == "four of five left"


def battle(**armies):
    field = Field()
    field.armies = [field.do(add_army, name).put[0].id for name in armies]
    for army, kinds in zip(field.armies, armies.values(), strict=True):
        for name, count in kinds.items():
            field.do(add_monster_units, army, field.table.library.creatures.find(name), count)
    field.encounter = field.do(prepare_battle, "Ford", field.armies).put[0].id
    return field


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


def test_the_end_reports_casualties_and_the_survivors_come_to_the_next_battle_with_their_wounds():
    field = battle(Red={"gnoll": 3}, Blue={"gnoll": 1}).start()
    first, second, third, _ = field.fight.creatures
    field.type("-11", first)
    field.type("-14 hero", second)
    field.do(split_or_merge, [third])
    field.type("-3", third)
    field.do(end_fight, Ending())
    assert "Casualties of Red: 6 of 15 troops lost (Gnoll ×6); 1 unit destroyed; 9 left." in field.log
    assert [(u.number, u.lost) for u in field.table.campaign.where(Unit, "army", field.armies[0])] == [(2, 11), (3, 3)]
    field.encounter = field.do(prepare_battle, "Again", field.armies).put[0].id
    assert [field.pool(each) for each in field.fight.creatures] == [44, 52, 55]


def test_past_200_troops_it_warns_and_goes_on():
    field = battle(Red={"orc": 41})
    field.play(StartFight(encounter=field.encounter))
    assert "205 troops: skirmishes suit up to 200, but it can go on." in field.log
    assert field.fight.acting


def with_results(**armies):
    """Prepared at full strength. On paper since, the first unit has lost two members and the second all."""
    field = battle(**armies)
    first, second = field.table.campaign.where(Unit, "army", field.armies[0])[:2]
    field.do(enter_results, {first.id: "11 11 11 0 0", second.id: "0"})
    return field


def test_a_battle_takes_the_wounds_that_its_units_have_when_it_starts():
    field = with_results(Red={"gnoll": 3})
    field.play(StartFight(encounter=field.encounter))
    assert {field.sheet(each).creature.name: field.pool(each) for each in field.fight.creatures} == {
        "Gnoll 1": 33,
        "Gnoll 3": 55,
    }
    field.do(end_fight, Ending())
    assert [unit.lost for unit in field.table.campaign.all(Unit)] == [22, 0]


def test_a_unit_short_of_members_gives_xp_and_loot_for_those_who_came_whole_split_or_merged():
    field = with_results(Red={"gnoll": 2})
    field.play(StartFight(encounter=field.encounter))
    for figures in (1, 3, 1):
        present = foes(field.fight)
        assert (len(present), ratings(field.table, field.fight, present)) == (figures, [1] * 3)
        assert "Battleaxe ×3" in [lot.label for lot in loot_of(field.table, field.encounter, present).lots]
        field.play(Split(unit=present[0]) if figures == 1 else Merge(member=present[0]))
