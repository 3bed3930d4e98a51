from models.actions.fight.attack.strike import Strike
from models.houserules.combat.split_full_attack import attack_with_move
from tests.models.houserules.duels import against, bonuses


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
