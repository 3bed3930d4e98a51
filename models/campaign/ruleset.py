"""All the policies in force, gathered from the packages that declare them. The defaults are the SRD's."""

from msgspec import Struct

from models.content.entry import Entry
from models.creature.rules import CreatureRules
from models.gear.rules import GearRules


class Ruleset(Struct, frozen=True):
    gear: GearRules = GearRules()
    creature: CreatureRules = CreatureRules()
    content: tuple[Entry, ...] = ()
    in_force: tuple[str, ...] = ()  # the names of the house rules, for a printed sheet's foot
