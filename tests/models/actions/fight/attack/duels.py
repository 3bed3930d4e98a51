"""A fighter against a monster, and the strikes between them."""

from models.actions.fight.attack.strike import Strike, swings
from models.creature.attack_table import row_of
from models.creature.creature import AttackRow
from models.creature.situation import read_situation
from tests.fight_builders import Arena


def duel(weapon, foe, gear="", flat_footed=False, **head):
    arena = Arena()
    body = (
        f'abilities = {{ str = 16, dex = 13, cha = 14 }}\ngear = [{{ item = "{weapon}", use = "main hand" }}, {gear}]'
    )
    pair = arena.character(body, **head), arena.monster(foe)
    return arena.start(flat_footed), *pair


def strike(arena, attacker, target, *when, cover=(), **fields):
    row, library = row_of(arena.sheet(attacker).attacks[0]), arena.table.library
    row = AttackRow(row.arm, row.kind, row.grip, read_situation(when, library))
    return Strike(attacker=attacker, target=target, row=row, cover=read_situation(cover, library), **fields)


def first(arena, attacker, target, *when, **fields):
    return swings(arena.table, strike(arena, attacker, target, *when, **fields))[0]
