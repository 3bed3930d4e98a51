import pytest

from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.maneuvers.rake import Rake
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.attacks import attack
from models.creature.creature import AttackRow
from models.creature.routine import rakes
from models.creature.situation import Assumed, Situation
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, offered, outlook, use_move
from tests.resource_builders import next_round


def hunt(name="lion"):
    arena = Arena()
    beast, bren = arena.monster(name), fighter(arena, levels="fighter 20")
    return arena.start(), beast, bren


def pounce(arena, beast, bren, full=True):
    arm = row_of(arena.sheet(beast).attacks[0]).arm
    row = AttackRow(arm, situation=Situation(assumed=(Assumed("charging"),)))
    return Strike(attacker=beast, target=bren, row=row, full=full)


def made(arena, strike):
    return [(swing.attack.name, swing.check.bonus.total) for swing in swings(arena.table, strike)]


def holding():
    arena, lion, bren = hunt()
    arena.play(Strike(attacker=lion, target=bren, row=AttackRow("bite:0")), 15, 1)
    arena.answer("", 20, 1)
    assert arena.effects(lion) == {"grappling"}
    return arena, lion, bren


@pytest.mark.parametrize(
    ("name", "bonuses", "damage"),
    [
        ("lion", (7, 7), "1d4+2"),
        ("dire tiger", (18, 18), "2d4+4"),
        ("annis", (13, 13), "1d6+7"),
        ("skum", (0, 0), "1d6+2"),
        ("behir", (15,) * 6, "1d4+4"),
    ],
)
def test_a_rake_has_its_printed_figures_and_is_in_no_routine(name, bonuses, damage):
    arena, beast, _ = hunt(name)
    sheet = arena.sheet(beast)
    found = attack(sheet, *rakes(sheet))
    assert (found.bonuses, found.damage_text) == (bonuses, damage)
    assert "Rake" not in [each.name for each in sheet.attacks]


def test_a_pounce_ends_with_the_rakes_and_no_other_full_attack_does():
    arena, lion, bren = hunt()
    assert made(arena, pounce(arena, lion, bren)) == [("Claw", 9), ("Claw", 9), ("Bite", 4), ("Rake", 9), ("Rake", 9)]
    assert len(made(arena, Strike(attacker=lion, target=bren, full=True))) == 3
    assert "Rake" not in offered(arena, lion)


def test_a_pounce_that_grabs_still_rakes_at_no_penalty():
    arena, lion, bren = hunt()
    arena.play(pounce(arena, lion, bren), 1, 1, 15, 1)
    arena.answer("", 20, 1, 1, 1)
    assert arena.effects(bren) == {"grappling"}
    assert ["+ 9" in line or "+9" in line for line in arena.log if ", Rake:" in line] == [True, True]


@pytest.mark.parametrize(("effect", "attacks"), [("haste", 6), ("slow", 1)])
def test_haste_adds_no_rake_and_slow_allows_none(effect, attacks):
    arena, lion, bren = hunt()
    arena.do(add_effect, lion, effect)
    assert len(made(arena, pounce(arena, lion, bren))) == attacks


def test_a_skeleton_has_no_rake():
    arena, lion, _ = hunt()
    arena.do(edit_creature, lion, "templates", templates=("skeleton",))
    assert not rakes(arena.sheet(lion))
    assert "Rake" not in [each.name for each in arena.sheet(lion).attacks]


def test_it_cannot_begin_a_grapple_and_rake_in_one_turn():
    arena, lion, bren = holding()
    assert "Rake" not in offered(arena, lion)
    with pytest.raises(MusterError, match="began"):
        arena.play(Rake(actor=lion, target=bren))


def test_one_that_begins_its_turn_grappling_has_one_natural_weapon_at_minus_4_and_its_rakes_at_no_penalty():
    arena, lion, bren = holding()
    next_round(arena)
    assert made(arena, Strike(attacker=lion, target=bren, full=True)) == [("Claw", 3), ("Rake", 7), ("Rake", 7)]


def test_the_menu_rakes_once_a_turn():
    arena, lion, bren = holding()
    next_round(arena)
    before = arena.damage(bren)
    assert outlook(arena, "Rake", lion) == "2 attacks at +7 for 1d4+2: 90% to hit."
    use_move(arena, "Rake", lion, 10, 4, 10, 1)
    assert arena.damage(bren) - before == 6 + 3
    assert "Rake" not in offered(arena, lion)
    assert made(arena, Strike(attacker=lion, target=bren, full=True)) == [("Claw", 3)]
    assert arena.figure(lion).row.arm == "bite:0"
    next_round(arena)
    assert "Rake" in offered(arena, lion)


def test_a_swimmer_rakes_without_a_hold():
    arena, sahuagin, _ = hunt("sahuagin")
    assert outlook(arena, "Rake", sahuagin).startswith("2 attacks at +2 for 1d4+1")
