"""Members of a unit who are put out by other means than damage, and the spells that pick them one by one."""

import re

from msgspec.structs import replace

from models.actions.fight.health.conditions import take_stock
from models.actions.fight.moments import MemberAfflicted
from models.actions.fight.play import Deed, Play
from models.actions.fight.skirmish.scaling import stands_alone
from models.campaign.combat import FightParts
from models.campaign.skirmish import Ranks, unit_of
from models.campaign.table import Table
from models.content.entry import Result
from models.content.magic import Spell
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.bands import shown_hit_points
from models.encounter.magic.exposure import Exposure
from models.encounter.magic.onslaught import Onslaught
from models.encounter.unit import MEMBERS

_PUTTING_OUT = frozenset(("helpless", "out"))
_ONE = re.compile(r"^One (\w+ )*(creature|humanoid|animal|person)\b|touched")
_MANY = re.compile(r"(creature|humanoid|animal)(s\b|/| per )")


def whole_unit(table: Table, creature_id: str) -> Ranks:
    ranks, name = unit_of(table, creature_id), table.creature(creature_id).name
    if not ranks or not ranks.pool:
        raise MusterError(f"{name} is destroyed" if ranks else f"{name} is not a unit")
    return ranks


def put_out(play: Play, creature_id: str, count: int, cause: str = "") -> None:
    """Each takes a member's hit points from the pool. No defense and no temporary hit point lessens that."""
    ranks, sheet = whole_unit(play.table, creature_id), play.sheet(creature_id)
    count, spare = min(count, ranks.standing), ranks.shown - sheet.hit_points_left
    pool = ranks.pool - count * ranks.each if count < ranks.standing else 0
    shown, creature = min(ranks.shown, shown_hit_points(pool)), sheet.creature
    play.put(replace(creature, damage=ranks.each + spare - shown), replace(ranks.figure, odd=pool - MEMBERS * shown))
    left = f", which leaves {ranks.standing - count} standing and {shown} hp" if pool else ""
    play.say(
        f"{creature.name} loses {counted(count, 'member')}{f' to {cause}' * bool(cause)}{left}.", about=creature_id
    )
    take_stock(play, creature_id)


class PutOut(Deed, frozen=True):
    kind = "put members out"
    unit: str
    count: int

    def play(self, play: Play) -> str:
        put_out(play, self.unit, self.count)
        return f"{play.name(self.unit)}: members put out"


def _puts_out(table: Table, result: Result) -> bool:
    laid = (*result.effects, *(entry for stage in result.stages for entry in stage.effects))
    return result.kills or any(_PUTTING_OUT.intersection(table.library.lasting(entry).tags) for entry in laid)


def _picks_members(table: Table, found: Exposure) -> bool:
    """Whether it comes to members one at a time. What fills an area, or takes many creatures, comes to all five."""
    onslaught, attack = found.onslaught, found.onslaught.attack
    if attack.hit_dice_in_all:
        return _puts_out(table, found.case.failed)
    if onslaught.spell:
        spell = table.library.spells[onslaught.spell]
        return _has_one_target(spell) or (onslaught.is_aimed and not _MANY.search(spell.target))
    return onslaught.is_aimed or (
        not attack.area and (attack.trigger != "action" or _puts_out(table, found.case.failed))
    )


def heals_one_member(table: Table, onslaught: Onslaught) -> bool:
    spell = table.library.spells[onslaught.spell] if onslaught.spell else None
    return stands_alone(table, onslaught.user) and (spell is None or _has_one_target(spell))


def _has_one_target(spell: Spell) -> bool:
    """By its stat line: "One humanoid creature" or "Creature touched", and not "One creature/level"."""
    return bool(_ONE.search(spell.target)) and not _MANY.search(spell.target)


def _single_out(table: Table, found: Exposure) -> Exposure:
    if not (ranks := unit_of(table, found.target)) or not stands_alone(table, found.onslaught.user):
        return found
    return replace(found, member=ranks.each, singly=_picks_members(table, found))


def _afflict(play: Play, afflicted: MemberAfflicted) -> None:
    """What leaves the member fighting is too little to tell on five."""
    result, target, cause = afflicted.result, afflicted.creature, afflicted.cause
    levels = parse_dice(result.negative_levels).roll(play.table.dice).total if result.negative_levels else 0
    if _puts_out(play.table, result) or levels >= max(1, play.sheet(target).level):
        put_out(play, target, 1, cause.lower())
    elif levels or result.effects or result.stages or result.ability_damage or result.ability_drain or result.note:
        play.say(f"{cause} takes hold of one of {play.name(target)}; split the unit for it to tell.", about=target)


PARTS = FightParts(adjustments=((Exposure, _single_out),), hooks=((MemberAfflicted, _afflict),))
