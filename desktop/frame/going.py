"""Turning to the page where a record lives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from models.campaign.chronicle import Note
from models.campaign.roster import STASH
from models.core.change import Record
from models.creature.creature import Creature
from models.encounter.records import Encounter
from models.gear.item import Item
from views.widgets.lazy import load

if TYPE_CHECKING:
    from desktop.frame.workspace import Workspace


def journal(workspace: Workspace) -> Any:
    return workspace.show_page("Campaign").show_tab("Journal")


def go_to(workspace: Workspace, record: Record) -> None:
    document = workspace.document
    match record:
        case Note():
            journal(workspace).open_note(record.id)
        case Creature():
            document.select(record.id)
            workspace.enter_page("Party")
        case Encounter():
            workspace.enter_page("Encounter")
            if record.stage != "running":
                document.encounter_wanted.emit(record.id)
        case Item() if record.holder == STASH:
            workspace.show_page("Campaign").show_tab("Treasure")
        case Item():
            document.select(record.holder)
            table = workspace.show_page("Party").show_tab("Gear").table
            table.select_spot(load("load.inventory_rows.Spot")(record.holder, record.id))
            table.setFocus()
