from fractions import Fraction

import pytest

from models.actions.breakage import mend_item
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.maneuvers.disarm import Disarm
from models.actions.fight.maneuvers.edges import Feint
from models.actions.fight.maneuvers.opportunity import opportunities_left
from models.actions.fight.maneuvers.rush import BullRush
from models.actions.fight.maneuvers.sunder import Sunder
from models.actions.fight.maneuvers.trip import Trip
from models.actions.fight.maneuvers.turning import Turn, most_hit_dice
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.packing import set_use
from models.content.items import Use
from models.core.errors import MusterError
from models.gear.hardness import sturdiness
from tests.builders import sheet_of
from tests.fight_builders import Arena
from tests.maneuver_builders import badges, fighter, item_of, offered, outlook, share_of_rolls, use_move

CLEVER = "abilities = { str = 14, dex = 14, int = 13 }"


def duel(own=None, foe=None, **mine):
    arena = Arena()
    bren, orm = fighter(arena, hand=own, **mine), fighter(arena, "Orm", side="foes", **(foe or {}))
    return arena.start(), bren, orm


def bonuses(arena, deed):
    attempt = deed.attempt(arena.table)
    return attempt.own.bonus.total, *(check.bonus.total for check in attempt.against)


def swing(arena, attacker, target):
    return swings(arena.table, Strike(attacker=attacker, target=target))[0]


@pytest.mark.parametrize(("foe", "resists"), [("dwarf", 5), ("wolf", 6), ("ogre", 9), ("goblin", -3)])
def test_a_trip_is_resisted_by_the_better_ability_with_size_and_stability(foe, resists):
    arena = Arena()
    bren = fighter(arena)
    nimble = {"race": foe, "more": "abilities = { dex = 12 }", "side": "foes"}
    other = fighter(arena, "Orm", **nimble) if foe == "dwarf" else arena.monster(foe)
    assert bonuses(arena.start(), Trip(actor=bren, target=other)) == (0, resists)


def test_the_odds_of_a_trip_are_those_of_every_way_that_the_dice_fall():
    arena, bren, orm = duel(more=CLEVER)
    deed = Trip(actor=bren, target=orm)
    won = share_of_rolls(arena, deed, 2, lambda change: change.label == "Bren trips Orm", before=[20])
    assert deed.chance(arena.table) == Fraction(17, 20) * won


def test_a_tripping_weapon_provokes_nothing_and_can_be_dropped_to_stay_up():
    arena, bren, orm = duel("flail", {"hand": "longsword"})
    use_move(arena, "Trip", bren, 15, 1, 20, 20, 1, target=orm)
    arena.answer("Yes")
    assert (arena.effects(bren), item_of(arena, bren, "flail").is_dropped) == (set(), True)


def test_a_lost_trip_can_be_returned():
    arena, bren, orm = duel()
    use_move(arena, "Trip", bren, 15, 1, 20, 20, 1, target=orm)
    assert arena.effects(bren) == {"prone"}


def test_improved_trip_attacks_the_fallen_foe_and_standing_up_provokes():
    arena, bren, orm = duel("longsword", more=CLEVER, feats=["Combat Expertise", "Improved Trip"])
    use_move(arena, "Trip", bren, 15, 5, 10, 2, 3, target=orm)
    assert (arena.effects(orm), arena.damage(orm)) == ({"prone"}, 5)
    use_move(arena, "Stand up", orm)
    arena.answer("Yes", 2, 3)
    assert (arena.effects(orm), arena.damage(orm)) == (set(), 10)


def test_a_wolf_trips_on_a_bite_and_risks_nothing():
    arena = Arena()
    wolf, bren = arena.monster("wolf"), fighter(arena)
    arena.start().play(Strike(attacker=wolf, target=bren), 15, 1, 1, 20, 20, 1)
    assert arena.effects(wolf) == arena.effects(bren) == set()
    arena.play(Strike(attacker=wolf, target=bren), 15, 1, 20, 1)
    assert arena.effects(bren) == {"prone"}


