"""Bringing back the dead."""

from msgspec.structs import replace

from models.actions.fight.health.afflictions import (
    LEVEL_LOST,
    lose_level,
    remove_negative_levels,
    restore_ability,
    tally,
)
from models.actions.fight.health.conditions import death_topic, derive, impose, lift, take_stock
from models.actions.fight.magic.spells import Casting
from models.actions.fight.moments import Raising
from models.actions.fight.play import Deed, Play
from models.actions.health import is_slain
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.content.magic import Revival, Spell
from models.core.clock import duration, span_text
from models.core.errors import MusterError
from models.encounter.vitality import DEAD, negative_levels, own_score, time_of_death
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType, Modifier

_CON_LOSS = Modifier("ability.con", BonusType.UNTYPED, -2)


def why_not(table: Table, creature_id: str, revival: Revival, caster_level: int) -> str:
    """Why the spell cannot bring this one back, if it cannot."""
    sheet = table.sheet(creature_id)
    name, died, longest = sheet.creature.name, time_of_death(sheet), duration(revival.within, caster_level)
    if not is_slain(table, sheet):
        return f"{name} is not dead"
    if sheet.body.type in revival.not_types:
        return f"it cannot bring back a creature of the {sheet.body.type} type"
    if died is not None and longest is not None and table.campaign.now - died > longest:
        return f"{name} has been dead for longer than {span_text(longest)}"
    return ""


def raise_dead(play: Play, creature_id: str, revival: Revival, spell_level: int) -> None:
    """SRD, "Raise Dead": scores damaged to 0 come back to 1, and at 1st level 2 Con are lost in place of a level."""
    _make_viable(play, creature_id, revival.whole)
    sheet = play.sheet(creature_id)
    wanted = sheet.stat("hp").total if revival.whole else max(1, sheet.level)
    raising = play.review(Raising(creature_id, wanted, revival.costs_level, spell_level))
    play.say(f"{sheet.creature.name} returns to life.", about=creature_id, topic=death_topic(play, creature_id))
    hit_points = raising.hit_points
    if raising.costs_level and _pay(play, creature_id) and not revival.whole:
        hit_points -= 1  # it has as many as its Hit Dice, and one of those is gone
    damage = max(0, play.sheet(creature_id).stat("hp").total - hit_points)
    creature = play.table.creature(creature_id)
    standing = "active" if creature.standing == "dead" else creature.standing
    play.put(replace(creature, damage=damage, nonlethal=0, standing=standing))
    if raising.condition:
        derive(play, creature_id, raising.condition)
    take_stock(play, creature_id)


def _make_viable(play: Play, creature_id: str, whole: bool) -> None:
    """Undo whatever would kill it again at once. It stays dead until then, so that nothing is judged half done."""
    impose(play, creature_id, DEAD)
    sheet = play.sheet(creature_id)
    remove_negative_levels(play, creature_id, negative_levels(sheet))
    for ability in ABILITIES:
        if whole:
            restore_ability(play, creature_id, ability, sheet.creature.ability_damage.get(ability, 0))
        for drain in (False, True):
            while own_score(play.sheet(creature_id), ability) == 0:
                if not restore_ability(play, creature_id, ability, 1, drain):
                    break
    lift(play, creature_id, DEAD)


def _pay(play: Play, creature_id: str) -> bool:
    """Whether it was a level that it cost."""
    sheet = play.sheet(creature_id)
    creature = sheet.creature
    if sheet.level - tally(play.table, creature_id, LEVEL_LOST).level > 1:
        lose_level(play, creature_id)
        return True
    if (own_score(sheet, "con") or 0) <= 2:
        raise MusterError(f"{creature.name} cannot be raised: it would cost the last of their Constitution")
    times = 1 + sum(modifier.source.startswith("Raised") for modifier in creature.modifiers)
    loss = replace(_CON_LOSS, source="Raised from the dead" + f" ({times})" * (times > 1))
    play.put(replace(creature, modifiers=(*creature.modifiers, loss)))
    play.say(f"{creature.name} loses 2 Con for good.", about=creature_id)
    return False


def level_of(spell: Spell) -> int:
    return min(spell.levels.values(), default=0)


class RaiseDead(Deed, frozen=True):
    """By the GM's word, as at a temple, and so with no limit of time or kind."""

    kind = "raise dead"
    creature: str
    spell: str = ""  # none brings it back with 1 hit point or more, at no price

    def play(self, play: Play) -> str:
        who, spell = self.creature, play.table.library.spells.by_id.get(self.spell)
        if not is_slain(play.table, play.sheet(who)):
            raise MusterError(f"{play.name(who)} is not dead")
        if spell and spell.revival:
            raise_dead(play, who, spell.revival, level_of(spell))
        else:
            _make_viable(play, who, whole=False)
            sheet = play.sheet(who)
            play.put(replace(sheet.creature, damage=max(0, min(sheet.creature.damage, sheet.stat("hp").total - 1))))
            play.say(f"{play.name(who)} is alive after all.", about=who)
            take_stock(play, who)
        return f"{play.name(who)} returns to life"


def _when_cast(play: Play, casting: Casting) -> Casting | None:
    spell = casting.spell
    if not spell.revival or casting.handled:
        return None
    for target in casting.targets:
        if reason := why_not(play.table, target.creature, spell.revival, casting.onslaught.level):
            raise MusterError(f"{spell.name} would do nothing: {reason}")
        raise_dead(play, target.creature, spell.revival, level_of(spell))
    return replace(casting, handled=True)


PARTS = FightParts(hooks=((Casting, _when_cast),))
