import pytest

from models.actions.items import give_item
from models.content.items import Design
from models.core.errors import MusterError
from models.houserules.crafting.skill_identify import RULE
from models.houserules.switches import switch_rule
from tests.builders import attack_with, do, with_character
from tests.desk_builders import lines, use
from views.printing.subject import Subject

HIDE, IDENTIFY = "Hide what an item is", "Identify an item"


def holding(item, how="main hand", levels="wizard 1", **secret):
    body = f'skills = {{ spellcraft = 20 }}\ngear = [{{ item = "{item}", use = "{how}" }}]'
    table, who = with_character(body, rules=["skill-identify"], levels=levels)
    return use(table, HIDE, **secret), who


def printed(table, who):
    return Subject.at(table, table.sheet(who)).sheet


def names(sheet):
    return [each.name for each in sheet.fitted]


def test_print_shows_an_unidentified_weapon_without_its_magic_and_the_window_keeps_the_truth():
    table, who = holding("+2 flaming dagger")
    known, true = attack_with(printed(table, who), "dagger"), attack_with(table.sheet(who), "dagger")
    assert (known.name, known.bonuses_text, known.damage_text) == ("Masterwork dagger", "+1", "1d4")
    assert true.bonuses_text == "+2"
    assert table.ruleset.notes_on(table.sheet(who).items[0]) == "unidentified"
    assert names(printed(do(table, switch_rule, RULE, False), who)) == ["Masterwork dagger"]


@pytest.mark.parametrize(
    ("item", "name"),
    [
        ("cloak of resistance +2", "Cloak"),
        ("winged boots", "Boots"),
        ("wand of fireball", "Wand"),
        ("potion of cure light wounds", "Potion"),
        ("+1 flaming/+2 keen two-bladed sword", "Masterwork two-bladed sword"),
        ("flame tongue", "Masterwork longsword"),
    ],
)
def test_an_unidentified_item_has_a_plain_name_its_weight_and_no_magic(item, name):
    table, who = holding(item, "worn" if "cloak" in item else "carried")
    sheet = printed(table, who)
    assert (names(sheet), sheet.stat("save.fort").total, sheet.pools) == ([name], 0, ())
    assert sheet.load.weight == table.sheet(who).load.weight


def test_no_magic_item_of_the_compendium_shows_its_magic_while_unidentified():
    empty, who = with_character(rules=["skill-identify"])
    for kind in (kind for kind in empty.library.items if kind.magic and kind.built_on and not kind.contents):
        table = use(do(empty, give_item, who, Design(item=kind.id), reason="a test"), HIDE)
        (seen,) = printed(table, who).fitted
        assert not (seen.gear.kind.magic or seen.gear.enhancement or seen.gear.properties), kind.name


@pytest.mark.parametrize(
    ("die", "name", "notes"),
    [
        (4, "Old knife", ""),
        (5, "+1 flaming dagger", ""),
        (14, "+1 flaming dagger", ""),
        (15, "+1 flaming dagger", "+1 flaming dagger: cursed (bites)"),
    ],
)
def test_dc_15_plus_caster_level_reveals_powers_and_10_more_the_curse(die, name, notes):
    table, who = holding("+1 flaming dagger", plain_name="Old knife", curse="bites")
    assert lines(table, "Identify", "Magic items")[0][-1] == "25 / 35"
    sheet = printed(use(table, IDENTIFY, die=die), who)
    assert (names(sheet), sheet.creature.notes) == ([name], notes)


def test_a_cursed_item_passes_for_another_until_its_curse_is_found():
    table, who = holding("cursed -2 sword", passes_for="+2 longsword")
    table = use(table, "Reveal what an item is")
    assert names(printed(table, who)) == ["+2 longsword"]
    assert names(printed(use(table, "Reveal what an item is", curse=True), who)) == names(table.sheet(who))


def test_an_unidentified_potion_does_not_join_a_stack_of_known_ones():
    table, who = holding("potion of cure light wounds", "carried")
    table = do(table, give_item, who, table.sheet(who).items[0].design)
    assert names(printed(table, who)) == ["Potion", "Potion of cure light wounds"]


def test_the_untrained_cannot_try():
    table, _ = with_character('gear = ["+1 dagger"]', rules=["skill-identify"])
    with pytest.raises(MusterError, match="trained in Spellcraft"):
        use(use(table, HIDE), IDENTIFY)
