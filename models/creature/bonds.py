"""Animal companions, familiars and mounts: what a creature has from its master."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.creatures import Bond, Companion, Race, Template
from models.content.library import Library
from models.creature.creature import Creature
from models.creature.progression import EPIC_SOURCE
from models.stats.breakdown import Breakdown, itemized
from models.stats.formula import evaluate
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def bond_of(creature: Creature, library: Library) -> Template | None:
    """The template that makes it a companion."""
    return next((template for name in creature.templates if (template := library.templates[name]).bond), None)


def without_bond(creature: Creature, library: Library) -> Creature:
    """As an ordinary creature, with no master."""
    templates = tuple(name for name in creature.templates if not library.templates[name].bond)
    return replace(creature, master=None, templates=templates)


def gifts_of(companions: Iterable[Creature], library: Library) -> list[str]:
    """The effects that a master has from these companions."""
    gifts = []
    for creature in companions:
        if (template := bond_of(creature, library)) and template.bond:
            kind = listing(template.bond, creature.race)
            gifts += [template.bond.gift, kind.gift if kind else ""]
    return list(dict.fromkeys(filter(None, gifts)))


def master_level(master: Sheet, bond: Bond) -> int:
    """The level that a bond goes by; 0 for one who has no such bond."""

    def variable(name: str) -> int:
        family, _, key = name.partition(".")
        if family == "special":
            return master.stat(name).total
        return master.class_levels.get(key.replace("_", "-"), 0) if key else master.level

    return max(0, evaluate(bond.level, variable))


def listing(bond: Bond, race_id: str) -> Companion | None:
    return next((kind for kind in bond.kinds if kind.creature == race_id), None)


def bond_level(creature: Creature, bond: Bond, master: Sheet | None) -> int:
    """Less for a stronger kind of creature, but never below the first row of the table."""
    kind = listing(bond, creature.race)
    return max(1, (master_level(master, bond) if master else 0) - (kind.penalty if kind else 0))


def shares(sheet: Sheet, what: str) -> Sheet | None:
    """Its master, if it has this from its master."""
    bonds = (template.bond for template, _ in sheet.own_shape.templates if template.bond)
    return sheet.master if sheet.master and any(what in bond.shares for bond in bonds) else None


def with_shared(sheet: Sheet, key: str, own: Breakdown) -> Breakdown:
    family = key.partition(".")[0]
    if family == "hp" and (master := shares(sheet, "hit points")):
        return itemized(()).plus("Half its master's hit points", master.stat(key).total // 2, BonusType.BASE)
    if family == "bab" and (master := shares(sheet, "base attack")):
        return own.plus("Up to its master's base attack", _base(master.stat(key)) - _base(own), BonusType.BASE)
    if family == "save" and (master := shares(sheet, "saves")):
        return own.plus("Up to its master's base save", max(0, _base(master.stat(key)) - _base(own)), BonusType.BASE)
    if family == "skill" and not own.absent and (master := shares(sheet, "skills")):
        theirs, mine = (found.by_type().get(BonusType.RANKS, 0) for found in (master.stat(key), own))
        return own.plus("Up to its master's ranks", max(0, theirs - mine), BonusType.RANKS)
    return own


def _base(found: Breakdown) -> int:
    return sum(part.value for part in found.parts if part.type is BonusType.BASE or part.source == EPIC_SOURCE)


def armament(body: Race) -> tuple[str, ...]:
    """For the condition "is:three natural attacks", which Multiattack asks about."""
    usual = min((weapon.routine for weapon in body.attacks), default=0)
    number = sum(weapon.count for weapon in body.attacks if weapon.routine == usual and not weapon.range)
    return ("three natural attacks",) if number >= 3 else ()
