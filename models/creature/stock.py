"""The typical monster of the compendium, as records."""

from collections.abc import Callable

from models.content.creatures import Monster
from models.creature.creature import Creature, TakenFeat
from models.gear.item import Item


def stock_creature(monster: Monster, new_id: Callable[[], str]) -> tuple[Creature, list[Item]]:
    creature = Creature(
        id=new_id(),
        name=monster.name,
        race=monster.id,
        role="npc",
        stock=True,
        alignment=monster.alignment,
        abilities=dict(monster.abilities),
        levels=tuple(class_id for class_id, level in monster.levels.items() for _ in range(level)),
        feats=tuple(TakenFeat(pick.id, pick.choice) for pick in monster.feats),
        half_ranks={skill_id: 2 * ranks for skill_id, ranks in monster.ranks.items()},
        choices=dict(monster.choices),
    )
    gear = [
        Item(id=new_id(), holder=creature.id, design=own.design, use=own.use, count=own.count) for own in monster.gear
    ]
    return creature, gear
