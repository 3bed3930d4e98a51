from fractions import Fraction

import pytest

from models.actions.creatures import change_hit_points, edit_creature, remove_creature
from models.campaign.chronicle import Player
from models.campaign.experience import xp_awards, xp_ledger
from models.campaign.roster import party
from models.core.change import Change
from models.core.errors import MusterError
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do
from tests.desk_builders import action_of, lines, outlook, setting, use
from tests.xp_builders import party_of

RULE, TAKE = ["level-floor"], "Take the level floor"
RETIRE, REPLACE = "Retire a character for another", "Replace a dead character"


def newest(table):
    return party(table.campaign)[-1]


def test_under_a_top_level_of_15_the_floor_is_12_and_the_ledger_records_what_it_gave():
    table, _, low = party_of(RULE, (15, 105_000), (10, 45_500))
    table = use(table, TAKE, who=low)
    assert table.creature(low).xp == 66_000
    assert [(e.amount, e.reason) for e in xp_ledger(table.campaign, low)] == [(20_500, "the level floor")]
    assert lines(table, "Level floor", "The level floor")[1] == ("Cade", "12th, at 66,000", "not below it", "20,500")
    with pytest.raises(MusterError, match="nobody is below the floor"):
        use(table, TAKE, who=low)


@pytest.mark.parametrize(("top", "xp"), [(10, 21_000), (20, 136_000), (21, 136_000), (22, 153_000)])
def test_the_floor_is_three_below_the_top_and_four_from_21(top, xp):
    table, _, low = party_of(RULE, (top, 500_000), (1, 0))
    assert use(table, TAKE, who=low).creature(low).xp == xp


def test_there_is_no_floor_below_a_top_level_of_10_unless_it_is_set_so():
    table, _, low = party_of(RULE, (9, 36_000), (1, 0))
    assert lines(table, "Level floor", "The level floor") == []
    assert use(setting(table, "level-floor", "from", 5), TAKE, who=low).creature(low).xp == 15_000


def test_the_retired_set_no_floor():
    table, top, _ = party_of(RULE, (15, 105_000), (5, 10_000))
    assert lines(do(table, edit_creature, top, "", standing="retired"), "Level floor", "The level floor") == []


def test_the_floor_is_by_the_flat_table_when_that_is_on():
    table, _, low = party_of([*RULE, "flat-xp"], (15, 440_000), (10, 76_000))
    assert use(table, TAKE, who=low).creature(low).xp == 160_000


@pytest.mark.parametrize(("level", "xp"), [(14, 78_000), (13, 66_000), (12, 66_000), (9, 66_000)])
def test_retiring_costs_a_level_down_to_the_floor(level, xp):
    table, _, old = party_of(RULE, (15, 105_000), (level, 500 * level * (level - 1) + 700))
    table = use(table, RETIRE, leaver=old, name="Wren")
    assert (newest(table).name, newest(table).xp, table.creature(old).standing) == ("Wren", xp, "retired")


def test_each_retirement_costs_another_level():
    table, _, old = party_of(RULE, (15, 105_000), (15, 105_000))
    table = use(table, RETIRE, leaver=old)
    table = do(table, edit_creature, second := newest(table).id, "", levels=("fighter",) * 14)
    assert newest(use(table, RETIRE, leaver=second)).xp == 78_000


def test_one_who_replaces_the_dead_starts_at_the_floor_with_the_same_player():
    table, dead, _ = party_of(RULE, (15, 105_000), (13, 78_000))
    table = do(do(table, edit_creature, dead, "", player="p1"), change_hit_points, dead, -500)
    table = use(table, REPLACE, leaver=dead, name="Wren")
    assert (newest(table).xp, newest(table).player, table.creature(dead).standing) == (66_000, "p1", "dead")
    with pytest.raises(MusterError, match="no dead character waits"):
        use(table, REPLACE, leaver=dead)
    assert lines(do(table, remove_creature, dead), "Level floor", "Successors") == [("Wren", "Bren, dead", "12th")]


def test_a_successor_who_is_already_made_neither_raises_the_floor_nor_keeps_more_xp():
    table, dead, made = party_of(RULE, (6, 15_000), (12, 66_000))
    table = do(table, edit_creature, dead, "", standing="dead")
    assert "remove the rest" in outlook(table, REPLACE, leaver=dead, newcomer=made)
    assert use(table, REPLACE, leaver=dead, newcomer=made).creature(made).xp == 3000


def test_shares_are_equal_as_for_the_average_level():
    table, *both = party_of(RULE, (4, 6000), (7, 21_000))
    awards = xp_awards(table, both, [Fraction(6)]).values()
    assert [(each.total, each.notes) for each in awards] == [(900, ("Shares are equal, as for level 6.",))] * 2


def test_bonuses_and_mvp_awards_are_booked_and_counted():
    table, who = party_of(RULE, (10, 45_000))
    assert action_of(table, "Give the MVP award").fields[0].fills(table, who) == {"points": 500}
    table = use(use(table, "Give bonus XP", points=150, reason="the map"), "Give the MVP award", points=500)
    assert table.creature(who).xp == 45_650
    assert lines(table, "Level floor", "Bonuses and MVP awards") == [("Bren", "150", "1", "500")]


def test_a_private_note_stays_out_of_the_log_and_outlasts_turning_the_rule_off():
    table, _ = party_of(RULE, (1, 0))
    table = table.after(Change("", (Player(id="p1", name="Player 1"),)))
    write = action_of(table, "Write a private note on a player")
    with pytest.raises(MusterError, match="write what went well"):
        write.perform(table, {"player": "p1", "well": "", "badly": ""})
    change = write.perform(table, {"player": "p1", "well": "the parley", "badly": "late"})
    assert [(line.hidden, "parley" in line.text + change.label) for line in change.log] == [(True, False)]
    table = use(table.after(change), "Edit a private note", well="the parley", badly="")
    for on in (False, True):
        table = do(table, switch_rule, RULES["level-floor"], on)
    assert lines(table, "Level floor", "Private notes") == [("Player 1", "", "the parley", "")]
    assert lines(use(table, "Remove a private note"), "Level floor", "Private notes") == []
