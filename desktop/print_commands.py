"""The commands that print to a PDF. They load no Qt."""

import sys
from argparse import Namespace
from pathlib import Path

from desktop.sources import Source, read_source
from models.core.errors import MusterError
from models.core.words import counted
from views.printing.layouts import LAYOUTS
from views.printing.output import save_pdf
from views.printing.paper import PAPERS, Paper, usual_paper
from views.printing.pdf import Printout
from views.printing.subject import Subject
from views.printing.unit_cards import Card, card_of, mustered, unit_cards


def sheet(options: Namespace) -> None:
    subjects = []
    for name in options.sources:
        source = read_source(name, options)
        whole_party = source.is_campaign and not options.who
        sheets = [found for found in source.sheets if found.creature.role == "pc" or not whole_party]
        if not sheets:
            raise MusterError(f"{name}: the campaign has no player characters; name another creature with --who")
        subjects += [Subject.at(source.table, found) for found in sheets]
    _save(LAYOUTS[options.layout](subjects, _paper(options)), options)


def cards(options: Namespace) -> None:
    found = [card for name in options.sources for card in _cards(name, read_source(name, options), options.who)]
    _save(unit_cards(found, _paper(options)), options)


def _cards(name: str, source: Source, who: str | None) -> list[Card]:
    """A campaign's units, or those of the creature named. A creature that is in no unit gets one unnumbered card."""
    campaign, sheets = source.table.campaign, {found.creature.id: found for found in source.sheets}
    found = [card_of(unit, sheets[unit.creature], campaign) for unit in mustered(campaign) if unit.creature in sheets]
    if source.is_campaign and not found and not who:
        raise MusterError(f"{name}: the campaign has no units; add some on the Skirmish page, or use --who")
    return found or [Card(each) for each in source.sheets]


def _paper(options: Namespace) -> Paper:
    return PAPERS[options.paper] if options.paper else usual_paper()


def _save(printout: Printout, options: Namespace) -> None:
    save_pdf(printout.data, options.output, map(Path, options.sources))
    for warning in printout.warnings:
        print(f"muster: warning: {warning}", file=sys.stderr)
    print(f"Wrote {options.output}: {counted(printout.pages, 'page')}")
