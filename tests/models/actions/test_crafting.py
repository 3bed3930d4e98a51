import pytest
from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.crafting import abandon_job, pause_job, resume_job, set_method, work_until_done
from models.actions.creatures import duplicate_creature, remove_creature
from models.actions.items import give_item, sell_item
from models.actions.ledger import receive
from models.actions.packing import move_item
from models.actions.settle import settle
from models.campaign.records import LedgerEntry
from models.core.change import Change
from models.core.clock import DAY, WEEK
from models.core.errors import MusterError
from models.core.money import GP, Coins
from models.crafting.job import Job, JobFinished, Method
from models.crafting.rules import CraftingRules, Resource
from models.crafting.schedule import forecasts
from models.creature.creature import Creature
from tests.builders import do, with_character
from tests.crafting_builders import last_item, last_job, owned, smith, started, wizard


def means(table, creature_id):
    creature = table.creature(creature_id)
    return creature.coins.value / GP, creature.xp


def finished(table):
    """The table once the last job is done, the days that it took, and the log."""
    change = settle(table, work_until_done(table, last_job(table).id))
    after = table.after(change)
    return after, (after.campaign.now - table.campaign.now) / DAY, [line.text for line in change.log]


def test_a_magic_item_is_paid_for_at_once_and_arrives_on_the_day():
    table, mira = wizard()
    table = started(table, mira, "+1 flaming longsword")
    assert [(e.account, e.amount) for e in table.campaign.all(LedgerEntry)][-2:] == [("money", -431_500), ("xp", -320)]
    table = do(table, pass_time, 8 * DAY - 1)
    assert owned(table, mira) == []
    table = do(table, pass_time, 1)
    assert (owned(table, mira), table.campaign.all(Job)) == (["+1 flaming longsword"], [])


def test_xp_cannot_be_spent_below_the_present_level():
    table, mira = wizard()
    table = table.after(Change("", (replace(table.creature(mira), xp=66_080),)))
    assert means(started(table, mira, "+1 dagger"), mira)[1] == 66_000
    with pytest.raises(MusterError, match=r"320 XP \(has 80 above"):
        started(table, mira, "+2 dagger", waived="the GM waives no cost")


def test_a_missing_prerequisite_needs_the_gms_word():
    table, mira = wizard()
    with pytest.raises(MusterError, match="Mira lacks Bless"):
        started(table, mira, "wand of bless")
    assert last_job(started(table, mira, "wand of bless", waived="a hired priest")).gold == 375 * GP


def test_jobs_follow_one_another():
    table, mira = wizard()
    table, now = started(started(table, mira, "+1 dagger"), mira, "3 potions of haste"), table.campaign.now
    ahead = forecasts(table.sheet(mira), table.campaign.all(Job), now)
    assert [found.done - now for _, found in ahead] == [2 * DAY, 5 * DAY]
    table, days, _ = finished(table)
    assert (days, owned(table, mira)) == (5, ["+1 dagger", "Potion of haste ×3"])


def test_a_job_set_aside_keeps_its_days_and_holds_up_other_magic():
    table, mira = wizard()
    table = do(started(table, mira, "+2 dagger"), pass_time, 3 * DAY)
    dagger = last_job(table).id
    table = do(started(do(table, pause_job, dagger), mira, "potion of haste"), pass_time, 30 * DAY)
    assert owned(table, mira) == []
    assert finished(do(table, resume_job, dagger))[1] == 5 + 1


@pytest.mark.parametrize(("days", "refund", "left"), [(0, None, 50_000), (1, None, 48_698), (1, True, 50_000)])
def test_abandoning_wastes_the_costs_once_work_has_begun(days, refund, left):
    table, mira = wizard()
    table = started(table, mira, "+1 dagger")
    table = do(table, pass_time, days * DAY) if days else table
    table = do(table, abandon_job, last_job(table).id, refund)
    assert means(table, mira) == (left, 70_000 - 80 * (left < 50_000))


def test_weekly_checks_fail_ruin_and_succeed():
    table, days, log = finished(started(*(made := smith(1, 9, 10, 15, gear="")), "greatsword"))
    assert [line.partition(": ")[2] for line in log if "against" in line] == [
        "9 (1+8) against DC 15; half the materials are ruined.",
        "17 (9+8) against DC 15; the item stands at 25 gp 5 sp of 50 gp.",
        "18 (10+8) against DC 15; the item is made.",
    ]
    assert (days, owned(table, made[1]), means(table, made[1])[0]) == (21, ["Greatsword"], 1000 - 16.67 - 8.33)


def test_a_failure_by_four_costs_only_the_week():
    table, bren = smith(1, 5)
    table, days, _ = finished(started(table, bren, "longsword"))
    assert (days, means(table, bren)[0]) == (14, 995)


@pytest.mark.parametrize(("face", "days"), [(9, 7), (10, 7 / 2), (20, 7 / 3)])
def test_double_and_triple_finish_early(face, days):
    assert finished(started(*smith(face), "longsword"))[1] == days


@pytest.mark.parametrize(("method", "days"), [({}, 7 / 2 + 7 * 7.5), ({"daily": True}, 5 + 75)])
def test_taking_ten_on_a_masterwork_item(method, days):
    table, bren = smith()
    table, took, _ = finished(started(table, bren, "masterwork longsword", take_ten=True, **method))
    assert (took, owned(table, bren)[-1]) == (days, "Masterwork longsword")


