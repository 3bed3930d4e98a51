import pytest

from models.actions.clock import rest
from models.actions.creatures import remove_creature
from models.actions.routines import add_routine, drop_the_gone, rehearse, run_routine, set_casts
from models.campaign.routine import Cast, Routine, Target
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.store.rows import TABLE_NAMES, Rows
from tests.builders import do, with_character
from tests.spell_builders import casting, effects_on, item_of, with_caster


@pytest.fixture
def morning():
    table, ilsa = with_caster("wizard 5", '["mage armor x2", "haste"]', 'gear = ["wand of shield"]')
    table, bren = with_character(table=table)
    casts = (
        casting(table, ilsa, "mage-armor", ilsa),
        casting(table, ilsa, "mage-armor", bren),
        casting(table, ilsa, "haste", ilsa, bren),
        Cast(ilsa, Version("shield"), item=item_of(table, ilsa).id),
    )
    table = do(table, add_routine, "Morning", casts)
    return table, table.campaign.all(Routine)[0], ilsa, bren


def test_a_routine_casts_everything_and_again_after_a_rest(morning):
    table, routine, ilsa, bren = morning
    table = do(do(do(table, run_routine, routine.id), rest), run_routine, routine.id)
    assert set(effects_on(table, ilsa)) == {"mage-armor", "haste", "shield"}
    assert (len(table.sheet(bren).effects), item_of(table, ilsa).charges_used) == (2, 2)


def test_a_routine_that_runs_short_casts_nothing_and_names_the_casting(morning):
    table, routine, _, _ = morning
    table = do(table, set_casts, routine.id, (*routine.casts, routine.casts[0]))
    message = "nothing of Morning was cast. Casting 5, Mage Armor: Ilsa has already cast Mage Armor"
    with pytest.raises(MusterError, match=message):
        run_routine(table, routine.id)


def test_castings_on_a_creature_that_is_gone_are_reported_and_can_be_dropped(morning):
    table, routine, ilsa, bren = morning
    table = do(table, remove_creature, bren)
    assert [bool(fault) for fault in rehearse(table, routine)[1]] == [False, True, True, False]
    table = do(table, drop_the_gone, routine.id)
    assert [cast.targets for cast in table.campaign.all(Routine)[0].casts] == [(Target(ilsa),), (Target(ilsa),), ()]
    assert "haste" in effects_on(do(table, run_routine, routine.id), ilsa)


def test_castings_go_with_their_caster_and_items(morning):
    table, routine, ilsa, _ = morning
    table = do(do(table, remove_creature, ilsa), drop_the_gone, routine.id)
    with pytest.raises(MusterError, match="no castings"):
        run_routine(table, routine.id)


def test_a_routine_and_the_slots_that_it_spent_are_stored_whole(morning):
    table, routine, ilsa, _ = morning
    rows = Rows()
    for record in (routine, do(table, run_routine, routine.id).creature(ilsa)):
        assert rows.record(TABLE_NAMES[type(record)], rows.fields(record)) == record
