import pytest

from models.actions.effects import add_effect
from models.actions.fight.setup.staging import add_figures
from models.core.clock import MINUTE
from models.core.errors import MusterError
from models.encounter.records import PARTY
from models.houserules.crafting.rituals.afflictions import _CURES
from tests.builders import do, empty_table, with_character
from tests.desk_builders import lines, setting, use
from tests.fight_builders import Arena

RITUAL = "Perform a ritual"


def ritualist(body="", level=13, feats='"Ritual Caster"', effects=()):
    body = f"feats = [{feats}]\ncoins = {{ gp = 5000 }}\n{body}"
    table, who = with_character(body, rules=["rituals"], levels=f"fighter {level}")
    for effect in effects:
        table = do(table, add_effect, who, effect, 3)
    return table, who


def test_every_spell_and_affliction_in_the_table_exists():
    library = empty_table("rituals").library
    assert not [name for spell, ills in _CURES.items() for name in (spell, *ills) if library.lasting(name).retired]


@pytest.mark.parametrize(
    ("effect", "level", "gold"),
    [
        ("bestow-curse", 5, 375),
        ("poisoned", 5, 375),
        ("diseased", 5, 375),
        ("negative-level", 7, 800),
        ("feeblemind", 9, 1125),
        ("stoneskin", 5, 375),
    ],
)
def test_a_ritual_needs_twice_the_spells_level_less_1_and_takes_10_minutes_and_a_scrolls_price(effect, level, gold):
    with pytest.raises(MusterError, match=f"needs character level {level}"):
        use(ritualist(level=level - 1, effects=[effect])[0], RITUAL)
    before, who = ritualist(level=level, effects=[effect])
    table = use(before, RITUAL)
    assert (table.sheet(who).effects, table.creature(who).coins.gp) == ((), 5000 - gold)
    assert table.campaign.now - before.campaign.now == 10 * MINUTE


def test_lesser_restoration_cures_1d4_of_one_ability_and_restoration_all():
    table, who = ritualist("ability_damage = { str = 6, dex = 2 }", effects=["negative-level"])
    assert lines(table, "Rituals", "Afflictions")[0][1:] == ("Str damage 6", "Lesser Restoration", "3", "150 gp")
    left = use(table, RITUAL, affliction="str").creature(who).ability_damage
    assert 2 <= left["str"] <= 5
    assert left["dex"] == 2
    sheet = use(table, RITUAL, affliction="all").sheet(who)
    assert (sheet.creature.ability_damage, sheet.effects) == ({}, ())


def test_it_takes_the_feat_or_by_a_setting_a_heal_check():
    table, who = ritualist(feats="", effects=["poisoned"])
    with pytest.raises(MusterError, match="Ritual Caster"):
        use(table, RITUAL)
    table = setting(table, "rituals", "by", "heal")
    failed, cured = (use(table, "Treat an affliction", dc=14, die=die) for die in (13, 14))
    assert (len(failed.sheet(who).effects), cured.sheet(who).effects, cured.creature(who).coins.gp) == (1, (), 5000)


def test_no_ritual_is_performed_in_a_fight():
    table, who = ritualist(effects=["blinded"])
    arena = Arena(table=table)
    arena.do(add_figures, arena.encounter, [who], PARTY)
    with pytest.raises(MusterError, match="is in a fight"):
        use(arena.start().table, RITUAL)
