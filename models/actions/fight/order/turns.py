"""Starting a fight, and moving from turn to turn."""

from typing import Literal

from msgspec.structs import replace

from models.actions.events import CountReached, FightBegan, TimePassing
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.moments import RoundBegins, TurnBegins, TurnEnds
from models.actions.fight.order.initiative import RollInitiative, alike_groups, just_before, side_groups
from models.actions.fight.play import Deed, Play, check_nothing_asked
from models.actions.fight.setup.numbering import number_hidden_last
from models.actions.fight.skirmish.mustering import call_the_roll
from models.campaign.fight import Fight
from models.core.clock import ROUND
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.encounter.objects import is_inert
from models.encounter.records import Figure
from models.encounter.vitality import is_dead, is_out

FLAT_FOOTED = "flat-footed"


class StartFight(Deed, frozen=True):
    """Those who have no initiative yet roll it. There is a surprise round if some are surprised and some are not."""

    kind = "start fight"
    encounter: str
    grouped: bool = True  # the GM's creatures of one kind share a roll
    by_side: bool = False  # and so do all those of one side

    def play(self, play: Play) -> str:
        fight = Fight.of(play.table.campaign, self.encounter)
        name = fight.encounter.name
        if other := Fight.running(fight.campaign):
            raise MusterError(f"{other.encounter.name} is still running; end it first")
        play.do(call_the_roll(play.table, self.encounter))
        fight = Fight.of(play.table.campaign, self.encounter)
        if not fight.creatures:
            raise MusterError(f"{name} has nobody in it; add some creatures first")
        surprise = len({figure.surprised for figure in fight.figures if figure.creature and not figure.gone}) > 1
        start = 0 if surprise else 1
        play.put(replace(fight.encounter, stage="running", began=fight.campaign.now, round=start, turn="", count=None))
        play.put(*(replace(figure, last_round=None, waiting="") for figure in fight.figures))
        play.do(number_hidden_last(play.table, self.encounter))
        play.say(f"A fight begins: {name}.")
        if self.by_side:
            unplaced = (figure for figure in _fight(play).figures if figure.initiative is None and not figure.gone)
            RollInitiative(groups=side_groups(play.table, unplaced)).play(play)
        enter(play, [figure for figure in _fight(play).figures if not figure.gone], self.grouped)
        play.announce(FightBegan(self.encounter))
        _open_round(play)
        _advance(play)
        return f"Start {name}"


def enter(play: Play, figures: list[Figure], grouped: bool = True) -> None:
    """Figures come into the running fight, flat-footed until they first act."""
    unplaced = [figure for figure in figures if figure.initiative is None]
    groups = alike_groups(play.table, unplaced) if grouped else tuple((figure.id,) for figure in unplaced)
    RollInitiative(groups=groups).play(play)
    for figure in figures:
        if figure.creature and figure.last_round is None:
            impose(play, figure.creature, FLAT_FOOTED)


class NextTurn(Deed, frozen=True):
    """The acting figure ends its turn, or delays or readies."""

    kind = "next turn"
    waiting: Literal["", "delay", "ready"] = ""
    trigger: str = ""

    def play(self, play: Play) -> str:
        fight = _fight(play)
        check_nothing_asked(play.table)
        label = ""
        if acting := fight.acting:
            if self.waiting:
                play.put(replace(acting, waiting=self.waiting, trigger=self.trigger))
                label = f"{fight.name(acting)} {'delays' if self.waiting == 'delay' else 'readies an action'}"
                play.say(label + (f": {self.trigger}." if self.trigger else "."), about=acting.creature or "")
            if self.waiting != "delay":
                play.review(TurnEnds(acting))
        if not _resume(play):
            _advance(play)
        fight = _fight(play)
        return label or (f"{fight.name(fight.acting)}'s turn" if fight.acting else "Next round")


class StepIn(Deed, frozen=True):
    """One who delayed or readied acts now, and from now on just ahead of the figure that it interrupts."""

    kind = "step in"
    figure: str

    def play(self, play: Play) -> str:
        fight = _fight(play)
        figure, encounter = fight.campaign.get(Figure, self.figure), fight.encounter
        if not figure.waiting:
            raise MusterError(f"{fight.name(figure)} is neither delaying nor ready")
        label = f"{fight.name(figure)} {'acts' if figure.waiting == 'delay' else 'takes the readied action'}"
        acting = fight.acting
        play.put(replace(just_before(fight, figure, acting) if acting else figure, waiting="", trigger=""))
        play.put(replace(encounter, turn=figure.id, interrupted=(*encounter.interrupted, encounter.turn)))
        play.say(f"{label}.", about=figure.creature or "")
        if figure.last_round != encounter.round:
            _begin_turn(play, figure.id)
        return label


def _fight(play: Play) -> Fight:
    return Fight.now(play.table.campaign)


def _resume(play: Play) -> bool:
    """Go back to a turn that was interrupted, unless its figure has fallen or left since."""
    while (encounter := _fight(play).encounter).interrupted:
        figure = play.table.campaign.find(Figure, encounter.interrupted[-1])
        play.put(replace(encounter, turn=encounter.interrupted[-1], interrupted=encounter.interrupted[:-1]))
        if figure and _can_go_on(play, figure):
            return True
    return False


def _advance(play: Play) -> None:
    """To the next figure that is still in the fight. If none is, it stops at the top of a round."""
    for _ in range(1 + any(_can_go_on(play, figure) for figure in _fight(play).order)):
        while figure := _next_in_round(_fight(play)):
            play.put(replace(_fight(play).encounter, turn=figure.id, count=figure.place))
            play.announce(CountReached())
            if figure.creature and is_dead(play.sheet(figure.creature)):
                continue
            _begin_turn(play, figure.id)
            begun = play.table.campaign.find(Figure, figure.id)
            if begun and (_can_go_on(play, begun) or play.table.campaign.all(Prompt)):
                return
            if begun:
                play.review(TurnEnds(begun))
        encounter = _fight(play).encounter
        play.put(replace(encounter, round=encounter.round + 1, turn="", count=None))
        play.announce(TimePassing(play.table.campaign.now + ROUND))
        _open_round(play)


def _open_round(play: Play) -> None:
    number = _fight(play).encounter.round
    play.say(f"Round {number}." if number else "Surprise round.")
    play.review(RoundBegins(number))


def _next_in_round(fight: Fight) -> Figure | None:
    number, count = fight.encounter.round, fight.encounter.count
    later = (figure for figure in fight.order if count is None or figure.place < count)
    return next((figure for figure in later if figure.last_round != number and (number or not figure.surprised)), None)


def _begin_turn(play: Play, figure_id: str) -> None:
    """A delayed or readied action that was not taken by now is lost."""
    if figure := play.table.campaign.find(Figure, figure_id):
        if figure.creature and figure.last_round is None:
            lift(play, figure.creature, FLAT_FOOTED)
        play.put(figure := replace(figure, last_round=_fight(play).encounter.round, waiting="", trigger="", used=()))
        play.review(TurnBegins(figure))


def _can_go_on(play: Play, figure: Figure) -> bool:
    sheet = play.sheet(figure.creature) if figure.creature else None
    return not figure.gone and not (sheet and (is_out(sheet) or is_inert(sheet)))
