from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.order.turns import StartFight
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.attack_odds import odds
from models.creature.attack_table import row_of
from models.creature.situation import read_situation
from models.houserules.armor.splintered_shields import set_spare
from models.houserules.combat.ability_initiative import name_ability
from models.houserules.combat.critical_misses import fumble_chance
from models.houserules.combat.marks import mark
from models.houserules.combat.split_full_attack import attack_with_move
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.builders import sheet_of, totals
from tests.fight_builders import Arena

SWORD = '{ item = "longsword", use = "main hand" }'
SHIELD = '{ item = "heavy wooden shield", use = "off hand" }'
DAGGER = '{ item = "+2 dagger", use = "off hand" }'


def against(rule, foe="ogre", gear=SWORD, more="", **head):
    arena = Arena(rule)
    bren, other = arena.character(f"gear = [{gear}]\n{more}", **head), arena.monster(foe)
    return arena.start(), bren, other


def bonuses(arena, strike):
    return [swing.check.bonus.total for swing in swings(arena.table, strike)]


def test_a_fourth_beneficial_spell_asks_which_to_drop():
    arena, bren, _ = against("buff-limit")
    for spell in ("bless", "bane", "mage-armor", "magic-weapon", "shield"):
        arena.do(add_effect, bren, spell)
    assert arena.prompt is None
    arena.do(add_effect, bren, "shield-of-faith")
    assert arena.prompt.options == ("Bless", "Mage Armor", "Shield", "Shield of Faith")
    assert arena.sheet(bren).stat("ac").suppressed[0].reason == "only 3 beneficial spells work at once"
    arena.answer("bless")
    assert ("bless" in arena.effects(bren), totals(arena.sheet(bren), "ac")) == (False, (20,))


def test_initiative_uses_the_ability_named_for_a_combatant_before_its_sides():
    arena = Arena("ability-initiative")
    body = 'abilities = { wis = 18, cha = 6 }\nfeats = ["Improved Initiative"]'
    bren, ada = arena.character(body), arena.character(body, name="Ada")
    arena.do(name_ability, arena.encounter, "party", "wis")
    arena.do(name_ability, arena.encounter, arena.figure(ada).id, "cha")
    arena.play(StartFight(encounter=arena.encounter), 10, 10)
    assert (arena.figure(bren).initiative, arena.figure(ada).initiative) == (18, 12)


def test_the_standard_action_takes_the_odd_attack_and_the_best():
    arena, bren, giant = against("split-full-attack", "hill giant", levels="fighter 11")
    assert bonuses(arena, Strike(attacker=bren, target=giant)) == [11, 6]
    assert bonuses(arena, Strike(attacker=bren, target=giant, opportunity=True)) == [11]
    assert [line.text[-31:] for line in arena.do(attack_with_move, bren, giant).log] == [
        "1 (10+1) against AC 20, a miss."
    ]
    assert arena.sheet(bren).attacks[0].notes == ("standard +11/+6, move +1",)


def test_six_attacks_split_three_and_three():
    arena, bren, dragon = against("split-full-attack", "young red dragon", levels="fighter 20")
    assert bonuses(arena, Strike(attacker=dragon, target=bren)) == [19, 17, 17]
    assert len(arena.do(attack_with_move, dragon, bren, dice=[1, 1, 1]).log) == 3


def test_five_against_sixteen_fumbles_one_attack_in_forty():
    arena, bren, ogre = against("critical-misses", levels="fighter 5")
    assert fumble_chance(swings(arena.table, Strike(attacker=bren, target=ogre))[0]) == Fraction(25, 1000)
    arena.play(Strike(attacker=bren, target=ogre), 1, 11)
    assert arena.effects(bren) == set()
    arena.play(Strike(attacker=bren, target=ogre), 1, 10, 1)
    assert (arena.effects(bren), arena.log[-1]) == ({"prone"}, "Bren fumbles (1): Loses its footing and falls.")


def test_a_fumble_that_names_no_known_condition_is_refused():
    with pytest.raises(MusterError, match="face-2"):
        Arena("critical-misses").do(set_rule, RULES["critical-misses"], "face-2", "Ouch [bruised all over]")


