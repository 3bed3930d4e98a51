"""All the policies in force, gathered from the packages that declare them. The defaults are the SRD's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from models.campaign.combat import CombatRules, FightParts
from models.content.entry import Entry
from models.content.library import Library, Unlisted
from models.core.change import Change, Event
from models.crafting.rules import CraftingRules
from models.creature.rules import CreatureRules, Raises
from models.encounter.awards import XpAward, usual_award
from models.gear.inventory import Holding
from models.gear.item import SECRET, Item
from models.gear.rules import GearRules
from models.gear.secret import gm_note
from models.gear.worth import sale_price

if TYPE_CHECKING:
    from models.campaign.campaign import Campaign
    from models.campaign.desk import Desk
    from models.campaign.table import Table
    from models.content.magic import Lasting
    from models.creature.creature import Effect
    from models.creature.sheet import Sheet

Reaction = tuple[type[Event], Callable[["Table", Any], Change]]


class Ruleset(Struct, frozen=True):
    gear: GearRules = GearRules()
    creature: CreatureRules = CreatureRules()
    crafting: CraftingRules = CraftingRules()
    combat: CombatRules = CombatRules()
    reactions: tuple[Reaction, ...] = ()  # after the SRD's own
    deadlines: tuple[Callable[[Table], Iterable[int]], ...] = ()  # moments at which the clock must stop
    timed: Callable[[Effect, Lasting, int], Effect] = lambda effect, entry, now: effect  # as it starts
    sale_price: Callable[[Holding, Library, int | None], int] = sale_price
    xp_award: XpAward = usual_award
    award_level: Callable[[int, Sequence[int]], int] = lambda own, sharers: own  # at which a share is worked out
    raises: Callable[[Campaign], Raises] = lambda campaign: {}  # read from `RuleState`
    catch_up_bars: tuple[Callable[[Table, str], str], ...] = ()  # why one may not be lifted toward the party
    desks: tuple[Desk, ...] = ()
    item_notes: tuple[Callable[[Item], str], ...] = (gm_note,)  # what the GM sees beside an item
    printing: tuple[Callable[[Sheet], Sheet], ...] = ()  # see `as_known`
    content: tuple[Entry, ...] = ()
    unlisted: Unlisted = ()
    in_force: tuple[str, ...] = ()  # the names of the house rules, for a printed sheet's foot

    def fighting(self, parts: FightParts | None = None, **policies: Any) -> Ruleset:
        """With more parts of a fight, or other policies for one."""
        return replace(self, combat=replace(self.combat, parts=self.combat.parts + (parts or FightParts()), **policies))

    def as_known(self, sheet: Sheet) -> Sheet:
        """The sheet as its player knows it, which is the one to print."""
        if any(item.mark(SECRET) for each in (sheet, sheet.master) if each for item in each.items):
            from models.creature.disguise import as_known

            sheet = as_known(sheet)  # first, so that no rule prints what is hidden
        for retell in self.printing:
            sheet = retell(sheet)
        return sheet

    def notes_on(self, item: Item) -> str:
        return "; ".join(filter(None, (item.mishaps, *(note(item) for note in self.item_notes))))
