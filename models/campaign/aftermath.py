"""How a fight came out, and what a house rule offers for it in the dialog that ends the fight."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from models.core.change import Change

if TYPE_CHECKING:
    from models.campaign.table import Table


class Aftermath(Struct, frozen=True):
    encounter: str
    party: tuple[str, ...]  # the player characters who took part, the dead among them
    defeated: tuple[str, ...]  # creatures, slain or not


class Offer(Struct, frozen=True):
    """A line to tick. Those ticked are taken in order after `FightEnded`, and before the clock moves on."""

    key: str  # the same each time that it is offered, and unlike any other rule's
    text: str  # "Ilsa and Grusk earn a milestone"
    take: Callable[[Table], Change]
    usually: bool = True  # it is ticked at first
