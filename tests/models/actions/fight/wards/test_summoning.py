import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.parts import parts
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.fight.wards.summoning import DismissSummons, Summon
from models.content.magic import Summonable
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.encounter.summons import summons_of
from tests.fight_builders import Arena
from tests.magic_builders import Invoke, effect_on


def staged(body="", levels="wizard 5"):
    arena = Arena()
    arena.mage = arena.character(body, name="Ilsa", levels=levels)
    arena.ogre = arena.monster("ogre")
    return arena.start()


@pytest.fixture
def arena():
    return staged()


def summon(arena, choice="Celestial dog", *dice, spell="summon-monster-i", level=2):
    arena.play(Invoke.of(arena.mage, spell, level, choice=choice), *dice)
    return summoned(arena)


def summoned(arena):
    return [figure.creature for figure in arena.fight.order if figure.summoner]


def test_a_summons_acts_just_after_its_caster_for_a_round_a_level(arena):
    (dog,) = summon(arena)
    assert (arena.figure(dog).side, arena.sheet(dog).stat("resist.acid").total) == ("party", 5)
    assert "flat-footed" not in arena.effects(dog)
    assert "Ilsa's" in [w for badge in parts(arena.table).badges for w in badge(arena.table, arena.figure(dog))]
    turns = [arena.next_turn() and arena.acting for _ in range(7)]
    assert turns == [dog, arena.ogre, arena.mage, dog, arena.ogre, arena.mage, arena.ogre]
    assert not arena.table.campaign.find(Creature, dog)


@pytest.mark.parametrize(
    ("spell", "choice", "number"),
    [("summon-monster-ii", "1d3 × Celestial dog", 3), ("summon-natures-ally-iv", "1d4+1 × Wolf", 4)],
)
def test_lower_lists_bring_more(arena, spell, choice, number):
    came = summon(arena, choice, 3, spell=spell)
    assert [figure.creature for figure in arena.fight.order] == [arena.mage, *came, arena.ogre]
    assert len(came) == number


def test_a_creature_off_the_list_is_refused(arena):
    with pytest.raises(MusterError, match="Balor"):
        summon(arena, "Balor")


def test_every_line_of_every_list_can_be_summoned(arena):
    before, library = arena.table, arena.table.library
    lines = {line for spell in library.spells for line in spell.summons}
    for line in lines:
        arena.table = before
        arena.play(Summon(summoner=arena.mage, line=line, rounds=1))
        assert arena.sheet(summoned(arena)[0]).hit_points_left > 0
    assert {each.number for each in summons_of(library.spells["summon-monster-ix"], library)} == {"1", "1d3", "1d4+1"}


def test_augment_summoning_adds_strength_and_constitution():
    arena = staged('feats = ["Spell Focus (conjuration)", "Augment Summoning"]')
    sheet = arena.sheet(summon(arena)[0])
    assert (sheet.score("str"), sheet.score("con")) == (17, 19)


def test_a_good_cleric_is_warned_of_an_evil_summons():
    arena = staged('alignment = "neutral good"', "cleric 3")
    assert summon(arena, "Fiendish hawk")
    assert arena.log[-1] == "Fiendish hawk is evil, which a good cleric or druid may not summon."


def test_a_summons_vanishes_at_no_hit_points_even_in_a_full_attack(arena):
    (dog,) = summon(arena)
    arena.play(Strike(attacker=arena.ogre, target=dog, full=True), 15)
    assert not summoned(arena) and "Celestial dog vanishes." in arena.log


def test_one_that_falls_in_its_own_turn_passes_the_turn_on(arena):
    (dog,) = summon(arena)
    arena.next_turn()
    arena.play(ChangeHitPoints(targets=(dog,), amount=-arena.sheet(dog).hit_points_left))
    arena.next_turn()
    assert arena.acting == arena.ogre and not arena.figure(dog)


def test_dispelling_one_creature_ends_the_whole_casting_and_no_other(arena):
    (first,) = summon(arena)
    pack = [each for each in summon(arena, "1d3 × Celestial dog", 2, spell="summon-monster-ii") if each != first]
    arena.play(Invoke.of(arena.ogre, "dispel-magic", 5, pack[0]), 7)
    assert len(summoned(arena)) == 3
    arena.play(Invoke.of(arena.ogre, "dispel-magic", 5, pack[0]), 8)
    assert summoned(arena) == [first]


def test_the_spells_of_a_dismissed_summons_end_with_it(arena):
    (dog,) = summon(arena)
    arena.play(Invoke.of(dog, "bless", 3, arena.mage))
    arena.play(DismissSummons(creature=dog))
    assert (summoned(arena), arena.effects(arena.mage)) == ([], set())


def test_a_summons_cannot_summon(arena):
    with pytest.raises(MusterError, match="cannot summon"):
        arena.play(Summon(summoner=summon(arena)[0], line=Summonable(creature="wolf")))


def test_a_swarm_stays_two_rounds_after_concentration(arena):
    (swarm,) = summon(arena, "Rat swarm", spell="summon-swarm")
    assert effect_on(arena, swarm, "summoned").ends is None
    arena.play(DismissSummons(creature=swarm, at_once=False))
    assert effect_on(arena, swarm, "summoned").ends == arena.table.campaign.now + 2


def test_a_summons_winks_out_in_antimagic_and_takes_no_turn(arena):
    (dog,) = summon(arena)
    arena.do(add_effect, dog, "antimagic")
    arena.next_turn()
    assert arena.acting == arena.ogre and summoned(arena) == [dog]
    with pytest.raises(MusterError, match="winked out"):
        arena.play(Strike(attacker=arena.ogre, target=dog))


def test_summons_vanish_when_the_fight_ends(arena):
    (dog,) = summon(arena, level=99)
    arena.do(end_fight, Ending())
    assert not arena.table.campaign.find(Creature, dog)


def test_outside_a_fight_the_spell_lies_on_its_caster():
    arena = Arena()
    arena.mage = arena.character(levels="wizard 5")
    arena.play(Invoke.of(arena.mage, "mount", 5, choice="Pony"))
    assert effect_on(arena, arena.mage, "mount").ends == arena.table.campaign.now + 6000
