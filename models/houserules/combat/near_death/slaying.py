"""Save-or-die effects that wound instead, and petrification that takes two failed saves."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, impose_at_least
from models.actions.fight.health.wounds import deduct, hurt
from models.actions.fight.moments import Slaying
from models.actions.fight.play import Deed, Play, perform
from models.actions.steps import in_one_step
from models.campaign.combat import FightParts
from models.campaign.fight import is_due, present_count
from models.campaign.table import Table
from models.core.change import Change, Event
from models.core.clock import ROUND
from models.core.dice import Dice
from models.encounter.checks import stat_check
from models.encounter.harm import Harm, Portion
from models.encounter.vitality import DEAD, current_hit_points, is_dead
from models.houserules.rule import Settings
from models.houserules.state import State

_LESSER_EFFECT = "slow"


class Stiffening(State, frozen=True, kw_only=True):
    """The first save has failed."""

    kind = "near-death/stiffening"
    cause: str
    condition: str
    dc: int
    due: int
    count: tuple[int, int] | None = None


def _on_slaying(settings: Settings, play: Play, slaying: Slaying) -> Slaying | None:
    if slaying.handled:
        return None
    if slaying.condition == DEAD:
        _wound(settings, play, slaying)
    elif not slaying.saved:
        _stiffen(play, slaying)
    return replace(slaying, handled=True)


def _wound(settings: Settings, play: Play, slaying: Slaying) -> None:
    target, harm = slaying.target, slaying.damage
    if not harm:
        roll = play.roll_dice(Dice(int(settings["dice"]), 6, slaying.level), slaying.cause, slaying.source)
        play.say(f"{slaying.cause} rolls {roll}.", about=target)
        harm = Harm(target=target, portions=(Portion(roll.total),), source=slaying.source, origin="spell")
    if not slaying.saved and (current := current_hit_points(play.sheet(target))) > 0:
        deduct(play, target, current)
        play.say(f"{play.name(target)} drops to 0 hit points.", about=target)
    hurt(play, harm)


def _stiffen(play: Play, slaying: Slaying) -> None:
    campaign, target = play.table.campaign, slaying.target
    stiffening = Stiffening(
        id=play.table.new_id(),
        owner=target,
        cause=slaying.cause,
        condition=slaying.condition,
        dc=slaying.dc,
        due=campaign.now + ROUND,
        count=present_count(campaign),
    )
    play.put(stiffening.record(campaign))
    impose_at_least(play, target, _LESSER_EFFECT, ROUND)
    play.say(f"{play.name(target)} is slowed, and must save again in a round.", about=target)


class SecondSave(Deed, frozen=True):
    kind = "near-death second save"
    creature: str
    cause: str
    condition: str
    dc: int

    def play(self, play: Play) -> str:
        sheet = play.sheet(self.creature)
        save = stat_check(sheet, "save.fort", self.dc, ("vs:petrification",))
        if not is_dead(sheet) and not play.test(save, self.cause).success:
            impose(play, self.creature, self.condition)
            play.say(
                f"{sheet.creature.name} is {sheet.library.lasting(self.condition).name.lower()}.", about=self.creature
            )
        return f"{sheet.creature.name} saves again"


def deadlines(table: Table) -> Iterator[int]:
    return (each.due for each in Stiffening.all(table.campaign))


def second_saves(table: Table, _: Event) -> Change:
    campaign = table.campaign
    due = [each for each in Stiffening.all(campaign) if is_due(campaign, each.due, each.count)]
    if not due:
        return Change("")
    done = Change("", deleted=tuple(each.record(campaign) for each in due))
    saves = (SecondSave(creature=e.owner, cause=e.cause, condition=e.condition, dc=e.dc) for e in due)
    return done.then(in_one_step(table.after(done), "", (partial(perform, deed=save) for save in saves)))


def parts(settings: Settings) -> FightParts:
    return FightParts(hooks=((Slaying, partial(_on_slaying, settings)),))
