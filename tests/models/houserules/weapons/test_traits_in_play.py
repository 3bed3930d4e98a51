from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.disarm import Disarm
from models.actions.fight.maneuvers.trip import Trip
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, item_of, items, use_move


def duel(own, other=None, **more):
    arena = Arena("trait-weapons")
    bren, orm = fighter(arena, hand=own, **more), fighter(arena, "Orm", side="foes", hand=other, levels="fighter 9")
    return arena.start(), bren, orm


def test_tripping_gives_advantage_on_the_check():
    arena, bren, orm = duel("spiked chain")
    deed = Trip(actor=bren, target=orm, weapon=item_of(arena, bren, "chain").id)
    assert deed.attempt(arena.table).own.advantage == ("Tripping",)
    assert arena.play(deed, 15, 1, 20, 10).label == "Bren trips Orm"


def test_a_basket_hilt_gives_a_disarm_disadvantage():
    arena, bren, orm = duel("longsword", "rapier")
    attempt = Disarm(actor=bren, target=orm, item=item_of(arena, orm, "rapier").id).attempt(arena.table)
    assert attempt.own.disadvantage == ("Basket Hilt",)


def test_a_disarming_critical_can_give_up_its_extra_damage():
    arena, bren, orm = duel("spiked chain", "longsword")
    arena.play(Strike(attacker=bren, target=orm), 20, 15)
    assert arena.prompt.options == ("Extra damage", "Send Longsword flying", "Catch Longsword")
    arena.answer("Send Longsword flying", 3, 7)
    assert (arena.damage(orm), item_of(arena, orm, "longsword").is_dropped) == (7, True)
    assert "Longsword flies 20 ft to the east." in arena.log


def test_improved_critical_rolls_one_more_die():
    arena, bren, orm = duel("greataxe")
    arena.play(Strike(attacker=bren, target=orm), 20, 15, 2, 3, 4)
    assert arena.damage(orm) == 9


def test_limited_ammo_is_spent_and_the_weapon_is_useless_without():
    arena, bren, orm = duel("longbow", gear=[("arrow", "carried")])
    arena.play(Strike(attacker=bren, target=orm), 15, 3)
    arena.play(Strike(attacker=bren, target=orm), 15, 3)
    assert (arena.damage(orm), arena.log[-1]) == (3, "Bren has no ammunition for Longbow.")


def test_a_thrown_weapon_with_limited_ammo_is_itself_spent():
    arena, bren, orm = duel("dart")
    arena.play(Strike(attacker=bren, target=orm), 15)
    assert items(arena, bren) == ()


def test_a_slow_weapon_must_be_reloaded_between_shots():
    arena, bren, orm = duel("heavy crossbow", gear=[("crossbow bolt", "carried")] * 3)
    for _ in range(2):
        arena.play(Strike(attacker=bren, target=orm), 15, 3)
    assert arena.damage(orm) == 3
    use_move(arena, "Reload", bren)
    arena.play(Strike(attacker=bren, target=orm), 15, 3)
    assert arena.damage(orm) == 6
