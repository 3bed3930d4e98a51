"""`muster export`. It loads no Qt, and changes nothing in the campaign."""

import os
import sys
from argparse import Namespace

from desktop.sources import find_creature
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.errors import MusterError, at
from models.core.words import counted
from models.creature.creature import Creature
from models.exchange.exports import EXPORTS, owners
from models.exchange.saving import save_file
from models.houserules.switches import table_for
from models.store.campaign_file import read_campaign
from models.store.copies import export_folder, export_players_copy


def run(options: Namespace) -> None:
    if options.format in ("folder", "player") and not options.output:
        raise MusterError(f"say where to write it, with -o {'FOLDER' if options.format == 'folder' else 'COPY.muster'}")
    if options.format == "folder":
        if options.who:
            raise MusterError("a folder holds the whole campaign; with --who, give a --format such as toml")
        print(f"Wrote {options.output}: {counted(export_folder(options.campaign, options.output), 'file')}")
        return
    table = table_for(read_campaign(options.campaign, whole=True))
    with at(str(options.campaign)):
        chosen = _chosen(table, options)
    if options.format == "player":
        export_players_copy(table, chosen, options.output)
    elif not options.output:
        sys.stdout.write(EXPORTS[options.format].text(table, chosen).removeprefix("\ufeff").replace("\r\n", "\n"))
        return
    elif os.path.isfile(options.output) and not options.replace:  # noqa: PTH113 - Path raises on a long name
        raise MusterError(f"{options.output} already exists; give another name, or add --replace")
    else:
        save_file(options.output, EXPORTS[options.format].data(table, chosen))
    print(f"Wrote {options.output}")


def _chosen(table: Table, options: Namespace) -> list[str]:
    if options.who:
        chosen = list(dict.fromkeys(find_creature(name, table.campaign.all(Creature)).id for name in options.who))
    elif options.format in ("inventory", "ledger"):
        return owners(table)
    elif not (chosen := [creature.id for creature in regulars(table.campaign)]):
        raise MusterError("the campaign has no creatures yet")
    if options.format == "player" and not options.who:
        raise MusterError("name the player's character with --who")
    if options.format == "toml" and len(chosen) > 1:
        raise MusterError("a character file holds one character; name it with --who")
    return chosen
