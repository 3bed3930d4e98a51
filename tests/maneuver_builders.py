"""Short ways to arm a fighter, use a move as the window does, and count the ways that dice can fall."""

import json
from fractions import Fraction
from itertools import product

from models.actions.fight.parts import parts
from models.actions.fight.play import perform
from models.campaign.desk import OneOf, Text
from models.gear.item import Item
from tests.fight_builders import Loaded


def fighter(arena, name="Bren", *, side="party", hand=None, gear=(), feats=(), more="", levels="fighter 4", **head):
    """With 10 in each ability unless `more` says otherwise. `gear` is pairs of an item and its use."""
    kit = [(hand, "main hand")] * bool(hand) + list(gear)
    listed = ", ".join(f'{{ item = "{item}", use = "{use}" }}' for item, use in kit)
    body = f"feats = {json.dumps(list(feats))}\ngear = [{listed}]\n{more}"
    return arena.character(body, side, name=name, levels=levels, **head)


def item_of(arena, creature, name):
    return next(h.item for h in arena.sheet(creature).inventory if name in h.name.lower())


def items(arena, creature):
    return arena.table.campaign.where(Item, "holder", creature)


def offered(arena, creature):
    return {
        m.action.label: m.action for m in parts(arena.table).moves if m.offered(arena.table, arena.figure(creature))
    }


def _filled(arena, action, values):
    for field in action.fields:
        if field.id not in values:
            first = next(iter(field.options(arena.table, values))).value if isinstance(field, OneOf) else None
            values[field.id] = first or ("" if isinstance(field, Text) else field.default)
    return values


def use_move(arena, label, actor, *dice, **values):
    action = offered(arena, actor)[label]
    return arena.do(action.perform, _filled(arena, action, {"actor": actor, **values}), dice=dice)


def outlook(arena, label, actor, **values):
    action = offered(arena, actor)[label]
    return action.foresee(arena.table, _filled(arena, action, {"actor": actor, **values}))


def badges(arena, creature):
    return [word for badge in parts(arena.table).badges for word in badge(arena.table, arena.figure(creature))]


def share_of_rolls(arena, deed, d20s, succeeds, before=()):
    """Play the deed for every way that so many d20s can fall, after the dice `before`."""
    wins = 0
    for faces in product(range(1, 21), repeat=d20s):
        arena.table.dice = Loaded(*before, *faces)
        wins += bool(succeeds(perform(arena.table, deed)))
    return Fraction(wins, 20**d20s)
