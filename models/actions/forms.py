"""Taking another form and leaving it; templates; and advancing a monster by Hit Dice."""

from functools import partial

from msgspec.structs import replace

from models.actions.creatures import change_hit_points, edit_creature, reshape_creature
from models.actions.effects import add_effect, switch_effect
from models.actions.steps import Action, in_one_step
from models.campaign.table import Table
from models.content.bounds import HIT_DICE
from models.content.casing import lowered
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.creature.forms import MANNERS, manner_name
from models.creature.growth import racial_hit_dice
from models.creature.sheet import Sheet
from models.stats.size import Size


def take_form(table: Table, creature_id: str, entry_id: str, form_id: str, level: int = 0) -> Change:
    """It leaves any form that it is in. Whether the form is open is for the GM to judge: the sheet only warns."""
    sheet, entry = table.sheet(creature_id), table.library.lasting(entry_id)
    if not (manner := manner_name(entry)):
        raise MusterError(f"{entry.name} gives no other form")
    if form_id not in table.library.creatures and form_id not in table.library.races:
        raise MusterError(f'there is no creature "{form_id}" to take the form of')
    text = f"{sheet.creature.name} takes {lowered(table.library.race(form_id).name, table.library)} form"
    steps: list[Action] = [
        *_leaving(sheet),
        partial(add_effect, creature_id=creature_id, entry_id=entry_id, level=level, choice=form_id),
    ]
    if MANNERS[manner].heals:  # SRD, "Polymorph": as from a night's rest
        steps.append(partial(change_hit_points, creature_id=creature_id, amount=max(1, sheet.level)))
    return in_one_step(table, text, steps).then(Change("", log=table.log(f"{text}.")))


def revert(table: Table, creature_id: str) -> Change:
    sheet = table.sheet(creature_id)
    return in_one_step(table, f"{sheet.creature.name}: own form", _leaving(sheet))


def form_effects(sheet: Sheet) -> list[Effect]:
    return [effect for effect in sheet.effects if manner_name(sheet.library.lasting(effect.entry))]


def _leaving(sheet: Sheet) -> list[Action]:
    return [partial(switch_effect, effect_id=effect.id, active=False) for effect in form_effects(sheet)]


def switch_template(table: Table, creature_id: str, template_id: str, on: bool) -> Change:
    """What was chosen for a template stays in the record, for when it is laid on again."""
    others = tuple(name for name in table.creature(creature_id).templates if name != template_id)
    name = lowered(table.library.templates[template_id].name, table.library)
    what = f"{'add' if on else 'remove'} the {name} template"
    return reshape_creature(table, creature_id, what, templates=(*others, template_id) if on else others)


def choose_for_template(table: Table, creature_id: str, key: str, option_ids: tuple[str, ...]) -> Change:
    choices = table.creature(creature_id).choices | {key: option_ids}
    return edit_creature(table, creature_id, key, choices={name: picks for name, picks in choices.items() if picks})


def set_hit_dice(table: Table, creature_id: str, hit_dice: int) -> Change:
    """Its racial Hit Dice before templates. The rolls of its class levels stay with those levels."""
    creature = table.creature(creature_id)
    race = table.library.race(creature.race)
    if not race.hit_dice <= hit_dice <= HIT_DICE:
        raise MusterError(f"{creature.name} can have from {race.hit_dice} to {HIT_DICE} Hit Dice")
    extra = hit_dice - race.hit_dice
    had, has = racial_hit_dice(creature, race), racial_hit_dice(replace(creature, extra_hit_dice=extra), race)
    racial, later = creature.rolls[:had][:has], creature.rolls[had:]
    rolls = (*racial, *[0] * (has - len(racial)), *later) if later else racial
    return reshape_creature(table, creature_id, "Hit Dice", extra_hit_dice=extra, rolls=rolls)


def set_size(table: Table, creature_id: str, size: Size | None) -> Change:
    """With no size, it has the one that its Hit Dice give."""
    return reshape_creature(table, creature_id, "size", size=size)


def set_associated(table: Table, creature_id: str, class_id: str, associated: bool) -> Change:
    rulings = table.creature(creature_id).associated | {class_id: associated}
    return edit_creature(table, creature_id, "associated class", associated=rulings)
