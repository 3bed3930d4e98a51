"""Animal companions, familiars and special mounts: adding them, and linking them to a master."""

from functools import partial

from msgspec.structs import replace

from models.actions.creatures import add_monster, edit_creature, gifts_lost_with
from models.actions.effects import add_effect
from models.actions.steps import Action, in_one_step, led_by
from models.campaign.table import Table
from models.content.casing import lowered
from models.content.creatures import Bond, Monster, Template
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.bonds import gifts_of, master_level, without_bond
from models.creature.creature import Creature
from models.creature.sheet import Sheet


def open_bonds(master: Sheet) -> list[Template]:
    """The kinds of companion that its classes give it."""
    return [each for each in master.library.templates if each.bond and master_level(master, each.bond)]


def companions(table: Table, master_id: str) -> tuple[Creature, ...]:
    return table.campaign.where(Creature, "master", master_id)


def add_companion(table: Table, master_id: str, template_id: str, monster: Monster) -> Change:
    """The new creature is the change's first record."""
    master = table.creature(master_id)
    added = add_monster(table, monster, role=master.role, templates=_bond(table, template_id).templates)
    linked = link(table.after(added), added.put[0].id, master_id, template_id)
    return led_by(added.put[0].id, Change(linked.label).then(added).then(linked))


def link(table: Table, creature_id: str, master_id: str, template_id: str) -> Change:
    """Make a creature a master's companion, in place of any bond that it had."""
    creature, master = table.creature(creature_id), table.creature(master_id)
    _bond(table, template_id)
    if creature_id == master_id:
        raise MusterError(f"{creature.name} cannot be its own companion")
    if master.master or companions(table, creature_id):
        raise MusterError(f"{(master if master.master else creature).name} cannot be both a master and a companion")
    templates = (*without_bond(creature, table.library).templates, template_id)
    gifts = gifts_of([replace(creature, templates=templates)], table.library)
    steps: list[Action] = [
        partial(unlink, creature_id=creature_id),
        lambda table: edit_creature(table, creature_id, "", master=master_id, templates=templates),
        *(partial(add_effect, creature_id=master_id, entry_id=gift) for gift in gifts),
    ]
    kind = lowered(table.library.templates[template_id].name, table.library)
    text = f"{creature.name} becomes {master.name}'s {kind}"
    return replace(in_one_step(table, text, steps), log=table.log(f"{text}."))


def unlink(table: Table, creature_id: str) -> Change:
    """It stays in the campaign as an ordinary creature, and its master loses its gifts."""
    creature = table.creature(creature_id)
    freed, master = without_bond(creature, table.library), table.campaign.find(Creature, creature.master)
    log = table.log(f"{creature.name} no longer serves {master.name}.") if master else ()
    return Change(
        f"Unlink {creature.name}", (freed,) if freed != creature else (), gifts_lost_with(table, creature), log
    )


def _bond(table: Table, template_id: str) -> Bond:
    template = table.library.templates[template_id]
    if template.bond is None:
        raise MusterError(f"{template.name} is not a kind of companion")
    return template.bond
