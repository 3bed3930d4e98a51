"""A crowd's turn: it moves or crushes, carries the entangled along, and tramples the fallen."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.health.conditions import effects_of, impose
from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import TurnBegins, TurnEnds, Wounded
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.campaign.combat import Briefing, Call
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.encounter.checks import Check
from models.encounter.harm import WEAPON, Harm, Portion
from models.encounter.openings import fortification, is_incorporeal
from models.encounter.vitality import is_dead, is_out
from models.houserules.hazards.crowds.checks import FORTITUDE, REFLEX, crowd_check, itemized_odds, trampling
from models.houserules.hazards.crowds.crowd import (
    Crowd,
    Mood,
    crowd_damage,
    crowd_of,
    get_crowd,
    name_of,
    recorded_crowds,
    those_inside,
)
from models.houserules.hazards.crowds.press import ENTANGLED, is_entangled, keep, keep_true

PRONE = "prone"


class CrowdTurn(Deed, frozen=True):
    kind = "crowd's turn"
    crowd: str
    mood: Mood
    cornered: bool = False
    toward: str = ""

    def begun(self, table: Table) -> Crowd:
        """The crowd as this turn has it."""
        crowd, number = get_crowd(table, self.crowd), Fight.now(table.campaign).encounter.round
        if crowd.moved_in == number:
            raise MusterError(f"{name_of(table, crowd)} has had its turn this round")
        crowd = replace(crowd, mood=self.mood, cornered=self.cornered, toward=self.toward, moved_in=number)
        return replace(crowd, flows=crowd.feet > 0)

    def calls(self, table: Table) -> list[Call]:
        crowd = self.begun(table)
        return [call for creature in _jostled(table, crowd) for call in _calls(table, crowd, creature)]

    def outlook(self, table: Table) -> str:
        lines = [
            f"{table.creature(call.creature).name}: {call.what}."
            + (f"\n    {itemized_odds(table, call.check, final=True)}." if call.check else "")
            for call in self.calls(table)
        ]
        return "\n".join((f"{movement(table, self.begun(table))}.", *(lines or ["Nobody has anything to roll."])))

    def play(self, play: Play) -> str:
        crowd = self.begun(play.table)
        keep(play, crowd)
        play.say(f"{(label := movement(play.table, crowd))}.")
        for creature in _jostled(play.table, crowd):
            if crowd.feet and not is_out(play.sheet(creature)):
                _sweep(play, crowd, creature)
            elif crowd.stampedes and not _is_down(play.table, creature):
                _keep_footing(play, crowd, creature, REFLEX, "the crush")
            if crowd.stampedes and _is_down(play.table, creature):
                _trample(play, crowd, creature)
        return label


def movement(table: Table, crowd: Crowd) -> str:
    name = name_of(table, crowd)
    if not crowd.feet:
        return f"{name} {'cannot flee, and crushes those inside' if crowd.stampedes else 'stays where it is'}"
    verb = {"walking": "walks", "running": "runs", "panicked": "stampedes"}.get(crowd.mood, "moves")
    return f"{name} {verb} {crowd.feet} ft" + f" toward {crowd.toward}" * bool(crowd.toward)


def _jostled(table: Table, crowd: Crowd) -> list[str]:
    sheets = map(table.sheet, those_inside(table, crowd))
    return [sheet.creature.id for sheet in sheets if not is_dead(sheet) and not is_incorporeal(sheet)]


def _is_down(table: Table, creature: str) -> bool:
    return is_out(table.sheet(creature)) or bool(effects_of(table, creature, PRONE))


def _calls(table: Table, crowd: Crowd, creature: str) -> Iterator[Call]:
    def save(key: str) -> Check:
        return adjusted(table, crowd_check(table, crowd, creature, key))

    down, feet = _is_down(table, creature), crowd.feet // 2
    if crowd.feet and not is_out(table.sheet(creature)):
        if not is_entangled(table, creature):
            yield Call(creature, "Reflex, or entangled", save(REFLEX))
        elif down or crowd.inside[creature].carried == "yields":
            yield Call(creature, f"Carried {feet} ft")
        else:
            yield Call(creature, f"Fortitude, to resist being carried {feet} ft", save(FORTITUDE))
    elif crowd.stampedes and not down:
        yield Call(creature, "Reflex, or prone", save(REFLEX))
    if crowd.stampedes and down:
        yield Call(creature, f"Trampled for {crowd_damage(table, crowd)}", trampling(table, crowd, creature))


def entangle_or_not(play: Play, crowd: Crowd, check: Check) -> bool:
    """Roll the save, and give whether the creature is entangled by it."""
    if caught := not play.test(check, name_of(play.table, crowd)).success:
        impose(play, check.creature, ENTANGLED.id)
        play.say(f"{play.name(check.creature)} is entangled.", about=check.creature)
    return caught


def _sweep(play: Play, crowd: Crowd, creature: str) -> None:
    caught = is_entangled(play.table, creature)
    if not caught and not entangle_or_not(play, crowd, crowd_check(play.table, crowd, creature, REFLEX)):
        return
    name, carried = play.name(creature), "yields" if _is_down(play.table, creature) else crowd.inside[creature].carried
    if carried == "ask":
        check = adjusted(play.table, crowd_check(play.table, crowd, creature, FORTITUDE))
        odds = f"{check.label} {check.bonus.total:+}, {percent(check.chance())}; a failure falls prone"
        resists = play.agrees(f"Does {name} resist being carried {crowd.feet // 2} ft? {odds}.", creature)
        carried = "resists" if resists else "yields"
    if carried == "resists":
        _keep_footing(play, crowd, creature, FORTITUDE, "being carried")
    else:
        play.say(f"{name} is carried {crowd.feet // 2} ft.", about=creature)


def _keep_footing(play: Play, crowd: Crowd, creature: str, key: str, against: str) -> None:
    if not play.test(crowd_check(play.table, crowd, creature, key), against).success:
        impose(play, creature, PRONE)
        play.say(f"{play.name(creature)} falls prone.", about=creature)


def _trample(play: Play, crowd: Crowd, creature: str) -> None:
    check, sheet = trampling(play.table, crowd, creature), play.sheet(creature)
    outcome = play.roll(check, final=True)
    verdict = "a hit" if outcome.success else "a miss"
    play.say(f"{check.label} tramples {sheet.creature.name}: {outcome}, {verdict}.", outcome.detail, creature)
    if not outcome.success:
        return
    critical = outcome.natural == 20 and not sheet.has("has:immune:critical hits")
    if critical:
        second = play.roll(replace(check, kind="confirmation"), final=True)
        critical = second.success and not play.percent(fortification(sheet))
        play.say(f"To confirm: {second}, {'a critical' if critical else 'an ordinary'} hit.", second.detail, creature)
    amount = max(1, play.roll_dice(crowd_damage(play.table, crowd).times(1 + critical)).total)
    blow = Harm(target=creature, portions=(Portion(amount, WEAPON),), origin="attack", critical=critical)
    hurt(play, replace(blow, counts_as=frozenset({"bludgeoning"})))


def turn_begins(play: Play, begins: TurnBegins) -> None:
    """A flow lasts until the crowd's next turn."""
    if (crowd := crowd_of(play.table, begins.figure)) and (crowd.flows or crowd.moved_in is not None):
        play.put(replace(crowd, flows=False, moved_in=None).record(play.table.campaign))
    keep_true(play)


