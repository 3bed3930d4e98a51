"""Animal companions, familiars and special mounts: adding them, and linking them to a master."""

from functools import partial

from msgspec.structs import replace

from models.actions.creatures import add_monster, edit_creature
from models.actions.effects import add_effect, remove_effect
from models.actions.steps import Action, in_one_step
from models.campaign.table import Table
from models.content.creatures import Bond, Monster, Template
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.bonds import bond_of, listing, master_level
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
    whole = Change(linked.label).then(added).then(linked)
    return replace(whole, put=tuple(sorted(whole.put, key=lambda record: record.id != added.put[0].id)))


def link(table: Table, creature_id: str, master_id: str, template_id: str) -> Change:
    """Make a creature a master's companion, in place of any bond that it had."""
    creature, master, bond = table.creature(creature_id), table.creature(master_id), _bond(table, template_id)
    if creature_id == master_id:
        raise MusterError(f"{creature.name} cannot be its own companion")
    if master.master or companions(table, creature_id):
        raise MusterError(f"{(master if master.master else creature).name} cannot be both a master and a companion")
    templates = (*_without_bonds(table, creature), template_id)
    steps: list[Action] = [
        partial(unlink, creature_id=creature_id),
        lambda table: edit_creature(table, creature_id, "", master=master_id, templates=templates),
        *(partial(add_effect, creature_id=master_id, entry_id=gift) for gift in _gifts(bond, creature)),
    ]
    text = f"{creature.name} becomes {master.name}'s {table.library.templates[template_id].name.lower()}"
    return replace(in_one_step(table, text, steps), log=table.log(f"{text}."))


def unlink(table: Table, creature_id: str) -> Change:
    """It stays in the campaign as an ordinary creature, and its master loses its gifts."""
    creature = table.creature(creature_id)
    templates = _without_bonds(table, creature)
    steps: list[Action] = [lambda table: edit_creature(table, creature_id, "", master=None, templates=templates)]
    if master := table.campaign.find(Creature, creature.master):
        others = (other for other in companions(table, master.id) if other.id != creature_id)
        lost = _gifts_of(table, creature).difference(*(_gifts_of(table, other) for other in others))
        steps += [partial(remove_effect, effect_id=e.id) for e in table.sheet(master.id).effects if e.entry in lost]
    change = in_one_step(table, f"Unlink {creature.name}", steps)
    return replace(change, log=table.log(f"{creature.name} no longer serves {master.name}.")) if master else change


def _bond(table: Table, template_id: str) -> Bond:
    template = table.library.templates[template_id]
    if template.bond is None:
        raise MusterError(f"{template.name} is not a kind of companion")
    return template.bond


def _without_bonds(table: Table, creature: Creature) -> tuple[str, ...]:
    return tuple(name for name in creature.templates if not table.library.templates[name].bond)


def _gifts(bond: Bond, creature: Creature) -> list[str]:
    kind = listing(bond, creature.race)
    return [gift for gift in (bond.gift, kind.gift if kind else "") if gift]


def _gifts_of(table: Table, creature: Creature) -> set[str]:
    template = bond_of(creature, table.library)
    return set(_gifts(template.bond, creature)) if template and template.bond else set()
