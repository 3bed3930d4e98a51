from random import Random

import pytest

from models.actions.clock import wait
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.magic.spells import Casting, take_effect
from models.actions.fight.order.board import hide, set_own_dice
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.shorthand import deal, read_shorthand
from models.actions.fight.order.turns import NextTurn, StartFight
from models.actions.fight.play import Deed, perform
from models.actions.fight.setup import encounters, ending
from models.actions.settle import settle
from models.campaign.experience import all_ratings
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.encounter.magic.arsenal import specials
from models.encounter.magic.onslaught import of_casting
from models.encounter.magic.typed import read_effect
from models.houserules.hazards.fire import RULE, perils
from models.houserules.hazards.fire.editing import Drawing
from models.houserules.hazards.fire.fighting import FightFire, PutOut
from models.houserules.hazards.fire.flames import ordeal_of
from models.houserules.hazards.fire.site import Site
from models.houserules.hazards.fire.terms import Terms
from models.houserules.switches import set_rule, settings_of, switch_rule
from tests.fight_builders import Arena


def block(width, height, left=0, top=0):
    return [(left + x, top + y) for y in range(height) for x in range(width)]


def wearing(*items, use="worn"):
    return "".join(f'[[gear]]\nitem = "{item}"\nuse = "{use}"\n' for item in items)


class Spell(Deed, frozen=True):
    caster: str
    spell: str
    targets: tuple[Target, ...] = ()
    kind = "test/fire spell"

    def play(self, play):
        onslaught = of_casting(play.sheet(self.caster), Version(self.spell), 0, 9, 15)
        take_effect(play, Casting(play.table.library.spells[self.spell], onslaught, self.targets))
        return "Cast"


class Burning(Arena):
    """Bren, who acts first, and timber that is alight."""

    def __init__(self, spots=((0, 0),), at=None, building="stone", gear="", rules=(), **grid):
        super().__init__("fire", *rules)
        self.bren = self.character(gear, levels="fighter 20")
        self.draw("arrange", building=building, **grid)
        self.draw("paint", spots, "floor", "timber")
        self.draw("light", spots)
        if at:
            self.draw("paint", [at], "floor", "masonry")
            self.draw("place", self.figure(self.bren).id, [at])

    @property
    def terms(self):
        return Terms.of(settings_of(self.table.campaign, RULE))

    def draw(self, stroke, *arguments, dice=(), **keywords):
        def action(table):
            return getattr(Drawing(table, self.terms, self.encounter), stroke)(*arguments, **keywords)

        return self.do(action, dice=dice)

    @property
    def scene(self):
        return Drawing(self.table, self.terms, self.encounter).scene

    @property
    def fire(self):
        return self.scene.fires[0]

    def at(self, x, y):
        return self.scene.site.at((x, y))

    def begin(self, *dice):
        self.do(set_initiative, [self.figure(self.bren).id], 30)
        self.play(StartFight(encounter=self.encounter), *dice)
        return self

    def fires_turn(self, *dice):
        self.next_turn()
        assert self.acting is None
        self.next_turn(*dice)

    def type(self, text):
        self.do(deal, (), read_shorthand(text), (self.fire.blaze.figure,))

    def keep_burning(self):
        self.do(set_rule, RULE, "burn-die", 1)
        return self

    def count(self, words):
        return sum(words in line for line in self.log)


def test_four_squares_are_a_large_fire_of_52_hit_points():
    assert str(Burning(block(2, 2)).fire) == "Large, 4d10+30, 52 hp, attack +5, CR 2"


@pytest.mark.parametrize(
    ("squares", "size", "attacks", "danger", "bonus", "rating"),
    [
        (1, "medium", 1, 5, 20, 2),
        (2, "large", 2, 10, 30, 2),
        (5, "huge", 3, 15, 40, 4),
        (9, "huge", 3, 15, 40, 4),
        (16, "gargantuan", 4, 20, 60, 4),
        (17, "colossal", 5, 25, 80, 4),
    ],
)
def test_its_numbers_follow_its_size(squares, size, attacks, danger, bonus, rating):
    fire = Burning(block(5, 5)[:squares]).fire
    assert (fire.size, fire.attacks, fire.danger, fire.bonus) == (size, attacks, danger, bonus)
    assert fire.rating.total == rating


