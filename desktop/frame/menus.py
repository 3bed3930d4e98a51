"""Every command of the window, declared once for the menus, the shortcuts and the Ctrl+K palette."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from desktop.frame.clock_bar import FIRST_KEY, STEPS
from desktop.frame.going import journal
from desktop.frame.workspace import PAGES
from models.actions.clock import fight, hide_clock, rest, wait
from models.actions.creatures import remove_creature
from models.actions.steps import Action
from models.campaign.fight import Fight
from models.core.change import Change
from views.sheet import roster_commands
from views.sheet.effects_panel import add_effect
from views.sheet.page import TABS
from views.widgets.controls import run_dialog
from views.widgets.lazy import load
from views.widgets.view import focus_on, resize_pane

if TYPE_CHECKING:
    from desktop.window import MainWindow


class Command(Struct, frozen=True):
    text: str
    run: Callable[[], object]
    keys: str = ""
    needs: Literal["", "campaign", "creature"] = "campaign"


def menus(window: MainWindow) -> dict[str, list[Command | None]]:
    """None is a separator."""

    def dialog(opens: str | Callable[..., object], **options: object) -> Callable[[], object]:
        return lambda: (load(opens) if isinstance(opens, str) else opens)(window.document, window, **options)

    def export(name: str, **options: object) -> Callable[[], object]:
        return dialog(f"exchange.exporting.{name}", **options)

    def passing(action: Action) -> Callable[[], object]:
        return lambda: window.workspace.clock.pass_time(action)

    def act(action: Callable[..., Change], *arguments: object) -> Callable[[], object]:
        return lambda: window.document.act(action, *arguments)

    def page(name: str) -> None:
        window.workspace.enter_page(name)

    def tab(name: str) -> Any:
        view = window.workspace.show_page("Party").show_tab(name)
        focus_on(view)
        return view

    return {
        "&File": [
            Command("New campaign…", window.new_campaign, "Ctrl+Shift+N", ""),
            Command("Open…", window.browse, "Ctrl+O", ""),
            Command("Open a recent campaign…", window.open_recent, "Ctrl+Shift+O", ""),
            Command("Open the sample", window.open_sample, needs=""),
            None,
            Command("Import…", window.import_files, "Ctrl+I", ""),
            Command("Import a folder…", window.import_folder, needs=""),
            Command("Paste a stat block or table…", window.paste, "Ctrl+Shift+V", ""),
            None,
            Command("Export the campaign as a folder…", export("export_campaign")),
            Command("Export a player's copy…", export("export_for_player"), needs="creature"),
            Command("Export inventory as CSV…", export("export_text", kind="inventory", everyone=True)),
            Command("Export the ledger as CSV…", export("export_text", kind="ledger", everyone=True)),
            Command("Export homebrew…", dialog("compendium.homebrew.packs.export_pack")),
            None,
            Command("Print sheets…", dialog("preview.print_dialog.print_sheets"), "Ctrl+P"),
            Command("Print party summary…", dialog("preview.print_dialog.print_sheets", kind="summary")),
            Command("Print stat blocks…", dialog("preview.print_dialog.print_sheets", kind="blocks")),
            Command("Print unit cards…", dialog("preview.print_dialog.print_cards"), "Ctrl+Shift+P"),
            Command("Print item cards…", dialog("preview.print_dialog.print_item_cards")),
            None,
            Command("Restore a backup…", lambda: window.recovery.restore(window.document.path)),
            Command("Close campaign", window.close_campaign, "Ctrl+W"),
            Command("Quit", window.close, "Ctrl+Q", ""),
        ],
        "&Edit": [
            Command("Undo", lambda: window.document.undo(), "Ctrl+Z"),
            Command("Redo", lambda: window.document.redo(), "Ctrl+Shift+Z; Ctrl+Y"),
            None,
            Command("New homebrew…", dialog("compendium.homebrew.editor.new_homebrew")),
        ],
        "&Creature": [
            Command("New character…", dialog(roster_commands.new_character), "Ctrl+N"),
            Command("Add a monster…", dialog(roster_commands.add_monster_from_compendium), "Ctrl+M"),
            None,
            Command(
                "Damage or heal",
                lambda: window.workspace.show_page("Party").heading.wound.setFocus(),
                "Ctrl+D",
                "creature",
            ),
            Command("Add an effect…", dialog(add_effect), "Ctrl+E", "creature"),
            Command(
                "Add a modifier to the selected number…",
                lambda: window.workspace.panel.add_modifier(),
                "Ctrl+=",
                "creature",
            ),
            Command("Cast a spell…", dialog("sheet.spells.casting.cast_any"), needs="creature"),
            Command("Spell routines…", dialog("sheet.spells.routines.edit_routines"), "Ctrl+R", "creature"),
            Command("Take another form", lambda: tab("Forms").show_part("form"), needs="creature"),
            None,
            Command("Level up…", dialog(roster_commands.level_up), "Ctrl+L", "creature"),
            Command("Fill in the rest", lambda: tab("Build").checklist.fill.click(), needs="creature"),
            Command("Add gear…", lambda: tab("Gear").add_gear(), "Ctrl+G", "creature"),
            Command("Companions and familiars", lambda: tab("Forms").show_part("companions"), needs="creature"),
            Command("Templates", lambda: tab("Forms").show_part("templates"), needs="creature"),
            Command("Receive money…", dialog("campaign.ledger.forms.ask_receive"), needs="creature"),
            Command("Roll treasure…", dialog("campaign.treasure.roll_dialog.ask_roll")),
            Command("Split the loot…", dialog("campaign.treasure.split_dialog.ask_split")),
            Command("Pay money…", dialog("campaign.ledger.forms.ask_pay"), needs="creature"),
            Command("Award XP…", dialog("campaign.xp.forms.ask_xp", taking=False), needs="creature"),
            Command("Award XP by CR", lambda: window.workspace.show_page("Campaign").show_tab("XP").start_award()),
            Command("Take XP…", dialog("campaign.xp.forms.ask_xp", taking=True), needs="creature"),
            None,
            Command("Export as a character file…", export("export_text", kind="toml"), needs="creature"),
            Command("Export the stat block…", export("export_text", kind="text"), needs="creature"),
            Command("Copy the stat block", export("copy_stat_block", kind="text"), "Ctrl+Shift+C", "creature"),
            Command("Copy the stat block as Markdown", export("copy_stat_block", kind="markdown"), needs="creature"),
            None,
            Command("Duplicate", lambda: roster_commands.duplicate(window.document), needs="creature"),
            Command(
                "Remove", lambda: window.document.act(remove_creature, window.document.creature_id), needs="creature"
            ),
        ],
        "E&ncounter": [
            Command("The turn's menu…", partial(in_fight, window, "M"), "Ctrl+Shift+M"),
            Command("Next turn", partial(in_fight, window, "N"), "Ctrl+Shift+Return"),
            Command("End the fight…", partial(in_fight, window, "Shift+X")),
            None,
            Command("Undo the turn", lambda: window.document.undo_turn(), "Ctrl+U"),
            Command("Redo the turn", lambda: window.document.redo_turn(), "Ctrl+Shift+U"),
            None,
            Command("Answer the waiting question", partial(_go_to_prompt, window), "Ctrl+Shift+A"),
            Command("Prepare encounters", partial(_show_prepared, window)),
            Command("Player window", lambda: load("encounter.players.window.show_players")(window, window.document)),
        ],
        "C&lock": [
            Command("A fight: 2 minutes", passing(fight), "Ctrl+Shift+F"),
            Command("Search…", dialog("clock.forms.ask_search"), "Ctrl+Shift+S"),
            Command("Travel…", dialog("clock.forms.ask_travel"), "Ctrl+Shift+T"),
            Command("Rest for the night", passing(rest), "Ctrl+Shift+R"),
            None,
            *(
                Command(f"Pass: {name.lower()}", passing(partial(wait, rounds=rounds)), f"F{key}")
                for key, (name, rounds) in enumerate(STEPS.items(), FIRST_KEY)
            ),
            Command("Let time pass…", dialog("clock.forms.ask_time"), "Ctrl+T"),
            Command("Downtime: let days pass…", dialog("campaign.calendar.downtime.ask_downtime")),
            Command("Months and weekdays of the calendar…", dialog("campaign.calendar.editor.ask_calendar")),
            None,
            Command("What is due…", dialog("clock.due_dialog.show_due"), "Ctrl+Shift+D"),
            Command("Add a deadline…", dialog("clock.forms.ask_deadline")),
            Command("Light or put out a torch or lantern…", dialog("clock.due_dialog.ask_light"), "Ctrl+Shift+L"),
            Command("Go on after a deadline", lambda: passing(load("clock.notice.go_on"))(), "Ctrl+Shift+G"),
            Command("Dismiss the notice", lambda: act(load("clock.notice.dismiss"))(), "Ctrl+Shift+X"),
            None,
            Command("Hide the clock's log lines", act(hide_clock, True)),
            Command("Show the clock's log lines", act(hide_clock, False)),
        ],
        "C&ampaign": [
            Command("Begin a game night…", dialog("campaign.nights.forms.ask_to_begin")),
            Command("Print the last recap…", dialog("campaign.nights.recap.print_recap")),
            Command(
                "What has changed since a game night",
                lambda: window.workspace.show_page("Campaign").show_tab("Nights").show_history(),
            ),
            None,
            Command("New note", lambda: journal(window.workspace).new_note(), "Ctrl+Shift+J"),
            Command("Search the journal", lambda: focus_on(journal(window.workspace)), "Ctrl+J"),
            Command("Print the open note…", lambda: journal(window.workspace).print_handout()),
            None,
            Command("Add a player…", dialog("campaign.roster.players.ask_player")),
            Command("Choose a portrait…", dialog("campaign.roster.card.choose_portrait"), needs="creature"),
            Command("Paste a portrait", dialog("campaign.roster.card.paste_portrait"), needs="creature"),
        ],
        "&Dice": [
            Command("Roll dice…", dialog("dice.box.ask_dice"), "Ctrl+B"),
            Command("Hidden rolls: Spot, Listen, any check…", dialog("dice.hidden_rolls.ask_hidden_rolls"), "Ctrl+H"),
        ],
        "&Go": [
            Command("Find anything…", partial(_show_palette, window), "Ctrl+K"),
            Command("Next creature", partial(_step_creature, window, 1), "Ctrl+]", "creature"),
            Command("Previous creature", partial(_step_creature, window, -1), "Ctrl+[", "creature"),
            None,
            *(Command(f"{name} page", partial(page, name), f"Ctrl+{n}") for n, name in enumerate(PAGES, 1)),
            None,
            *(Command(f"{name} tab", partial(tab, name), f"Alt+{n}", "creature") for n, name in enumerate(TABS, 1)),
            None,
            Command("Enlarge this pane", partial(_resize_pane, window, 1), "Ctrl+."),
            Command("Shrink this pane", partial(_resize_pane, window, -1), "Ctrl+,"),
        ],
        "&Help": [
            Command("Keyboard shortcuts…", partial(_show_shortcuts, window), "F1", ""),
            Command("About Muster and its license…", lambda: load("about.show_about")(window), needs=""),
        ],
    }


def in_fight(window: MainWindow, what: object) -> None:
    """One of the fight's commands, or the key of one."""
    if not Fight.running(window.document.campaign):
        window.document.refused.emit("no fight is running; start one on the Encounter page")
        return
    view = window.workspace.show_page("Encounter").show_fight()
    focus_on(view)
    (view.press if isinstance(what, str) else view.run)(what)


