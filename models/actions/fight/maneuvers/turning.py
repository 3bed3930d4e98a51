"""Turning and rebuking undead, and the creatures that some domains turn."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.fields import TARGET
from models.actions.fight.health.afflictions import slay
from models.actions.fight.health.conditions import effects_of, impose
from models.actions.fight.maneuvers.footing import is_standing
from models.actions.fight.maneuvers.maneuver import Maneuver, move
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.actions.fight.skirmish.members import put_out
from models.actions.pools import spend
from models.campaign.combat import FightParts
from models.campaign.desk import Tick
from models.campaign.fight import Fight
from models.campaign.skirmish import heads
from models.campaign.table import Table
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.creature import Effect
from models.creature.pools import pool_key
from models.creature.sheet import Sheet
from models.encounter.checks import FACES, Check, stat_check
from models.encounter.harm import tagged
from models.stats.odds import distribution

_ROUNDS = 10
_TURNED, _REBUKED, _COMMANDED = "turned", "cowering", "commanded"
_UNDEAD_POOL, _GREATER_POOL = pool_key("Turn undead"), pool_key("Greater turning")


class Channel(Struct, frozen=True):
    nature: str  # a type or a subtype
    rebukes: bool
    pool: str


def channels(sheet: Sheet) -> Iterator[Channel]:
    if sheet.has("has:turn-undead"):
        negative = sheet.has("has:spontaneous:inflict") or sheet.has("is:evil")
        yield Channel("undead", negative and not sheet.has("has:spontaneous:cure"), _UNDEAD_POOL)
    for gives in (source.gives for source in sheet.sources_in_force if source.gives.pools):
        for prefix in ("turns:", "rebukes:"):
            for nature in tagged(gives.tags, prefix):
                yield Channel(nature, prefix == "rebukes:", pool_key(gives.pools[0].name))


def most_hit_dice(level: int, check: int) -> int:
    """SRD, "Table: Turning Undead"."""
    return level + min(4, max(-4, (check - 10) // 3))


def _hit_dice(sheet: Sheet) -> int:
    return sheet.level + sheet.stat("special.turn_resistance").total


class Turn(Maneuver, frozen=True, kw_only=True):
    """The target is the nearest. Others of its kind on its side follow, the weakest first."""

    kind = "turn undead"
    target: str
    alone: bool = False
    greater: bool = False

    def _channel(self, table: Table) -> Channel:
        target = table.sheet(self.target)
        found = next((each for each in channels(table.sheet(self.actor)) if target.has(f"is:{each.nature}")), None)
        if not found or target.has("has:immune:turning"):
            raise MusterError(f"{table.creature(self.actor).name} cannot turn {target.creature.name}")
        if self.greater and (found.rebukes or found.pool != _UNDEAD_POOL):
            raise MusterError("a greater turning is only for turning undead")
        return found

    def _check(self, table: Table) -> Check:
        """A Charisma check, so that whatever changes those changes it."""
        sheet, tags = table.sheet(self.actor), ("for:turning undead",) * (self._channel(table).pool == _UNDEAD_POOL)
        check = stat_check(sheet, "check.cha", tags=tags)
        bonus = check.bonus
        for part in stat_check(sheet, "special.turning_check", tags=tags).bonus.parts:
            bonus = bonus if part.type == "ability" else bonus.plus(part.source, part.value)
        return adjusted(table, replace(check, label="Turning check", bonus=bonus))

    def _power(self, table: Table) -> tuple[int, Dice]:
        """Its turning level and damage. Cha counts once, however many classes give it."""
        sheet = table.sheet(self.actor)
        others = sum(part.value for part in sheet.stat("special.turning_damage").parts if part.type != "ability")
        return sheet.stat("special.turning_level").total, Dice(2, 6, others + sheet.modifier("cha"))

    def chance(self, table: Table) -> Fraction:
        """That the target is affected."""
        check, (level, dice), needed = self._check(table), self._power(table), _hit_dice(table.sheet(self.target))
        strong = sum((check.weight(n) for n in FACES if most_hit_dice(level, check.total(n)) >= needed), Fraction())
        ways = distribution(((dice, 0),))
        return strong * Fraction(sum(number for total, number in ways.items() if total >= needed), ways.total())

    def outlook(self, table: Table) -> str:
        target, (level, dice) = table.sheet(self.target), self._power(table)
        return (
            f"{percent(self.chance(table))} to affect {target.creature.name}, of {_hit_dice(target)} Hit Dice.\n"
            f"Turning check {self._check(table).bonus.total:+} at level {level}; {dice} Hit Dice in all."
        )

    def _in_range(self, table: Table, channel: Channel) -> list[str]:
        fight = Fight.running(table.campaign)
        first = fight.figure_of(self.target) if fight else None
        if self.alone or not fight or not first:
            return [self.target]
        others = [
            figure.creature
            for figure in fight.order
            if figure.creature and figure is not first and fight.are_allies(first, figure)
            if is_standing(table, figure.creature) and figure.creature != self.actor
            if (sheet := table.sheet(figure.creature)).has(f"is:{channel.nature}")
            if not sheet.has("has:immune:turning")
            and not effects_of(table, figure.creature, _TURNED, _REBUKED, _COMMANDED)
        ]
        return [self.target, *sorted(others, key=lambda creature: _hit_dice(table.sheet(creature)))]

    def play(self, play: Play) -> str:
        channel, (level, dice) = self._channel(play.table), self._power(play.table)
        for pool in (channel.pool, *([_GREATER_POOL] if self.greater else [])):
            play.do(spend(play.table, self.actor, pool, 1))
        outcome, name = play.roll(self._check(play.table), final=True), play.name(self.actor)
        most = most_hit_dice(level, outcome.total)
        play.say(f"{name}, turning check: {outcome}, for up to {most} Hit Dice.", outcome.detail, self.actor)
        weak = [each for each in self._in_range(play.table, channel) if _hit_dice(play.sheet(each)) <= most]
        left, affected = 0, 0
        if weak:
            roll = play.roll_dice(dice, "turning damage", self.actor)
            left = roll.total
            self.told(play, f"Turning damage: {roll} Hit Dice in all")
        for creature in weak:
            each, members = _hit_dice(play.sheet(creature)), heads(play.table, creature)
            utterly = self.greater or level >= 2 * each
            if utterly and not channel.rebukes and members > 1 and (slain := min(members, left // each)):
                left, affected = left - slain * each, affected + slain
                put_out(play, creature, slain, "turning")
            elif members * each <= left:
                left, affected = left - members * each, affected + members
                self._affect(play, creature, channel, utterly)
        return self.told(play, f"{name} {'rebukes' if channel.rebukes else 'turns'} {affected or 'none'}")

    def _affect(self, play: Play, creature: str, channel: Channel, utterly: bool) -> None:
        """It commands no more Hit Dice at once than its level, and merely rebukes the rest."""
        thralls = (e.creature for e in play.table.campaign.where(Effect, "entry", _COMMANDED) if e.caster == self.actor)
        commanded = sum(_hit_dice(play.sheet(each)) for each in {*thralls, creature} if is_standing(play.table, each))
        if utterly and not channel.rebukes:
            slay(play, creature, "turning")
            return
        if utterly and commanded <= self._power(play.table)[0]:
            impose(play, creature, fate := _COMMANDED)
            play.put(*(replace(e, caster=self.actor) for e in effects_of(play.table, creature, _COMMANDED)))
        else:
            impose(play, creature, _REBUKED if channel.rebukes else _TURNED, lasts=_ROUNDS)
            fate = "rebuked" if channel.rebukes else "turned"
        play.say(f"{play.name(creature)} is {fate}.", about=creature)


PARTS = FightParts(
    moves=(
        move(
            Turn,
            "Turn or rebuke",
            "A standard action. The target is the nearest; others of its kind follow, the weakest first.",
            TARGET,
            Tick("alone", "No other is within 60 ft"),
            Tick("greater", "Greater turning"),
            when=lambda table, actor: next(channels(table.sheet(actor)), None),
        ),
    )
)
