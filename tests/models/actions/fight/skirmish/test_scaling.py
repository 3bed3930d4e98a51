"""What blows and cures do to a unit's pool."""

from fractions import Fraction

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.setup.forecasting import forecast
from models.actions.fight.skirmish.commands import put_members_out, set_reaching
from models.actions.items import give_item
from models.campaign.players import board
from models.content.items import Use
from models.encounter.forecast import total
from models.encounter.records import PARTY
from models.encounter.vitality import is_dead
from models.gear.reading import read_item
from tests.models.actions.fight.skirmish.battlefield import Field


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
