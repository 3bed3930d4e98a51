"""The commands that print to a PDF. They load no Qt."""

import sys
from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from desktop.sources import Source, read_source
from models.campaign.roster import player_side
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.names import unknown_name
from models.core.words import counted
from models.encounter.objects import is_object
from models.encounter.records import Encounter
from models.exchange.text import is_campaign_file
from views.printing.battle.cards import Card, army_cards, as_shown, encounter_cards
from views.printing.battle.printout import CARDS_ALONE, PARTS, battle_printout
from views.printing.layouts import LAYOUTS
from views.printing.output import save_pdf
from views.printing.paper import PAPERS, Paper, usual_paper
from views.printing.pdf import Printout
from views.printing.subject import Subject


def sheet(options: Namespace) -> None:
    subjects = []
    for name in options.sources:
        source = read_source(name, options)
        whole_party = source.is_campaign and not options.who
        in_play = {creature.id for creature in player_side(source.table.campaign)}
        sheets = [found for found in source.sheets if found.creature.id in in_play or not whole_party]
        if not sheets and not source.is_campaign:
            raise MusterError(f"{name}: holds no creatures")
        if not sheets:
            raise MusterError(f"{name}: the campaign has no player characters; name another creature with --who")
        unread = any(each.creature.portrait for each in sheets) and is_campaign_file(Path(name))
        table = _with_portraits(source.table, name) if unread else source.table
        subjects += [Subject.at(table, found) for found in sheets]
    _save(LAYOUTS[options.layout](subjects, _paper(options)), options)


def _with_portraits(table: Table, name: str) -> Table:
    from models.store.campaign_file import read_campaign  # a character file has no need of the store

    return table.after(Change("", read_campaign(Path(name), whole=True).where(Blob, "kind", "picture")))


def cards(options: Namespace) -> None:
    parts = frozenset(part for part in PARTS if options.battle or getattr(options, part, True))
    parts -= CARDS_ALONE if options.no_cards else frozenset()
    if not parts:
        raise MusterError("--no-cards leaves nothing to print; add --roster, --summary or --counters")
    found = [card for name in options.sources for card in _cards(name, read_source(name, options), options)]
    _save(battle_printout(found, _paper(options), parts, options.wounds), options)


def _cards(name: str, source: Source, options: Namespace) -> list[Card]:
    """A campaign's units, or those of the creature named. A creature that is in no unit gets one unnumbered card."""
    sheets = {found.creature.id: as_shown(source.table, found) for found in source.sheets}
    if options.encounter:
        with at(name):
            return _encounter_cards(source, options)
    mustered = (card for card in army_cards(source.table).values() if card.sheet.creature.id in sheets)
    found = [replace(card, sheet=sheets[card.sheet.creature.id]) for card in mustered]
    if source.is_campaign and not found and not options.who:
        raise MusterError(f"{name}: the campaign has no units; add some on the Skirmish page, or use --who")
    if not sheets:
        raise MusterError(f"{name}: holds no creatures")
    return found or [Card(each, alone=options.alone or is_object(each)) for each in sheets.values()]


def _encounter_cards(source: Source, options: Namespace) -> list[Card]:
    """Of several with one name, the latest."""
    if options.who or options.effect or options.template or options.when:
        raise MusterError("--encounter prints its figures as they are, without --who, --effect, --template or --when")
    encounters = {each.name.casefold(): each for each in source.table.campaign.all(Encounter)}
    if not (encounter := encounters.get(options.encounter.casefold())):
        raise unknown_name("encounter", options.encounter, (each.name for each in encounters.values()))
    if not (found := encounter_cards(source.table, encounter.id)):
        raise MusterError(f"{encounter.name} has nobody in it")
    return list(found.values())


def _paper(options: Namespace) -> Paper:
    return PAPERS[options.paper] if options.paper else usual_paper()


def _save(printout: Printout, options: Namespace) -> None:
    save_pdf(printout.data, options.output, map(Path, options.sources))
    for warning in printout.warnings:
        print(f"muster: warning: {warning}", file=sys.stderr)
    print(f"Wrote {options.output}: {counted(printout.pages, 'page')}")
