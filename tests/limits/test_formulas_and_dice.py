from models.actions import dice_box
from models.actions.creatures import add_modifier, edit_creature
from models.actions.homebrew import add_entry
from models.content.characters import Feat
from models.content.entry import ExtraDice, Pool
from models.stats.modifier import BonusType, Modifier
from tests.builders import character_file, do, empty_table
from tests.limits.ways import bring_in, each_of, extra, holds, homebrew, on_bren


def formula(length):
    return ("1" + " + 1" * 124 + "+").ljust(length, "1")


def bonus(length):
    return f'[{{ target = "ac", type = "luck", value = "{formula(length)}" }}]'


def luck(length):
    return Modifier("ac", BonusType.LUCK, formula(length), source="Luck")


@each_of(
    own_modifier=lambda n: on_bren(add_modifier, luck(n)),
    own_pool=lambda n: on_bren(edit_creature, "pools", pools=(Pool(name="Luck", size=formula(n)),)),
    homebrew=lambda n: do(empty_table(), add_entry, Feat(name="Odd", modifiers=(luck(n),))),
    pack=lambda n: bring_in(f'[[feat]]\nname = "Odd"\nmodifiers = {bonus(n)}'),
    character_file=lambda n: bring_in(character_file(f"modifiers = {bonus(n)}")),
    its_homebrew=lambda n: bring_in(character_file(f'[[homebrew.feat]]\nname = "Odd"\nmodifiers = {bonus(n)}')),
    dice_box=lambda n: do(empty_table(), dice_box.roll_dice, formula(n)),
)
def test_a_formula_can_have_500_characters(way):
    holds(way, 500, "500 characters")


def test_a_formula_in_a_folder_can_have_500_characters(by_folder):
    def modifiers(length):
        return [{"target": "ac", "type": "luck", "value": formula(length)}]

    holds(lambda n: by_folder(creatures=extra(modifiers=modifiers(n))), 500, "500 characters")
    holds(lambda n: by_folder(homebrew=homebrew("feat", modifiers=modifiers(n))), 500, "500 characters")


@each_of(
    dice_box=lambda n: do(empty_table(), dice_box.roll_dice, f"{n}d6"),
    sum_of_rolls=lambda n: do(empty_table(), dice_box.roll_dice, f"500d6 + {n - 500}d4"),
    homebrew=lambda n: do(empty_table(), add_entry, Feat(name="Odd", dice=(ExtraDice(dice=f"{n}d6"),))),
    pack=lambda n: bring_in(f'[[spell]]\nname = "Odd"\nrolls = "{n}d6"'),
)
def test_a_roll_can_have_1000_dice(way):
    holds(way, 1000, "1,000 dice")


def test_a_roll_in_a_folder_can_have_1000_dice(by_folder):
    holds(lambda n: by_folder(homebrew=homebrew("spell", rolls=f"{n}d6")), 1000, "1,000 dice")