def test_attacks_of_opportunity_are_counted_by_the_round():
    arena, bren, orm = duel(foe={"hand": "longsword"})
    use_move(arena, "Provoke an attack of opportunity", bren, target=orm)
    arena.answer("Yes", 2)
    use_move(arena, "Provoke an attack of opportunity", bren, target=orm)
    assert (arena.prompt, opportunities_left(arena.table, orm)) == (None, 0)
    arena.next_turn(), arena.next_turn()
    assert opportunities_left(arena.table, orm) == 1
    use_move(arena, "Total defense", orm)
    assert (opportunities_left(arena.table, orm), swing(arena, bren, orm).check.dc.total) == (0, 14)


@pytest.mark.parametrize(("feats", "left"), [((), 0), (("Combat Reflexes",), 3)])
def test_only_combat_reflexes_gives_attacks_of_opportunity_while_flat_footed(feats, left):
    arena = Arena()
    fighter(arena)
    orm = fighter(arena, "Orm", side="foes", hand="longsword", feats=feats, more=CLEVER)
    assert opportunities_left(arena.start(flat_footed=True).table, orm) == left


@pytest.mark.parametrize(
    ("own", "foe", "expected"),
    [
        ("heavy flail", {"hand": "dagger"}, (4 + 4 + 2, 4 - 4)),
        ("longsword", {"hand": "longsword", "race": "halfling"}, (4 + 4, 4)),
        ("longsword", {"hand": "longbow"}, (4, 4 - 4)),
        ("longsword", {"hand": "longsword", "gear": [("locked gauntlet", "worn")]}, (4, 14)),
    ],
)
def test_a_disarm_counts_the_weapons_and_the_sizes(own, foe, expected):
    arena, bren, orm = duel(own, foe)
    assert bonuses(arena, Disarm(actor=bren, target=orm, item=item_of(arena, orm, foe["hand"]).id)) == expected


def test_a_disarmed_weapon_is_out_of_reach_until_it_is_picked_up():
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 20, 1)
    assert [attack.name for attack in arena.sheet(orm).attacks] == ["Unarmed strike"]
    assert "dropped Battleaxe" in badges(arena, orm)
    use_move(arena, "Pick up an item", orm)
    arena.answer("No")
    assert item_of(arena, orm, "battleaxe").use is Use.MAIN_HAND


