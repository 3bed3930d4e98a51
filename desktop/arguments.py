"""The command line: each command, its arguments, and the function that runs it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from models.core.names import unknown_name

_DESCRIPTION = "An offline character and encounter manager for 3.5 SRD tabletop games."
_SOURCE = "any file that can be imported, a campaign, or a compendium creature's name"


def parse(arguments: list[str]) -> Namespace:
    """Its `run` names a module of this package and a function in it."""
    first = arguments[0] if arguments else "--"
    if first in (*_COMMANDS, "-h", "--help"):
        return _for_commands(first).parse_args(arguments)
    if first.isalpha() and not Path(first).exists():
        raise unknown_name("command or campaign", first, _COMMANDS)
    window = ArgumentParser(prog="muster", description=_DESCRIPTION)
    which = window.add_mutually_exclusive_group()
    which.add_argument("campaign", nargs="?", type=Path)
    which.add_argument("--sample", action="store_true")
    window.set_defaults(run="application:open_window")
    return window.parse_args(arguments)


def _for_commands(wanted: str) -> ArgumentParser:
    """Of the wanted command alone, if it is one: building them all takes a twentieth of `muster show`."""
    parser = ArgumentParser(
        prog="muster",
        usage="muster [CAMPAIGN | --sample]\n       muster COMMAND ...",
        description=f"{_DESCRIPTION} With no command it opens the window: on that campaign, on your copy of the "
        "sample, or else on the last one.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="muster")
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        run, summary, add_arguments = _COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        add_arguments(command)
    return parser


def _new(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--sample", action="store_true", help="fill it with the sample campaign")


def _show(parser: ArgumentParser) -> None:
    _json(parser)
    _what_ifs(parser)
    parser.add_argument("source", help=_SOURCE)


def _item(parser: ArgumentParser) -> None:
    _json(parser)
    _what_ifs(parser)
    parser.add_argument("name", nargs="+")


def _printing(parser: ArgumentParser) -> None:
    _what_ifs(parser)
    parser.add_argument("sources", nargs="+", metavar="source", help=_SOURCE)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="the default follows the locale")


def _sheet(parser: ArgumentParser) -> None:
    _printing(parser)
    parser.add_argument(
        "--layout",
        choices=("sheet", "summary", "blocks"),
        default="sheet",
        help="a sheet for each, a one-page summary of all, or stat blocks",
    )


def _cards(parser: ArgumentParser) -> None:
    _printing(parser)
    parser.add_argument("--encounter", metavar="NAME", help="its figures, and not the armies")
    for flag, summary in (
        ("--roster", "add the GM's roster, in initiative order"),
        ("--summary", "add a page of the skirmish rules"),
        ("--counters", "add counters, at 1 inch to 5 ft"),
        ("--battle", "add all three"),
        ("--no-cards", "leave out the cards themselves"),
        ("--wounds", "tick the present wounds"),
        ("--alone", "a creature that is in no army gets a hero's card"),
    ):
        parser.add_argument(flag, action="store_true", help=summary)


def _compendium(parser: ArgumentParser) -> None:
    _json(parser)
    parser.add_argument("kind", help="races, classes, skills, feats, spells, domains, items, creatures or effects")


def _screenshot(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.png")
    parser.add_argument("--page", default="party", help="its name in the sidebar, in lower case")
    parser.add_argument("--tab", help="a tab of that page")
    parser.add_argument("--who", metavar="NAME", help="the creature to select")
    parser.add_argument("--theme", choices=("light", "dark"), help="the default follows the system")


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    kinds = "a character file, PCGen character, stat block, table, homebrew pack, folder or other campaign"
    parser.add_argument("files", nargs="+", type=Path, metavar="file", help=kinds)
    parser.add_argument("--holder", metavar="NAME", help="who gets a loot list; the default is the party's stash")
    parser.add_argument("--as-new", action="store_true", help="add a character again, and do not update it")
    parser.add_argument("-n", "--dry-run", action="store_true", help="say what would be imported, and change nothing")


def _export(parser: ArgumentParser) -> None:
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


def _what_ifs(parser: ArgumentParser) -> None:
    parser.add_argument("--who", metavar="NAME", help="one character of a campaign")
    for flag, metavar, summary in (
        ("--rule", "ID[:SETTING=VALUE]", "turn on a house rule"),
        ("--effect", "NAME", "add a spell or condition"),
        ("--template", "NAME", "add a template"),
        ("--when", "SITUATION", 'such as "charging", "power attack 4" or "vs dragon"'),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{summary}; may be repeated")


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON for other programs")


_COMMANDS: dict[str, tuple[str, str, Callable[[ArgumentParser], None]]] = {
    "new": ("commands:new", "make a campaign file; never overwrites", _new),
    "show": ("commands:show", "print a sheet with its breakdowns", _show),
    "item": ("commands:item", "print an item's statistics, price and cost to make", _item),
    "sheet": ("print_commands:sheet", "print character sheets to a PDF", _sheet),
    "cards": ("print_commands:cards", "print unit cards to a PDF", _cards),
    "import": ("import_command:run", "add files to a campaign, all or none; makes it if it is new", _import),
    "export": ("export_command:run", "write a campaign, or a part of it, as text", _export),
    "compendium": ("commands:compendium", "list the entries of one kind", _compendium),
    "rules": ("commands:rules", "list the house rules and their settings", _json),
    "screenshot": ("application:screenshot", "save a picture of the window", _screenshot),
}
