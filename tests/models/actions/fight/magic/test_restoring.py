"""The restoration spells."""

from models.actions.effects import add_effect
from models.actions.fight.health.afflictions import tally
from models.actions.fight.health.wound_moves import Afflict
from tests.models.actions.fight.magic.casters import Duel


def test_lesser_restoration_cures_the_score_chosen_and_eases_exhaustion():
    table = Duel("lesser restoration", "cleric 5")
    bren = table.character()
    for ability in ("str", "dex"):
        table.play(Afflict(creature=bren, loss="damage", dice="4", ability=ability))
    table.do(add_effect, bren, "exhausted")
    table.do(add_effect, bren, "ray-of-enfeeblement")
    table.cast(bren)
    assert table.prompt.options == ("Str damage", "Dex damage", "Ray of Enfeeblement")
    table.answer("Dex damage", 3)
    assert table.table.creature(bren).ability_damage == {"str": 4, "dex": 1}
    assert table.effects(bren) == {"fatigued", "ray-of-enfeeblement"}


def test_restoration_gives_back_all_that_one_score_was_drained_of():
    table = Duel("restoration", "cleric 7")
    table.play(Afflict(creature=(bren := table.character()), loss="drain", dice="4", ability="con"))
    table.cast(bren)
    assert tally(table.table, bren, "ability-drained", "con").level == 0
