"""Feinting and aiding another, each of which changes one later attack."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike
from models.actions.fight.fields import TARGET
from models.actions.fight.maneuvers.attempt import Attempt, Opposed
from models.actions.fight.maneuvers.contests import Verdict, plus
from models.actions.fight.maneuvers.footing import Edge, footing, footings, keep
from models.actions.fight.maneuvers.maneuver import Maneuver, choice, engage, fixed_choice, move
from models.actions.fight.maneuvers.weapons import with_arm
from models.actions.fight.moments import Swinging, TurnBegins, TurnEnds
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.encounter.checks import Check, flat, stat_check
from models.encounter.records import Figure
from models.encounter.swing import Swing

ATTACK, DEFENSE = "Attack", "Armor class"
_AID_AC, _AID = 10, 2


def _give(play: Play, giver: str, edge: Edge) -> None:
    keep(play, giver, edges=(*footing(play.table, giver).edges, edge))


def _edges(table: Table, attacker: str, defender: str) -> list[tuple[str, Edge]]:
    """Each with the creature that gave it."""
    given = ((giver, edge) for giver, found in footings(table, "edges").items() for edge in found.edges)
    return [(giver, edge) for giver, edge in given if (edge.attacker, edge.defender) == (attacker, defender)]


class Feint(Opposed, frozen=True, kw_only=True):
    kind = "feint"

    def plan(self, table: Table) -> Attempt:
        target = table.sheet(self.target)
        if (wits := target.score("int")) is None:
            raise MusterError(f"{target.creature.name} is mindless, and cannot be fooled")
        bluff = stat_check(table.sheet(self.actor), "skill.bluff", tags=("for:feinting",), opponent=self.target)
        if wits <= 2:
            bluff = plus(bluff, "Animal Intelligence", -8)
        elif target.body.type != "humanoid":
            bluff = plus(bluff, "Not a humanoid", -4)
        sense = stat_check(target, "skill.sense_motive", opponent=self.actor)
        against = (plus(sense, "Base attack", target.stat("bab").total),)
        return Attempt(name="feint against", own=bluff, against=against, loses_ties=True)

    def stakes(self, table: Table) -> str:
        return "A move action." if table.sheet(self.actor).has("has:improved-feint") else "A standard action."

    def win(self, play: Play, verdict: Verdict) -> str:
        _give(play, self.actor, Edge("feint", self.actor, self.target, play.table.campaign.now))
        return self.told(play, f"{play.name(self.actor)} fools {play.name(self.target)} with a feint")


class Aid(Maneuver, frozen=True, kw_only=True):
    kind = "aid another"
    target: str
    friend: str
    to: str = ATTACK

    def check(self, table: Table) -> Check:
        if self.friend in (self.target, self.actor):
            raise MusterError("choose a friend to aid, and a foe of that friend as the target")
        attack = with_arm(table.sheet(self.actor), "")
        check = Check(kind="attack", creature=self.actor, label="Aid", bonus=attack.to_hit, dc=flat("AC", _AID_AC))
        return adjusted(table, check)

    def outlook(self, table: Table) -> str:
        check = self.check(table)
        return f"{percent(check.chance())} to succeed.\nAttack {check.bonus.total:+} against AC {_AID_AC}."

    def play(self, play: Play) -> str:
        outcome, now = play.roll(self.check(play.table), final=True), play.table.campaign.now
        engage(play, self.actor, self.target)
        label = f"{play.name(self.actor)} {'aids' if outcome.success else 'fails to aid'} {play.name(self.friend)}"
        play.say(f"{label} against {play.name(self.target)}: {outcome}.", outcome.detail, self.actor)
        if outcome.success and self.to == ATTACK:
            _give(play, self.actor, Edge("attack", self.friend, self.target, now))
        elif outcome.success:
            _give(play, self.actor, Edge("defense", self.target, self.friend, now))
        return label


def _feinted(table: Table, strike: Strike) -> Strike:
    fooled = any(edge.kind == "feint" for _, edge in _edges(table, strike.attacker, strike.target))
    if not fooled or (strike.row and strike.row.kind != "melee"):
        return strike
    return replace(strike, cover=strike.cover + Situation(assumed=(Assumed("fooled-by-a-feint"),)))


def _aided(table: Table, swing: Swing) -> Swing:
    check = swing.check
    for giver, edge in _edges(table, check.creature, check.opponent):
        source = f"Aid from {table.creature(giver).name}"
        if edge.kind == "attack":
            check = plus(check, source, _AID)
        elif edge.kind == "defense" and check.dc:
            check = replace(check, dc=check.dc.plus(source, _AID))
    return replace(swing, check=check)


def _spend(play: Play, swinging: Swinging) -> None:
    swing = swinging.swing
    for giver, edge in () if swinging.called_off else _edges(play.table, swing.check.creature, swing.check.opponent):
        if edge.kind != "feint" or swing.attack.kind == "melee":
            keep(play, giver, edges=tuple(other for other in footing(play.table, giver).edges if other != edge))


def _aid_ends(play: Play, begun: TurnBegins) -> None:
    if (giver := begun.figure.creature) and (edges := footing(play.table, giver).edges):
        keep(play, giver, edges=tuple(edge for edge in edges if edge.kind == "feint"))


def _feint_ends(play: Play, ended: TurnEnds) -> None:
    """With the feinter's next turn."""
    if (giver := ended.figure.creature) and (edges := footing(play.table, giver).edges):
        keep(play, giver, edges=tuple(edge for edge in edges if edge.given == play.table.campaign.now))


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    for edge in footing(table, figure.creature or "").edges:
        if other := table.campaign.find(Creature, edge.attacker if edge.kind == "attack" else edge.defender):
            yield f"{'has fooled' if edge.kind == 'feint' else 'aids'} {other.name}"


def friends(table: Table, sheet: Sheet) -> list[Option]:
    fight = Fight.running(table.campaign)
    own = fight.figure_of(sheet.creature.id) if fight else None
    allies = [f for f in fight.order if f is not own and fight.are_allies(own, f)] if fight and own else []
    return [Option(figure.creature, table.creature(figure.creature).name) for figure in allies if figure.creature]


PARTS = FightParts(
    adjustments=((Strike, _feinted), (Swing, _aided)),
    hooks=((Swinging, _spend), (TurnBegins, _aid_ends), (TurnEnds, _feint_ends)),
    badges=(_badges,),
    moves=(
        move(Feint, "Feint", "Deny a foe its Dex against your next melee attack, made by your next turn.", TARGET),
        move(
            Aid,
            "Aid another",
            "As a standard action, give a friend +2 on the next attack on a foe, or against that foe's next attack.",
            TARGET,
            choice("friend", "Friend", friends, "it has no friend in the fight"),
            fixed_choice("to", "Add to", (ATTACK, DEFENSE)),
        ),
    ),
)
