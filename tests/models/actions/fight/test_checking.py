from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.fight.checking import RollForAll, checks_for
from models.actions.items import give_item
from models.actions.rolls import roll_check
from models.campaign.combat import FightParts
from models.content.items import Design
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.checks import Check
from models.houserules.fields import odds, skill_check
from tests.fight_builders import Arena


def pair(*rules):
    arena = Arena(*rules)
    return arena, (arena.character(), arena.character(name="Ilsa", race="elf"))


def test_hidden_rolls_are_logged_best_last_each_with_its_breakdown():
    arena, both = pair()
    log = arena.play(RollForAll(creatures=both, key="skill.spot", dc=15), 9, 13).log
    assert [line.text for line in log] == [
        "Ilsa, Spot: 15 (13+2) against DC 15: success.",
        "Bren, Spot: 9 (9+0) against DC 15: failure.",
        "Spot against DC 15: success for Ilsa 15; failure for Bren 9.",
    ]
    assert all(line.hidden for line in log)
    assert "\n+2 " in log[0].detail


def test_a_natural_20_makes_a_save_but_not_a_check():
    arena, both = pair()
    chances = [checks_for(arena.table, both[:1], key, 40)[0].chance() for key in ("save.will", "skill.listen")]
    assert chances == [Fraction(1, 20), 0]


def test_the_untrained_do_not_roll_a_skill_that_needs_training():
    arena, both = pair()
    with pytest.raises(MusterError, match="none of them can try"):
        arena.play(RollForAll(creatures=both, key="skill.spellcraft"))


def test_a_heavy_load_gives_disadvantage_under_strength_load():
    arena, (bren, _) = pair("strength-load")
    while not arena.sheet(bren).load.burden.disadvantage:
        arena.do(give_item, bren, Design(item="torch"), 10)
    assert checks_for(arena.table, [bren], "check.wis", 11)[0].chance() == Fraction(1, 4)
    assert "4 (the worse of 18 and 4" in arena.play(RollForAll(creatures=(bren,), key="check.wis"), 18, 4).log[0].text
    assert "4 (the worse of 18 and 4" in arena.do(roll_check, bren, "check.wis", dice=(18, 4)).log[0].text


def test_a_roll_from_the_sheet_or_in_secret_asks_no_player_for_a_die():
    arena, both = pair()
    arena.do(lambda table: Change("", (replace(table.campaign.info, own_dice=True),)))
    assert arena.do(roll_check, both[0], "save.fort", dice=(7,)).log[0].text == "Bren, Fortitude: 9 (7+2)."
    assert arena.play(RollForAll(creatures=both, key="skill.spot")).log
    assert arena.prompt is None


def test_a_rule_that_changes_checks_reaches_those_of_the_sheet_and_of_other_rules():
    arena, (bren, _) = pair()
    lucky = FightParts(adjustments=((Check, lambda table, check: replace(check, bonus=check.bonus.plus("Luck", 3))),))
    arena.table.ruleset = arena.table.ruleset.fighting(lucky)
    assert odds(skill_check(arena.table, bren, "heal", 15)) == "Heal +3 against DC 15: 45%"
    assert arena.do(roll_check, bren, "skill.heal", dice=(7,)).log[0].text == "Bren, Heal: 10 (7+3)."
