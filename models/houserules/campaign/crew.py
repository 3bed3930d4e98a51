"""What skill challenges and projects share: choosing a skill, and the check that it comes to."""

from collections.abc import Iterator

from models.actions.health import is_slain
from models.campaign.desk import Option, Values
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.skills import skill_key, worth_listing
from models.encounter.vitality import is_out

PAGE = "Projects"


def is_able(table: Table, creature_id: str) -> bool:
    """Still in the campaign, and neither dead nor down."""
    creature = table.campaign.find(Creature, creature_id)
    if not creature or creature.standing != "active":
        return False
    return not (is_out(table.sheet(creature_id)) or is_slain(table, table.sheet(creature_id)))


def skill_options(table: Table, values: Values) -> Iterator[Option]:
    """Those that the chosen creature can try, with its modifiers."""
    if not table.campaign.find(Creature, values["creature"]):
        return
    sheet = table.sheet(values["creature"])
    for skill in sorted(worth_listing(sheet), key=lambda skill: skill.name):
        if not skill.retired and not (bonus := sheet.stat(skill_key(skill))).absent:
            yield Option(skill.id, f"{skill.name} {bonus.total:+}")


def named(text: str, what: str) -> str:
    if not (name := " ".join(text.split())):
        raise MusterError(f"{what} needs a name")
    return name
