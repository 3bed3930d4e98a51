"""The record of a battle: each side's strength by round, the casualties, and what goes back to the armies."""

from msgspec.structs import replace

from models.actions.fight.moments import RoundBegins
from models.actions.fight.play import Play
from models.actions.fight.skirmish.splitting import kind_name
from models.campaign.combat import FightParts
from models.campaign.fight import Fight
from models.campaign.skirmish import hit_points_of, is_battle, ranks_of, strength, strengths, too_many_troops
from models.campaign.table import Table
from models.core.change import Change
from models.creature.creature import Creature
from models.encounter.casualties import Casualty, casualty_report
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS, Unit
from models.encounter.vitality import is_dead


def _note_strength(play: Play, begins: RoundBegins) -> None:
    """A surprise round counts as a part of the first."""
    fight = Fight.now(play.table.campaign)
    encounter = fight.encounter
    if not is_battle(play.table, fight) or (begins.number == 1 and encounter.strengths):
        return
    if not encounter.strengths and (warning := too_many_troops(play.table, fight)):
        play.say(f"{warning}.", hidden=True)
    done = max(0, begins.number - 1)
    play.put(replace(encounter, strengths=(*(*encounter.strengths, *[{}] * done)[:done], strength(play.table, fight))))


def reckon(table: Table, encounter_id: str) -> Change:
    """For a fight that is about to end. A battle that is reopened and ended again reports what it has lost since."""
    fight = Fight.of(table.campaign, encounter_id)
    if not is_battle(table, fight):
        return Change("")
    bodies: dict[str, list[Figure]] = {}
    for figure in fight.figures:
        if figure.creature and not figure.summoner:
            bodies.setdefault(figure.unit or figure.squad or figure.id, []).append(figure)
    sides: dict[str, list[Casualty]] = {side.id: [] for side in fight.encounter.sides}
    put, destroyed = list[Unit](), list[Unit]()
    for figures in bodies.values():
        unit = table.campaign.find(Unit, figures[0].unit)
        casualty = _casualty(table, figures, unit)
        sides.setdefault(figures[0].side, []).append(casualty)
        if unit and unit.creature == figures[0].creature:  # a character, whose wounds are on their own record
            destroyed += [unit] * is_dead(table.sheet(unit.creature))
        elif unit and casualty.after:
            put.append(replace(unit, lost=max(0, unit.members * casualty.each - casualty.after)))
        elif unit:
            destroyed.append(unit)
    report = casualty_report((fight.encounter.side(side).name, casualties) for side, casualties in sides.items())
    encounter = replace(fight.encounter, strengths=strengths(table, fight))
    return Change("", (encounter, *put), tuple(destroyed), table.log(*report, topic="fight"))


def _casualty(table: Table, figures: list[Figure], unit: Unit | None) -> Casualty:
    """Of one unit, whole or split, or of one who stands alone."""
    sheet = table.sheet(figures[0].creature or "")
    alone = not any(figure.squad or ranks_of(table, figure) for figure in figures)
    troop = table.campaign.find(Creature, unit.creature) if unit and unit.creature != sheet.creature.id else None
    each = max(1, (table.sheet(troop.id) if troop else sheet).stat("hp").total)  # the troop has no spell of this fight
    whole, name = each * (1 if alone else MEMBERS), sheet.creature.name
    kind = name if alone else troop.name if troop else kind_name(name)
    before = max(1, whole - unit.lost) if unit and troop else whole
    after = min(whole, sum(hit_points_of(table, figure) for figure in figures))
    return Casualty(kind=kind, alone=alone, each=each, before=before, after=after)


PARTS = FightParts(hooks=((RoundBegins, _note_strength),))