def turn_ends(play: Play, ends: TurnEnds) -> None:
    """A crowd whose turn the GM has not played does as its state says. A mob moves only by choice."""
    crowd = crowd_of(play.table, ends.figure)
    if crowd and not crowd.owner and crowd.moved_in is None:
        _as_it_is(crowd).play(play)


def _as_it_is(crowd: Crowd) -> CrowdTurn:
    return CrowdTurn(crowd=crowd.id, mood=crowd.mood, cornered=crowd.cornered, toward=crowd.toward)


def brief(table: Table, briefing: Briefing) -> Briefing:
    if not (crowd := crowd_of(table, briefing.figure)):
        return briefing
    if crowd.moved_in is not None:
        return replace(briefing, title=f"{name_of(table, crowd)} has had its turn", hint="N goes on.")
    turn, hint = _as_it_is(crowd), "N plays this and goes on. Y changes it first."
    return replace(briefing, title=movement(table, turn.begun(table)), hint=hint, calls=tuple(turn.calls(table)))


def take_fright(play: Play, wounded: Wounded) -> None:
    for crowd in list(recorded_crowds(play.table)) if wounded.toll.amount else ():
        if crowd.skittish and crowd.mood != "panicked":
            keep(play, replace(crowd, mood="panicked"))
            play.say(f"{name_of(play.table, crowd)} panics.")
