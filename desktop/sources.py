"""What a command's SOURCE and its what-if options stand for. No file is changed."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from models.actions.creatures import add_monster, edit_creature
from models.campaign.campaign import Campaign
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.errors import MusterError, at
from models.core.names import spellings, unknown_name
from models.creature.attack_table import situational_tags
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.situation import read_situation
from models.exchange.characters.effect_list import read_effect, start_effect
from models.exchange.characters.reading import read_character
from models.exchange.lookup import Lookup
from models.exchange.text import is_campaign_file, read_text
from models.houserules.switches import find_rule, set_rule, switch_rule, table_for

_CHARACTER = re.compile(r"^\W{0,8}race\W?[ \t]*=", re.IGNORECASE | re.MULTILINE)


class Source(Struct, frozen=True):
    table: Table
    sheets: list[Sheet]
    is_campaign: bool


def read_source(name: str, options: Namespace) -> Source:
    table, is_campaign = _read(name, options.rule)
    everyone = [creature for creature in table.campaign.all(Creature) if creature.role != "stash"]
    creatures = everyone if options.who else regulars(table.campaign)
    with at(name):
        creatures = [find_creature(options.who, creatures)] if options.who else creatures
    for creature in creatures:
        table = _with_what_ifs(table, creature.id, options)
    sheets = [table.sheet(creature.id) for creature in creatures]
    with at("--when"):
        tags = [tag for sheet in sheets for tag in situational_tags(sheet)] if options.when else []
        situation = read_situation(options.when, table.library, tags)
    return Source(table, [sheet.under(situation) for sheet in sheets], is_campaign)


def with_rules(campaign: Campaign, rules: list[str]) -> Table:
    """Each rule is "ID", or "ID:setting=value" with more settings after commas."""
    table, wanted = table_for(campaign), []
    for written in rules:
        with at(f"--rule {written}"):
            name, _, settings = written.partition(":")
            rule = find_rule(name)
            wanted.append((written, rule))
            for setting in filter(None, settings.split(",")):
                key, equals, value = setting.partition("=")
                if not equals:
                    raise MusterError(f"write a setting as {rule.id}:{rule.setting(key).id}=VALUE")
                table = table.after(set_rule(table, rule, key, value))
    for written, rule in sorted(wanted, key=lambda pair: bool(pair[1].needs)):  # after the rules that they need
        with at(f"--rule {written}"):
            table = table.after(switch_rule(table, rule, on=True))
    return table


def _with_what_ifs(table: Table, creature_id: str, options: Namespace) -> Table:
    for name in options.template:
        with at("--template"):
            templates = (*table.creature(creature_id).templates, table.library.templates.find(name).id)
            table = table.after(edit_creature(table, creature_id, "template", templates=templates))
    for name in options.effect:
        with at("--effect"):
            table = table.after(start_effect(table, read_effect(Lookup(table), name, table.creature(creature_id))))
    return table


def find_creature(name: str, creatures: list[Creature]) -> Creature:
    """By its whole name, or else by its first word."""
    key = spellings(name)[0]
    found = [creature for creature in creatures if creature.name == name]
    found = found or [creature for creature in creatures if spellings(creature.name)[0] == key]
    found = found or [creature for creature in creatures if spellings(creature.name.split()[0])[0] == key]
    found = [creature for creature in found if creature.role != "extra"] or found
    if not found:
        raise unknown_name("character", name, (creature.name for creature in creatures))
    if len(found) > 1:
        raise MusterError(f'{len(found)} creatures go by "{name}": {", ".join(creature.name for creature in found)}')
    return found[0]


def _read(name: str, rules: list[str]) -> tuple[Table, bool]:
    """The table that a source comes to, and whether it is a whole campaign."""
    path = Path(name)
    if is_campaign_file(path):
        from models.store.campaign_file import read_campaign  # a character file has no need of the store

        return with_rules(read_campaign(path), rules), True
    if os.path.isdir(name):  # noqa: PTH112 - Path raises on a name that is too long
        from models.exchange.folder.layout import is_campaign_folder
        from models.exchange.importing.batch import unpacked

        if is_campaign_folder(path):
            return with_rules(_imported(table_for(Campaign()), [path]).campaign, rules), True
        if not (table := with_rules(Campaign(), rules)).library.creatures.match(name):
            return _imported(table, unpacked([path])), False
    elif os.path.exists(name):  # noqa: PTH110 - likewise
        return _read_file(with_rules(Campaign(), rules), path), False
    table = with_rules(Campaign(), rules)
    monster = table.library.creatures.match(name)
    if not monster and (path.suffix[1:].isalpha() or len(path.parts) > 1):
        raise MusterError(f"{name}: there is no such file")
    return table.after(add_monster(table, monster or table.library.creatures.find(name))), False


def _read_file(table: Table, path: Path) -> Table:
    """A typed character file goes straight to its reader, so that showing one waits for no other."""
    with at(str(path)):
        text = read_text(path)
        if _CHARACTER.search(text) and "\n[muster]" not in text:  # an exported one may have remarks
            return table.after(read_character(table, text))
    return _imported(table, [path if path.is_file() else text])  # a pipe is empty by now


def _imported(table: Table, origins: Sequence[Path | str]) -> Table:
    from models.exchange.importing.batch import read_batch
    from models.exchange.importing.imported import Wishes
    from models.exchange.importing.report import in_order, remark_text
    from models.store.campaign_file import read_campaign

    batch = read_batch(table, [(origin, Wishes(update=False)) for origin in origins], read_campaign)
    if batch.failed:
        raise MusterError(f"{batch.failed[0].place}: {batch.failed[0].error}")
    for reading in batch.readings:
        for remark in in_order(reading.imported.remarks if reading.imported else ()):
            if remark.kind != "understood":
                print(f"muster: {reading.place}: {remark_text(remark)}", file=sys.stderr)
    return batch.table
