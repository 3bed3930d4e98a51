"""Damage as the GM types it."""

from models.actions.fight.health.wounds import ChangeHitPoints


def wound(arena, who, amount):
    arena.play(ChangeHitPoints(targets=(who,), amount=-amount))
