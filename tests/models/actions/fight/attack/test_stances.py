"""What an attack spends, and what it ends."""

import pytest
from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.situation import read_situation
from tests.builders import attack_with
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import duel, first
from tests.models.actions.fight.magic.casters import Duel


@pytest.mark.parametrize(("effect", "bonus"), [("", 2), ("see-invisibility", 0), ("blinded", 0)])
def test_an_invisible_attacker_has_its_bonus_only_against_one_who_misses_the_sight_of_it(effect, bonus):
    arena, bren, ogre = duel("longsword", "ogre")
    plain = first(arena, bren, ogre).check.bonus.total
    arena.do(add_effect, bren, "invisibility")
    if effect:
        arena.do(add_effect, ogre, effect)
    assert first(arena, bren, ogre).check.bonus.total == plain + bonus


@pytest.mark.parametrize(
    ("spell", "side", "left"),
    [("fireball", "foes", {"true-strike"}), ("scorching ray", "foes", set()), ("haste", "party", None)],
)
def test_a_spell_at_a_foe_ends_invisibility_and_only_an_aimed_one_true_strike(spell, side, left):
    table = Duel(spell)
    ogre = table.monster("ogre", side)
    table.start()
    for effect in ("invisibility", "true-strike"):
        table.do(add_effect, table.caster, effect)
    table.cast(ogre)
    assert table.effects(table.caster) == ({"invisibility", "true-strike"} if left is None else left)


def monk_at_an_ogre(weapon="unarmed strike"):
    arena = Arena()
    body = 'choices = { "monk feat 1" = "stunning fist" }\ngear = [{ item = "kama", use = "main hand" }]'
    monk = arena.character(body, levels="monk 4")
    ogre = arena.monster("ogre")
    row = row_of(attack_with(arena.start().sheet(monk), weapon))
    row = replace(row, situation=read_situation(["stunning blow", "flurry"], arena.table.library))
    return arena, monk, ogre, Strike(attacker=monk, target=ogre, row=row, full=True)


@pytest.mark.parametrize(("dice", "effects"), [((19, 1, 1), {"stunned"}), ((2, 19), set())])
def test_a_stunning_fist_is_declared_for_one_attack_a_round_and_spent_even_on_a_miss(dice, effects):
    arena, monk, ogre, flurry = monk_at_an_ogre()
    arena.play(flurry, *dice)
    assert (arena.effects(ogre), [pool.left for pool in arena.sheet(monk).pools]) == (effects, [3])
    with pytest.raises(MusterError, match="in this round already"):
        arena.play(flurry)


def test_a_stunning_fist_is_refused_with_a_weapon():
    arena, _, _, flurry = monk_at_an_ogre("kama")
    with pytest.raises(MusterError, match="does not go with"):
        arena.play(flurry)
