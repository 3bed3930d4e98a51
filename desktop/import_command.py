"""`muster import`. It loads no Qt."""

import os
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from desktop.sources import find_creature
from models.campaign.campaign import Campaign
from models.campaign.records import Info
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError, at
from models.creature.labels import description
from models.exchange.importing.batch import Batch, read_batch, unpacked
from models.exchange.importing.formats import SUFFIXES
from models.exchange.importing.imported import Wishes
from models.exchange.importing.report import in_order, remark_text
from models.houserules.switches import table_for
from models.store.campaign_file import CampaignFile, create_campaign, read_campaign


def run(options: Namespace) -> None:
    path: Path = options.campaign
    exists = os.path.lexists(path)
    if os.path.realpath(path) in map(os.path.realpath, options.files):
        raise MusterError(f"{path}: a campaign cannot be imported into itself")
    if not exists and path.suffix.lower() in SUFFIXES:
        raise MusterError(f"{path} does not exist; name the campaign first, as in: muster import game.muster {path}")
    if options.dry_run:
        campaign = read_campaign(path, whole=True) if exists else Campaign([Info(name=path.stem)])
        batch, outcome = _read(table_for(campaign), options), "Nothing was changed: this was a dry run."
    elif exists:
        batch = _add_to(path, options)
        outcome = f"Imported into {path}, as one undo step." if batch.change else f"{path} has all of this already."
    else:
        batch, outcome = _make(path, options), f"Made {path}."
    _report(batch)
    print(outcome)


def _add_to(path: Path, options: Namespace) -> Batch:
    with closing(CampaignFile(path)) as file:
        table = table_for(file.load())
        table.archive = file
        batch = _read(table, options)
        if batch.change:
            file.commit(batch.change, table.campaign.inverse(batch.change))
    return batch


def _make(path: Path, options: Namespace) -> Batch:
    blank = Change("", (Info(name=path.stem),))
    table = table_for(Campaign(blank.put))
    batch = _read(table, options)
    create_campaign(path, blank)
    try:
        with closing(CampaignFile(path)) as file:
            file.commit(batch.change, table.campaign.inverse(batch.change))
    except BaseException:
        path.unlink()
        raise
    return batch


def _read(table: Table, options: Namespace) -> Batch:
    with at("--holder"):
        holder = find_creature(options.holder, regulars(table.campaign)).id if options.holder else ""
    wishes = Wishes(holder=holder, update=not options.as_new)
    wanted = [(origin, wishes) for origin in unpacked(options.files)]
    batch = read_batch(table, wanted, partial(read_campaign, whole=True))
    if batch.failed:
        faults = [f"{reading.place}: {reading.error}" for reading in batch.failed]
        raise MusterError("\nmuster: ".join(faults + ["nothing was imported"] * (len(wanted) > 1)))
    return batch


def _report(batch: Batch) -> None:
    for reading in batch.readings:
        if imported := reading.imported:
            print(f"{reading.place}: {imported.what}")
            for sheet in map(batch.table.sheet, reading.creatures):
                print(f"  {sheet.creature.name}: {description(sheet)}")
            for remark in in_order(imported.remarks):
                print(f"  {remark_text(remark)}")
