import pytest
from msgspec.structs import replace

from models.core.names import slug
from models.creature.spell_like import innate_spell, innate_spells
from tests.models.creature.test_monsters import CREATURES, typical


@pytest.mark.parametrize(
    ("name", "spell", "uses", "caster_level", "dc"),
    [
        ("aboleth", "mirage-arcana", None, 16, 18),
        ("ooze mephit", "acid-arrow", 1, 3, 0),
        ("storm giant", "chain-lightning", 1, 15, 18),
        ("unicorn", "neutralize-poison", 1, 8, 21),
        ("janni", "reduce-person", 2, 6, 13),
        ("gynosphinx", "symbol-of-sleep", 1, 18, 22),
        ("triton", "summon-natures-ally-iv", 1, 7, 0),
        ("pit fiend", "wish", 1, 20, 0),
    ],
)
def test_a_spell_like_ability_has_its_printed_uses_caster_level_and_dc(name, spell, uses, caster_level, dc):
    found = innate_spell(typical(name), spell)
    assert (found.pool and found.pool.size, found.caster_level.total) == (uses, caster_level)
    assert not dc or found.dc.total == dc


@pytest.mark.parametrize(("alignment", "spell"), [("chaotic good", "holy-smite"), ("chaotic evil", "unholy-blight")])
def test_a_titan_has_the_abilities_of_its_alignment(alignment, spell):
    titan = typical("titan")
    known = {each.spell.id for each in innate_spells(titan.but(replace(titan.creature, alignment=alignment)))}
    assert known & {"holy-smite", "unholy-blight"} == {spell}


def test_every_pool_that_is_named_for_a_spell_is_spent_by_it():
    features = [(each.id, feature) for each in CREATURES for feature in each.features if "spell-like" in feature.tags]
    spells = typical("titan").library.spells
    idle = [
        (name, pool.name)
        for name, feature in features
        for pool in feature.pools
        if slug(pool.name) in spells and all(given.pool != pool.name for given in feature.spell_like)
    ]
    assert idle == []
