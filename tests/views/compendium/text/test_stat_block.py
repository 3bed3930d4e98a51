import re
from html import unescape

from models.content.creatures import Monster
from models.content.library import Library
from models.creature.rules import Rulebook
from views.compendium.text.stat_block import StatBlock

RULEBOOK = Rulebook(Library())


def words_of(monster):
    html = re.sub("</t[dh]>|</p>|<br>", " ", StatBlock(monster, RULEBOOK).html)
    return " ".join(unescape(re.sub("<[^>]+>", "", html)).split())


def test_every_number_of_every_creature_has_parts_that_add_up():
    for monster in RULEBOOK.library.creatures:
        block = StatBlock(monster, RULEBOOK)
        assert set(re.findall('href="(number:[^"]+)"', block.html)) == set(block.numbers)
        for label, _, breakdown in block.numbers.values():
            assert sum(part.value for part in breakdown.parts) == breakdown.total, (monster.name, label)


def test_a_full_attack_and_the_defenses_read_as_in_print():
    text = words_of(RULEBOOK.library.creatures["vrock"])
    assert "Claw ×2 +15 (2d6+6) and Bite +13 (1d8+3) and Talon ×2 +13 (1d6+3)" in text
    assert "DR 10/good" in text
    assert "Speed 30 ft, fly 50 ft (average)" in text


def test_a_creature_that_is_a_name_alone_has_a_block():
    assert "Armor class 10" in words_of(Monster(name="Thing"))
