"""Harm that is not counted in hit points: lost scores, negative levels and death."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import death_topic, effects_of, impose, lift, take_stock
from models.actions.fight.play import Deed, Play
from models.campaign.table import Table
from models.core import limits
from models.core.clock import DAY
from models.core.words import counted
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.checks import stat_check
from models.encounter.vitality import ABILITY_DAMAGED, ABILITY_DRAINED, DEAD, NEGATIVE_LEVEL, is_dead, own_score
from models.stats.abilities import Ability

LEVEL_LOST = "level-lost"
_PHYSICAL = ("str", "dex", "con")


def slay(play: Play, creature_id: str, cause: str = "") -> None:
    """Kill it outright, whatever its hit points. Any save, immunity or `Slaying` is the caller's affair."""
    sheet = play.sheet(creature_id)
    if not is_dead(sheet):
        impose(play, creature_id, DEAD)
        play.delete(*(effect for effect in play.sheet(creature_id).effects if effect.derived))
        fate = "destroyed" if sheet.has("has:unliving") else "dead"
        text = f"{sheet.creature.name} is {fate}{f' ({cause})' if cause else ''}."
        play.say(text, about=creature_id, topic=death_topic(play, creature_id))


def damage_ability(play: Play, creature_id: str, ability: Ability, points: int) -> int:
    """Gives the points that it lost."""
    if points := _lost(play, creature_id, ability, points, "damage"):
        creature = play.table.creature(creature_id)
        damage = creature.ability_damage | {ability: creature.ability_damage.get(ability, 0) + points}
        play.put(replace(creature, ability_damage=damage))
        take_stock(play, creature_id)
    return points


def drain_ability(play: Play, creature_id: str, ability: Ability, points: int) -> int:
    """Gives the points that it lost."""
    if points := _lost(play, creature_id, ability, points, "drain"):
        effect = tally(play.table, creature_id, ABILITY_DRAINED, ability)
        play.put(replace(effect, level=effect.level + points))
        take_stock(play, creature_id)
    return points


def is_immune(sheet: Sheet, ability: Ability, loss: str) -> bool:
    """`loss` is "damage" or "drain"."""
    physical = ability in _PHYSICAL and sheet.has(f"has:immune:physical ability {loss}")
    return physical or sheet.score(ability) is None or sheet.has(f"has:immune:ability {loss}")


def _lost(play: Play, creature_id: str, ability: Ability, points: int, loss: str) -> int:
    """SRD, "Ability Score Loss": no score falls below 0."""
    sheet, what = play.sheet(creature_id), f"{ability.title()} {loss}"
    if points <= 0 or is_dead(sheet):
        return 0
    if is_immune(sheet, ability, loss):
        play.say(f"{sheet.creature.name} is immune to {what}.", about=creature_id)
        return 0
    score = own_score(sheet, ability) or 0
    points = min(points, score)
    play.say(f"{sheet.creature.name} takes {points} {what}, which leaves {score - points}.", about=creature_id)
    return points


def restore_ability(play: Play, creature_id: str, ability: Ability, points: int, drain: bool = False) -> int:
    """Cure damage, or else drain. Gives the points that came back."""
    creature = play.table.creature(creature_id)
    cured = 0 if drain else min(points, creature.ability_damage.get(ability, 0))
    if cured:
        damage = creature.ability_damage | {ability: creature.ability_damage[ability] - cured}
        play.put(replace(creature, ability_damage={name: lost for name, lost in damage.items() if lost}))
    effect = tally(play.table, creature_id, ABILITY_DRAINED if drain else ABILITY_DAMAGED, ability)
    cured += _lessen(play, effect, points - cured)
    if cured:
        play.say(f"{creature.name} regains {cured} {ability.title()}.", about=creature_id)
        take_stock(play, creature_id)
    return cured


def add_negative_levels(play: Play, creature_id: str, count: int, dc: int = 0, lasts: int | None = None) -> int:
    """Those with `lasts` fade then. Those with a `dc` call for a save after a day. Gives how many it gained."""
    sheet = play.sheet(creature_id)
    if count <= 0 or is_dead(sheet):
        return 0
    if sheet.has("has:immune:energy drain"):
        play.say(f"{sheet.creature.name} is immune to energy drain.", about=creature_id)
        return 0
    count, now = min(count, limits.LEVELS), play.table.campaign.now
    effect = tally(play.table, creature_id, NEGATIVE_LEVEL)
    due = ((now + lasts, 0),) if lasts else ((now + DAY, dc),) if dc else ()
    play.put(replace(effect, level=effect.level + count, reckonings=effect.reckonings + due * count))
    play.say(f"{sheet.creature.name} gains {counted(count, 'negative level')}.", about=creature_id)
    take_stock(play, creature_id)
    return count


def remove_negative_levels(play: Play, creature_id: str, count: int) -> int:
    """Those that could cost a level go first. Gives how many went."""
    effect = tally(play.table, creature_id, NEGATIVE_LEVEL)
    kept = sorted(effect.reckonings, key=lambda reckoning: -reckoning[1])[count:]
    if count := _lessen(play, replace(effect, reckonings=tuple(kept)), count):
        play.say(f"{play.name(creature_id)} is rid of {counted(count, 'negative level')}.", about=creature_id)
        take_stock(play, creature_id)
    return count


def lose_level(play: Play, creature_id: str) -> None:
    """It is noted as a condition, as what goes with the level is for its player to choose."""
    effect = tally(play.table, creature_id, LEVEL_LOST)
    play.put(replace(effect, level=effect.level + 1))
    play.say(f"{play.name(creature_id)} loses a level.", about=creature_id)


def tally(table: Table, creature_id: str, entry_id: str, choice: str = "") -> Effect:
    """The one effect that counts such losses, as two would not stack; a new one at 0 if it has none."""
    found = (effect for effect in effects_of(table, creature_id, entry_id) if effect.choice == choice)
    if effect := max(found, key=lambda effect: effect.level, default=None):
        return effect
    now = table.campaign.now
    return Effect(id=table.new_id(), creature=creature_id, entry=entry_id, choice=choice, passing=True, began=now)


def _lessen(play: Play, effect: Effect, points: int) -> int:
    if (points := min(points, effect.level)) == effect.level:
        play.delete(effect)
    else:
        play.put(replace(effect, level=effect.level - points))
    return points


class Reckon(Deed, frozen=True):
    """SRD, "Energy Drain and Negative Levels": each goes when its time is up, and a failed save costs a level."""

    kind = "reckon negative levels"
    creature: str

    def play(self, play: Play) -> str:
        who, now = self.creature, play.table.campaign.now
        effect = tally(play.table, who, NEGATIVE_LEVEL)
        due = [dc for moment, dc in effect.reckonings if moment <= now][: effect.level]
        _lessen(play, replace(effect, reckonings=tuple(each for each in effect.reckonings if each[0] > now)), 0)
        if due and not is_dead(play.sheet(who)):
            saves = [stat_check(play.sheet(who), "save.fort", dc, ("vs:energy drain",)) for dc in due if dc]
            failures = sum(not play.test(save, "a negative level").success for save in saves)
            _lessen(play, tally(play.table, who, NEGATIVE_LEVEL), len(due))
            play.say(f"{play.name(who)} is rid of {counted(len(due), 'negative level')}.", about=who)
            for _ in range(failures):
                lose_level(play, who)
            if tally(play.table, who, LEVEL_LOST).level >= max(1, play.sheet(who).level):
                lift(play, who, NEGATIVE_LEVEL)
                slay(play, who, "no level is left")
            take_stock(play, who)
        return f"{play.name(who)}: negative levels"
