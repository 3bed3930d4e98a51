"""When each thing happens: on a turn, at the end of a round, or while the clock is moved on."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.events import FightBegan, TimeReached
from models.actions.fight.health.conditions import effects_of, lift
from models.actions.fight.health.each_turn import TurnOfEffect
from models.actions.fight.moments import TurnBegins, TurnEnds
from models.actions.fight.play import Deed, Play, perform
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import MINUTE
from models.encounter.records import Figure
from models.encounter.vitality import is_dead
from models.houserules.hazards.fire.blazes import Kindle, store
from models.houserules.hazards.fire.flames import BURNING, burn_gear, ordeal_of, scorch
from models.houserules.hazards.fire.perils import CHOKING, breathe, risk_collapse, swelter
from models.houserules.hazards.fire.scene import scene_now
from models.houserules.hazards.fire.site import Site
from models.houserules.hazards.fire.spreading import smolder, take_turn
from models.houserules.hazards.fire.terms import Terms
from models.houserules.workload import Workload

_USUAL_BLAZE = 2 * MINUTE  # in which a square catches and burns out
_MOST_AT_ONCE = 4000  # squares times rounds, which take about a fifth of a second


def when_fight_begins(terms: Terms, table: Table, began: FightBegan) -> Change:
    if not Site.of_encounter(table.campaign, began.encounter):
        return Change("")
    return perform(table, Kindle(terms=terms, encounter=began.encounter))


def when_turn_begins(terms: Terms, play: Play, turn: TurnBegins) -> None:
    if not Site.running(play.table.campaign):  # the rule may have been turned on in the middle of the fight
        Kindle(terms=terms, encounter=turn.figure.encounter).play(play)
    if turn.figure.creature:
        _begin(play, terms, turn.figure.creature)


def when_turn_ends(terms: Terms, play: Play, turn: TurnEnds) -> None:
    """A fire acts as its turn ends, which leaves the GM its turn in which to direct it."""
    if turn.figure.creature:
        _end(play, terms, turn.figure.creature)
    else:
        take_turn(play, terms, turn.figure.id)


def _begin(play: Play, terms: Terms, who: str) -> None:
    burn_gear(play, who)
    if (scene := scene_now(play.table, terms)) and (token := scene.token_of(who)):
        breathe(play, scene, token)
        risk_collapse(play, scene, token)


def _end(play: Play, terms: Terms, who: str) -> None:
    scene = scene_now(play.table, terms)
    token = scene.token_of(who) if scene else None
    if scene and token and scene.site.blaze_at(token.spots) and not is_dead(play.sheet(who)):
        play.say(f"{play.name(who)} ends the turn in the fire.", about=who)
        scorch(play, who)


def _is_astir(table: Table) -> bool:
    """Whether another round would change anything."""
    site, fight = Site.running(table.campaign), Fight.running(table.campaign)
    if not site or not fight:
        return False
    alive = (who for who in fight.creatures if not is_dead(table.sheet(who)))
    lingering = ((who, ordeal_of(table, who)) for who in alive)
    return site.is_alight or any(effects_of(table, who, BURNING) or o.metal or o.items for who, o in lingering)


class BurnOn(Deed, frozen=True):
    """Rounds that have passed on the clock. Unless they passed `by_turns`, everyone stays put and Muster rolls."""

    kind = "fire/burn on"
    terms: Terms
    rounds: int
    by_turns: bool

    def play(self, play: Play) -> str:
        play.unasked = not self.by_turns
        for _ in range(self.rounds):
            if not _is_astir(play.table):
                break
            for figure in () if self.by_turns else Fight.now(play.table.campaign).order:
                self._stand_in(play, figure)
            self._close_round(play)
        return "The fire burns on"

    def _stand_in(self, play: Play, figure: Figure) -> None:
        if not (who := figure.creature):
            take_turn(play, self.terms, figure.id)
        elif not is_dead(play.sheet(who)):
            for effect in effects_of(play.table, who, BURNING):
                TurnOfEffect(effect=effect.id).play(play)
            _begin(play, self.terms, who)
            lift(play, who, CHOKING.id)
            _end(play, self.terms, who)

    def _close_round(self, play: Play) -> None:
        smolder(play, self.terms)
        if scene := scene_now(play.table, self.terms):
            store(play, replace(scene.site, burned=scene.site.burned + bool(scene.fires)))
            heats = {token.creature: scene.heat(token.spots) for token in scene.living}
            for who in scene.fight.creatures:
                if (who in heats or ordeal_of(play.table, who).metal) and not is_dead(play.sheet(who)):
                    swelter(play, who, heats.get(who, ""))


def as_time_passes(terms: Terms, table: Table, reached: TimeReached) -> Change:
    rounds = table.campaign.now - reached.since
    if not rounds or not _is_astir(table):
        return Change("")
    by_turns = rounds == 1 and not Fight.now(table.campaign).encounter.turn
    return perform(table, BurnOn(terms=terms, rounds=rounds, by_turns=by_turns))


def deadlines(table: Table) -> Iterator[int]:
    """The clock stops each minute, so that spells end and the dying bleed while the fire burns."""
    if _is_astir(table):
        yield table.campaign.now + MINUTE


def workload(table: Table, work: Workload) -> Workload:
    site = Site.running(table.campaign)
    fuel = sum(square.left > 0 for square in site.squares.values()) if site and site.is_alight else 0
    return replace(work, heavy=work.heavy or fuel * min(work.rounds, _USUAL_BLAZE) > _MOST_AT_ONCE)
