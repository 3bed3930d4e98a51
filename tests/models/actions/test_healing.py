import pytest

from models.actions.casting import cast, use_item
from models.actions.creatures import change_hit_points
from models.campaign.routine import Cast, Target
from models.content.check import faults
from models.content.magic import Healing, Spell
from models.creature.repertoire import Version
from tests.builders import do, empty_table, with_character, with_monster


class Threes:
    def randint(self, least, most):
        return 3


def damage_after(spell, monster, damage, prepared=None, metamagic=()):
    """The damage that a monster has once a 12th-level cleric has cast on it, with every die a 3."""
    body = f"""abilities = {{ wis = 18 }}
    feats = ["Empower Spell", "Maximize Spell"]
    spells = {{ cleric = ["{prepared or spell}"] }}"""
    table, cleric = with_character(body, levels="cleric 12")
    table, who = with_monster(monster, table=table, damage=damage)
    table.dice = Threes()
    casting = Cast(cleric, Version(table.library.spells.find(spell).id, metamagic), "cleric", targets=(Target(who),))
    return do(table, cast, casting).creature(who).damage


@pytest.mark.parametrize(
    ("spell", "monster", "before", "after"),
    [
        ("cure minor wounds", "ogre", 20, 19),
        ("cure light wounds", "ogre", 20, 12),
        ("cure moderate wounds", "ogre", 20, 4),
        ("mass cure light wounds", "ogre", 20, 5),
        ("cure serious wounds", "ogre", 20, 0),
        ("heal", "purple worm", 150, 30),
        ("inflict light wounds", "ogre", 0, 8),
        ("harm", "ogre", 0, 28),
        ("cure light wounds", "mummy", 0, 8),
        ("inflict light wounds", "mummy", 20, 12),
        ("heal", "mummy", 0, 54),
        ("cure light wounds", "iron golem", 20, 20),
        ("inflict light wounds", "iron golem", 20, 20),
        ("cure light wounds", "ogre", 38, 30),
        ("cure light wounds", "ogre", 39, 39),
    ],
)
def test_energy_heals_or_harms_by_what_it_touches_and_does_nothing_for_the_dead(spell, monster, before, after):
    assert damage_after(spell, monster, before) == after


@pytest.mark.parametrize(
    ("words", "feats", "healed"),
    [
        ("empowered", ("empower-spell",), 12),
        ("maximized", ("maximize-spell",), 13),
        ("empowered maximized", ("empower-spell", "maximize-spell"), 17),
    ],
)
def test_metamagic_raises_the_roll(words, feats, healed):
    assert damage_after("cure light wounds", "ogre", 20, f"{words} cure light wounds", feats) == 20 - healed


def test_a_potion_is_rolled_at_its_own_caster_level_and_drunk_in_one_change():
    table, who = with_character('gear = ["potion of cure moderate wounds"]', levels="fighter 5")
    table = do(table, change_hit_points, who, -20)
    table.dice = Threes()
    change = use_item(table, table.sheet(who).items[0].id)
    sheet = table.after(change).sheet(who)
    assert (sheet.creature.damage, sheet.items) == (11, ())
    assert [line.text for line in change.log[1:]] == ["Cure Moderate Wounds rolls 9 (2d8+3: 3, 3).", "Bren heals 9."]


def test_bad_healing_is_pointed_out_by_field():
    spell = Spell(name="Mend", healing=Healing(dice="lots", bonus="casterlevel"))
    assert {fault.field for fault in faults(spell, empty_table().library)} == {"healing.dice", "healing.bonus"}
