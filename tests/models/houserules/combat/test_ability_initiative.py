from models.actions.fight.order.turns import StartFight
from models.houserules.combat.ability_initiative import name_ability
from tests.fight_builders import Arena


def test_initiative_uses_the_ability_named_for_a_combatant_before_its_sides():
    arena = Arena("ability-initiative")
    body = 'abilities = { wis = 18, cha = 6 }\nfeats = ["Improved Initiative"]'
    bren, ada = arena.character(body), arena.character(body, name="Ada")
    arena.do(name_ability, arena.encounter, "party", "wis")
    arena.do(name_ability, arena.encounter, arena.figure(ada).id, "cha")
    arena.play(StartFight(encounter=arena.encounter), 10, 10)
    assert (arena.figure(bren).initiative, arena.figure(ada).initiative) == (18, 12)
