from models.actions.effects import add_effect
from tests.builders import totals
from tests.models.houserules.duels import against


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
