from random import Random

import pytest
from msgspec.structs import replace

from models.actions.clock import rest
from models.actions.creatures import edit_creature
from models.actions.deadlines import go_on, set_deadline
from models.actions.downtime.passing import downtime, foresee
from models.actions.downtime.plans import CARE, LABOR, parse_upkeep, set_plan, works
from models.actions.effects import add_effect
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.play import perform
from models.actions.units import add_army, add_monster_units
from models.campaign.records import LedgerEntry
from models.campaign.routine import Target
from models.content.items import Design
from models.core.change import Change
from models.core.clock import DAY, HOUR
from models.core.errors import MusterError
from models.core.money import GP, Coins
from models.core.prompt import Prompt
from models.crafting.job import Job
from models.creature.creature import Effect
from models.encounter.magic.arsenal import hazards
from models.encounter.unit import Army, Unit
from models.gear.item import Item
from tests.builders import do, empty_table, with_character


class Loaded(Random):
    """Every die shows one face, or its highest."""

    def __init__(self, face):
        super().__init__(0)
        self.face = face

    def randint(self, a, b):
        return min(self.face, b)


def someone(table=None, name="Bren", levels="fighter 5", **fields):
    table, who = with_character(table=table, name=name, levels=levels)
    return do(table, edit_creature, who, "test", **fields), who


def ledger(table):
    return [(entry.amount, entry.reason) for entry in table.campaign.all(LedgerEntry)]


@pytest.mark.parametrize(
    ("in_bed", "tended", "times"), [(False, False, 1), (True, False, 2), (False, True, 2), (True, True, 4)]
)
def test_bed_rest_and_long_term_care_each_double_healing(in_bed, tended, times):
    table, who = someone(damage=25, ability_damage={"str": 5})
    table, healer = someone(table, "Healer", half_ranks={"heal": 10})
    table = do(do(table, set_plan, who, in_bed=in_bed), set_plan, healer, work=CARE if tended else "")
    after = do(table, downtime, 1).creature(who)
    assert (after.damage, after.ability_damage) == (25 - 5 * times, {"str": 5 - times})


def test_a_healer_tends_six_others_and_never_themselves():
    table, healer = someone(damage=20, half_ranks={"heal": 10})
    patients = []
    for number in range(7):
        table, who = someone(table, f"Patient {number}", damage=20)
        patients.append(who)
    table = do(do(table, set_plan, healer, work=CARE), downtime, 1)
    assert [table.creature(who).damage for who in (healer, *patients)] == [15, *[10] * 6, 15]


def test_a_year_leaves_a_short_log_and_one_ledger_line():
    table, who = someone(damage=25, coins=Coins(gp=1000))
    table = do(do(table, set_plan, who, upkeep=parse_upkeep("common")), add_effect, who, "bless")
    assert [line.text for line in downtime(table, 365).log] == [
        "Downtime: 365 days, until Day 366, 08:00.",
        "Bren heals 25 hp; sees the end of bless; pays 292 gp in upkeep.",
    ]
    after = do(table, downtime, 365)
    assert (after.creature(who).coins.value, ledger(after)) == (708 * GP, [(-292 * GP, "upkeep for 365 days")])


def test_one_who_cannot_pay_goes_without_and_owes_nothing():
    table, who = someone(coins=Coins(gp=2))
    table = do(table, set_plan, who, upkeep=80)
    assert foresee(table, 5)[1:] == ["Bren pays 1 gp 6 sp in upkeep; cannot pay for 3 days."]
    assert do(table, downtime, 5).creature(who).coins.value == 40


@pytest.mark.parametrize(
    ("work", "face", "days", "copper"),
    [
        (LABOR, 1, 10, 100),
        ("profession", 11, 14, 15 * GP),
        ("profession", 10, 3, 3 * GP),
        ("perform", 9, 2, 0),
        ("perform", 10, 2, 20),
        ("perform", 20, 2, 600),
    ],
)
def test_work_earns_what_the_srd_gives(work, face, days, copper):
    table, who = someone(half_ranks={"profession": 8})
    table = do(table, set_plan, who, work=work)
    table.dice = Loaded(face)
    assert do(table, downtime, days).creature(who).coins.value == copper


def test_wages_pay_for_upkeep_and_a_trade_needs_ranks():
    table, who = someone()
    assert list(works(table.sheet(who))) == ["", CARE, LABOR, "perform"]
    with pytest.raises(MusterError, match="cannot work at that"):
        set_plan(table, who, work="craft")
    table = do(do(table, set_plan, who, work=LABOR, upkeep=10), downtime, 4)
    assert ledger(table) == [(40, "4 days of day labor"), (-40, "upkeep for 4 days")]


