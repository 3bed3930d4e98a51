"""What can vary in a fight. The SRD's own special attacks plug into the same seams as house rules do."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import astuple

from models.encounter.vitality import Fallen, ends_at_zero, srd_dead_at, srd_fallen

if TYPE_CHECKING:
    from models.campaign.aftermath import Aftermath, Offer
    from models.campaign.desk import RuleAction
    from models.campaign.table import Table
    from models.core.change import Change
    from models.creature.sheet import Sheet
    from models.encounter.checks import Check
    from models.encounter.records import Figure


class Move(Struct, frozen=True):
    """Something that a figure can do, for the turn's menu.

    The window fills in its action's fields `actor` and `target`, with the ids of those creatures, if it has them.
    """

    action: RuleAction
    group: str  # the heading that it is listed under
    key: str = ""  # its shortcut on the Encounter page
    offered: Callable[[Table, Figure], bool] = lambda table, actor: True


class TurnMenu(Struct, frozen=True):
    """What the turn's menu lists, in order. An adjustment may regroup, reorder or leave out its entries."""

    entries: tuple[tuple[str, str], ...]  # each a group and a label; the label says which command it is
    actor: str = ""  # the creature whose menu it is


class Call(Struct, frozen=True):
    """Something that is about to befall a creature, with the roll that decides it, if one does."""

    creature: str
    what: str
    check: Check | None = None


class Briefing(Struct, frozen=True):
    """What the window says on the turn of an entry that is no creature. Its rule adjusts it."""

    figure: Figure
    title: str = ""
    hint: str = ""
    calls: tuple[Call, ...] = ()


class FightParts(Struct, frozen=True):
    """What one subject adds to a fight. Each function is given the values of its type, and gives them back."""

    adjustments: tuple[tuple[type, Callable[[Table, Any], Any]], ...] = ()  # pure, and so part of the odds
    hooks: tuple[tuple[type, Callable[[Any, Any], Any]], ...] = ()  # given the Play; None leaves the value as it is
    moves: tuple[Move, ...] = ()
    badges: tuple[Callable[[Table, Figure], Iterable[str]], ...] = ()  # words for a figure's row
    offers: tuple[Callable[[Table, Aftermath], Iterable[Offer]], ...] = ()  # when the fight is ended
    ratings: tuple[Callable[[Table, str], Iterable[Fraction]], ...] = ()  # by encounter, of foes that are no creatures

    def __add__(self, other: FightParts) -> FightParts:
        return FightParts(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


class CombatRules(Struct, frozen=True):
    parts: FightParts = FightParts()  # after the SRD's own
    dead_at: Callable[[Sheet], int] = srd_dead_at  # the hit points at which a living creature dies
    tumble_avoids_attacks: bool = True  # whether the SRD's Tumble checks are offered
    dies_outright: bool = True  # at `dead_at`; if not, `fallen` says what comes of it
    fallen: Fallen = srd_fallen
    any_healing_steadies: bool = True  # whether healing without magic makes the dying stable
    pay_for_spell: Callable[[Table, str, int], Change] | None = None  # by caster and level, in place of a slot

    def ends_at(self, sheet: Sheet) -> int:
        """The hit points at which any creature dies or is destroyed."""
        return 0 if ends_at_zero(sheet) else self.dead_at(sheet)
