"""The conditions that a fight itself puts on and takes off, which leave nothing behind to be ticked again."""

from models.actions.effects import add_effect
from models.actions.fight.play import Play
from models.campaign.table import Table
from models.creature.creature import Effect


def effects_of(table: Table, creature_id: str, *entry_ids: str) -> list[Effect]:
    """Its active effects of these entries."""
    return [e for e in table.campaign.where(Effect, "creature", creature_id) if e.active and e.entry in entry_ids]


def impose(play: Play, creature_id: str, entry_id: str, lasts: int | None = None, level: int = 0) -> None:
    """Nothing is logged. With no `lasts`, one that is there already stays as it is."""
    if lasts is not None or level or not effects_of(play.table, creature_id, entry_id):
        play.do(add_effect(play.table, creature_id, entry_id, level, lasts=lasts, passing=True), quietly=True)


def lift(play: Play, creature_id: str, *entry_ids: str) -> None:
    play.delete(*effects_of(play.table, creature_id, *entry_ids))
