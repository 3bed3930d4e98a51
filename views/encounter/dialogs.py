"""The commands of a fight that have dialogs of their own. The turn's menu and the palette list them with the moves."""

from collections.abc import Callable

from msgspec import Struct

from models.campaign.fight import Fight
from models.campaign.skirmish import is_battle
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


def _is_commanded(table: Table, actor: Figure) -> bool:
    return actor.creature is not None and table.creature(actor.creature).role == "extra"


def _has_units(table: Table, actor: Figure) -> bool:
    return is_battle(table, Fight.of(table.campaign, actor.encounter))


_SKIRMISH = "encounter.skirmish.commands"
DIALOGS: tuple[Dialog, ...] = (
    Dialog("Cast a spell…", "encounter.magic.casting.cast_spell", "Magic", "C", _casts),
    Dialog("Special attack…", "encounter.magic.specials.use_special", "Special attacks", "S", _has_specials),
    Dialog("Area effect, poison or disease…", "encounter.magic.specials.area_effect", "Wounds", "X"),
    Dialog(
        "Dispel magic…", "encounter.magic.dispel.dispel_magic", "Magic", offered=lambda _, actor: bool(actor.creature)
    ),
    Dialog("The whole side attacks, and passes", f"{_SKIRMISH}.side_attacks", "Many at once", "Shift+A", _is_commanded),
    Dialog("Pass to the next side", f"{_SKIRMISH}.side_passes", "Many at once", "Shift+N"),
    Dialog("Many attacks in one step…", f"{_SKIRMISH}.mass_attack", "Many at once", "Shift+M"),
    Dialog("Split or merge a unit", f"{_SKIRMISH}.split_or_merge", "Units", "Shift+U", _has_units),
    Dialog("Put members out…", f"{_SKIRMISH}.put_members_out", "Units", "Shift+K", _has_units),
    Dialog("Members in reach…", f"{_SKIRMISH}.set_reaching", "Units", "Shift+R", _has_units),
    Dialog("Add creatures…", "encounter.prepare.adding.add_to_fight", "The fight", "Ins"),
    Dialog("Forecast…", "encounter.prepare.forecast.show_forecast", "The fight", "Shift+T"),
    Dialog("Player window", "encounter.players.window.show_players", "The fight", "Shift+P"),
    Dialog("Print the battle…", "preview.print_dialog.print_fight", "The fight"),
    Dialog("End the fight…", "encounter.ending.dialog.end_the_fight", "The fight", "Shift+X"),
)
