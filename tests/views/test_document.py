from contextlib import closing
from itertools import count
from random import Random
from shutil import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from models.actions import clock, creatures, effects, items, ledger, packing, rolls
from models.content.items import Design
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.attack_table import row_of
from models.exchange.sheet_json import sheet_json
from models.houserules.registry import RULES
from models.houserules.switches import is_on, switch_rule, table_for
from views.document import Document

COPIES = count()


def some(things, number):
    return things[number % len(things)] if things else None


def toggle_rule(document, number):
    rule = some(list(RULES.values()), number)
    document.act(switch_rule, rule, not is_on(document.campaign, rule))


def toggle_effect(document, number):
    if effect := some(document.sheet.effects, number):
        document.act(effects.switch_effect, effect.id, not effect.active)


def remove_item(document, number):
    if item := some(document.sheet.items, number):
        document.act(items.remove_item, item.id)


def hand_over(document, number):
    if item := some(document.sheet.items, number):
        document.act(packing.move_item, item.id, some(document.creatures(), number).id)


MOVES = [
    lambda d, n: d.select(some(d.creatures(), n).id),
    lambda d, n: d.act(clock.pass_time, 1 + n * n),
    lambda d, n: d.act(clock.rest),
    lambda d, n: d.act(creatures.change_hit_points, d.creature_id, n - 30),
    lambda d, n: d.act(creatures.duplicate_creature, d.creature_id),
    lambda d, n: d.act(creatures.remove_creature, d.creature_id),
    lambda d, n: d.act(creatures.change_race, d.creature_id, some(d.library.races.offered, n).id),
    lambda d, n: d.edit("scores", abilities={"str": n % 20, "dex": n % 17}),
    lambda d, n: d.act(effects.add_effect, d.creature_id, some(["haste", "keen-edge", "barbarian-rage", "shaken"], n)),
    lambda d, n: d.act(
        items.give_item, d.creature_id, Design(item=some(["adventurers-kit", "full-plate", "dagger"], n))
    ),
    lambda d, n: d.act(ledger.receive, d.creature_id, Coins(gp=n)),
    lambda d, n: d.act(ledger.pay, d.creature_id, 37 * n),
    lambda d, n: d.sheet.attacks and d.act(rolls.roll_row, d.creature_id, row_of(d.sheet.attacks[0]), 15),
    toggle_rule,
    toggle_effect,
    remove_item,
    hand_over,
]


def state(document):
    return document.campaign, document.log_page(0, 1000)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(moves=st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 60)), min_size=4, max_size=10))
def test_undo_and_redo_restore_the_exact_state_across_restarts(qapp, sample_path, tmp_path, moves):
    path = copy(sample_path, tmp_path / f"{next(COPIES)}.muster")
    with closing(Document(path, Random(0))) as document:
        history = [state(document)]
        document.changed.connect(lambda _: history.append(state(document)))
        for move, number in moves:
            move(document, number)
            assert sheet_json(document.sheet) == sheet_json(table_for(document.campaign).sheet(document.creature_id))
    with closing(Document(path)) as document:
        for expected in reversed(history):
            assert state(document) == expected
            document.undo()
        assert document.undo_label is None
    with closing(Document(path)) as document:
        for expected in history:
            assert state(document) == expected
            document.redo()


def test_a_refused_action_changes_nothing_and_says_why(qtbot, sample):
    before = state(sample)
    with qtbot.waitSignal(sample.refused) as refusal, qtbot.assertNotEmitted(sample.changed):
        assert sample.act(ledger.pay, sample.creature_id, 10**9) is None
    assert "more than" in refusal.args[0]
    assert (state(sample), sample.undo_label) == (before, None)


def test_removing_the_selected_creature_selects_another(sample):
    sample.act(creatures.remove_creature, sample.creature_id)
    assert sample.sheet.creature.name == "Grusk"


def test_a_record_that_could_not_be_read_again_is_refused(qapp, sample_path, tmp_path):
    path = copy(sample_path, tmp_path / "gems.muster")
    with closing(Document(path)) as document:
        document.apply(items.give_item, document.creature_id, Design(item="emerald", value=2_500_000))
        kept = document.campaign
        with pytest.raises(MusterError, match=r"item cannot be stored: design\.value"):
            document.apply(items.give_item, document.creature_id, Design(item="emerald", value=10**12))
    with closing(Document(path)) as document:
        assert document.campaign == kept
