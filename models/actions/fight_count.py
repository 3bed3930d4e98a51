"""Effects whose duration a house rule counts in fights. They run on as they began, even if it is turned off."""

from functools import partial

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.events import FightEnded, Rested
from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.core.change import Change
from models.creature.creature import Effect


def count_down(table: Table, event: FightEnded | Rested) -> Change:
    """A fight takes one from every count. A night's rest ends all that are on the sleeper."""
    counted = [effect for effect in table.campaign.where(Effect, "active", True) if effect.fights is not None]
    if isinstance(event, Rested):
        left = [(effect, 0) for effect in counted if effect.creature == event.creature]
    else:
        left = [(effect, effect.fights - 1) for effect in counted if isinstance(effect.fights, int)]
    shorter = Change("", tuple(replace(effect, fights=fights) for effect, fights in left if fights > 0))
    endings = (partial(switch_effect, effect_id=effect.id, active=False) for effect, fights in left if fights <= 0)
    return shorter.then(in_one_step(table.after(shorter), "", endings))
