"""The entry point: reads the command line, and runs a command or opens the window."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from models.core.errors import MusterError
from models.core.names import unknown_name

BAD_INPUT = 2
_DESCRIPTION = "An offline character and encounter manager for 3.5 SRD tabletop games."


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.disable()  # importing and reading the packs make many objects and no garbage
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        # Each command's module is imported when it runs, so that only the window loads Qt.
        module, function = options.run.split(":")
        getattr(import_module(f"desktop.{module}"), function)(options)
        sys.stdout.flush()
    except MusterError as error:
        print(f"muster: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # nor need the interpreter search them on its way out
        gc.enable()
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser, names = _commands()
    first = arguments[0] if arguments else "--"
    if first in (*names, "-h", "--help"):
        return parser.parse_args(arguments)
    if first.isalpha() and not Path(first).exists():
        raise unknown_name("command or campaign", first, names)
    window = argparse.ArgumentParser(prog="muster", description=_DESCRIPTION)
    which = window.add_mutually_exclusive_group()
    which.add_argument("campaign", nargs="?", type=Path)
    which.add_argument("--sample", action="store_true")
    window.set_defaults(run="application:open_window")
    return window.parse_args(arguments)


def _commands() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="muster",
        usage="muster [CAMPAIGN | --sample]\n       muster COMMAND ...",
        description=f"{_DESCRIPTION} With no command it opens the window: on that campaign, on your copy of the "
        "sample, or else on the last one.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="muster")

    def command(
        name: str, run: str, summary: str, *, json: bool = False, what_if: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        if json:
            added.add_argument("--json", action="store_true", help="print JSON for other programs")
        if what_if:
            _add_what_ifs(added)
        return added

    new = command("new", "commands:new", "make a campaign file; never overwrites")
    new.add_argument("campaign", type=Path)
    new.add_argument("--sample", action="store_true", help="fill it with the sample campaign")
    source_help = "any file that can be imported, a campaign, or a compendium creature's name"
    show = command("show", "commands:show", "print a sheet with its breakdowns", json=True, what_if=True)
    show.add_argument("source", help=source_help)
    item = command(
        "item", "commands:item", "print an item's statistics, price and cost to make", json=True, what_if=True
    )
    item.add_argument("name", nargs="+")
    for name, summary in (("sheet", "print character sheets to a PDF"), ("cards", "print unit cards to a PDF")):
        printing = command(name, f"print_commands:{name}", summary, what_if=True)
        printing.add_argument("sources", nargs="+", metavar="source", help=source_help)
        printing.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
        printing.add_argument(
            "--paper", type=str.lower, choices=("a4", "letter"), help="the default follows the locale"
        )
    commands.choices["sheet"].add_argument(
        "--layout",
        choices=("sheet", "summary", "blocks"),
        default="sheet",
        help="a sheet for each, a one-page summary of all, or stat blocks",
    )
    commands.choices["cards"].add_argument("--encounter", metavar="NAME", help="its figures, and not the armies")
    for flag, summary in (
        ("--roster", "add the GM's roster, in initiative order"),
        ("--summary", "add a page of the skirmish rules"),
        ("--counters", "add counters, at 1 inch to 5 ft"),
        ("--battle", "add all three"),
        ("--no-cards", "leave out the cards themselves"),
        ("--wounds", "tick the present wounds"),
        ("--alone", "a creature that is in no army gets a hero's card"),
    ):
        commands.choices["cards"].add_argument(flag, action="store_true", help=summary)
    _add_import(command("import", "import_command:run", "add files to a campaign, all or none; makes it if it is new"))
    _add_export(command("export", "export_command:run", "write a campaign, or a part of it, as text"))
    compendium = command("compendium", "commands:compendium", "list the entries of one kind", json=True)
    compendium.add_argument("kind", help="races, classes, skills, feats, spells, domains, items, creatures or effects")
    command("rules", "commands:rules", "list the house rules and their settings", json=True)
    screenshot = command("screenshot", "application:screenshot", "save a picture of the window")
    screenshot.add_argument("campaign", type=Path)
    screenshot.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.png")
    screenshot.add_argument("--page", default="party", help="its name in the sidebar, in lower case")
    screenshot.add_argument("--tab", help="a tab of that page")
    screenshot.add_argument("--who", metavar="NAME", help="the creature to select")
    screenshot.add_argument("--theme", choices=("light", "dark"), help="the default follows the system")
    return parser, list(commands.choices)


def _add_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    kinds = "a character file, PCGen character, stat block, table, homebrew pack, folder or other campaign"
    parser.add_argument("files", nargs="+", type=Path, metavar="file", help=kinds)
    parser.add_argument("--holder", metavar="NAME", help="who gets a loot list; the default is the party's stash")
    parser.add_argument("--as-new", action="store_true", help="add a character again, and do not update it")
    parser.add_argument("-n", "--dry-run", action="store_true", help="say what would be imported, and change nothing")


def _add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    where = "the folder or file; without it, a text goes to standard output"
    parser.add_argument("-o", "--output", type=Path, metavar="PATH", help=where)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("folder", "toml", "text", "markdown", "inventory", "ledger", "player"),
        default="folder",
        help="the whole campaign (the default), a character file, stat blocks, CSV, or a player's copy",
    )
    parser.add_argument("--who", action="append", default=[], metavar="NAME", help="a creature; may be repeated")
    parser.add_argument("--replace", action="store_true", help="write over a file that is there; never a campaign")


def _add_what_ifs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--who", metavar="NAME", help="one character of a campaign")
    for flag, metavar, summary in (
        ("--rule", "ID[:SETTING=VALUE]", "turn on a house rule"),
        ("--effect", "NAME", "add a spell or condition"),
        ("--template", "NAME", "add a template"),
        ("--when", "SITUATION", 'such as "charging", "power attack 4" or "vs dragon"'),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{summary}; may be repeated")