def test_a_marked_foe_takes_a_penalty_and_a_paladins_damage():
    arena, bren, ogre = against("marks", more="abilities = { cha = 14 }", levels="paladin 1")
    ada = arena.character(name="Ada")
    arena.do(mark, bren, ogre)
    assert [bonuses(arena, Strike(attacker=ogre, target=each)) for each in (bren, ada)] == [[8], [6]]
    arena.play(Strike(attacker=ogre, target=ada), 2)
    assert arena.damage(ogre) == 5


def test_a_fighters_mark_replaces_the_old_and_gives_an_attack():
    arena, bren, ogre = against("marks", levels="paladin 1")
    ada = arena.character(f"gear = [{SWORD}]", name="Ada")
    arena.do(mark, bren, ogre)
    arena.do(mark, ada, ogre)
    arena.play(Strike(attacker=ogre, target=bren), 2)
    arena.answer("Yes", 18, 7)
    assert arena.damage(ogre) == 7
    with pytest.raises(MusterError, match="no class that can mark"):
        arena.do(mark, ogre, ada)


def test_a_shield_is_splintered_after_the_damage_is_rolled():
    arena, bren, ogre = against("splintered-shields", gear=SHIELD)
    arena.play(Strike(attacker=ogre, target=bren), 15, 8, 8)
    assert "is about to take 23" in arena.prompt.text
    arena.answer("Yes")
    assert (arena.damage(bren), arena.sheet(bren).items) == (0, ())


@pytest.mark.parametrize("why", ["spare", "squire", "untrained", "surprised"])
def test_some_bearers_cannot_splinter_a_shield(why):
    gear = f'{SHIELD}, "buckler"' if why == "spare" else SHIELD
    arena, bren, ogre = against(
        "splintered-shields", gear=gear, levels="wizard 9" if why == "untrained" else "fighter 9"
    )
    arena.do(set_spare, bren, why == "squire")
    if why == "surprised":
        arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True, last_round=None),)))
    arena.play(Strike(attacker=ogre, target=bren), 15, 1, 1)
    assert (arena.prompt, arena.damage(bren)) == (None, 9)


def test_a_flat_armor_shield_covers_one_attack_a_round_or_all_in_total_defense():
    arena, bren, ogre = against("flat-armor", gear=SHIELD, levels="fighter 9")
    arena.play(Strike(attacker=ogre, target=bren), 15)
    arena.answer("Yes", 50)
    arena.play(Strike(attacker=ogre, target=bren), 15, 1, 1)
    assert (arena.prompt, arena.damage(bren)) == (None, 9)
    arena.do(add_effect, bren, "total-defense")
    assert swings(arena.table, Strike(attacker=ogre, target=bren))[0].misses == (("the shield", 50),)


def test_the_offensive_style_lands_64_percent_at_six_against_seventeen():
    gear = f'abilities = {{ str = 20 }}\ngear = [{SWORD}, {{ item = "dagger", use = "off hand" }}]'
    attack = sheet_of(gear, rules=["fighting-styles"], when=["offensive style"]).attacks[0]
    assert (attack.bonuses, odds(attack, 17).chances) == ((4,), (Fraction(64, 100),))


def styled(arena, bren, foe, style):
    row = replace(row_of(arena.sheet(bren).attacks[0]), situation=read_situation([style], arena.table.library))
    return Strike(attacker=bren, target=foe, row=row, full=True)


def test_the_offensive_style_rolls_twice_at_the_better_bonus_for_one_blow():
    arena, bren, ogre = against("fighting-styles", gear=f"{SWORD}, {DAGGER}")
    strike = styled(arena, bren, ogre, "offensive style")
    (swing,) = swings(arena.table, strike)
    assert (swing.check.bonus.total, swing.check.edge, swing.hit_chance) == (1, 0, Fraction(51, 100))
    arena.play(strike, 15, 3, 8)
    assert arena.damage(ogre) == 8


def test_the_defensive_style_gives_armor_class_until_the_next_turn():
    arena, bren, ogre = against("fighting-styles", gear=f"{SWORD}, {DAGGER}")
    assert bonuses(arena, styled(arena, bren, ogre, "defensive style")) == [-1]
    arena.play(styled(arena, bren, ogre, "defensive style"), 2)
    assert totals(arena.sheet(bren), "ac") == (11,)
