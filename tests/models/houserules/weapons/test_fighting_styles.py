from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.creature.attack_odds import odds
from models.creature.attack_table import row_of
from models.creature.situation import read_situation
from tests.builders import sheet_of, totals
from tests.models.houserules.duels import SWORD, against, bonuses

DAGGER = '{ item = "+2 dagger", use = "off hand" }'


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
