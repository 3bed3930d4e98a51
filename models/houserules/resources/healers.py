"""Who can cure, and whom they count as their party."""

from collections.abc import Iterator

from models.campaign.fight import Fight, figure_in_fight
from models.campaign.roster import is_active, player_side, regulars
from models.campaign.table import Table
from models.content.magic import Spell
from models.creature.sheet import Sheet
from models.creature.spell_access import accesses
from models.encounter.vitality import is_dead

CURE = "family:cure"


def is_cure(spell: Spell) -> bool:
    return CURE in spell.tags and spell.healing is not None


def is_healer(sheet: Sheet) -> bool:
    """It has a cure spell prepared, known or to trade for, whether or not a slot is left."""
    return any(map(is_cure, _spells_at_hand(sheet)))


def _spells_at_hand(sheet: Sheet) -> Iterator[Spell]:
    for access in accesses(sheet):
        yield from (sheet.library.spells[entry.version.spell] for entry in access.repertoire.prepared)
        yield from access.known if access.method == "spontaneous" else access.traded_for


def party_of(table: Table, creature_id: str) -> list[str]:
    """Itself and its living allies in the fight; outside one, the player characters and their companions."""
    campaign = table.campaign
    if own := figure_in_fight(campaign, creature_id):
        fight = Fight.now(campaign)
        found = [
            each.creature for each in fight.figures if each.creature and not each.gone and fight.are_allies(own, each)
        ]
    else:
        leaders = {creature_id, *(each.id for each in player_side(campaign))}
        active = (each for each in regulars(campaign) if is_active(campaign, each))
        found = [each.id for each in active if leaders & {each.id, each.master}]
    return [each for each in found if can_be_cured(table.sheet(each))]


def can_be_cured(sheet: Sheet) -> bool:
    return not (is_dead(sheet) or sheet.has("has:unliving") or sheet.has("has:healed-by-negative-energy"))
