import pytest
from msgspec.structs import replace

from models.actions.creatures import put_attack_row
from models.actions.items import remove_item
from models.creature.attack_table import attack_of, attack_table, pinned_rows, row_of
from models.creature.situation import read_situation
from tests.builders import do, empty_table, sheet_of, with_character, with_monster

SWORD = 'gear = [{ item = "longsword", use = "main hand" }]'


def proposed(sheet):
    return [row.title for row in attack_table(sheet) if row.origin == "proposed"]


def test_nothing_is_proposed_that_changes_nothing():
    assert proposed(sheet_of(SWORD)) == []


@pytest.mark.parametrize(
    ("body", "head", "title"),
    [
        (f"abilities = {{ str = 14 }}\n{SWORD}", {}, "Longsword (two hands)"),
        (f'abilities = {{ str = 13 }}\nfeats = ["Power Attack"]\n{SWORD}', {}, "Longsword (power attack 1)"),
        (SWORD.replace("longsword", "+1 dragon bane longsword"), {}, "+1 dragon bane longsword (against dragon)"),
        (SWORD, {"race": "dwarf"}, "Longsword (against orc)"),
        (SWORD, {"levels": "paladin 1"}, "Longsword (smite evil)"),
        (SWORD, {"levels": "barbarian 1"}, "Longsword (barbarian rage)"),
        ("", {"levels": "monk 1"}, "Unarmed strike (flurry of blows)"),
        ("", {"levels": "rogue 1"}, "Unarmed strike (sneak attack)"),
        (f'effects = [{{ name = "bless", active = false }}]\n{SWORD}', {}, "Longsword (with bless (CL 1))"),
    ],
)
def test_what_gear_feats_and_features_make_different_is_proposed(body, head, title):
    assert proposed(sheet_of(body, **head)) == [title]


def test_every_monsters_row_gives_back_the_attack_that_it_stands_for():
    table = empty_table()
    for monster in table.library.creatures:
        with_it, creature = with_monster(monster.name, table=table)
        sheet = with_it.sheet(creature)
        for attack in sheet.attacks:
            again = attack_of(sheet, row_of(attack))
            assert (monster.name, again.bonuses, again.damage) == (monster.name, attack.bonuses, attack.damage)


def test_a_pinned_row_is_printed_and_goes_with_its_weapon():
    table, bren = with_character(SWORD)
    sword = row_of(table.sheet(bren).attacks[0])
    charge = replace(sword, situation=read_situation(["charging"], table.library), name="Charge", pinned=True)
    table = do(
        do(table, put_attack_row, bren, charge), put_attack_row, bren, replace(charge, name="Loose", pinned=False)
    )
    assert [(row.title, row.attack.bonuses) for row in pinned_rows(table.sheet(bren))] == [
        ("Longsword", (1,)),
        ("Charge", (3,)),
        ("Unarmed strike", (1,)),
    ]
    assert [row.title for row in attack_table(do(table, remove_item, sword.arm).sheet(bren))] == ["Unarmed strike"]
