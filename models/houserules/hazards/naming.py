"""Naming a figure that has no creature, such as a crowd or a fire."""

from itertools import chain, count

from models.campaign.fight import Fight


def next_name(fight: Fight, noun: str) -> str:
    """The first of "Fire", "Fire 2" and so on that no figure has."""
    taken = {fight.name(figure) for figure in fight.figures}
    return next(name for name in chain([noun], (f"{noun} {n}" for n in count(2))) if name not in taken)
