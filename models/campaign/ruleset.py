"""All the policies in force, gathered from the packages that declare them. The defaults are the SRD's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from models.content.entry import Entry
from models.content.library import Unlisted
from models.core.change import Change, Event
from models.crafting.rules import CraftingRules
from models.creature.rules import CreatureRules
from models.gear.rules import GearRules

if TYPE_CHECKING:
    from models.campaign.table import Table

Reaction = tuple[type[Event], Callable[["Table", Any], Change]]


class Ruleset(Struct, frozen=True):
    gear: GearRules = GearRules()
    creature: CreatureRules = CreatureRules()
    crafting: CraftingRules = CraftingRules()
    reactions: tuple[Reaction, ...] = ()  # after the SRD's own
    deadlines: tuple[Callable[[Table], Iterable[int]], ...] = ()  # moments at which the clock must stop
    content: tuple[Entry, ...] = ()
    unlisted: Unlisted = ()
    in_force: tuple[str, ...] = ()  # the names of the house rules, for a printed sheet's foot
