"""What the restoration spells do for one ability score of the caster's choosing."""

from functools import partial

from models.actions.fight.health.afflictions import restore_ability, tally
from models.actions.fight.health.conditions import impose, take_stock
from models.actions.fight.magic.results import Rolls
from models.actions.fight.play import Play
from models.content.entry import DamageRoll
from models.core import limits
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import ABILITY_DAMAGED, ABILITY_DRAINED, FATIGUES, tags_of
from models.stats.abilities import ABILITIES, Ability

_PENALTY = "saps-ability"


def restore_a_little(play: Play, onslaught: Onslaught, dice: str, target: str) -> None:
    """SRD, "Restoration, Lesser": one score's damage or one magical penalty, and a step of fatigue besides."""
    sheet = play.sheet(target)

    def cure(ability: Ability) -> None:
        restore_ability(play, target, ability, Rolls(play, onslaught).amount(DamageRoll(dice=dice), ability.title()))

    cures = {f"{each.title()} damage": partial(cure, each) for each in ABILITIES if _is_damaged(play, sheet, each)}
    for effect in (effect for effect in sheet.effects if effect.active and _PENALTY in tags_of(sheet, effect)):
        cures[_name(sheet, effect)] = partial(_end, play, effect)
    if cures:
        cures[_choose(play, onslaught, target, list(cures))]()
    _ease_fatigue(play, target)


def restore_drain(play: Play, onslaught: Onslaught, target: str) -> None:
    """SRD, "Restoration": all that was drained from one score."""
    drained = {f"{a.title()} drain": a for a in ABILITIES if tally(play.table, target, ABILITY_DRAINED, a).level}
    if drained:
        ability = drained[_choose(play, onslaught, target, list(drained))]
        restore_ability(play, target, ability, limits.NUMBER, drain=True)


def _is_damaged(play: Play, sheet: Sheet, ability: Ability) -> bool:
    by_hand = tally(play.table, sheet.creature.id, ABILITY_DAMAGED, ability)
    return bool(sheet.creature.ability_damage.get(ability) or by_hand.level)


def _name(sheet: Sheet, effect: Effect) -> str:
    return sheet.library.lasting(effect.entry).name + f" ({effect.choice})" * bool(effect.choice)


def _choose(play: Play, onslaught: Onslaught, target: str, ills: list[str]) -> str:
    question = f"What does {onslaught.name.lower()} cure in {play.name(target)}?"
    return play.ask(question, ills, onslaught.user) if len(ills) > 1 else ills[0]


def _end(play: Play, effect: Effect) -> None:
    play.delete(effect)
    play.say(f"{_name(play.sheet(effect.creature), effect)} ends on {play.name(effect.creature)}.")
    take_stock(play, effect.creature)


def _ease_fatigue(play: Play, target: str) -> None:
    sheet = play.sheet(target)
    if causes := [e for e in sheet.effects if e.active and not set(FATIGUES).isdisjoint(tags_of(sheet, e))]:
        play.delete(*causes)
        if exhausted := sheet.has("has:exhausted"):
            impose(play, target, "fatigued")
        play.say(f"{sheet.creature.name} is {'only' if exhausted else 'no longer'} fatigued.")