def test_an_unarmed_disarm_takes_the_weapon():
    arena, bren, orm = duel(foe={"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 20, 1)
    assert (item_of(arena, bren, "battleaxe").use, arena.sheet(orm).items) == (Use.MAIN_HAND, ())


def test_a_failed_disarm_is_returned_and_the_weapon_is_back_when_the_fight_ends():
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 1, 20, 20, 1)
    assert item_of(arena, bren, "longsword").is_dropped
    arena.do(end_fight, Ending())
    assert item_of(arena, bren, "longsword").use is Use.MAIN_HAND


def test_improved_disarm_neither_provokes_nor_risks_the_weapon():
    feats = ["Combat Expertise", "Improved Disarm"]
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"}, more=CLEVER, feats=feats)
    assert "Longsword +10 against" in outlook(arena, "Disarm", bren, target=orm)
    use_move(arena, "Disarm", bren, 1, 20, 20, 1, target=orm)
    assert (arena.prompt, item_of(arena, bren, "longsword").use) == (None, Use.MAIN_HAND)


@pytest.mark.parametrize(
    ("item", "hardness", "hit_points"),
    [
        ("dagger", 10, 2),
        ("greatsword", 10, 10),
        ("heavy mace", 10, 20),
        ("battleaxe", 5, 5),
        ("longbow", 5, 5),
        ("Large longsword", 10, 10),
        ("+2 longsword", 14, 25),
        ("adamantine greatsword", 20, 13),
        ("light wooden shield", 5, 7),
        ("heavy steel shield", 10, 20),
        ("tower shield", 5, 20),
        ("buckler", 10, 5),
        ("mithral breastplate", 15, 25),
        ("ring of invisibility", 10, 2),
    ],
)
def test_hardness_and_hit_points_follow_the_tables(item, hardness, hit_points):
    found = sturdiness(sheet_of(f'gear = ["{item}"]').inventory.top[0].gear)
    assert (found.hardness, found.hit_points) == (hardness, hit_points)


def test_a_sundered_shield_keeps_its_damage_and_gives_nothing_once_broken_until_it_is_mended():
    arena, bren, orm = duel("greataxe", {"gear": [("light wooden shield", "off hand")]})
    use_move(arena, "Sunder", bren, 20, 1, 8, target=orm)
    assert arena.table.ruleset.notes_on(item_of(arena, orm, "shield")) == "3 damage"
    use_move(arena, "Sunder", bren, 20, 1, 9, target=orm)
    shield = item_of(arena, orm, "shield")
    assert (arena.table.ruleset.notes_on(shield), arena.sheet(orm).stat("ac").total) == ("broken", 10)
    with pytest.raises(MusterError, match="broken"):
        arena.do(set_use, shield.id, Use.OFF_HAND)
    arena.do(mend_item, shield.id)
    arena.do(set_use, shield.id, Use.OFF_HAND)
    assert arena.sheet(orm).stat("ac").total == 11


@pytest.mark.parametrize(
    ("weapon", "breaks"), [("greataxe", Fraction(1, 12)), ("adamantine greataxe", Fraction(11, 12))]
)
def test_adamantine_ignores_hardness(weapon, breaks):
    arena, bren, orm = duel(weapon, {"hand": "dagger"})
    deed = Sunder(actor=bren, target=orm, item=item_of(arena, orm, "dagger").id)
    assert deed.breaking_chance(arena.table) == breaks


def test_a_worn_item_is_attacked_by_its_armor_class_and_magic_arms_need_magic():
    arena, bren, orm = duel("greataxe", {"hand": "+1 dagger", "gear": [("ring of invisibility", "worn")]})
    assert "against AC 18: 35%" in outlook(arena, "Sunder", bren, target=orm, item=item_of(arena, orm, "ring").id)
    with pytest.raises(MusterError, match=r"only a weapon of \+1"):
        use_move(arena, "Sunder", bren, target=orm)


def test_a_bull_rush_pushes_further_for_each_5_of_its_margin():
    arena, bren, orm = duel(more=CLEVER, feats=["Power Attack", "Improved Bull Rush"])
    assert bonuses(arena, BullRush(actor=bren, target=orm, charging=True)) == (2 + 4 + 2, 0)
    use_move(arena, "Bull rush", bren, 10, 7, target=orm, charging=True)
    assert arena.log[-1] == "Bren pushes Orm back 5 ft, or up to 15 ft by moving with it."
    assert arena.sheet(bren).stat("ac").total == 10


@pytest.mark.parametrize(
    ("answer", "dice", "prone"), [("Step aside", (), ""), ("Block", (20, 1), "Orm"), ("Block", (1, 20, 20, 1), "Bren")]
)
def test_an_overrun_is_avoided_won_or_returned(answer, dice, prone):
    arena, bren, orm = duel()
    use_move(arena, "Overrun", bren, target=orm)
    arena.answer(answer, *dice)
    assert "".join(arena.table.creature(each).name for each in (bren, orm) if arena.effects(each)) == prone


def test_a_feint_opens_the_foe_to_one_sneak_attack():
    arena, bren, orm = duel("dagger", {"more": CLEVER}, levels="rogue 3")
    deed = Feint(actor=bren, target=orm)
    assert deed.chance(arena.table) == share_of_rolls(arena, deed, 2, lambda change: "fools" in change.label)
    use_move(arena, "Feint", bren, 20, 1, target=orm)
    arena.next_turn(), arena.next_turn()
    assert (swing(arena, bren, orm).check.dc.total, len(swing(arena, bren, orm).attack.extra)) == (10, 1)
    arena.play(Strike(attacker=bren, target=orm), 2)
    assert swing(arena, bren, orm).check.dc.total == 12


@pytest.mark.parametrize(("foe", "bluff"), [("orc", 0), ("ogre", -4), ("wolf", -8)])
def test_a_feint_is_harder_against_strange_minds(foe, bluff):
    arena = Arena()
    bren, other = fighter(arena), arena.monster(foe)
    assert bonuses(arena.start(), Feint(actor=bren, target=other))[0] == bluff


def test_aids_stack_on_one_attack_and_end_with_the_helpers_next_turn():
    arena = Arena()
    ada, cal, bren, orm = *(fighter(arena, name) for name in ("Ada", "Cal", "Bren")), fighter(arena, "Orm", side="foes")
    use_move(arena.start(), "Aid another", ada, 6, target=orm, friend=bren)
    use_move(arena, "Aid another", cal, 6, target=orm, friend=bren)
    use_move(arena, "Aid another", ada, 6, target=orm, friend=bren, to="Armor class")
    assert (swing(arena, bren, orm).check.bonus.total, swing(arena, orm, bren).check.dc.total) == (8, 12)
    arena.play(Strike(attacker=bren, target=orm), 1)
    assert swing(arena, bren, orm).check.bonus.total == 4
    for _ in range(4):
        arena.next_turn()
    assert swing(arena, orm, bren).check.dc.total == 10


def test_the_turning_table():
    assert [most_hit_dice(5, n) for n in (-5, 0, 1, 3, 4, 9, 10, 12, 13, 21, 22, 40)] == [
        1,
        1,
        2,
        2,
        3,
        4,
        5,
        5,
        6,
        8,
        9,
        9,
    ]


def crypt(alignment, more=""):
    arena = Arena()
    cleric = fighter(arena, levels="cleric 4", more=f'alignment = "{alignment}"\n{more}')
    undead = [arena.monster(name) for name in ("ghoul", "human warrior skeleton", "wight", "mummy")]
    return arena.start(), cleric, undead


def test_turning_destroys_the_weak_turns_the_rest_and_spends_a_use():
    arena, cleric, undead = crypt("neutral good", 'skills = { "Knowledge (religion)" = 5 }')
    assert Turn(actor=cleric, target=undead[0]).chance(arena.table) == Fraction(13, 20)
    use_move(arena, "Turn or rebuke", cleric, 8, 2, 2, target=undead[0])
    assert [arena.effects(each) for each in undead] == [{"turned"}, {"dead"}, set(), set()]
    assert next(pool.left for pool in arena.sheet(cleric).pools if pool.name == "Turn undead") == 2


def test_an_evil_cleric_rebukes_and_commands():
    arena, cleric, undead = crypt("neutral evil")
    use_move(arena, "Turn or rebuke", cleric, 10, 6, 6, target=undead[0])
    assert [arena.effects(each) for each in undead] == [{"cowering"}, {"commanded"}, {"cowering"}, set()]


def test_drawing_puts_away_what_was_in_hand():
    arena, bren, _ = duel("longsword", gear=[("dagger", "carried")])
    use_move(arena, "Draw a weapon", bren)
    assert (item_of(arena, bren, "dagger").use, item_of(arena, bren, "longsword").use) == ("main hand", "carried")
    use_move(arena, "Stow a weapon", bren)
    assert "Drop an item" not in offered(arena, bren)


def test_a_tumble_is_harder_past_each_further_foe_and_provokes_only_if_it_fails():
    arena, bren, orm = duel(foe={"hand": "longsword"}, levels="rogue 4", more='skills = { "Tumble" = 4 }')
    use_move(arena, "Tumble past a foe", bren, 11, target=orm)
    assert arena.prompt is None
    assert "Tumble +4 against DC 17" in outlook(arena, "Tumble past a foe", bren, target=orm)
    use_move(arena, "Tumble past a foe", bren, 11, target=orm)
    assert "attack of opportunity" in arena.prompt.text
    assert "Tumble past a foe" not in offered(arena, orm)


@pytest.mark.parametrize(("feats", "provokes"), [((), True), (("Improved Unarmed Strike",), False)])
def test_an_unarmed_strike_provokes_an_armed_target(feats, provokes):
    arena, bren, orm = duel(foe={"hand": "longsword"}, feats=feats)
    arena.play(Strike(attacker=bren, target=orm))
    assert bool(arena.prompt) == provokes