def test_settings_change_its_numbers():
    arena = Burning(block(2, 2))
    arena.do(set_rule, RULE, "large-squares", 3)
    arena.do(set_rule, RULE, "huge-hp", 7)
    assert str(arena.fire.dice) == "4d10+7"


def test_separate_blazes_each_count_toward_the_level_with_the_risk_of_collapse():
    arena = Burning([(0, 0), (1, 1), (5, 5)], building="wooden")
    assert all_ratings(arena.table, arena.fight) == [3, 3]
    assert [figure.name for figure in arena.begin().fight.order[1:]] in (["Fire", "Fire 2"], ["Fire 2", "Fire"])


def test_a_square_has_the_hit_points_of_its_weakest_part_that_burns():
    arena = Burning()
    for layer, material in (("floor", "masonry"), ("wall", "timber"), ("ceiling", "planks")):
        arena.draw("paint", [(5, 5)], layer, material)
    assert arena.at(5, 5).left == 10


def test_stone_and_open_ground_cannot_be_lit():
    arena = Burning()
    arena.draw("paint", [(5, 5)], "floor", "masonry")
    with pytest.raises(MusterError, match="nothing there can burn"):
        arena.draw("light", [(5, 5), (6, 6)])


@pytest.mark.parametrize(
    ("material", "left", "burning"), [("planks", 3, True), ("boards", 13, False), ("damp", 59, False)]
)
def test_a_rounds_damage_is_added_up_before_hardness_and_a_square_catches_at_half(material, left, burning):
    arena = Burning(block(2, 1))
    arena.draw("paint", [(2, 0)], "floor", material)
    arena.begin().fires_turn(6, 6)
    assert (arena.at(2, 0).left, arena.at(2, 0).burning) == (left, burning)
    assert arena.fire.hit_dice == 2 + burning


def test_a_burning_square_takes_a_die_with_no_hardness_until_it_burns_out():
    arena = Burning().begin()
    arena.fires_turn(4)
    assert arena.at(0, 0).left == 26
    for _ in range(5):
        arena.fires_turn(6)
    assert arena.at(0, 0).burnt_out
    assert [figure.creature for figure in arena.fight.figures] == [arena.bren]


def test_an_object_that_is_hit_burns_with_no_hardness_and_adds_a_die_to_its_square():
    arena = Burning()
    arena.draw("paint", [(1, 0)], "floor", "boards")
    arena.draw("paint", [(1, 0)], "object", "furniture")
    arena.begin().fires_turn(10, 6)
    assert (arena.at(1, 0).object_alight, arena.at(1, 0).object_damage) == (True, 1)
    arena.fires_turn(5, 4, 3)
    assert (arena.at(1, 0).damage, arena.at(1, 0).object_damage) == (5 + 4 - 5, 4)


def test_an_object_alight_by_itself_starts_a_fire():
    arena = Burning()
    arena.draw("put_out", [(0, 0)])
    arena.draw("paint", [(3, 3)], "object", "bales")
    arena.draw("light", [(3, 3)])
    arena.draw("paint", [(3, 3)], "floor", "cloth")
    arena.begin().next_turn()
    assert arena.fire.blaze.spots == ((3, 3),)


def test_it_prefers_a_creature_unless_the_gm_directs_it():
    arena = Burning(at=(1, 0))
    arena.draw("paint", [(0, 1)], "floor", "thatch")
    assert arena.begin().scene.intent(arena.fire) == "Bren"
    arena.draw("direct", [(0, 1)])
    arena.fires_turn(5)
    assert (arena.at(0, 1).damage, arena.scene.intent(arena.fire)) == (5, "Bren")


def test_fires_join_and_part():
    arena = Burning([(0, 0), (2, 0)]).begin()
    arena.draw("paint", [(1, 0)], "floor", "cloth")
    arena.draw("light", [(1, 0)])
    assert len(arena.fight.order) == 2
    arena.fires_turn()
    assert len(arena.fight.order) == 3
    assert arena.acting == arena.bren
    assert all_ratings(arena.table, arena.fight) == [2]


