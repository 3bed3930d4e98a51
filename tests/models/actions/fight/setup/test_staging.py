import pytest

from models.actions.clock import rest
from models.actions.companions import add_companion
from models.actions.creatures import add_monster, change_hit_points, duplicate_creature, remove_creature
from models.actions.fight.order.joining import brought_in
from models.actions.fight.setup import encounters, staging
from models.campaign.roster import at_hand, regulars
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.creature import Creature
from models.encounter.records import FOES, Encounter, Figure
from models.gear.item import Item
from tests.builders import with_character
from tests.fight_builders import Arena


def add(arena, name, count=1, **options):
    monster = arena.table.library.creatures.find(name)
    return arena.do(staging.add_monsters, arena.encounter, monster, count, **options)


def names(arena):
    return [arena.fight.name(figure) for figure in arena.fight.figures]


def test_extras_are_numbered_on_from_those_that_are_there():
    arena = Arena()
    for name, count in (("orc", 1), ("orc", 2), ("ogre", 2), ("ogre", 1)):
        add(arena, name, count)
    assert names(arena) == ["Orc", "Orc 2", "Orc 3", "Ogre 1", "Ogre 2", "Ogre 3"]


def test_hit_points_are_average_or_rolled_for_each():
    arena = Arena()
    add(arena, "ogre")
    add(arena, "ogre", 2, rolled=True, dice=(1, 1, 1, 1, 8, 8, 8, 8))
    assert [arena.sheet(each).hit_points_left for each in arena.fight.creatures] == [29, 15, 43]
    arena.do(staging.set_hit_dice, [figure.id for figure in arena.fight.figures], False)
    assert [arena.sheet(each).hit_points_left for each in arena.fight.creatures] == [29] * 3


@pytest.mark.parametrize(("count", "message"), [(0, "at least one"), (2001, "2,000 figures")])
def test_too_few_or_too_many_are_refused(count, message):
    with pytest.raises(MusterError, match=message):
        add(Arena(), "orc", count)


def test_the_party_comes_with_its_companions_and_only_once():
    arena = Arena()
    arena.table, druid = with_character(table=arena.table, levels="druid 1")
    arena.do(add_companion, druid, "animal-companion", arena.table.library.creatures.find("wolf"))
    arena.do(staging.add_party, arena.encounter)
    assert names(arena) == ["Bren", "Wolf"]
    with pytest.raises(MusterError, match="already"):
        arena.do(staging.add_party, arena.encounter)


def test_copies_have_their_own_gear_and_no_wounds():
    arena = Arena()
    arena.table, guard = with_character('gear = ["longsword"]', table=arena.table)
    arena.do(change_hit_points, guard, -3)
    arena.do(staging.add_copies, arena.encounter, guard, 2)
    assert names(arena) == ["Bren 1", "Bren 2"]
    assert [(arena.damage(each), len(arena.sheet(each).items)) for each in arena.fight.creatures] == [(0, 1)] * 2
    assert len(arena.table.campaign.all(Item)) == 3


def test_removing_an_encounter_takes_its_extras_and_leaves_the_campaigns_creatures():
    arena = Arena()
    hero = arena.character()
    add(arena, "orc", 3)
    arena.do(encounters.remove_encounter, arena.encounter)
    campaign = arena.table.campaign
    assert [each.id for each in campaign.all(Creature)] == [hero]
    assert campaign.all(Figure) == campaign.all(Item) == campaign.all(Encounter) == []


def test_a_running_encounter_can_be_neither_removed_nor_reset():
    arena = Arena()
    arena.character()
    arena.start()
    for action in (encounters.remove_encounter, encounters.reset_encounter):
        with pytest.raises(MusterError, match="still running"):
            arena.do(action, arena.encounter)


