"""The row for a large fight: from the key that ends a turn to the end of the repaint."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_figures, add_monsters
from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.core.change import Change
from models.creature.creature import Creature
from models.encounter.records import FOES, PARTY, Encounter
from models.exchange.sample import sample_campaign
from models.houserules.switches import table_for
from models.store.campaign_file import create_campaign
from tests.benchmarks.timing import percentile, timed, within
from tests.benchmarks.windows import opened, settle
from tests.builders import do

FIGURES = 200
ROUNDS = 2  # in the first, each figure stops being flat-footed
ARMY = (("dwarf", 40, PARTY), ("goblin", 40, FOES), ("wolf", 20, FOES), ("ogre", 12, FOES), ("troll", 4, FOES))


def large_fight(figures=FIGURES):
    """The sample campaign as a fight begins: its party and their allies against an army, filled out with orcs."""
    table = do(table_for(Campaign(sample_campaign().put), Random(1)), add_encounter, "The ford")
    encounter = table.campaign.all(Encounter)[-1].id
    table = do(table, add_figures, encounter, [c.id for c in table.campaign.where(Creature, "role", "pc")], PARTY)
    for name, count, side in ARMY:
        table = do(table, add_monsters, encounter, table.library.creatures.find(name), count, side)
    orcs = figures - len(Fight.of(table.campaign, encounter).figures)
    table = do(table, add_monsters, encounter, table.library.creatures.find("orc"), orcs)
    return Change("", tuple(do(table, perform, StartFight(encounter=encounter)).campaign))


def turn_times(window, turns, clock=timed):
    board = window.workspace.page("Encounter").fight.board

    def next_turn():
        QTest.keyClick(board, Qt.Key.Key_N)
        settle()

    return [clock(next_turn) for _ in range(turns)]


def next_turn_row(path):
    create_campaign(path, large_fight())
    with opened(path) as window:
        times = turn_times(window, ROUNDS * FIGURES)
        assert Fight.now(window.document.campaign).encounter.round == ROUNDS + 1
    return within(f"Next turn with {FIGURES} figures, at the 95th percentile", percentile(times, 95), 33)
