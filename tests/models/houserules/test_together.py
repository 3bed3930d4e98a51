from hypothesis import given, settings
from hypothesis import strategies as st

from models.campaign.campaign import Campaign
from models.campaign.records import Switch
from models.creature.attack_table import attack_table
from models.creature.creature import Creature
from models.exchange.sample import sample_campaign
from models.exchange.sheet_json import sheet_json
from models.houserules.consequences import flip_rule
from models.houserules.registry import RULES
from models.houserules.switches import is_on, table_for
from tests.builders import do

SAMPLE = table_for(Campaign(sample_campaign().put))


def sheets(table):
    found = [table.sheet(creature.id) for creature in table.campaign.all(Creature)]
    return [(sheet_json(sheet), [row.attack.bonuses for row in attack_table(sheet)]) for sheet in found]


def data(table):
    return [record for record in table.campaign if not isinstance(record, Switch)]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(sorted(RULES)), min_size=2, max_size=9, unique=True))
def test_any_rules_together_give_sound_sheets_and_turning_them_off_brings_back_the_srd(rule_ids):
    table = SAMPLE
    for rule_id in rule_ids:
        table = do(table, flip_rule, RULES[rule_id])
    for sheet, _ in sheets(table):
        attacks = [attack[key] for attack in sheet["attacks"] for key in ("to_hit", "damage_bonus")]
        for number in (*sheet["stats"].values(), *attacks):
            assert sum(part["value"] for part in number["parts"]) == number["total"]
    for rule in RULES.values():
        table = do(table, flip_rule, rule) if is_on(table.campaign, rule) else table
    assert (sheets(table), data(table)) == (sheets(SAMPLE), data(SAMPLE))
