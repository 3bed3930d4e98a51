"""What is aimed at a number of creatures reaches only a member of a mob."""

import re

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting
from models.actions.fight.play import Play
from models.campaign.table import Table
from models.content.entry import DamageRoll, Result
from models.content.library import Library
from models.content.strikes import is_targeted, strikes_of
from models.encounter.harm import COHESION
from models.encounter.magic.exposure import Exposure
from models.encounter.magic.onslaught import Onslaught
from models.houserules.hazards.crowds.crowd import MOB

_MIND = "mind-affecting"
_AREA = re.compile(
    r"radius|sphere|burst|spread|cone|emanation|line|cloud|cube|square|area|symbol|cyclone", re.IGNORECASE
)
_ONE_MEMBER = "1d6"  # the cohesion lost with a member who is put out
_TOO_MANY = "too many for it"
_PUTS_OUT = frozenset({"out", "helpless", "no-actions"})


def _is_aimed(onslaught: Onslaught, library: Library) -> bool:
    """A spell can roll once for several targets and still have no area. A limit of Hit Dice is one of number."""
    attack = onslaught.attack
    if onslaught.is_aimed or attack.hit_dice_in_all:
        return True
    if not onslaught.spell:
        return not attack.area
    spell = library.spells[onslaught.spell]
    return is_targeted(spell) or (not attack.area and not _AREA.search(spell.target))


def _for_one_member(result: Result, library: Library) -> Result:
    laid = (*result.effects, *(effect for stage in result.stages for effect in stage.effects))
    if not result.kills and not any(_PUTS_OUT.intersection(library.lasting(effect).tags) for effect in laid):
        return result
    return Result(damage=(*result.damage, DamageRoll(dice=_ONE_MEMBER, type=COHESION)), note="One member is put out.")


def meet_onslaught(table: Table, found: Exposure) -> Exposure:
    onslaught, case, library = found.onslaught, found.case, table.library
    if found.barred or not found.sheet.has(f"has:{MOB}") or not _is_aimed(onslaught, library):
        return found
    if onslaught.user == found.target:
        return found
    results = {"always": case.always, "failed": case.failed, "saved": case.saved}
    gets_through = _MIND in onslaught.attack.descriptors or onslaught.attack.hit_dice_in_all
    if not gets_through and not any(result.damage for result in results.values()):
        return Exposure(onslaught=onslaught, sheet=found.sheet, barred=_TOO_MANY)
    case = replace(case, **{name: _for_one_member(result, library) for name, result in results.items()})
    return replace(found, case=case, onslaught=replace(onslaught, attack=replace(onslaught.attack, area=False)))


def meet_spell(play: Play, casting: Casting) -> Casting | None:
    """One that attacks nobody, such as bull's strength or a cure, is lost on a mob too."""
    spell = casting.spell
    if casting.handled or strikes_of(spell) or not is_targeted(spell) or _MIND in casting.onslaught.attack.descriptors:
        return None
    if spell.healing and spell.healing.energy == "negative":
        return None
    mobs = [target for target in casting.targets if play.sheet(target.creature).has(f"has:{MOB}")]
    for mob in mobs:
        play.say(f"{spell.name} does nothing to {play.name(mob.creature)}: {_TOO_MANY}.", about=mob.creature)
    return replace(casting, targets=tuple(target for target in casting.targets if target not in mobs))
