"""Every d20 that a crowd calls for, with each modifier on a line of its own."""

from msgspec.structs import replace

from models.actions.fight.parts import adjusted
from models.campaign.table import Table
from models.core.words import percent
from models.creature.situation import Situation
from models.encounter.checks import Check, dc_name, flat, stat_check
from models.houserules.hazards.crowds.crowd import ATTITUDES, Crowd, Way, name_of, terms
from models.houserules.hazards.crowds.press import uncovered

REFLEX, FORTITUDE, ESCAPE_ARTIST = "save.ref", "save.fort", "skill.escape_artist"
DIPLOMACY, INTIMIDATE = "skill.diplomacy", "skill.intimidate"
_DC, _HEAVY, _STAMPEDE = 12, -2, -4
_FLOW: dict[Way, int] = {"with": 0, "across": -2, "against": -4}
_DIRECTING = {DIPLOMACY: 15, INTIMIDATE: 20}
_DIRECTING_PANIC, _DIRECTING_A_MOB = -10, -4


def crowd_check(table: Table, crowd: Crowd, creature: str, key: str, heading: Way = "with") -> Check:
    """Any save or check against the press of a crowd, before the rules in force adjust it."""
    sheet = table.sheet(creature)
    dc = flat("Crowd", _DC).plus(f"{crowd.size.title()} members", crowd.size.grapple_modifier)
    check = stat_check(sheet, key, dc, opponent=crowd.owner)
    bonus = (
        uncovered(check.bonus)
        .plus(f"{sheet.whole_size.title()} size", sheet.whole_size.grapple_modifier)
        .plus(f"{heading.title()} the flow", _FLOW[heading] * crowd.flows)
        .plus("Heavy crowd", _HEAVY * crowd.heavy)
        .plus(f"{crowd.mood.title()} crowd", _STAMPEDE * crowd.stampedes)
    )
    return replace(check, bonus=bonus)


def trampling(table: Table, crowd: Crowd, creature: str) -> Check:
    return Check(
        kind="attack",
        creature="",
        label=name_of(table, crowd),
        bonus=flat(f"{crowd.size.title()} members", crowd.size.modifier),
        dc=uncovered(table.sheet(creature).under(Situation(("vs:melee attacks",))).stat("ac")),
        opponent=creature,
    )


def directing(table: Table, crowd: Crowd, creature: str, key: str) -> Check:
    """As the rules in force leave it."""
    check = stat_check(table.sheet(creature), key, _DIRECTING[key], opponent=crowd.owner)
    steps = ATTITUDES.index(crowd.attitude) - ATTITUDES.index("indifferent")
    bonus = (
        check.bonus.plus(f"{crowd.attitude.title()} crowd", steps * terms(table).attitude_step)
        .plus("Panicked crowd", _DIRECTING_PANIC * (crowd.mood == "panicked"))
        .plus("Mob", _DIRECTING_A_MOB * bool(crowd.owner))
    )
    return adjusted(table, replace(check, bonus=bonus))


def itemized_odds(table: Table, check: Check, final: bool = False) -> str:
    """Such as "Reflex -1 (+1 Dex, -2 Heavy crowd) against DC 12: 40%"."""
    check = check if final else adjusted(table, check)
    parts = ", ".join(f"{part.value:+} {part.source}" for part in check.bonus.parts if part.value)
    label = "attack" if check.kind == "attack" else check.label
    against = f" against {dc_name(check)} {check.dc.total}" if check.dc else ""
    return f"{label} {check.bonus.total:+}{f' ({parts})' * bool(parts)}{against}: {percent(check.chance())}"