def test_one_who_is_hit_and_fails_the_save_catches_fire_with_flammable_gear():
    arena = Burning(at=(1, 0), gear=wearing("quarterstaff", "dagger", use="carried")).begin()
    arena.fires_turn(20, 2, 1, 4, 1, 3, 1, 20)
    assert arena.damage(arena.bren) == 2 + 4
    assert "burning" in arena.effects(arena.bren)
    assert {h.name.lower(): h.item.damage for h in arena.sheet(arena.bren).inventory} == {
        "quarterstaff": 3,
        "dagger": 0,
    }


def test_rolling_gives_a_save_at_plus_4_and_water_needs_none():
    arena = Burning(at=(1, 0)).begin()
    arena.fires_turn(20, 2, 1)
    arena.play(PutOut(who=arena.bren, water=False), 4)
    assert "burning" in arena.effects(arena.bren)
    assert arena.count("14 (4+10) against DC 15")
    arena.play(PutOut(who=arena.bren, water=True))
    assert "burning" not in arena.effects(arena.bren)


def test_moving_through_provokes_each_time_and_going_around_does_not():
    arena = Burning([(1, 0)], at=(0, 0)).begin()
    figure = arena.figure(arena.bren).id
    arena.draw("place", figure, [(1, 1), (2, 0)])
    assert not arena.count("Fire attacks Bren")
    arena.draw("place", figure, [(0, 0)], dice=[1])
    arena.draw("place", figure, [(2, 0)], dice=[1])
    assert arena.count("Fire attacks Bren") == 2


def test_ending_a_turn_in_it_is_a_hit():
    arena = Burning()
    arena.draw("place", arena.figure(arena.bren).id, [(0, 0)])
    arena.begin().next_turn(5, 20)
    assert arena.damage(arena.bren) == 5


@pytest.mark.parametrize(("damage", "squares"), [(5, 4), (6, 3), (11, 2), (17, 1), (51, 1)])
def test_each_dies_worth_of_damage_puts_out_a_square(damage, squares):
    arena = Burning(block(2, 2)).begin()
    arena.type(f"-{damage} cold")
    assert (arena.fire.hit_dice, arena.fire.left) == (squares, 52 - damage)


def test_other_damage_is_refused():
    with pytest.raises(MusterError, match="only water, smothering and cold"):
        Burning().begin().type("-9 slashing")


def test_water_deals_a_die_a_gallon_to_the_nearest_squares():
    arena = Burning(block(3, 1), at=(3, 0)).begin()
    arena.play(FightFire(terms=arena.terms, actor=arena.bren, fire=arena.fire.blaze.figure, gallons=2), 3, 3)
    assert arena.fire.blaze.spots == ((0, 0), (1, 0))


def test_quench_ends_it():
    arena = Burning(block(4, 4)).begin()
    arena.play(Spell(arena.bren, "quench"))
    arena.answer()
    assert not arena.scene.fires


def test_one_roll_of_a_cold_spell_serves_the_fire_and_the_creatures():
    arena = Burning(block(2, 2))
    ogre = arena.monster("ogre")
    arena.begin().play(Spell(arena.bren, "cone-of-cold", (Target(ogre),)))
    arena.answer("Fire (A1)", *[2] * 9, 1)
    assert (arena.fire.left, arena.damage(ogre)) == (52 - 18, 18)


def test_smoke_conceals_and_its_dc_rises_and_two_rounds_of_choking_hurt():
    arena = Burning(block(2, 1), at=(3, 0)).begin(10, 1)
    assert arena.sheet(arena.bren).stat("miss_chance").total == 20
    assert arena.sheet(arena.bren).has("has:no-actions")
    arena.fires_turn(1, 1, 1, 5)
    assert arena.count("against DC 16") == 1
    assert arena.table.creature(arena.bren).nonlethal == 5
    arena.draw("place", arena.figure(arena.bren).id, [(4, 0)])
    assert "in-smoke" not in arena.effects(arena.bren)


