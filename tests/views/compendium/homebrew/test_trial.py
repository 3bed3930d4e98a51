import pytest

from models.content.characters import CharacterClass, Feat, Option
from models.content.creatures import Race, Template
from models.content.entry import ExtraDice
from models.content.items import Armor, ItemKind, Property, Weapon
from models.content.magic import Spell
from models.stats.modifier import BonusType, Modifier
from tests.builders import empty_table, with_character
from views.compendium.homebrew.trial import trial

GEAR = 'gear = [{ item = "club", use = "main hand" }, { item = "chain shirt", use = "worn" }]'


def gives(target, value, bonus_type=BonusType.LUCK, when=""):
    return (Modifier(target, bonus_type, value, when=when),)


@pytest.mark.parametrize(
    ("entry", "number", "outcome"),
    [
        (Feat(name="Odd", modifiers=gives("hp", 3)), "Hit points", "10 → 13"),
        (
            Feat(name="Odd", chooses="weapon", modifiers=gives("attack", 1, when="weapon:{choice}")),
            "Club",
            "+1 (1d6) → +2 (1d6)",
        ),
        (Feat(name="Odd", modifiers=gives("damage", 2, when="vs:orc")), "Club", "damage +2 against orc"),
        (Spell(name="Odd", modifiers=gives("ac", 2, BonusType.ARMOR)), "Armor class", "+2 not counted: Chain shirt"),
        (CharacterClass(name="Odd", good_saves=("will",)), "Will", "+0 → +2"),
        (Race(name="Odd", speed=40), "Speed", "30 ft → 40 ft"),
        (Template(name="Odd", adjustments={"str": 4}), "Strength", "10 → 14"),
        (Option(name="Odd", modifiers=gives("initiative", 1)), "Initiative", "+0 → +1"),
        (ItemKind(name="Odd", armor=Armor(bonus=2)), "Armor class", "14 → 12"),
        (ItemKind(name="Odd", weapon=Weapon(damage="1d12")), "Odd", "+1 (1d12)"),
        (Property(name="Odd", dice=(ExtraDice(dice="1d6", label="fire"),)), "Odd club", "+1 (1d6 + 1d6 fire)"),
    ],
)
def test_an_entry_is_tried_on_a_creature_in_the_way_that_its_kind_is_had(entry, number, outcome):
    table, bren = with_character(GEAR)
    assert dict(trial(table, entry, bren).rows)[number].startswith(outcome)


def test_many_skills_that_change_alike_are_one_row():
    table, bren = with_character()
    ((label, outcome),) = trial(table, Feat(name="Odd", modifiers=gives("skill.*", 1)), bren).rows
    assert (label.endswith(" skills"), outcome) == (True, "+1")


def test_with_no_creature_there_is_nothing_to_try():
    assert trial(empty_table(), Feat(name="Odd"), None) is None
