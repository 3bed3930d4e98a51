"""Ending a fight, in one step: XP, loot, what house rules offer, and the aftermath on the clock."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from models.actions.clock import FIGHT
from models.actions.events import FightEnded, TimePassing
from models.actions.fight.health.conditions import impose, take_stock
from models.actions.fight.parts import parts
from models.actions.fight.play import Deed, Play, check_nothing_asked, perform
from models.actions.fight.setup.loot import take_loot
from models.actions.fight.skirmish.reckoning import reckon
from models.actions.fight.skirmish.splitting import kind_name
from models.actions.ledger import change_xp
from models.actions.settle import settle
from models.actions.steps import Action, in_one_step
from models.campaign.aftermath import Aftermath, Offer
from models.campaign.experience import allies, foes
from models.campaign.fight import Fight
from models.campaign.roster import player_side
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.creature.creature import Effect
from models.encounter.bands import counts_for
from models.encounter.vitality import DEAD, is_dead, is_out

_OF_THE_FIGHT = {"ends-with-the-fight"}
_OF_THE_STANDING = {*_OF_THE_FIGHT, "ends-on-standing"}


class Ending(Struct, frozen=True, kw_only=True):
    """What the GM has settled."""

    defeated: tuple[str, ...] = ()  # creatures
    finished_off: bool = False  # those of them who are down are slain
    xp: dict[str, int] = {}  # by creature, with any multiclass penalty taken off already
    takers: dict[str, str] = {}  # of the lots of loot, by their keys
    sharers: tuple[str, ...] = ()  # of the coins
    offers: frozenset[str] = frozenset()  # the keys of those that are taken
    aftermath: bool = True  # the clock moves on


def undefeated(fight: Fight) -> list[str]:
    """The foes that have not given their XP yet."""
    return [each for each in foes(fight) if (figure := fight.figure_of(each)) and not figure.defeated]


def fallen(table: Table, fight: Fight) -> list[str]:
    return [each for each in undefeated(fight) if is_out(table.sheet(each))]


def dying_friends(table: Table, fight: Fight) -> list[str]:
    """With any of the party who are not in this fight, as the clock runs for them too."""
    friends = (f.creature for f in fight.figures if f.creature and fight.encounter.side(f.side).friendly)
    hurt = (each.id for each in player_side(table.campaign) if each.damage)
    return [each for each in dict.fromkeys((*friends, *hurt)) if table.sheet(each).has("has:dying")]


def aftermath_left(fight: Fight) -> int:
    """In rounds: a fight with its aftermath takes two minutes."""
    return max(0, fight.encounter.began + FIGHT - fight.campaign.now)


def offers(table: Table, defeated: Sequence[str], finished_off: bool = False) -> list[Offer]:
    """Of the house rules, for the fight that is running."""
    fight = Fight.now(table.campaign)
    table = table.after(_finish_off(table, defeated)) if finished_off and parts(table).offers else table
    party = tuple(creature.id for creature in allies(fight) if creature.role == "pc" and creature.standing == "active")
    aftermath = Aftermath(fight.encounter.id, party, tuple(defeated))
    return [offer for offering in parts(table).offers for offer in offering(table, aftermath)]


def end_fight(table: Table, ending: Ending) -> Change:
    """Wounds and what was spent stay as they are."""
    fight = Fight.now(table.campaign)
    encounter = fight.encounter
    check_nothing_asked(table)
    if not set(ending.defeated) <= set(undefeated(fight)):
        raise MusterError("only a foe in this fight can be defeated, and only once")
    if min(ending.xp.values(), default=0) < 0:
        raise MusterError("an award of XP cannot be less than nothing")
    taken = (offer for offer in offers(table, ending.defeated, ending.finished_off) if offer.key in ending.offers)
    steps: list[Action] = [
        partial(_finish_off, defeated=ending.defeated if ending.finished_off else ()),
        partial(reckon, encounter_id=encounter.id),
        partial(_close, defeated=ending.defeated),
        *(partial(change_xp, creature_id=who, points=xp, reason=encounter.name) for who, xp in ending.xp.items()),
        partial(take_loot, encounter_id=encounter.id, takers=ending.takers, sharers=ending.sharers),
        lambda _: Change("", events=(FightEnded(encounter.id),)),  # summons leave, and what was dropped is picked up
        *(offer.take for offer in taken),
        partial(_move_clock, until=encounter.began + FIGHT if ending.aftermath else 0),
    ]
    return in_one_step(table, f"End {encounter.name}", map(_settled, steps))


def _settled(action: Action) -> Callable[[Table], Change]:
    return lambda table: settle(table, action(table))


class FinishOff(Deed, frozen=True):
    kind = "finish off"
    creatures: tuple[str, ...]

    def play(self, play: Play) -> str:
        for creature_id in self.creatures:
            impose(play, creature_id, DEAD)
            take_stock(play, creature_id)
        return "Finish off the fallen"


def helpless_among(table: Table, defeated: Sequence[str]) -> tuple[str, ...]:
    """Those who are down and still alive."""
    return tuple(each for each in defeated if is_out(table.sheet(each)) and not is_dead(table.sheet(each)))


def _finish_off(table: Table, defeated: Sequence[str]) -> Change:
    if not (down := helpless_among(table, defeated)):
        return Change("")
    who = table.creature(down[0]).name + " is" if len(down) == 1 else f"{len(down)} of the fallen are"
    return replace(perform(table, FinishOff(creatures=down)), log=table.log(f"{who} finished off."))


def _close(table: Table, defeated: Collection[str]) -> Change:
    fight = Fight.now(table.campaign)
    encounter = fight.encounter
    rounds = counted(max(1, encounter.round), "round")
    outcome = f"{rounds}; {_roll_call(table, defeated)} defeated"
    marked = (replace(figure, defeated=True) for figure in fight.figures if figure.creature in defeated)
    return Change(
        "",
        (replace(encounter, stage="over", outcome=outcome), *marked),
        tuple(_fight_only(table, fight)),
        table.log(f"The fight ends: {encounter.name}. {outcome}.", topic="fight"),
    )


def _roll_call(table: Table, creature_ids: Collection[str]) -> str:
    """Such as "Orc ×3 and Old Mossjaw"."""
    kinds: dict[str, list[str]] = {}
    for sheet in map(table.sheet, creature_ids):
        name = sheet.creature.name
        kinds.setdefault(kind_name(name), []).extend([name] * counts_for(sheet))
    return listed(f"{kind} ×{len(names)}" if names[1:] else names[0] for kind, names in kinds.items()) or "nobody"


def _fight_only(table: Table, fight: Fight) -> Iterator[Effect]:
    """Holds are let go, whoever can stands up, and the stances of the round are dropped."""
    for sheet in (table.sheet(figure.creature) for figure in fight.figures if figure.creature):
        lifted = _OF_THE_FIGHT if is_out(sheet) else _OF_THE_STANDING
        for effect in sheet.effects:
            stance = effect.passing and effect.ends is not None and effect.entry in table.library.effects
            stance = stance and table.library.effects[effect.entry].category == "situation"
            if effect.active and (stance or lifted.intersection(table.library.lasting(effect.entry).tags)):
                yield effect


def _move_clock(table: Table, until: int) -> Change:
    return Change("", events=(TimePassing(until),) if until > table.campaign.now else ())
