from models.actions.routines import run_routine
from models.advancement.problems import problems
from models.campaign.campaign import Campaign
from models.campaign.roster import STASH
from models.campaign.routine import Routine
from models.creature.creature import Creature
from models.exchange.sample import sample_campaign
from models.houserules.switches import table_for
from tests.builders import do

TABLE = table_for(Campaign(sample_campaign().put))
WHO = {creature.name: creature.id for creature in TABLE.campaign.all(Creature)}


def test_everyone_in_the_sample_is_legal_and_finished():
    assert {name: found for name, who in WHO.items() if who != STASH and (found := problems(TABLE.sheet(who)))} == {}


def test_its_routine_runs():
    table = do(TABLE, run_routine, TABLE.campaign.all(Routine)[0].id)
    assert (TABLE.sheet(WHO["Grusk"]).attacks[0].bonuses, table.sheet(WHO["Grusk"]).attacks[0].bonuses) == (
        (13, 8),
        (17, 17, 12),
    )
