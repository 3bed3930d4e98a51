from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.parts import adjusted
from models.encounter.checks import stat_check
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.builders import sheet_of, totals
from tests.fight_builders import Arena

FIGHTER = "abilities = { str = 16, dex = 14, con = 12, int = 8, wis = 10, cha = 14 }"


def pair(*rules):
    arena = Arena(*rules)
    bren, ogre = arena.character(f'{FIGHTER}\ngear = [{{ item = "breastplate", use = "worn" }}]'), arena.monster("ogre")
    return arena.start(), bren, ogre


def test_six_saves_take_their_base_from_the_three():
    sheet = sheet_of(f'{FIGHTER}\nfeats = ["Iron Will"]', levels="fighter 5", rules=["ability-saves"])
    assert totals(sheet, *sheet.saves) == (7, 3, 5, 2, 3, 5)


@pytest.mark.parametrize(
    ("key", "about", "ability"),
    [
        ("save.ref", ("area", "Fireball"), "con"),
        ("save.ref", ("Flaming Sphere",), "dex"),
        ("save.ref", ("area", "entangled"), "str"),
        ("save.fort", ("poison",), "con"),
        ("save.will", ("compulsion", "Confusion"), "int"),
        ("save.will", ("illusion",), "wis"),
        ("save.will", ("charm",), "cha"),
    ],
)
def test_a_save_goes_by_what_the_effect_does(key, about, ability):
    arena, bren, _ = pair("ability-saves")
    check = adjusted(arena.table, replace(stat_check(arena.sheet(bren), key, 15), about=about))
    assert (check.key, check.bonus) == (f"save.{ability}", arena.sheet(bren).stat(f"save.{ability}"))


@pytest.mark.parametrize(("base", "shift"), [(12, 0), (10, Fraction(1, 10))])
def test_a_player_defends_with_the_chance_that_the_monster_had_to_miss(base, shift):
    plain, arena = pair(), pair("player-rolls")
    arena[0].do(set_rule, RULES["player-rolls"], "base", base)
    before, after = (swings(a.table, Strike(attacker=ogre, target=bren))[0] for a, bren, ogre in (plain, arena))
    assert (after.hit_chance, after.check.roller) == (before.hit_chance - shift, arena[1])


@pytest.mark.parametrize(("die", "verdict"), [(13, "a miss"), (12, "a hit"), (1, "a threat")])
def test_the_defense_roll_must_meet_the_score(die, verdict):
    arena, bren, ogre = pair("player-rolls")
    assert (arena.sheet(ogre).attacks[0].notes[0], totals(arena.sheet(bren), "special.defense_roll")) == (
        "score 20",
        (7,),
    )
    line = arena.play(Strike(attacker=ogre, target=bren), die).log[0].text
    assert line.endswith(f"20 against defense {die + 7} ({die}+7), {verdict}.")


def test_a_player_still_rolls_their_own_attacks_and_saves():
    arena, bren, ogre = pair("player-rolls")
    assert swings(arena.table, Strike(attacker=bren, target=ogre))[0].check.score is None
    assert adjusted(arena.table, stat_check(arena.sheet(bren), "save.will", 14, opponent=ogre)).score is None
    assert adjusted(arena.table, stat_check(arena.sheet(ogre), "save.will", 14, opponent=bren)).roller == bren


@pytest.mark.parametrize(("base", "chance"), [(12, 9), (10, 7)])
def test_a_static_defense_is_rolled_against(base, chance):
    arena, bren, ogre = pair("static-defenses")
    arena.do(set_rule, RULES["static-defenses"], "base", base)
    check = adjusted(arena.table, stat_check(arena.sheet(bren), "save.fort", 15, opponent=ogre))
    assert (check.roller, check.chance()) == (ogre, Fraction(chance, 20))
    assert totals(arena.sheet(bren), "special.fort_defense") == (base + 3,)


def test_six_saves_become_six_defenses_and_a_caster_has_a_roll():
    sheet = sheet_of("abilities = { int = 16 }", levels="wizard 1", rules=["static-defenses", "ability-saves"])
    assert totals(sheet, "special.int_defense", "special.spell_roll") == (17, 3)
