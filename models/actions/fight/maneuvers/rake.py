"""The extra claws of a creature that grapples or pounces. SRD, "Rake" and "Pounce"."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine, Strike, plain_swings, swings, to_repeat
from models.actions.fight.maneuvers.footing import is_grappling, is_standing, pinners_of
from models.actions.fight.maneuvers.holds import began_at_grips
from models.actions.fight.maneuvers.maneuver import Maneuver, choice, move
from models.actions.fight.maneuvers.weapons import is_rake
from models.actions.fight.moments import Attacked
from models.actions.fight.once import has_used, use
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import counted, percent
from models.creature.attacks import most_attacks
from models.creature.creature import AttackRow
from models.creature.routine import rakes
from models.creature.sheet import Sheet
from models.creature.situation import Situation

_RAKED = "rake"


def _row(sheet: Sheet, situation: Situation) -> AttackRow:
    return AttackRow(rakes(sheet)[0].arm.key, situation=situation)


def _can_rake(table: Table, creature: str) -> bool:
    return bool(rakes(table.sheet(creature))) and not has_used(table, creature, _RAKED)


def _with_rakes(table: Table, routine: Routine) -> Routine:
    """They end a full attack: one that a charge leads to, or one on a foe that it began its turn grappling."""
    strike = routine.strike
    if not (strike.full and routine.swings and _can_rake(table, strike.attacker)):
        return routine
    sheet, first = routine.swings[0].attacker, routine.swings[0].attack
    if first.kind != "melee" or is_rake(first) or most_attacks(sheet, first.wielding.subject) == 1:
        return routine
    pounces = sheet.has("has:pounce") and sheet.has("when:charging")
    if not (pounces or began_at_grips(table, strike.attacker, strike.target)):
        return routine
    later = to_repeat(table, strike.row, charge_too=False)
    extra = plain_swings(table, replace(strike, row=_row(sheet, later.situation if later else Situation())))
    return replace(routine, swings=routine.swings + extra)


def _count(play: Play, attacked: Attacked) -> None:
    """One whose target fell between two rakes keeps the rest, as it does the rest of any full attack."""
    figure = figure_in_fight(play.table.campaign, attacked.attacker)
    if figure and not figure.cut_short and any(is_rake(struck.swing.attack) for struck in attacked.struck):
        use(play, attacked.attacker, _RAKED)


def _victims(table: Table, sheet: Sheet) -> Iterator[Option]:
    """Whether one that rakes as it swims is in the water is for the GM to say."""
    actor, fight = sheet.creature.id, Fight.running(table.campaign)
    if not fight or not _can_rake(table, actor) or pinners_of(table, actor):
        return
    swims = sheet.has("has:rakes-swimming") and not is_grappling(table, actor)
    for other in fight.creatures:
        if other != actor and is_standing(table, other) and (swims or began_at_grips(table, actor, other)):
            yield Option(other, table.creature(other).name)


class Rake(Maneuver, frozen=True, kw_only=True):
    kind = "rake"
    target: str

    def _strike(self, table: Table) -> Strike:
        sheet = table.sheet(self.actor)
        if all(option.value != self.target for option in _victims(table, sheet)):
            raise MusterError(f"{sheet.creature.name} rakes once a turn, and only a foe that it began it grappling")
        return Strike(attacker=self.actor, target=self.target, row=_row(sheet, Situation()), full=True)

    def outlook(self, table: Table) -> str:
        first, *others = swings(table, self._strike(table))
        each = f"{first.check.bonus.total:+} for {first.attack.damage_text}: {percent(first.hit_chance)} to hit"
        return f"{counted(1 + len(others), 'attack')} at {each}."

    def play(self, play: Play) -> str:
        before = figure_in_fight(play.table.campaign, self.actor)
        self._strike(play.table).make(play)
        if before and (after := figure_in_fight(play.table.campaign, self.actor)):
            # A rake is not its usual attack.
            play.put(replace(after, row=before.row, cut_short=before.cut_short, landed=before.landed))
        if not has_used(play.table, self.actor, _RAKED):
            use(play, self.actor, _RAKED)
        return f"{play.name(self.actor)} rakes {play.name(self.target)}"


PARTS = FightParts(
    adjustments=((Routine, _with_rakes),),
    hooks=((Attacked, _count),),
    moves=(
        move(
            Rake,
            "Rake",
            "Extra claws, once a turn, at a foe that it began the turn grappling. Some also rake while they swim.",
            choice("target", "Target", _victims, "it began its turn grappling nobody"),
            when=lambda table, actor: any(_victims(table, table.sheet(actor))),
        ),
    ),
)