def test_a_deadline_cuts_it_short_and_going_on_counts_each_day_once():
    table, who = someone(damage=25, coins=Coins(gp=10))
    start = table.campaign.now
    table = do(do(table, set_plan, who, upkeep=GP), set_deadline, "Raid", start + DAY + 5 * HOUR)
    table = do(table, downtime, 4)
    assert (table.campaign.now - start, table.creature(who).damage) == (DAY + 5 * HOUR, 20)
    table = do(table, go_on)
    assert (table.campaign.now - start, table.creature(who).damage, table.creature(who).coins.gp) == (4 * DAY, 5, 6)


def scribe(**fields):
    table, who = with_character("[abilities]\nint = 16", levels="wizard 5")
    table = do(table, edit_creature, who, "test", **fields)
    job = Job(
        id="job", crafter=who, name="Dagger", design=Design(item="dagger"), days=3, due=table.campaign.now + 3 * DAY
    )
    return table.after(Change("", (job,))), who


def test_a_crafter_earns_only_once_the_job_is_done():
    table, who = scribe(xp=1)
    table = do(do(table, set_plan, who, work=LABOR), downtime, 5)
    assert (len(table.campaign.all(Item)), table.campaign.all(Job), ledger(table)) == (
        1,
        [],
        [(20, "2 days of day labor")],
    )


def test_a_finished_job_keeps_its_line_for_the_recap():
    table, _ = scribe(xp=1)
    assert [(line.text, line.topic) for line in downtime(table, 5).log[1:]] == [("Bren finishes Dagger.", "made")]


def test_a_job_waits_while_its_crafter_is_in_bed():
    table, who = scribe(damage=11)
    table = do(do(table, set_plan, who, in_bed=True), downtime, 4)
    assert table.campaign.all(Job)[0].due == table.campaign.now + DAY


def test_the_dead_neither_craft_nor_pay():
    table, who = scribe(damage=100, coins=Coins(gp=5))
    table = do(do(table, set_plan, who, upkeep=GP), downtime, 5)
    job = table.campaign.all(Job)[0]
    assert (job.paused, job.left, table.campaign.all(Item), ledger(table)) == (True, 3 * DAY, [], [])


@pytest.mark.parametrize(("face", "ill"), [(20, False), (1, True)])
def test_a_disease_runs_its_course_day_by_day(face, ill):
    table, who = someone(xp=1)
    shakes = next(each for each in hazards(table.library) if each.name == "Shakes")
    table = do(table, perform, Unleash(onslaught=shakes, targets=(Target(who),)), [1])
    table.dice = Loaded(face)
    assert downtime(table, 30).log[1].text == ("Bren is left with shakes." if ill else "Bren sees the end of shakes.")


def test_a_negative_level_is_settled_without_asking_a_player_who_rolls_their_own_dice():
    table, who = someone(xp=1)
    drained = Effect(id="e", creature=who, entry="negative-level", level=1, passing=True, reckonings=((DAY, 40),))
    table = table.after(Change("", (drained, replace(table.campaign.info, own_dice=True))))
    table.dice = Loaded(2)
    assert downtime(table, 3).log[1].text == "Bren sees the end of negative level; is left with level lost."
    assert do(table, downtime, 3).campaign.all(Prompt) == []


@pytest.mark.parametrize(("action", "lost"), [(rest, 16), (lambda table: downtime(table, 3), 8)])
def test_units_heal_each_night(action, lost):
    table = do(empty_table(), add_army, "Horde")
    table = do(table, add_monster_units, table.campaign.all(Army)[0].id, table.library.creatures.find("ogre"), 1)
    table = table.after(Change("", (replace(table.campaign.all(Unit)[0], lost=20),)))
    assert do(table, action).campaign.all(Unit)[0].lost == lost


def test_a_preview_leaves_the_real_dice_alone_and_says_when_dice_matter():
    table, who = someone(xp=1)
    table = do(table, set_plan, who, work="perform")
    state = table.dice.getstate()
    assert foresee(table, 3)[-1].startswith("Dice have a say")
    assert table.dice.getstate() == state


def test_there_is_no_downtime_while_someone_is_dying():
    table, who = someone(xp=1)
    table = do(table, edit_creature, who, "test", damage=table.sheet(who).stat("hp").total + 2)
    with pytest.raises(MusterError, match="Bren dying"):
        downtime(table, 3)
