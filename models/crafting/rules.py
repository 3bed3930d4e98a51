"""What a house rule can change about making things."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from models.content.items import Design
from models.core.change import Change
from models.core.money import money_text
from models.core.words import counted
from models.crafting.job import Job


class Recipe(Struct, frozen=True, kw_only=True):
    """What it takes to make a lot of a magic item, or to improve one. Money is in copper pieces."""

    name: str
    design: Design
    count: int = 1
    pieces: int = 1  # how many separate pieces of work that is: a lot of ammunition is one
    feats: tuple[str, ...] = ()  # the item creation feats
    other_feats: tuple[str, ...] = ()  # such as a metamagic rod's
    spells: tuple[str, ...] = ()  # "a|b" is either
    other: tuple[str, ...] = ()  # further prerequisites, in words
    caster_level: int = 1  # the item's, which its creator must have
    base: int = 0  # the base price of the magic; of an upgrade, the difference
    supplies: int = 0  # half of that
    components: int = 0  # the spells' costly materials
    item_price: int = 0  # the masterwork item that takes the magic, unless the crafter has it
    base_xp: int = 0  # a 25th of the base price
    spell_xp: int = 0  # the spells' own cost
    days: int = 1
    resources: dict[str, int] = {}  # what else it uses up, by the name of a Resource and by its worth

    @property
    def gold(self) -> int:
        return self.supplies + self.components + self.item_price

    @property
    def xp(self) -> int:
        return self.base_xp + self.spell_xp

    @property
    def cost_text(self) -> str:
        """As in "4,315 gp, 320 XP, 8 days"."""
        resources = (f"{money_text(worth)} of {name.title()}" for name, worth in self.resources.items())
        spent = [money_text(self.gold) if self.gold else "", *resources, f"{self.xp:,} XP" if self.xp else ""]
        return ", ".join([*filter(None, spent), counted(self.days, "day")])


class Resource(Struct, frozen=True):
    """Something of a house rule's own that recipes use up. The first argument of each function is the Table.

    `pay` gets the new job, which the table has already. `job.resources[name]` is due, and `job.choices.get(name)` is
    how the player chose to pay. It raises MusterError to refuse, and may put the job again with choices for `refund`.
    """

    name: str  # "materia"
    held: Callable[[Any, str, Design], int]  # the worth that this creature can spend on this item
    pay: Callable[[Any, Job], Change]
    refund: Callable[[Any, Job], Change]


class CraftingRules(Struct, frozen=True):
    recipe: Callable[[Recipe], Recipe] = lambda recipe: recipe  # the one in force, from the SRD's
    resources: tuple[Resource, ...] = ()
