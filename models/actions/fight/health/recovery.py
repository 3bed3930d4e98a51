"""What time does for the wounded and to the dying: turn by turn in a fight, and by the clock outside one."""

from functools import partial

from msgspec.structs import replace

from models.actions.fight.health.afflictions import Reckon, restore_ability
from models.actions.fight.health.conditions import derive, lift, take_stock
from models.actions.fight.health.dying import RALLY, bleed, lose_a_point
from models.actions.fight.health.wounds import mend
from models.actions.fight.moments import TurnBegins
from models.actions.fight.play import Deed, Play, perform
from models.actions.health import is_slain
from models.actions.steps import in_one_step
from models.campaign.combat import FightParts
from models.campaign.fight import figure_in_fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import DAY, HOUR
from models.core.prompt import Prompt
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.vitality import DEAD, DISABLED, NEGATIVE_LEVEL, STABLE, UNTENDED, derived, is_dead


def _rate(sheet: Sheet, key: str) -> int:
    return max(0, sheet.stat(key).total)


def knit(play: Play, creature_id: str, rounds: int) -> None:
    """SRD, "Regeneration" and "Fast Healing": one cures only nonlethal damage, and the other cures that first."""
    sheet = play.sheet(creature_id)
    if not (sheet.creature.damage or sheet.creature.nonlethal) or is_slain(play.table, sheet):
        return
    regrows, heals = _rate(sheet, "regeneration"), _rate(sheet, "fast_healing")
    busy = -(-sheet.creature.nonlethal // max(1, regrows + heals))  # the rounds that nonlethal damage takes
    mend(play, creature_id, 0, regrows * min(rounds, busy), "by regeneration")
    nonlethal = min(heals * rounds, play.table.creature(creature_id).nonlethal)
    mend(play, creature_id, 0, nonlethal, "by fast healing")
    mend(play, creature_id, heals * rounds - nonlethal, 0, "by fast healing")


def _at_turn(play: Play, turn: TurnBegins) -> None:
    if turn.figure.creature:
        knit(play, turn.figure.creature, 1)


def _periods(origin: int, span: int, since: int, until: int) -> range:
    """The moments in the time given that are a whole number of spans after the origin."""
    return range(origin + (max(0, since - origin) // span + 1) * span, until + 1, span)


class Elapse(Deed, frozen=True):
    """Only dying goes round by round, and that is soon over."""

    kind = "elapse"
    creature: str
    since: int
    until: int

    def play(self, play: Play) -> str:
        who, moment = self.creature, self.since
        take_stock(play, who)
        if self.until - moment > 1 or not figure_in_fight(play.table.campaign, who):  # else its turn sees to these
            while moment < self.until and play.sheet(who).has("has:dying"):
                moment += 1
                knit(play, who, 1)
                if play.sheet(who).has("has:dying"):
                    bleed(play, who)
                self._backdate(play, moment)
            knit(play, who, self.until - moment)
        self._wake(play)
        self._linger(play)
        sheet = play.sheet(who)
        if not is_dead(sheet):  # SRD, "Healing Nonlethal Damage"
            hours = len(_periods(sheet.creature.nonlethal_since, HOUR, self.since, self.until))
            mend(play, who, 0, hours * max(1, sheet.level))
        return f"Time passes for {play.name(who)}"

    def _backdate(self, play: Play, moment: int) -> None:
        """The clock stands at the end of the span already, so what has just begun is given its true time."""
        fresh = (
            e for e in play.sheet(self.creature).effects if e.began == self.until and (e.derived or e.entry == DEAD)
        )
        play.put(*(replace(effect, began=moment) for effect in fresh))

    def _moments(self, play: Play, condition: str, span: int) -> range:
        effect = derived(play.sheet(self.creature)).get(condition)
        return _periods(effect.began or 0, span, self.since, self.until) if effect else range(0)

    def _wake(self, play: Play) -> None:
        """SRD, "Recovering with Help" and "Recovering without Help"."""
        who = self.creature
        for moment in self._moments(play, STABLE, HOUR):
            if play.percent(RALLY):
                lift(play, who, STABLE)
                derive(play, who, DISABLED)
                play.say(f"{play.name(who)} wakes, disabled.", about=who)
                take_stock(play, who)
            elif UNTENDED in derived(play.sheet(who)):
                lose_a_point(play, who, "lies untended, and", stable=True)
            if STABLE not in derived(play.sheet(who)):
                self._backdate(play, moment)
                return

    def _linger(self, play: Play) -> None:
        """One who woke with no help has a chance each day to begin to heal."""
        who = self.creature
        for moment in self._moments(play, DISABLED, DAY):
            if UNTENDED not in derived(play.sheet(who)):
                return
            if play.percent(RALLY):
                lift(play, who, UNTENDED)
                play.say(f"{play.name(who)} begins to recover.", about=who)
            else:
                lose_a_point(play, who, "goes untended, and", stable=True)
                self._backdate(play, moment)


def catch_up(table: Table, wounded: list[str], since: int) -> Change:
    """All that the time since then has done."""
    campaign = table.campaign
    sheets = (
        sheet for sheet in map(table.sheet, wounded) if since < campaign.now and _is_changing(table, sheet, since)
    )
    deeds: list[Deed] = [Elapse(creature=sheet.creature.id, since=since, until=campaign.now) for sheet in sheets]
    asked = {prompt.creature for prompt in campaign.where(Prompt, "kind", Reckon.kind)}
    for effect in campaign.where(Effect, "entry", NEGATIVE_LEVEL):
        if effect.active and effect.creature not in asked and any(due <= campaign.now for due, _ in effect.reckonings):
            deeds.append(Reckon(creature=effect.creature))
    return in_one_step(table, "", (partial(perform, deed=deed) for deed in deeds))


def _is_changing(table: Table, sheet: Sheet, since: int) -> bool:
    if is_dead(sheet):
        return False
    if sheet.hit_points_left < 0 or sheet.creature.nonlethal:
        return True
    by_turns = table.campaign.now - since == 1 and figure_in_fight(table.campaign, sheet.creature.id)
    return not by_turns and _rate(sheet, "fast_healing") > 0


class Sleep(Deed, frozen=True):
    """SRD, "Natural Healing": a hit point a level, and a point of each ability."""

    kind = "heal overnight"
    creature: str
    times: int = 1  # bed rest doubles it, and so does long-term care

    def play(self, play: Play) -> str:
        sheet = play.sheet(self.creature)
        mindless_undead = sheet.score("con") is None and sheet.score("int") is None
        if not (mindless_undead or sheet.has("has:no-natural-healing") or is_slain(play.table, sheet)):
            mend(play, self.creature, self.times * max(1, sheet.level), 0, "overnight")
            for ability in sheet.creature.ability_damage:
                restore_ability(play, self.creature, ability, self.times)
        return f"{sheet.creature.name} rests"


PARTS = FightParts(hooks=((TurnBegins, _at_turn),))
