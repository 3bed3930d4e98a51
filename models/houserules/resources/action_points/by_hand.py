"""Spending action points from a form: on a roll made away from Muster, or to have a use or a slot back."""

from collections.abc import Iterator
from functools import partial

from models.actions.pools import spend
from models.actions.steps import Action
from models.campaign.desk import OneOf, Option, RuleAction, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import counted
from models.houserules.fields import creature_field
from models.houserules.resources.action_points.points import DIE, KEY, PASS, RESTORE, SOFTEN, cost_of, dice_for, pay
from models.houserules.resources.allowances import daily_uses, is_player, left_in, regain_slot, spent_slots


def _uses(menu: bool, table: Table, actor: str) -> dict[str, tuple[int, Action]]:
    """Those that the character can afford, by their words, each with its cost."""
    left, sheet = left_in(table, actor, KEY), table.sheet(actor)
    found: dict[str, tuple[int, Action]] = {}
    for dice in range(1, (1 if menu else dice_for(left)) + 1):
        found[f"Add {DIE.times(dice)} to a roll"] = cost_of(dice), partial(_add_dice, actor=actor, dice=dice)
    if menu:
        for pool in (pool for pool in daily_uses(sheet) if pool.spent > 0):
            use = partial(spend, creature_id=actor, pool_key=pool.key, amount=-1)
            found[f"Restore {pool.name}"] = RESTORE, partial(_restore, actor=actor, what=pool.name.lower(), step=use)
        for spent in spent_slots(sheet):
            slot = partial(regain_slot, creature_id=actor, spent=spent)
            found[f"Restore {spent.text}"] = RESTORE, partial(_restore, actor=actor, what=spent.text, step=slot)
        for words, points in (("Turn a critical into a hit", SOFTEN), ("Pass a save", PASS)):
            found[words] = points, partial(pay, creature_id=actor, points=points, purpose=f"to {words.lower()}")
    return {words: use for words, use in found.items() if use[0] <= left}


def _add_dice(table: Table, actor: str, dice: int) -> Change:
    roll = DIE.times(dice).roll(table.dice)
    paid = pay(table, actor, cost_of(dice), f"to add {roll} to a roll")
    return Change(f"{paid.label} for +{roll.total}").then(paid)


def _restore(table: Table, actor: str, what: str, step: Action) -> Change:
    paid = pay(table, actor, RESTORE, f"to regain {what}")
    return paid.then(Change("", step(table.after(paid)).put))


def spending(menu: bool) -> RuleAction:
    def options(table: Table, values: Values) -> Iterator[Option]:
        uses = _uses(menu, table, values["actor"]) if values["actor"] else {}
        return (Option(words, f"{words}: {counted(cost, 'point')}") for words, (cost, _) in uses.items())

    def run(table: Table, actor: str, use: str) -> Change:
        return _uses(menu, table, actor)[use][1](table)

    def outlook(table: Table, actor: str, use: str) -> str:
        left = left_in(table, actor, KEY)
        return f"It leaves {left - _uses(menu, table, actor)[use][0]} of {left}, until the next level."

    fields = creature_field("actor", "Character", is_player), OneOf("use", "To", options, "no action points are left")
    about = "Muster offers them by itself after a roll made on the Encounter page. This is for any other moment."
    return RuleAction("Spend action points", about, fields, run, outlook, "Spend", pool=KEY)