def _show_palette(window: MainWindow) -> None:
    from desktop.frame.palette import show_palette

    show_palette(window)


def _show_shortcuts(window: MainWindow) -> None:
    from desktop.shortcuts.dialog import ShortcutsDialog
    from desktop.shortcuts.listing import shortcuts

    document = window.open_document
    run_dialog(ShortcutsDialog(window, shortcuts(menus(window), document.table if document else None)))


def _show_prepared(window: MainWindow) -> None:
    window.workspace.show_page("Encounter").show_prepared()
    window.workspace.enter_page("Encounter")


def _go_to_prompt(window: MainWindow) -> None:
    if window.workspace.prompt.isVisible():
        window.workspace.prompt.view.take_keyboard()
    else:
        window.document.refused.emit("no question is waiting")


def _resize_pane(window: MainWindow, steps: int) -> None:
    """The one with the keyboard. From the sidebar or a bar, that is the page."""
    workspace = window.workspace
    if not resize_pane(window.focusWidget(), steps):
        resize_pane(workspace.page(workspace.sidebar.pages.current), steps)


def _step_creature(window: MainWindow, step: int) -> None:
    ids = [creature.id for creature in window.document.creatures()]
    window.document.select(ids[(ids.index(window.document.creature_id) + step) % len(ids)])