def test_a_raised_dc_holds_from_the_next_check():
    table = started(*smith(10, 15, 1), "two-bladed sword")
    table = do(do(table, set_method, last_job(table).id, Method(raised=True)), pass_time, WEEK)
    assert (last_job(table).progress, last_job(table).check.dc) == (20 * 18 * 10, 28)


def test_setting_a_job_aside_gives_no_second_roll():
    table = do(started(*smith(1, 20), "longsword"), pass_time, DAY)
    table = do(do(table, pause_job, last_job(table).id), resume_job, last_job(table).id)
    assert (last_job(table).check.face, last_job(table).due - table.campaign.now) == (1, 6 * DAY)


def test_work_stops_when_ruined_materials_cannot_be_paid_for():
    table, bren = smith(1, 7, gold=5, gear="")
    table, days, log = finished(started(table, bren, "longsword"))
    assert (days, last_job(table).owed) == (7, 250) and "work stops" in log[-1]
    with pytest.raises(MusterError):
        resume_job(table, last_job(table).id)
    table = do(do(table, receive, bren, Coins(gp=3)), resume_job, last_job(table).id)
    assert (owned(finished(table)[0], bren), means(table, bren)[0]) == (["Longsword"], 0.5)


def test_a_check_that_cannot_succeed_is_refused():
    with pytest.raises(MusterError, match="no Craft check can succeed"):
        started(*smith(), "longsword", take_ten=True, raised=True)


def upgrading(gear='{ item = "masterwork longsword", use = "main hand" }', into="+1 longsword"):
    table, mira = wizard(gear)
    return started(table, mira, into, upgrading=last_item(table)), mira, last_item(table)


def test_an_upgraded_item_stays_in_hand():
    table, mira, sword = upgrading()
    holding = finished(table)[0].sheet(mira).fitted.by_id[sword]
    assert (holding.name, holding.use) == ("+1 longsword", "main hand")


def test_part_of_a_stack_is_upgraded():
    table, mira, _ = upgrading('{ item = "masterwork arrow", count = 60 }', "50 +1 arrows")
    assert sorted(owned(finished(table)[0], mira)) == ["+1 arrow ×50", "Masterwork arrow ×10"]


def test_an_item_is_in_one_job_at_a_time():
    table, mira, sword = upgrading()
    with pytest.raises(MusterError, match="being worked on already"):
        started(table, mira, "+2 longsword", upgrading=sword)


def test_an_item_that_is_handed_on_is_upgraded_where_it_is():
    table, _, sword = upgrading()
    table, bren = with_character(table=table)
    assert owned(finished(do(table, move_item, sword, bren))[0], bren) == ["+1 longsword"]


def test_the_work_waits_for_another_if_the_item_is_sold():
    table, mira, sword = upgrading()
    table, _, log = finished(do(table, sell_item, sword))
    assert "the item is gone" in log[-1] and owned(table, mira) == []
    with pytest.raises(MusterError, match="has the item"):
        resume_job(table, last_job(table).id)
    table = do(do(table, give_item, mira, last_job(table).before), resume_job, last_job(table).id)
    assert owned(finished(table)[0], mira) == ["+1 longsword"]


def test_a_duplicate_has_no_jobs_and_a_removed_crafter_leaves_none():
    table, mira, _ = upgrading()
    table = do(table, duplicate_creature, mira)
    done, twin = finished(table)[0], table.campaign.all(Creature)[-1].id
    assert (owned(done, mira), owned(done, twin)) == (["+1 longsword"], ["Masterwork longsword"])
    assert do(table, remove_creature, mira).campaign.all(Job) == []


def test_a_rule_pays_refunds_and_hears_of_the_finish():
    table, mira = wizard()
    heard = []

    def note(what):
        return lambda table, subject: heard.append((what, subject)) or Change("")

    rules = CraftingRules(
        lambda recipe: replace(recipe, resources={"dust": recipe.supplies}, supplies=0),
        (Resource("dust", lambda *_: 0, note("pay"), note("refund")),),
    )
    table.ruleset = replace(table.ruleset, crafting=rules, reactions=((JobFinished, note("done")),))
    table = started(table, mira, "+1 dagger")
    abandon_job(table, last_job(table).id)
    done = finished(table)[0]
    assert [what for what, _ in heard] == ["pay", "refund", "done"]
    assert (heard[0][1].resources, heard[2][1].item) == ({"dust": 1000 * GP}, last_item(done))


def test_work_that_has_become_hopeless_is_set_aside():
    table = started(*smith(), "greatsword", take_ten=True)
    table = do(do(table, set_method, last_job(table).id, Method(take_ten=True, raised=True)), pass_time, 500 * WEEK)
    assert (last_job(table).paused, last_job(table).progress) == (True, 30 * GP)


def test_a_wand_supplies_a_spell_for_a_charge_a_day():
    table, mira = wizard('"wand of cat\'s grace"')
    table, wand = started(table, mira, "gloves of dexterity +2"), last_item(table)
    assert table.sheet(mira).fitted.by_id[wand].charges == 46
    assert do(table, abandon_job, last_job(table).id).sheet(mira).fitted.by_id[wand].charges == 50


def test_scrolls_supply_a_spell_if_there_is_one_for_each_day():
    table, mira = wizard('{ item = "scroll of cat\'s grace", count = 4 }')
    with pytest.raises(MusterError, match="lacks Cat's grace"):
        started(table, mira, "gloves of dexterity +4")
    table = started(table, mira, "gloves of dexterity +2")
    assert owned(table, mira) == []
    assert owned(do(table, abandon_job, last_job(table).id), mira) == ["Scroll of cat's grace ×4"]
