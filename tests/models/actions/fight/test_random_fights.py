"""Seeded fights of random moves under random rules: nothing breaks, and everything can be stored and undone."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from models.actions.clock import pass_time
from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.order.turns import NextTurn, StartFight, StepIn
from models.actions.fight.parts import parts
from models.actions.fight.play import answer, dismiss, perform
from models.actions.fight.setup.staging import add_encounter, add_figures, add_monsters
from models.actions.settle import settle
from models.campaign.campaign import Campaign
from models.campaign.desk import Number, OneOf, Tick
from models.campaign.fight import Fight
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.creature.attack_table import attack_table
from models.creature.creature import Creature
from models.encounter.records import PARTY
from models.exchange.sample import sample_campaign
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from models.houserules.switches import table_for
from models.store.rows import Rows


def filled_in(action, table, chance):
    values = {}
    for field in action.fields:
        if isinstance(field, OneOf):
            values[field.id] = chance.choice([option.value for option in field.options(table, values)] or [None])
        elif isinstance(field, Number):
            values[field.id] = chance.choice([field.default, min(field.most, field.least + chance.randint(0, 6))])
        else:
            values[field.id] = chance.random() < 0.5 if isinstance(field, Tick) else ""
    return values


def any_action(table, chance):
    if prompt := next(iter(table.campaign.all(Prompt)), None):
        given = str(chance.randint(*prompt.span)) if prompt.span else chance.choice(prompt.options)
        return partial(answer, prompt_id=prompt.id, given=given)
    fight, kind = Fight.now(table.campaign), chance.randrange(12)
    one, other = chance.choice(fight.creatures), chance.choice(fight.creatures)
    if kind < 3:
        return partial(perform, deed=NextTurn(waiting=chance.choice(["", "", "", "delay", "ready"])))
    if kind < 6:
        row = chance.choice([found.row for found in attack_table(table.sheet(one), proposals=False)] or [None])
        return partial(perform, deed=Strike(attacker=one, target=other, row=row, full=kind == 5))
    if kind == 6:
        deeds = ChangeHitPoints(targets=(one,), amount=chance.randint(-30, 20)), StepIn(figure=fight.figure_of(one).id)
        return chance.choice([*(partial(perform, deed=deed) for deed in deeds), partial(pass_time, rounds=12)])
    action = chance.choice(parts(table).moves).action
    values = filled_in(action, table, chance)
    with suppress(MusterError):
        action.foresee(table, values)
    return partial(action.perform, values=values)


def staged(chance):
    table = table_for(Campaign(sample_campaign().put), Random(chance.random()))

    def do(action, *arguments):
        nonlocal table
        change = settle(table, action(table, *arguments))
        table = table.after(change)
        return change

    for rule in chance.sample(sorted(RULES), 12):
        do(flip_rule, RULES[rule])
    encounter = do(add_encounter, "Brawl").put[0].id
    do(add_figures, encounter, [each.id for each in table.campaign.where(Creature, "role", "pc")], PARTY)
    for monster in chance.sample(list(table.library.creatures), 4):
        do(add_monsters, encounter, monster, chance.randint(1, 2))
    do(perform, StartFight(encounter=encounter))
    return table


def play_at_random(seed, steps):
    chance, rows = Random(seed), Rows()
    table, done = staged(chance), 0
    for _ in range(steps):
        try:
            change = settle(table, any_action(table, chance)(table))
        except MusterError:
            if not (asked := table.campaign.all(Prompt)):
                continue
            change = dismiss(table, asked[0].id)
        after, done = table.after(change), done + 1
        assert rows.load(change.label, rows.dump(change)) == change
        assert after.campaign.after(table.campaign.inverse(change)) == table.campaign
        table = after
        fight = Fight.now(table.campaign)
        assert all(
            isinstance(word, str) for f in fight.order for badge in parts(table).badges for word in badge(table, f)
        )
    return done


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_of_random_moves_is_stored_and_undone_step_by_step(seed):
    assert play_at_random(seed, 60) > 20
