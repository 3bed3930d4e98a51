"""What a creature does in a crowd: moving through it, struggling free, and directing it."""

from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.health.conditions import lift
from models.actions.fight.maneuvers.maneuver import Maneuver
from models.actions.fight.play import Play
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.encounter.checks import FACES, Check, Outcome
from models.encounter.openings import is_incorporeal
from models.houserules.hazards.crowds.checks import REFLEX, crowd_check, directing, itemized_odds
from models.houserules.hazards.crowds.crowd import MOODS, Crowd, Mood, Presence, Way, crowd_around, get_crowd, name_of
from models.houserules.hazards.crowds.press import ENTANGLED, is_entangled, keep, place
from models.houserules.hazards.crowds.turn import entangle_or_not

_MOST_REROLLS = 20  # of a tie, so that dice which always fall alike cannot hold up the game


class MoveInCrowd(Maneuver, frozen=True, kw_only=True):
    """Into it, through it, or through it and out."""

    kind = "move in a crowd"
    crowd: str
    heading: Way = "with"
    leaves: bool = False

    def _save(self, table: Table, crowd: Crowd) -> Check | None:
        """None for one who is entangled in it already, or has no body to catch."""
        if crowd.owner == self.actor:
            raise MusterError("a mob cannot move through itself")
        caught = self.actor in crowd.inside and is_entangled(table, self.actor)
        if caught or is_incorporeal(table.sheet(self.actor)):
            return None
        return crowd_check(table, crowd, self.actor, REFLEX, self.heading)

    def outlook(self, table: Table) -> str:
        save = self._save(table, get_crowd(table, self.crowd))
        return f"{itemized_odds(table, save)} not to be entangled." if save else "There is no save to make."

    def play(self, play: Play) -> str:
        crowd = get_crowd(play.table, self.crowd)
        save, name = self._save(play.table, crowd), name_of(play.table, crowd)
        place(play, crowd, self.actor, replace(crowd.inside.get(self.actor, Presence()), heading=self.heading))
        way = f", {self.heading} the flow" * crowd.flows
        label = self.told(play, f"{play.name(self.actor)} moves in {name}{way}")
        if not (save and entangle_or_not(play, crowd, save)) and self.leaves:
            place(play, crowd, self.actor, None)
            return self.told(play, f"{play.name(self.actor)} gets out of {name}")
        return label


class StruggleFree(Maneuver, frozen=True, kw_only=True):
    kind = "struggle free of a crowd"
    key: str = REFLEX
    heading: Way = "with"

    def _check(self, table: Table) -> Check:
        crowd = crowd_around(table, self.actor)
        if not crowd or not is_entangled(table, self.actor):
            raise MusterError(f"{table.creature(self.actor).name} is not entangled in a crowd")
        return crowd_check(table, crowd, self.actor, self.key, self.heading)

    def outlook(self, table: Table) -> str:
        return f"{itemized_odds(table, self._check(table))} to get free."

    def play(self, play: Play) -> str:
        if free := play.test(self._check(play.table), "the crowd").success:
            lift(play, self.actor, ENTANGLED.id)
        return self.told(play, f"{play.name(self.actor)} {'struggles free' if free else 'is still entangled'}")


class DirectCrowd(Maneuver, frozen=True, kw_only=True):
    kind = "direct a crowd"
    crowd: str
    key: str
    mood: Mood | None = None  # that it is told to take on
    toward: str = ""
    rival: str = ""
    rival_key: str = ""

    def _checks(self, table: Table) -> list[Check]:
        crowd = get_crowd(table, self.crowd)
        speakers = ((self.actor, self.key), (self.rival, self.rival_key))
        return [directing(table, crowd, creature, key) for creature, key in speakers if creature]

    def outlook(self, table: Table) -> str:
        checks = self._checks(table)
        lines = [f"{table.creature(each.creature).name}: {itemized_odds(table, each, final=True)}." for each in checks]
        if self.rival:
            ours, theirs = heeded_chance(*checks), heeded_chance(*reversed(checks))
            names = [table.creature(each.creature).name for each in checks]
            lines.append(f"It heeds {names[0]} {percent(ours)} of the time, and {names[1]} {percent(theirs)}.")
        return "\n".join(lines)

    def play(self, play: Play) -> str:
        crowd, best = get_crowd(play.table, self.crowd), _loudest(play, self._checks(play.table))
        name, speaker = name_of(play.table, crowd), best.check.creature
        if not best.success:
            return self.told(play, f"{name} heeds nobody")
        if speaker == self.actor:
            crowd = replace(crowd, mood=self.mood or crowd.mood, toward=self.toward or crowd.toward)
            keep(play, crowd)
            way = f", toward {self.toward}" * bool(self.toward)
            return self.told(play, f"{name} heeds {play.name(speaker)}: {MOODS[crowd.mood]}{way}")
        return self.told(play, f"{name} heeds {play.name(speaker)} instead")


def heeded_chance(own: Check, rival: Check) -> Fraction:
    """That it wins and makes its DC. SRD, "Opposed Checks": a tie goes to the higher modifier, or is rolled again."""
    wins = ties = Fraction()
    for mine, theirs in ((mine, theirs) for mine in FACES for theirs in FACES):
        weight = own.weight(mine) * rival.weight(theirs)
        first, second = (own.total(mine), own.bonus.total), (rival.total(theirs), rival.bonus.total)
        wins += weight * (first > second and own.succeeds(mine))
        ties += weight * (first == second)
    return wins / (1 - ties)


def _loudest(play: Play, checks: list[Check]) -> Outcome:
    def standing(outcome: Outcome) -> tuple[int, int]:
        return outcome.total, outcome.check.bonus.total

    for _ in range(_MOST_REROLLS):
        outcomes = [play.roll(check, final=True) for check in checks]
        for outcome in outcomes:
            who = outcome.check.creature
            play.say(f"{play.name(who)}, {outcome.check.label}: {outcome}.", outcome.detail, who)
        if len(set(map(standing, outcomes))) == len(outcomes):
            break
        play.say("A tie, which is rolled again.")
    return max(outcomes, key=standing)
