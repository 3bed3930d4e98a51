"""What a creature's conditions and load leave of its turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine
from models.actions.fight.health.dying import exert
from models.actions.fight.magic.spells import Casting
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.encounter.vitality import can_act, is_out


def limit_on(sheet: Sheet) -> str:
    """In words; none for one who has its whole turn."""
    if not can_act(sheet):
        return "no actions"
    limits = (("move-only", "a move action only"), ("one-action", "one action only"), ("flees", "must flee"))
    return next((text for tag, text in limits if sheet.has(f"has:{tag}")), "")


def _one_attack(table: Table, routine: Routine) -> Routine:
    """A full attack is a full-round action. Whether one who cannot attack at all does so is left to the GM."""
    sheet = table.sheet(routine.strike.attacker)
    limited = sheet.has("has:one-action") or sheet.has("has:move-only") or sheet.load.burden.no_actions
    fight = Fight.running(table.campaign)
    limited |= fight is not None and fight.encounter.round == 0  # SRD, "The Surprise Round"
    pounces = any(swing.attacker.has("when:charging") for swing in routine.swings[:1])  # a charge has its own limit
    return replace(routine, swings=routine.swings[:1]) if limited and not pounces else routine


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if not figure.creature:
        return
    sheet, rules = table.sheet(figure.creature), table.ruleset.combat
    if sheet.has("has:dying"):
        yield f"{'dies' if rules.dies_outright else 'saves or dies'} at {rules.dead_at(sheet)}"
    if not is_out(sheet) and (limit := limit_on(sheet)):
        yield limit


def _when_casting(play: Play, casting: Casting) -> None:
    """SRD, "Disabled": casting is strenuous. A spell that heals its caster costs nothing."""
    caster = casting.onslaught.user
    if not caster or not figure_in_fight(play.table.campaign, caster):
        return
    if not (casting.spell.healing and any(target.creature == caster for target in casting.targets)):
        exert(play, caster)


PARTS = FightParts(adjustments=((Routine, _one_attack),), hooks=((Casting, _when_casting),), badges=(_badges,))
