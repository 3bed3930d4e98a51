"""The shape that most special attacks share: an attack of opportunity, a touch attack, then opposed checks."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.maneuvers.contests import Verdict, contest, plus, winning_chance
from models.actions.fight.maneuvers.footing import is_grappling
from models.actions.fight.maneuvers.maneuver import Maneuver, engage
from models.actions.fight.maneuvers.opportunity import opening, provoke, wounding_chance
from models.actions.fight.moments import Assailed, Moment, Swinging
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.campaign.table import Table
from models.content.items import Weapon
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.sheet import Sheet
from models.encounter.checks import Check
from models.encounter.openings import can_flank
from models.encounter.swing import Swing
from models.encounter.vitality import can_act

_FLANKING_BONUS = 2


class Attempt(Struct, frozen=True, kw_only=True):
    """A rule may adjust it."""

    name: str  # "trip"
    own: Check
    against: tuple[Check, ...]  # every one must be beaten; with none, `touch` alone decides
    provokes: bool = False
    foiled_by: Literal["", "damage", "hit"] = ""  # of the attack of opportunity
    touch: Swing | None = None
    loses_ties: bool = False
    weapon: Weapon | None = None  # that it is made with
    aimed_at: Weapon | None = None

    @property
    def chance(self) -> Fraction:
        """Once any attack of opportunity is past."""
        reaches = self.touch.hit_chance if self.touch else 1
        return reaches * winning_chance(self.own, self.against, self.loses_ties)


class Resisted(Moment, frozen=True):
    """The defender has won the opposed check."""

    attempt: Attempt


def final(table: Table, attempt: Attempt) -> Attempt:
    attempt = adjusted(table, attempt)
    return replace(
        attempt, own=adjusted(table, attempt.own), against=tuple(adjusted(table, c) for c in attempt.against)
    )


def decide(play: Play, attempt: Attempt) -> Verdict:
    """Roll the opposed checks of a final attempt."""
    return contest(play, attempt.own, attempt.against, attempt.loses_ties) if attempt.against else Verdict(True)


def reaches(play: Play, swing: Swing) -> bool:
    """Roll an attack that deals no damage by itself."""
    swinging = play.review(Swinging(swing))
    if swinging.called_off:
        return False
    swing = swinging.swing
    outcome, who = play.roll(swing.check, final=True), swing.check.creature
    spoiled = play.spoiler(swing.misses) if outcome.success else ""
    verdict = f"a miss for {spoiled}" if spoiled else "a hit" if outcome.success else "a miss"
    play.say(f"{play.name(who)}, {swing.check.label}: {outcome}, {verdict}.", outcome.detail, who)
    play.review(Assailed(who, swing.check.opponent, aimed=True))
    return outcome.success and not spoiled


def check_subject(actor: Sheet, target: Sheet, immunity: str, most_larger: int | None = 1) -> None:
    """Refuse a target that is immune, or too large. SRD, "Incorporeal Subtype": such a creature does none of these."""
    if target.has(f"has:immune:{immunity}") or target.has("has:insubstantial"):
        raise MusterError(f"{target.creature.name} is not subject to {immunity}")
    if actor.has("has:insubstantial") or actor.has("has:swarm") or actor.score("str") is None:
        raise MusterError(f"{actor.creature.name} has no body to do that with")
    if most_larger is not None and target.size.steps - actor.size.steps > most_larger:
        raise MusterError(f"{target.creature.name} is two or more sizes larger than {actor.creature.name}")


class Opposed(Maneuver, frozen=True, kw_only=True):
    target: str
    attack: int = 1  # its place among the attacks that base attack gives
    flanking: bool = False

    def plan(self, table: Table) -> Attempt:
        """Raises MusterError if it cannot be tried."""
        raise NotImplementedError

    def win(self, play: Play, verdict: Verdict) -> str:
        """What follows, and the name of the step."""
        raise NotImplementedError

    def lose(self, play: Play, attempt: Attempt) -> None:
        """What follows from losing the opposed check."""

    def gives_way(self, play: Play) -> str:
        """The name of the step, if the target ends the attempt by not resisting."""
        return ""

    def stakes(self, table: Table) -> str:
        """What the outlook adds to the odds."""
        return ""

    def later(self, check: Check) -> Check:
        return plus(check, "Later attack", -5 * (self.attack - 1))

    def attack_roll(self, table: Table, check: Check, melee: bool = True) -> Check:
        """SRD, "Flanking": the bonus is for melee attack rolls, and so not for a grapple or Strength check."""
        flanks = self.flanking and melee and can_flank(table.sheet(self.actor), table.sheet(self.target))
        return plus(self.later(check), "Flanking", _FLANKING_BONUS if flanks else 0)

    def attempt(self, table: Table) -> Attempt:
        if self.actor == self.target:
            raise MusterError(f"choose a target other than {table.creature(self.actor).name}")
        found = self.plan(table)
        if touch := found.touch:
            touch = replace(touch, check=self.attack_roll(table, touch.check, touch.attack.kind == "melee"))
        return final(table, replace(found, touch=touch))

    def chance(self, table: Table) -> Fraction:
        """Of the whole attempt, if the target makes any attack of opportunity that it can."""
        attempt = self.attempt(table)
        swing = opening(table, self.target, self.actor) if attempt.provokes else None
        if not swing or not attempt.foiled_by:
            return attempt.chance
        return attempt.chance * (1 - (swing.hit_chance if attempt.foiled_by == "hit" else wounding_chance(swing)))

    def outlook(self, table: Table) -> str:
        attempt, target, whole = self.attempt(table), table.creature(self.target).name, self.chance(table)
        lines = [f"{percent(whole)} to succeed."]
        if attempt.provokes and (swing := opening(table, self.target, self.actor)):
            lines.append(f"It provokes {target}, who hits {percent(swing.hit_chance)}.")
            lines += [f"Without that attack, {percent(attempt.chance)}."] * (whole != attempt.chance)
        if (touch := attempt.touch) and touch.check.dc:
            roll = f"{touch.check.label} {touch.check.bonus.total:+} against AC {touch.check.dc.total}"
            lines.append(f"{roll}: {percent(touch.hit_chance)}.")
        if attempt.against:
            odds = percent(winning_chance(attempt.own, attempt.against, attempt.loses_ties))
            lines.append(f"{_stated(attempt.own)} against {' and '.join(map(_stated, attempt.against))}: {odds}.")
        return "\n".join(filter(None, (*lines, self.stakes(table))))

    def play(self, play: Play) -> str:
        attempt = self.attempt(play.table)
        actor, target = play.name(self.actor), play.name(self.target)
        failure = f"{actor} fails to {attempt.name} {target}"
        engage(play, self.actor, self.target)
        play.say(f"{actor} tries to {attempt.name} {target}.", about=self.actor)
        if attempt.provokes:
            if not (after := self._braves(play, attempt)):
                return self.told(play, failure)
            attempt = after
        play.review(Assailed(self.actor, self.target))
        if label := self.gives_way(play):
            return label
        if attempt.touch and not reaches(play, attempt.touch):
            return self.told(play, failure)
        if (verdict := decide(play, attempt)).won:
            return self.win(play, verdict)
        self.told(play, failure)
        self.lose(play, attempt)
        play.review(Resisted(attempt))
        return failure

    def _braves(self, play: Play, attempt: Attempt) -> Attempt | None:
        """The attempt as the attack of opportunity leaves it, if it does."""
        was_grappling = is_grappling(play.table, self.actor)
        struck = provoke(play, self.actor, self.target)
        toll = struck.toll if struck else None
        if toll and (attempt.foiled_by == "hit" or (attempt.foiled_by and toll.amount)):
            return None
        if not can_act(play.sheet(self.actor)) or is_grappling(play.table, self.actor) > was_grappling:
            return None
        try:
            return self.attempt(play.table)
        except MusterError:  # it has lost its weapon, say
            return None


def _stated(check: Check) -> str:
    return f"{check.label} {check.bonus.total:+}" + ("", " with advantage", " with disadvantage")[check.edge]
