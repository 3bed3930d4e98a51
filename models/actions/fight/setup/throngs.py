"""Adding creatures to an encounter as throngs, by a template that makes many of them one figure."""

from msgspec.structs import replace

from models.actions.fight.setup.staging import add_extras, fresh_copy, typical
from models.campaign.table import Table
from models.content.creatures import Monster, Template
from models.content.library import Library
from models.core.change import Change
from models.creature.creature import Creature


def throng_template(library: Library) -> Template | None:
    return next((template for template in library.templates if template.throng_sizes), None)


def add_throngs(
    table: Table, encounter_id: str, kind: Monster | Creature, template: Template, count: int, side: str, rolled: bool
) -> Change:
    """A `count` of at least one throng's members is of creatures, and is divided up. A lesser one is of throngs."""
    model = typical(table, kind) if isinstance(kind, Monster) else fresh_copy(table, kind.id)
    if template.id not in (one := model.creature).templates:
        name = f"{one.name} {template.name.lower()}"
        model = model.but(replace(one, name=name, templates=(*one.templates, template.id)))
    if count >= (members := max(1, template.members)):
        count = (count + members // 2) // members
    return add_extras(table, encounter_id, model, count, side, rolled)
