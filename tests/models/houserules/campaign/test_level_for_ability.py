import pytest

from models.actions.building import insert_levels
from models.actions.creatures import edit_creature
from models.actions.ledger import change_xp
from models.advancement.history import History
from models.core.errors import MusterError
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do
from tests.desk_builders import action_of, outlook, use
from tests.xp_builders import party_of, with_night

RULE, TRADE = ["level-for-ability"], "Trade a level for an ability"


def state(table, who):
    sheet = table.sheet(who)
    return sheet.level, sheet.creature.xp, sheet.score("str")


def test_with_the_xp_for_16th_a_character_takes_strength_and_is_15th_with_105_000():
    table, who = party_of(RULE, (15, 120_300))
    table = use(table, TRADE, ability="str")
    assert state(table, who) == (15, 105_000, 11)
    assert ("Level for an ability", 1) in [(p.source, p.value) for p in table.sheet(who).stat("ability.str").parts]


def test_trades_add_up_go_with_the_rule_and_come_back_with_it():
    table, who = party_of(RULE, (2, 3000))
    table = use(do(use(table, TRADE, ability="str"), change_xp, who, 2000), TRADE, ability="str")
    off = do(table, switch_rule, RULES["level-for-ability"], False)
    on = do(off, switch_rule, RULES["level-for-ability"], True)
    assert [each.sheet(who).score("str") for each in (table, off, on)] == [12, 10, 12]


def test_undoing_a_trade_takes_the_point_back():
    table, who = party_of(RULE, (2, 3000))
    change = action_of(table, TRADE).perform(table, {"who": who, "ability": "str"})
    assert state(table.after(change), who) == (2, 1000, 11)
    assert state(table.after(change).after(table.campaign.inverse(change)), who) == (2, 3000, 10)


def test_a_level_that_is_not_earned_cannot_be_traded():
    table, who = party_of(RULE, (15, 119_999))
    for each in (table, do(table, insert_levels, who, "fighter")):
        with pytest.raises(MusterError, match="nobody has a level"):
            use(each, TRADE)


def test_a_level_on_the_sheet_is_traded_until_it_is_played_at():
    table, who = party_of(RULE, (15, 120_000))
    table = do(do(with_night(table), edit_creature, who, "", player="p1"), insert_levels, who, "rogue")
    for unplayed in (table, with_night(table, "p2")):
        assert state(use(unplayed, TRADE, ability="str"), who) == (15, 105_000, 11)
    for played in (with_night(table), with_night(table, "p1"), do(table, change_xp, who, 10)):
        with pytest.raises(MusterError, match="nobody has a level"):
            use(played, TRADE)


def test_a_level_that_the_floor_gave_cannot_be_traded_but_the_next_can():
    table, _, low = party_of([*RULE, "level-floor"], (15, 105_000), (11, 55_000))
    table = use(table, "Take the level floor", who=low)
    entered = do(table, insert_levels, low, "fighter")
    for each in (table, entered):
        with pytest.raises(MusterError, match=r"12th level was given, not earned \(the level floor\)"):
            use(each, TRADE, who=low)
    assert state(use(do(entered, change_xp, low, 12_000), TRADE, who=low), low) == (12, 66_000, 11)


def test_the_floor_never_helps_one_who_traded():
    table, _, low = party_of([*RULE, "level-floor"], (15, 105_000), (10, 55_000))
    with pytest.raises(MusterError, match="the floor does not help Cade, who traded a level"):
        use(use(table, TRADE, who=low), "Take the level floor", who=low)


def test_the_form_warns_one_who_would_give_up_two_levels():
    table, _ = party_of([*RULE, "flat-xp"], (6, 36_000))
    assert "with 16,000 XP, and gives up 20,000. That is the XP for 8th level" in outlook(table, TRADE)


def test_the_point_counts_only_at_later_levels():
    table, who = party_of(RULE, (2, 3000))
    history = History(do(use(table, TRADE, ability="int"), insert_levels, who, "fighter").sheet(who))
    assert [history.at(level).score("int") for level in (1, 2, 3)] == [10, 10, 11]
