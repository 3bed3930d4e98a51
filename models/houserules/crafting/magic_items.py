"""What the rules about magic items share."""

from models.gear.inventory import Holding


def is_magic(holding: Holding) -> bool:
    return holding.gear.is_magic
