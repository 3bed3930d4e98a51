"""Turning a house rule on or off together with the rules that it needs, excludes or is needed by."""

from functools import partial

from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import uncapitalized
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule
from models.houserules.switches import dependents, is_on, missing, rivals, switch_rule


def flip_rule(table: Table, rule: HouseRule) -> Change:
    """Turn the rule off, with any that need it; or on, with any that it needs and in place of any that it excludes."""
    return turn_rule(table, rule, not is_on(table.campaign, rule))


def turn_rule(table: Table, rule: HouseRule, on: bool) -> Change:
    if on:
        first = [partial(turn_rule, rule=RULES[rival], on=False) for rival in rivals(rule)]
        first += [partial(turn_rule, rule=other, on=True) for other in missing(table.campaign, rule)]
    else:
        first = [partial(turn_rule, rule=other, on=False) for other in dependents(table.campaign, rule)]
    label = f"Turn {'on' if on else 'off'} {uncapitalized(rule.name)}"
    return in_one_step(table, label, (*first, partial(switch_rule, rule=rule, on=on)))
