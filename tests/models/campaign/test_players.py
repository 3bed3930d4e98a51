import pytest
from msgspec.structs import replace

from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import NextTurn, StepIn
from models.actions.fight.setup.encounters import write_notes
from models.actions.fight.setup.staging import add_monsters, edit_figures
from models.actions.packing import set_use
from models.campaign.players import board
from models.content.items import Use
from models.core.change import Change
from models.creature.creature import Creature
from models.gear.secret import Secret
from tests.fight_builders import Arena


def staged(lurker_at=None, surprised=False):
    """A character and an ogre; and perhaps a hidden troll, on the initiative given."""
    arena = Arena()
    for creature, count in ((arena.character(), 15), (arena.monster("ogre"), 5)):
        arena.do(set_initiative, [arena.figure(creature).id], count)
        arena.do(edit_figures, [arena.figure(creature).id], "", surprised=surprised)
    if lurker_at:
        troll = arena.figure(troll_id := arena.monster("troll"))
        arena.do(set_initiative, [troll.id], lurker_at)
        arena.do(edit_figures, [troll.id], "", hidden=True)
        arena.troll = troll_id
    return arena.start(flat_footed=True)


def turns(arena, number):
    """What the players see of the order, each time that it changes."""
    seen = []
    while len(seen) < number:
        shown = board(arena.table)
        now = shown.title, shown.acting, shown.upcoming, tuple(each.name for each in shown.order)
        seen += [now] * (now not in seen[-1:])
        arena.next_turn()
    return seen


@pytest.mark.parametrize(("count", "surprised"), [(20, False), (10, False), (1, False), (20, True)])
def test_the_players_see_the_same_turns_with_a_hidden_figure_as_without(count, surprised):
    assert turns(staged(count, surprised), 6) == turns(staged(), 6)


def test_a_hidden_figures_readied_action_does_not_show():
    arena = staged(20)
    arena.play(NextTurn(waiting="ready"))
    before = board(arena.table)
    arena.play(StepIn(figure=arena.figure(arena.troll).id))
    assert board(arena.table) == before


def test_a_foes_notes_numbers_and_buffs_change_nothing_that_the_players_see():
    arena = staged()
    ogre, before = arena.fight.creatures[1], board(arena.table)
    arena.do(write_notes, arena.encounter, "It is the baron")
    arena.do(edit_creature, ogre, "notes", notes="It is the baron")
    for entry in ("mage-armor", "bears-endurance", "shaken"):
        arena.do(add_effect, ogre, entry, 5)
    assert board(arena.table) == before
    assert not any(letter.isdigit() for letter in repr(before.order[1]))


@pytest.mark.parametrize(
    ("damage", "word"),
    [(1, "scratched"), (10, "hurt"), (20, "badly hurt"), (28, "barely standing"), (30, "down"), (45, "down")],
)
def test_a_foes_health_is_in_words(damage, word):
    arena = staged()
    arena.play(ChangeHitPoints(targets=(arena.fight.creatures[1],), amount=-damage))
    assert (board(arena.table).order[1].health, board(arena.table).order[1].conditions) == (word, ())


def test_a_foes_plain_conditions_show_unless_it_is_invisible():
    arena = staged()
    arena.do(add_effect, arena.fight.creatures[1], "prone")
    assert board(arena.table).order[1].conditions == ("prone",)
    arena.do(add_effect, arena.fight.creatures[1], "invisibility", 3)
    assert (board(arena.table).order[1].health, board(arena.table).order[1].conditions) == ("unseen", ())


def test_a_character_shows_its_own_buffs_and_not_what_a_foe_laid_on_it_unseen():
    arena = staged()
    hero, ogre = arena.fight.creatures
    for entry in ("mage-armor", "diseased", "poisoned"):
        arena.do(add_effect, hero, entry, 1)
    charm = arena.do(add_effect, hero, "charm-person", 1).put[0]
    assert board(arena.table).order[0].conditions == ("mage armor",)
    arena.do(lambda table: Change("", (replace(charm, caster=ogre),)))
    assert board(arena.table).order[0].conditions == ("mage armor",)


def test_an_unidentified_item_does_not_show_in_a_characters_hit_points():
    arena = Arena("skill-identify")
    hero = arena.character('gear = ["amulet of health +4"]')
    arena.do(set_use, arena.sheet(hero).items[0].id, Use.WORN)
    assert board(arena.table).order[0].health == "12 / 12"
    arena.do(lambda table: Change("", (Secret(unidentified=True).on(arena.sheet(hero).items[0]),)))
    assert board(arena.table).order[0].health == "10 / 10"


def test_no_gap_in_the_numbers_gives_a_hidden_creature_away():
    arena = Arena()
    encounter = arena.figure(arena.character()).encounter
    arena.do(add_monsters, encounter, arena.table.library.creatures["orc"], 3)
    lurker = next(each.id for each in arena.table.campaign.all(Creature) if each.name == "Orc 2")
    arena.do(edit_figures, [arena.figure(lurker).id], "", hidden=True)
    arena.start()
    assert sorted(each.name for each in board(arena.table).order if not each.friendly) == ["Orc 1", "Orc 2"]
    assert arena.table.creature(lurker).name == "Orc 3"
