"""The conditions that a fight itself puts on and takes off, which leave nothing behind to be ticked again."""

from itertools import count

from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.moments import StateChanged
from models.actions.fight.play import Deed, Play
from models.actions.health import TAKE_STOCK, conditions_of, things_to_drop
from models.campaign.roster import head_of
from models.campaign.table import Table
from models.content.casing import lowered
from models.content.items import Use
from models.core.words import listed
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.vitality import DEAD, DYING, FATIGUES, FEARS, STABLE, current_hit_points, derived, tags_of


def effects_of(table: Table, creature_id: str, *entry_ids: str) -> list[Effect]:
    """Its active effects of these entries."""
    return [e for e in table.campaign.where(Effect, "creature", creature_id) if e.active and e.entry in entry_ids]


def impose(play: Play, creature_id: str, entry_id: str, lasts: int | None = None, level: int = 0) -> None:
    """Nothing is logged. With no `lasts`, one that is there already stays as it is."""
    laid = [effect for effect in effects_of(play.table, creature_id, entry_id) if not effect.derived]
    if lasts is not None or level or not laid:
        play.do(add_effect(play.table, creature_id, entry_id, level, lasts=lasts, passing=True), quietly=True)


def impose_at_least(play: Play, creature_id: str, entry_id: str, lasts: int | None) -> bool:
    """One that is there already is never made shorter. Gives whether it was put on."""
    ends = None if lasts is None else play.table.campaign.now + lasts
    if any(e.ends is None or (ends and e.ends > ends) for e in effects_of(play.table, creature_id, entry_id)):
        return False
    impose(play, creature_id, entry_id, lasts)
    return True


def kept_apart(table: Table, creature_id: str, entry_id: str, caster: str, spell: str, name: str) -> str:
    """The choice that keeps this fear or fatigue apart from the same by other causes, so that they mount up.

    A cause is one creature's one spell, or all its other abilities. One that is there already renews its own effect.
    """
    laid = [effect for effect in effects_of(table, creature_id, entry_id) if not effect.derived]
    if entry_id not in FEARS + FATIGUES or not laid:
        return ""
    if own := next((effect for effect in laid if (effect.caster, effect.spell) == (caster, spell)), None):
        return own.choice
    names = (name.lower() + f" {number}" * (number > 1) for number in count(1))
    return next(each for each in names if all(effect.choice != each for effect in laid))


def lift(play: Play, creature_id: str, *entry_ids: str) -> None:
    play.delete(*effects_of(play.table, creature_id, *entry_ids))


def derive(play: Play, creature_id: str, entry_id: str) -> None:
    """Put on a condition that lasts only as long as the creature's state calls for it."""
    effect = Effect(id=play.table.new_id(), creature=creature_id, entry=entry_id, passing=True, derived=True)
    play.put(replace(effect, began=play.table.campaign.now, hit_points=current_hit_points(play.sheet(creature_id))))


def death_topic(play: Play, creature_id: str) -> str:
    """A recap tells of a death, and of a return from it, only in the party."""
    return "death" if head_of(play.table.campaign, play.table.creature(creature_id)).role == "pc" else ""


def take_stock(play: Play, creature_id: str, stable: bool = False, by_rule: bool = False) -> None:
    """Give the creature the conditions that its state calls for, and take off those that it no longer does.

    What was laid on it by hand stays. So does death, unless all that brought it about was a change of rules.
    """
    sheet = play.sheet(creature_id)
    due, had, current = conditions_of(play.table, sheet, stable), derived(sheet), current_hit_points(sheet)
    if current < 0:  # these two say nothing that its wounds do not, so from here on they follow them
        play.delete(*(effect for effect in effects_of(play.table, creature_id, DYING, STABLE) if not effect.derived))
    lost = had.keys() - due
    gained = {entry for entry in due if not effects_of(play.table, creature_id, entry)}
    play.delete(*(had[entry] for entry in lost))
    steadying = (had[entry] for entry in due & had.keys() if STABLE in tags_of(sheet, had[entry]))
    play.put(*(replace(effect, hit_points=current) for effect in steadying if effect.hit_points != current))
    for entry in sorted(gained):
        (impose if entry == DEAD and not by_rule else derive)(play, creature_id, entry)
    if gained or lost:
        names = [lowered(sheet.library.lasting(entry).name, sheet.library) for entry in sorted(gained or lost)]
        state = (DEAD in gained and _end_of(sheet)) or listed(names)
        text = f"{sheet.creature.name} is {'' if gained else 'no longer '}{state}."
        play.say(text, about=creature_id, topic=death_topic(play, creature_id) if DEAD in (gained or lost) else "")
        play.review(StateChanged(creature_id, frozenset(gained), frozenset(lost)))
    if held := things_to_drop(play.table, creature_id):
        play.put(*(replace(holding.item, use=Use.CARRIED) for holding in held))
        play.say(f"{sheet.creature.name} drops {listed(holding.name for holding in held)}.", about=creature_id)


def _end_of(sheet: Sheet) -> str:
    """The word for its death, if "dead" does not fit."""
    if sheet.has("has:breaks-up"):
        return "broken up"
    return "destroyed" if sheet.has("has:unliving") or sheet.has("has:unit") else ""


class TakeStock(Deed, frozen=True):
    kind = TAKE_STOCK
    creature: str
    by_rule: bool = False

    def play(self, play: Play) -> str:
        take_stock(play, self.creature, by_rule=self.by_rule)
        return f"{play.name(self.creature)}: conditions"