def test_metal_armor_warms_then_sears_then_cools():
    arena = Burning(block(2, 1), at=(3, 0), gear=wearing("full plate")).begin()
    taken = []
    for place in (3, 3, 3, 3, 9, 9):
        arena.draw("place", arena.figure(arena.bren).id, [(place, 0)])
        before = arena.damage(arena.bren)
        arena.fires_turn()
        taken.append(arena.damage(arena.bren) - before)
    assert taken == [0, 2, 4, 4, 2, 0]
    check = perils.heat_check(arena.sheet(arena.bren), ordeal_of(arena.table, arena.bren))
    assert ("Armor or heavy clothes", -4) in [(part.source, part.value) for part in check.bonus.parts]


def relit(arena, rounds):
    """Time passes on the clock, and the fire is fed."""
    for _ in range(rounds // 10):
        arena.draw("paint", [(0, 0)], "floor", "damp" if arena.at(0, 0).floor == "timber" else "timber")
        arena.do(wait, 10)


def test_a_burning_building_calls_for_a_save_every_10_minutes_at_a_rising_dc():
    arena = Burning(at=(9, 0)).keep_burning().begin()
    relit(arena, 200)
    assert [line.split("against DC ")[1][:2] for line in arena.log if "severe heat" in line] == ["15", "16"]


def test_open_ground_beyond_the_danger_distance_is_safe():
    arena = Burning(building="wooden")
    arena.draw("place", arena.figure(arena.bren).id, [(9, 0)])
    assert arena.scene.heat([(9, 0)]) == ""


def test_extreme_heat_burns_each_minute_and_calls_for_a_save_every_five():
    arena = Burning(at=(2, 0), building="none").keep_burning()
    arena.do(set_rule, RULE, "medium-danger", 10)
    relit(arena.begin(), 50)
    assert (arena.count("scorching air"), arena.count("against extreme heat")) == (5, 1)


def test_failing_against_heat_is_nonlethal_and_fatigues():
    arena = Burning(at=(9, 0)).keep_burning().begin()
    relit(arena, 90)
    arena.do(wait, 9)
    arena.do(wait, 1, dice=[1, 1, 3])
    assert arena.table.creature(arena.bren).nonlethal == 3
    assert "fatigued" in arena.effects(arena.bren)


@pytest.mark.parametrize(
    ("building", "burned", "dice", "damage"),
    [
        ("wooden", 9, (20, 10, 6, 6), 0),
        ("stone", 10, (20, 10, 6, 6), 0),
        ("wooden", 10, (21,), 0),
        ("wooden", 10, (20, 10, 6, 6), 12),
        ("wooden", 100, (20, 21, 10, 6, 6), 12),
        ("wooden", 100, (20, 20, *[2] * 8, 1), 16),
        ("wooden", 100, (20, 20, *[2] * 8, 20), 8),
    ],
)
def test_beams_and_then_the_ceiling_fall_in_a_wooden_building(building, burned, dice, damage):
    arena = Burning(at=(9, 0), building=building, burned=burned).begin(10, *dice)
    assert arena.damage(arena.bren) == damage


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


def test_a_cold_area_effect_reaches_a_fire_with_no_creature_in_it():
    arena = Burning(block(2, 2)).begin()
    arena.play(Unleash(onslaught=read_effect("3d6 cold", arena.table.library)))
    arena.answer("Fire (A1)", 4, 4, 4)
    assert arena.fire.left == 52 - 12


def test_one_roll_of_a_cold_breath_serves_the_fire_and_the_creatures():
    arena = Burning(block(2, 2))
    wolf, ogre = arena.monster("winter wolf"), arena.monster("ogre")
    breath = next(each for each in specials(arena.sheet(wolf)) if each.onslaught.attack.area)
    arena.begin().play(Unleash.of(breath, (Target(ogre),)))
    arena.answer("Fire (A1)", *[3] * 8)
    assert (arena.fire.left, arena.damage(ogre)) == (52 - 12, 12)


def test_smoke_conceals_nobody_while_the_rule_is_off():
    arena = Burning(block(2, 1), at=(3, 0)).begin(10, 1)
    for on in (False, True):
        arena.do(switch_rule, RULE, on)
        sheet = arena.sheet(arena.bren)
        assert (sheet.stat("miss_chance").total, sheet.has("has:no-actions")) == (20 * on, on)
