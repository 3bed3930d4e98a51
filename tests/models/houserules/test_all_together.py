"""Any legal set of rules can be turned on over the sample, used, and turned off with nothing changed."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.campaign.campaign import Campaign
from models.campaign.records import Switch
from models.campaign.roster import regulars
from models.creature.attack_table import attack_table
from models.exchange.sample import sample_campaign
from models.exchange.sheet_json import sheet_json
from models.houserules.flipping import flip_rule
from models.houserules.presets import PRESETS, apply_preset
from models.houserules.registry import RULES
from models.houserules.switches import in_force, missing, rivals, table_for
from tests.builders import do, empty_table
from views.printing.battle.cards import army_cards
from views.printing.battle.printout import PARTS, battle_printout
from views.printing.layouts import LAYOUTS
from views.printing.paper import PAPERS
from views.printing.subject import Subject
from views.rules.handout import handout


@cache
def sample():
    table = table_for(Campaign(sample_campaign().put), Random(0))
    return table, numbers(table)


def numbers(table):
    return [sheet_json(table.sheet(creature.id)) for creature in regulars(table.campaign)]


def use_everything(table):
    rows = (row for creature in regulars(table.campaign) for row in attack_table(table.sheet(creature.id)))
    assert all(row.attack.bonuses for row in rows)
    for sheet in numbers(table):
        attacks = [attack[key] for attack in sheet["attacks"] for key in ("to_hit", "damage_bonus")]
        for number in (*sheet["stats"].values(), *attacks):
            assert sum(part["value"] for part in number["parts"]) == number["total"]
    subjects = [Subject.at(table, table.sheet(c.id)) for c in regulars(table.campaign) if c.role != "troop"]
    printouts = [layout(subjects, PAPERS["a4"]) for layout in LAYOUTS.values()]
    printouts.append(battle_printout(list(army_cards(table).values()), PAPERS["a4"], frozenset(PARTS), True))
    assert all(printout.pages for printout in printouts)
    for listing in (listing for desk in table.ruleset.desks for listing in desk.listings):
        assert all(len(line.cells) == len(listing.headings) for line in listing.lines(table))
    assert all(rule.name in handout(table.campaign) for rule in in_force(table.campaign))


@settings(max_examples=10)
@given(flips=st.lists(st.sampled_from(sorted(RULES)), min_size=12, max_size=40))
def test_random_rules_on_and_off_again_leave_the_same_numbers_and_data(flips):
    start, before = sample()
    table = start
    for rule_id in flips:
        table = do(table, flip_rule, RULES[rule_id])
    on = in_force(table.campaign)
    assert not any(missing(table.campaign, rule) or rivals(rule).keys() & {each.id for each in on} for rule in on)
    use_everything(table)
    table = do(table, apply_preset, PRESETS[0])
    assert Campaign(record for record in table.campaign if not isinstance(record, Switch)) == start.campaign
    assert numbers(table) == before


@pytest.mark.parametrize("preset", PRESETS[1:], ids=lambda preset: preset.name)
def test_a_presets_rules_can_all_be_on_together(preset):
    table = do(empty_table(), apply_preset, preset)
    assert {rule.id for rule in in_force(table.campaign)} == set(preset.rule_ids)


def test_there_are_48_rules():
    assert len(RULES) == 48
