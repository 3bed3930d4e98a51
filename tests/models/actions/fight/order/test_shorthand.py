import pytest

from models.actions.fight.attack.strike import Strike
from models.actions.fight.order.shorthand import Faces, Initiative, deal, read_shorthand
from models.actions.fight.play import perform
from models.core.errors import MusterError
from models.encounter.records import PARTY
from tests.fight_builders import Arena


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("-12", "12 damage"),
        (" − 12  Fire ", "12 fire damage"),
        ("-12elec", "12 electricity damage"),
        ("-7n", "7 nonlethal damage"),
        ("-4 cold", "4 cold damage"),
        ("-4 cold iron, good", "4 cold iron good damage"),
        ("-2d6+3 slashing silver", "2d6+3 slashing silver damage"),
        ("-5 weapon damage", "5 weapon damage"),
        ("+1d8 + 3", "1d8+3 healing"),
    ],
)
def test_damage_and_healing_are_read_as_people_type_them(typed, meant):
    assert str(read_shorthand(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("14", Faces((14,))),
        ("14 3, 19", Faces((14, 3, 19), full=True)),
        ("14f", Faces((14,), full=True)),
        ("i", Initiative()),
        ("i -2", Initiative(-2)),
        ("init group", Initiative(grouped=True)),
    ],
)
def test_dice_and_initiative_are_read(typed, meant):
    assert read_shorthand(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("27", "for damage, type -27"),
        ("-0", "changes nothing"),
        ("-3 f", "could be fire or force"),
        ("-3 firre", 'did you mean "fire"'),
        ("-3 fire slashing", "one after the other"),
        ("+3 fire", "begins with a minus"),
        ("-5000d6", "at most"),
        ("ouch", "type -12 for damage"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(MusterError, match=cause):
        read_shorthand(typed)


@pytest.mark.parametrize(("typed", "taken"), [("-6", 6), ("-6 slashing", 1), ("-6 bludgeoning", 6), ("-6 cold", 0)])
def test_bare_damage_is_taken_whole_and_a_kind_meets_the_defenses(typed, taken):
    arena = Arena()
    skeleton = arena.monster("troll skeleton")
    arena.do(deal, (skeleton,), read_shorthand(typed))
    assert arena.damage(skeleton) == taken


def test_dice_are_rolled_once_for_all_and_logged():
    arena = Arena()
    ogres = arena.monster("ogre"), arena.monster("ogre")
    arena.do(deal, ogres, read_shorthand("-2d6+3"), dice=(6, 1))
    assert [arena.damage(ogre) for ogre in ogres] == [10, 10]
    assert "2d6+3 damage: 10." in arena.log


def test_the_dice_typed_for_a_full_attack_are_not_spent_on_the_targets_saves():
    arena = Arena()
    ghoul, ogre = arena.monster("ghoul"), arena.monster("ogre", PARTY)
    arena.start()
    arena.do(perform, Strike(attacker=ghoul, target=ogre, full=True), (18, 2, 3))
    assert any("Fortitude" in line for line in arena.log)
    assert [line.partition("(")[2][:2] for line in arena.log if " attacks " in line] == ["18", "2+", "3+"]
