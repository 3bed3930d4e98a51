from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.actions.homebrew import add_entry
from models.content.entry import NaturalWeapon
from models.creature.attack_table import row_of
from views.sheet.attack_explanation import explain_attack


def test_an_attacks_notes_keep_their_capitals(document):
    bite = NaturalWeapon(name="Bite", damage="1d6", plus="Con drain")
    document.apply(add_entry, replace(document.library.creatures["wolf"], name="Grave hound", attacks=(bite,)))
    hound = document.apply(add_monster, document.library.creatures.find("grave hound")).put[0].id
    attack = document.table.sheet(hound).attacks[0]
    assert explain_attack(hound, row_of(attack), "attack", document.table).text == "Melee attack; plus Con drain."