def test_a_duplicate_shares_the_party_and_has_fresh_extras_of_its_own():
    arena = Arena()
    hero, ogre = arena.character(), arena.monster("ogre")
    arena.start(flat_footed=True).do(change_hit_points, ogre, -5)
    arena.encounter = arena.do(encounters.duplicate_encounter, arena.encounter).put[0].id
    same, other = arena.fight.creatures
    assert (arena.fight.encounter.name, arena.fight.encounter.stage) == ("Test 2", "prepared")
    assert (same, arena.damage(ogre), arena.damage(other), arena.effects(other)) == (hero, 5, 0, set())
    assert [figure.initiative for figure in arena.fight.figures] == [None, None]


def test_extras_are_at_hand_only_while_their_fight_runs():
    arena = Arena()
    hero, orc = arena.character(), arena.monster("orc")
    assert [each.id for each in at_hand(arena.table.campaign)] == [hero]
    arena.start()
    assert [each.id for each in at_hand(arena.table.campaign)] == [hero, orc]
    assert [each.id for each in regulars(arena.table.campaign)] == [hero]


def test_the_partys_rest_does_not_heal_a_prepared_extra():
    arena = Arena()
    ogre = arena.monster("ogre")
    arena.do(change_hit_points, ogre, -9)
    arena.do(rest)
    assert arena.damage(ogre) == 9


def test_an_extra_that_is_kept_outlasts_its_encounter_under_a_name_of_its_own():
    arena = Arena()
    orc = arena.monster("orc")
    arena.do(add_monster, arena.table.library.creatures.find("orc"))
    arena.do(staging.keep_extra, orc)
    arena.do(encounters.remove_encounter, arena.encounter)
    assert [(each.name, each.role) for each in regulars(arena.table.campaign)] == [("Orc 2", "npc"), ("Orc", "npc")]


def test_an_extras_duplicate_and_its_masterless_companion_are_not_lost_from_view():
    arena = Arena()
    arena.table, druid = with_character(table=arena.table, levels="druid 1")
    extra = arena.do(staging.add_copies, arena.encounter, druid).put[0].id
    arena.do(add_companion, extra, "animal-companion", arena.table.library.creatures.find("wolf"))
    arena.do(duplicate_creature, extra)
    arena.do(remove_creature, extra)
    assert [each.role for each in arena.table.campaign.all(Creature)] == ["pc", "npc", "npc"]


def test_removing_the_acting_creature_leaves_no_figure_and_the_fight_goes_on():
    arena = Arena()
    hero, orc = arena.character(), arena.monster("orc")
    arena.start().do(remove_creature, hero)
    arena.next_turn()
    assert (arena.fight.creatures, arena.acting) == ([orc], orc)


def test_those_who_join_a_running_fight_roll_initiative_and_are_flat_footed():
    arena = Arena()
    arena.character()
    arena.start()
    orc = arena.table.library.creatures.find("orc")
    joined = arena.do(lambda t: brought_in(t, staging.add_monsters(t, arena.encounter, orc, 2), hidden=True), dice=[7])
    assert [figure.initiative for figure in arena.fight.order] == [20, 7, 7]
    assert arena.effects(arena.fight.creatures[1]) == {"flat-footed"}
    assert {line.hidden for line in joined.log} == {True}


def test_treasure_is_typed_as_coins_or_as_items():
    arena = Arena()
    for typed in ("100 gp 5 sp", "20", "3 potions of cure light wounds", "+1 longsword"):
        arena.do(encounters.add_treasure, arena.encounter, typed)
    encounter = arena.fight.encounter
    assert (encounter.coins, [each.count for each in encounter.treasure]) == (Coins(gp=120, sp=5), [3, 1])
    for typed in ("", "frobnitz", "9" * 300, "1 " * 40 + "x"):
        with pytest.raises(MusterError):
            arena.do(encounters.add_treasure, arena.encounter, typed)


def test_a_side_with_creatures_cannot_be_removed_and_needs_a_name():
    arena = Arena()
    arena.monster("orc")
    with pytest.raises(MusterError, match="has creatures"):
        arena.do(encounters.remove_side, arena.encounter, FOES)
    with pytest.raises(MusterError, match="needs a name"):
        arena.do(encounters.edit_side, arena.encounter, FOES, name=" ")
