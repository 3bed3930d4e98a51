import pytest

from models.actions.fight.setup import staging
from models.actions.fight.setup.throngs import add_throngs, throng_template
from models.actions.fight.skirmish.mustering import marks_of_a_unit, prepare_battle
from models.actions.fight.skirmish.splitting import Split
from models.actions.fight.wards.summoning import Summon
from models.actions.units import add_army, add_monster_units, move_units
from models.content.magic import Summonable
from models.core.change import Change
from models.encounter.records import FOES, Figure
from models.encounter.unit import Army, Unit
from models.houserules.hazards.crowds.staging import add_crowd
from models.houserules.hazards.mobs.breakup import OfferMembers
from tests.builders import do, empty_table, with_character
from tests.fight_builders import Arena
from tests.limits.ways import bring_in, each_of, holds


def crowded(count, *rules):
    """A fight of one orc, and of so many figures in all. The rest have left it."""
    arena = Arena(*rules)
    arena.orc = arena.monster("orc")
    arena.start(flat_footed=True)
    rest = (Figure(id=f"f{n}", encounter=arena.encounter, name="Gone", gone=True) for n in range(count - 1))
    arena.table = arena.table.after(Change("", tuple(rest)))
    return arena


def monsters_join(count):
    arena = crowded(count - 3)
    arena.do(staging.add_monsters, arena.encounter, arena.table.library.creatures["goblin"], 3)


def copies_join(count):
    arena = crowded(count - 3)
    arena.do(staging.add_copies, arena.encounter, arena.orc, 3)


def the_party_joins(count):
    arena = crowded(count - 1)
    arena.table, _ = with_character(table=arena.table)
    arena.do(staging.add_party, arena.encounter)


def a_mob_joins(count):
    arena = crowded(count - 1, "mobs")
    library = arena.table.library
    arena.do(add_throngs, arena.encounter, library.creatures["orc"], throng_template(library), 1, FOES, False)


def a_mob_breaks_up(count):
    arena = crowded(count - 3, "mobs")
    arena.play(OfferMembers(mob=arena.orc, standing=3))
    arena.answer("Add the 3 standing")


def wolves_are_summoned(count):
    arena = crowded(count - 3)
    arena.play(Summon(summoner=arena.orc, line=Summonable(creature="wolf", number="1"), number=3))


def a_unit_splits(count):
    arena = crowded(count - 4)
    arena.do(lambda table: Change("", tuple(marks_of_a_unit(table, arena.orc, table.sheet(arena.orc), 5))))
    arena.play(Split(unit=arena.orc))


def a_crowd_gathers(count):
    arena = crowded(count - 1, "crowds")
    arena.do(add_crowd, arena.encounter)


def two_armies(count):
    table = do(do(empty_table(), add_army, "Red"), add_army, "Blue")
    armies = [army.id for army in table.campaign.all(Army)]
    for army, units in zip(armies, (count - 1, 1), strict=True):
        table = do(table, add_monster_units, army, table.library.creatures["wolf"], units, alone=True)
    return table, armies


def armies_meet(count):
    table, armies = two_armies(count)
    prepare_battle(table, "Battle", armies)


@pytest.mark.parametrize(
    "way",
    [
        monsters_join,
        copies_join,
        the_party_joins,
        a_mob_joins,
        a_mob_breaks_up,
        wolves_are_summoned,
        armies_meet,
        a_unit_splits,
        a_crowd_gathers,
    ],
)
def test_an_encounter_can_have_2000_figures(way):
    holds(way, 2000, "2,000 figures")


def unit_changes_army(count):
    table, (red, blue) = two_armies(count)
    move_units(table, [unit.id for unit in table.campaign.where(Unit, "army", blue)], red)


@each_of(
    mustered=lambda n: two_armies(n + 1),
    moved=unit_changes_army,
    roster=lambda n: bring_in(f"Army,Creature,Units\nRaiders,orc,1000\nRaiders,goblin,{n - 1000}"),
)
def test_an_army_can_have_2000_units(way):
    holds(way, 2000, "2,000 units")


def test_an_encounter_in_a_folder_can_have_2000_figures(by_folder):
    def way(count):
        figures = [{"id": f"f{n}", "encounter": "raid", "name": "Crowd"} for n in range(count)]
        by_folder(encounters=[{"id": "raid", "name": "Raid"}], figures=figures)

    holds(way, 2000, "2,000 figures")
