"""Saving a list of castings, and casting them all in one step."""

from msgspec.structs import replace

from models.actions.casting import cast
from models.campaign.routine import Cast, Routine
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.metamagic import version_name
from models.gear.item import Item

_MOST_REPORTED = 5


def add_routine(table: Table, name: str, casts: tuple[Cast, ...] = ()) -> Change:
    """The new routine is the change's one record."""
    routine = Routine(id=table.new_id(), name=_checked(name), casts=casts)
    return Change(f"Add the routine {routine.name}", (routine,))


def rename_routine(table: Table, routine_id: str, name: str) -> Change:
    routine = table.campaign.get(Routine, routine_id)
    renamed = replace(routine, name=_checked(name))
    return Change(f"Rename {routine.name}", (renamed,) if renamed != routine else ())


def _checked(name: str) -> str:
    if not name.strip():
        raise MusterError("a routine needs a name")
    return name.strip()


def remove_routine(table: Table, routine_id: str) -> Change:
    routine = table.campaign.get(Routine, routine_id)
    return Change(f"Remove the routine {routine.name}", deleted=(routine,))


def set_casts(table: Table, routine_id: str, casts: tuple[Cast, ...]) -> Change:
    routine = table.campaign.get(Routine, routine_id)
    return Change(f"Edit {routine.name}", (replace(routine, casts=casts),) if casts != routine.casts else ())


def drop_the_gone(table: Table, routine_id: str) -> Change:
    """Take out targets that have left the campaign, and castings that have lost their caster, item or last target."""
    campaign, kept = table.campaign, []
    for casting in campaign.get(Routine, routine_id).casts:
        targets = tuple(target for target in casting.targets if campaign.find(Creature, target.creature))
        pruned = replace(casting, targets=targets)
        if (targets or not casting.targets) and not what_is_gone(table, pruned):
            kept.append(pruned)
    return set_casts(table, routine_id, tuple(kept))


def what_is_gone(table: Table, casting: Cast) -> str:
    campaign = table.campaign
    if casting.item and not campaign.find(Item, casting.item):
        return "its item is used up or gone"
    if not casting.item and not campaign.find(Creature, casting.caster):
        return "its caster is no longer in the campaign"
    if not all(campaign.find(Creature, target.creature) for target in casting.targets):
        return "a target is no longer in the campaign"
    return ""


def rehearse(table: Table, routine: Routine) -> tuple[Change, list[str]]:
    """All that can be cast now, and for each casting why it cannot be, or nothing. Each sees those before it."""
    whole, faults = Change(f"Cast {routine.name}", log=table.log(f"The routine {routine.name} is cast.")), []
    for casting in routine.casts:
        faults.append(what_is_gone(table, casting))
        try:
            step = Change("") if faults[-1] else cast(table, casting)
        except MusterError as error:
            faults[-1] = str(error)
        else:
            whole, table = whole.then(step), table.after(step)
    return whole, faults


def run_routine(table: Table, routine_id: str) -> Change:
    """All of it, or none."""
    routine = table.campaign.get(Routine, routine_id)
    if not routine.casts:
        raise MusterError(f"{routine.name} has no castings yet")
    whole, faults = rehearse(table, routine)
    failed = [
        f"Casting {number}, {version_name(casting.version, table.library)}: {fault}"
        for number, (casting, fault) in enumerate(zip(routine.casts, faults, strict=True), 1)
        if fault
    ]
    if failed:
        more = [f"And {len(failed) - _MOST_REPORTED} more"] if len(failed) > _MOST_REPORTED else []
        raise MusterError(". ".join((f"nothing of {routine.name} was cast", *failed[:_MOST_REPORTED], *more)))
    return whole
