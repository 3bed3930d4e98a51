import pytest

from desktop.sources import with_rules
from models.campaign.campaign import Campaign
from models.core.errors import MusterError
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule


def test_a_command_may_name_a_rule_before_the_one_that_it_needs_but_not_without_it():
    assert len(with_rules(Campaign(), ["masterwork-traits", "trait-weapons"]).ruleset.in_force) == 2
    with pytest.raises(MusterError, match="needs trait-weapons"):
        with_rules(Campaign(), ["masterwork-traits"])


def test_a_rule_that_another_needs_stays_on():
    table = with_rules(Campaign(), ["trait-weapons", "masterwork-traits"])
    with pytest.raises(MusterError, match="must stay on for masterwork-traits"):
        switch_rule(table, RULES["trait-weapons"], False)


def test_a_setting_can_lift_a_need_and_cannot_bring_back_one_that_is_unmet():
    rule = RULES["masterwork-traits"]
    spec = rule.settings[0]
    table = with_rules(Campaign(), [f"{rule.id}:{spec.id}={spec.choices[-1]}"])
    with pytest.raises(MusterError, match="needs trait-weapons"):
        set_rule(table, rule, spec.id, spec.default)
