from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.parts import adjusted, parts
from models.campaign.combat import TurnMenu
from tests.fight_builders import Arena


def begun(body=""):
    arena = Arena("basic-actions")
    bren, orc = arena.character(body), arena.monster("orc")
    return arena.start(), bren, orc


def take(arena, label, *dice, **values):
    action = next(move.action for move in parts(arena.table).moves if move.action.label == label)
    return arena.do(action.perform, values, dice=dice)


def test_the_menu_is_the_seven_actions_and_then_the_bookkeeping():
    arena, bren, _ = begun()
    usual = (("Turn", "Next turn"), ("Attack", "Attack"), ("Attack", "Full attack"), ("Magic", "Cast a spell…"))
    moves = tuple((move.group, move.action.label) for move in parts(arena.table).moves)
    labels = [label for _, label in adjusted(arena.table, TurnMenu(usual + moves, bren)).entries]
    assert labels[:8] == [
        "Attack",
        "Cast a spell…",
        "Disengage",
        "Hide",
        "Hustle",
        "Search",
        "Use an item",
        "Next turn",
    ]
    assert "Full attack" not in labels


def test_hiding_is_against_each_foes_spot():
    arena, bren, _ = begun()
    take(arena, "Hide", 10, 9, actor=bren)
    assert arena.log[-1] == "Bren is seen by Orc."
    take(arena, "Hide", 10, 8, actor=bren)
    assert (arena.log[-1], arena.figure(bren).used) == ("No foe sees Bren.", ("hiding",))


def test_disengaging_lasts_until_the_next_turn():
    arena, bren, _ = begun()
    take(arena, "Disengage", actor=bren)
    assert ("60 ft" in arena.log[-1], arena.figure(bren).used) == (True, ("disengaged",))
    arena.next_turn()
    arena.next_turn()
    assert arena.figure(bren).used == ()


def test_a_potion_is_drunk():
    arena, bren, _ = begun('gear = ["potion of cure light wounds"]')
    arena.play(ChangeHitPoints(targets=(bren,), amount=-8))
    take(arena, "Use an item", 4, actor=bren, item=arena.sheet(bren).items[0].id)
    assert (arena.damage(bren), arena.sheet(bren).items) == (3, ())
