"""The conditions that wounds bring: disabled, dying, dead, staggered and unconscious."""

from models.actions.fight.conditions import effects_of, impose, lift
from models.actions.fight.moments import Healed, Wounded
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.encounter.vitality import DEAD, DISABLED, DYING, STABLE, STAGGERED, UNCONSCIOUS, condition_by_wounds

_BY_WOUNDS = (DEAD, DYING, STABLE, DISABLED, STAGGERED, UNCONSCIOUS)


def take_stock(play: Play, creature_id: str) -> None:
    """Give the creature the one condition that its wounds call for."""
    sheet = play.sheet(creature_id)
    condition = condition_by_wounds(sheet, play.table.ruleset.combat.dead_at(sheet))
    if [effect.entry for effect in effects_of(play.table, creature_id, *_BY_WOUNDS)] != [condition] * bool(condition):
        lift(play, creature_id, *_BY_WOUNDS)
        if condition:
            impose(play, creature_id, condition)
            play.say(f"{sheet.creature.name} is {condition}.", about=creature_id)


def _after_wound(play: Play, wounded: Wounded) -> None:
    take_stock(play, wounded.toll.harm.target)


def _after_healing(play: Play, healed: Healed) -> None:
    take_stock(play, healed.creature)


PARTS = FightParts(hooks=((Wounded, _after_wound), (Healed, _after_healing)))
