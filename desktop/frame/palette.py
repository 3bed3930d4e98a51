"""Ctrl+K: anything in the campaign, the menus, the pages, the house rules or the compendium, found by typing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from desktop.frame.menus import in_fight
from desktop.frame.page_actions import PAGE_ACTIONS, run_action
from desktop.frame.workspace import Workspace
from models.campaign.chronicle import Note
from models.campaign.fight import Fight
from models.content.kinds import KINDS
from models.core.words import uncapitalized
from models.encounter.records import Encounter
from models.encounter.unit import Army
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from models.houserules.switches import is_on
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.document import Document
from views.widgets.keys import spoken
from views.widgets.lazy import load
from views.widgets.picker import Choice, pick
from views.widgets.view import focus_on

if TYPE_CHECKING:
    from desktop.window import MainWindow

Choices = Iterator[Choice[Callable[[], object]]]


def show_palette(window: MainWindow) -> None:
    workspace = window.workspace
    choices = (
        *_records(workspace),
        *_commands(window),
        *_page_actions(workspace),
        *_fight_moves(window),
        *_house_rules(window),
        *_entries(window.document),
    )
    if run := pick(window, "Find anything", choices):
        run()


def _records(workspace: Workspace) -> Choices:
    document, go_to = workspace.document, workspace.document.record_opened.emit
    for creature in document.creatures():
        yield Choice(creature.name, partial(go_to, creature), "creature in the campaign")
    for note in document.campaign.all(Note):
        yield Choice(note.title, partial(go_to, note), ", ".join(("note", *note.tags)))
    for encounter in document.campaign.all(Encounter):
        yield Choice(encounter.name, partial(go_to, encounter), "encounter")
    for army in document.campaign.all(Army):
        yield Choice(army.name, partial(_show_army, workspace, army.id), "army")


def _commands(window: MainWindow) -> Choices:
    for action, command in window.commands.items():
        if action.isEnabled() and command.keys != "Ctrl+K":
            yield Choice(command.text, command.run, spoken(command.keys.partition(";")[0]))


def _page_actions(workspace: Workspace) -> Choices:
    for page, actions in PAGE_ACTIONS.items():
        if page != "Party" or workspace.document.creature_id:
            yield from (Choice(a.text, partial(run_action, workspace, page, a), f"{page} page") for a in actions)
    for name in CAMPAIGN_TABS:
        yield Choice(f"{name} tab", partial(_show_campaign_tab, workspace, name), "Campaign page")


def _fight_moves(window: MainWindow) -> Choices:
    if Fight.running(window.document.campaign):
        listed = {command.text for command in window.commands.values()}
        for group, move in window.workspace.page("Encounter").fight.offered():
            if move.label not in listed:
                remark = ", ".join(filter(None, (f"fight: {group.lower()}", move.key)))
                yield Choice(move.label, partial(in_fight, window, move), remark)


def _house_rules(window: MainWindow) -> Choices:
    """What those that are on offer at the table, and a switch for each."""
    document = window.document
    for desk in document.table.ruleset.desks:
        for offer in desk.actions:
            yield Choice(f"{offer.label}…", partial(load("rules.action_form.ask"), window, document, offer), desk.title)
    for rule in RULES.values():
        verb = "Turn off" if is_on(document.campaign, rule) else "Turn on"
        yield Choice(f"{verb} {uncapitalized(rule.name)}", partial(document.act, flip_rule, rule), "house rule")


def _entries(document: Document) -> Choices:
    for kind in KINDS:
        for entry in document.library.shelf(kind.type):
            yield Choice(entry.name, partial(document.open_entry, entry), f"compendium: {kind.singular}")


def _show_army(workspace: Workspace, army_id: str) -> None:
    workspace.show_page("Skirmish").armies.select_key(army_id)
    workspace.enter_page("Skirmish")


def _show_campaign_tab(workspace: Workspace, name: str) -> None:
    focus_on(workspace.show_page("Campaign").show_tab(name))
