"""The commands of a fight that have dialogs of their own. The turn's menu and the palette list them with the moves."""

from collections.abc import Callable

from msgspec import Struct

from models.campaign.table import Table
from models.creature.spell_items import powers
from models.creature.spell_like import innate_spells
from models.encounter.magic.arsenal import specials
from models.encounter.records import Figure


class Dialog(Struct, frozen=True):
    """`opens` names a function under `views`, imported when first wanted.

    It is called as `open(parent, document, actor, selected)`: the id of the creature that acts, which is empty if
    none does, and a list of the ids of the selected creatures, the current row's first.
    """

    label: str
    opens: str
    group: str  # the heading that it is listed under
    key: str = ""  # its shortcut on the Encounter page
    offered: Callable[[Table, Figure], bool] | None = None  # to an actor; None if it needs no actor


def _casts(table: Table, actor: Figure) -> bool:
    sheet = table.sheet(actor.creature) if actor.creature else None
    return bool(sheet and (sheet.casters or powers(sheet) or innate_spells(sheet)))


def _has_specials(table: Table, actor: Figure) -> bool:
    return bool(actor.creature and specials(table.sheet(actor.creature)))


DIALOGS: tuple[Dialog, ...] = (
    Dialog("Cast a spell…", "encounter.magic.casting.cast_spell", "Magic", "C", _casts),
    Dialog("Special attack…", "encounter.magic.specials.use_special", "Special attacks", "S", _has_specials),
    Dialog("Area effect, poison or disease…", "encounter.magic.specials.area_effect", "Wounds", "X"),
    Dialog(
        "Dispel magic…", "encounter.magic.dispel.dispel_magic", "Magic", offered=lambda _, actor: bool(actor.creature)
    ),
    Dialog("Add creatures…", "encounter.prepare.adding.add_to_fight", "The fight", "Ins"),
    Dialog("Forecast…", "encounter.prepare.forecast.show_forecast", "The fight", "Shift+T"),
    Dialog("Player window", "encounter.players.window.show_players", "The fight", "Shift+P"),
    Dialog("End the fight…", "encounter.ending.dialog.end_the_fight", "The fight", "Shift+X"),
)
