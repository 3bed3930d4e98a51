"""Whatever is done, undone and redone, and however often the file is reopened, the campaign is what is expected."""

from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from desktop.frame.workspace import PAGES
from models.houserules.flipping import turn_rule
from models.houserules.registry import RULES
from tests.stateful.machine import CampaignMachine
from tests.stateful.moves import MOVES, fight
from tests.stateful.window_machine import WindowMachine

pytestmark = pytest.mark.usefixtures("qapp")
TRIES = 60


def played(machine, sample_path, games, steps):
    """How often each thing took effect. A failure is not shrunk, which would take many minutes."""
    tally = Counter()
    limits = settings(max_examples=games, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(seed(35)(lambda: machine(sample_path, tally)), settings=limits)
    return +tally


def test_random_play_leaves_the_expected_campaign_in_memory_and_in_the_file(sample_path):
    done = played(CampaignMachine, sample_path, games=3, steps=12)
    assert {page for page, _ in done} >= {*PAGES, *MOVES}
    history = {what for page, what in done if page == "History"}
    assert history >= {"undo", "redo", "change after undo", "reopen", "refusal"}


@pytest.mark.filterwarnings("error")
def test_the_window_follows_random_play_on_every_page_without_an_error_or_a_warning(qtbot, sample_path):
    """pytest-qt fails a test on an exception in a slot or an event, and on a warning of Qt's."""
    done = played(WindowMachine, sample_path, games=1, steps=12)
    assert {what for page, what in done if page == "Shown"} == set(PAGES)


@pytest.fixture
def machine(sample_path):
    started = CampaignMachine(sample_path)
    yield started
    started.teardown()


def back_to_the_sample(machine):
    machine.travel("undo", machine.expected.place)


@pytest.mark.parametrize("page", MOVES)
def test_every_move_takes_effect_and_is_undone_and_redone_after_reopening(machine, page):
    """So that no move is there in name only, and always refused."""
    chance = Random(page)
    refused = [move for move in MOVES[page] if not machine.make(page, move, chance)]
    steps = machine.expected.place
    back_to_the_sample(machine)
    machine.reopen()
    machine.travel("redo", steps)
    machine.is_as_expected()
    for move in refused:
        for _ in range(TRIES):
            back_to_the_sample(machine)
            if machine.make(page, move, chance):
                break
    assert [move.__name__ for move in MOVES[page] if not machine.tally[page, move.__name__]] == []


def test_a_fight_is_undone_and_redone_by_whole_turns(machine):
    chance = Random(1)
    for move in (fight.next_turn, fight.attack, fight.type_a_wound, fight.next_turn, fight.attack):
        machine.make("Fight", move, chance)
    machine.travel("undo_turn", 12)
    machine.reopen()
    machine.travel("redo_turn", 12)
    assert machine.tally["History", "undo_turn"] > 1
    assert machine.tally["History", "redo_turn"] > 1


def test_every_house_rule_is_switched_on_and_undone(machine):
    for rule in RULES.values():
        machine.apply(turn_rule, rule, True)
    machine.reopen()
    assert machine.expected.place > 40
    back_to_the_sample(machine)
    machine.is_as_expected()
