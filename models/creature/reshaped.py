"""The last word on a number: what another form, a master or the printed stat block makes of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.creature.bonds import with_shared
from models.creature.forms import manner_name
from models.creature.printed import with_leftover
from models.stats.breakdown import Breakdown

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def reshaped_stat(sheet: Sheet, key: str, found: Breakdown) -> Breakdown:
    if form := sheet.form:
        if key == "hp":
            return _own_hit_points(sheet, form.melds)
        if key.startswith(("speed", "reach")):
            parts = (replace(p, source=form.name) if p.source == sheet.body.name else p for p in found.parts)
            found = replace(found, parts=tuple(parts))
    elif not sheet.shape.remade and not (sheet.creature.stock and _is_merged(sheet, key)):
        found = with_leftover(sheet, key, found)
    return with_shared(sheet, key, found) if sheet.master else found


def _is_merged(sheet: Sheet, key: str) -> bool:
    """A merged skill has weighed what is printed for each of its parts already."""
    merged = sheet.rulebook.rules.skill_list.merged
    return bool(merged) and key.startswith("skill.") and key.removeprefix("skill.").replace("_", "-") in merged


def in_own_form(sheet: Sheet, with_gear: bool = True) -> Sheet:
    """The creature with no effect that gives a form."""
    library, situation = sheet.rulebook.library, sheet.situation
    effects = (effect for effect in sheet.effects if not manner_name(library.lasting(effect.entry)))
    assumed = tuple(each for each in situation.assumed if not manner_name(library.lasting(each.entry)))
    items, situation = sheet.items if with_gear else (), replace(situation, assumed=assumed)
    return type(sheet)(sheet.creature, items, effects, sheet.rulebook, situation, sheet.master)


def _own_hit_points(sheet: Sheet, melds: bool) -> Breakdown:
    """SRD, "Alter Self": hit points stay the same, so they go by its own Con."""
    found = in_own_form(sheet, with_gear=not melds).stat("hp")
    return replace(found, notes=(*found.notes, "Another form's Con does not change hit points."))
