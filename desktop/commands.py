"""The commands that need neither Qt nor ReportLab. What only one of them needs, it imports itself."""

from argparse import Namespace
from typing import Any

from desktop.sources import read_source, with_rules
from models.campaign.campaign import Campaign
from models.campaign.records import Info
from models.content.kinds import KINDS
from models.content.library import Library
from models.content.pack import entry_fields
from models.core.change import Change
from models.core.names import choose
from models.exchange.sheet_text import item_text, sheet_text
from models.gear.legality import check_design
from models.gear.reading import read_item
from models.houserules.registry import RULES
from models.houserules.switches import rivals


def new(options: Namespace) -> None:
    from models.exchange.sample import sample_campaign
    from models.store.campaign_file import create_campaign

    contents = sample_campaign() if options.sample else Change("", (Info(name=options.campaign.stem),))
    create_campaign(options.campaign, contents)
    print(f"Made {options.campaign}")


def show(options: Namespace) -> None:
    source = read_source(options.source, options)
    sheets, none = source.sheets, "The campaign has no creatures yet." if source.is_campaign else "It has no creatures."
    if options.json:
        from models.exchange.sheet_json import sheet_json

        _print_json(sheet_json(sheets[0]) if len(sheets) == 1 else [sheet_json(sheet) for sheet in sheets])
    else:
        print("\n\n\n".join(map(sheet_text, sheets)) or none)


def item(options: Namespace) -> None:
    from models.crafting.costs import making_cost

    table = with_rules(Campaign(), options.rule)
    design, count = read_item(" ".join(options.name), table.library)
    check_design(design, table.rulebook.outfitter)
    gear = table.rulebook.outfitter.gear(design)
    recipe = making_cost(gear, table.library, table.ruleset.crafting, count)
    if options.json:
        from models.exchange.sheet_json import item_json

        _print_json(item_json(gear, table.library, count, recipe))
    else:
        print(item_text(gear, table.library, count, recipe))


def compendium(options: Namespace) -> None:
    kinds = {name: kind for kind in KINDS for name in (kind.plural, kind.singular)}
    entries = Library().shelf(kinds[choose("kind", options.kind, kinds)].type).offered
    if options.json:
        _print_json([entry_fields(entry) for entry in entries])
    else:
        print("\n".join(f"{entry.name:<36} {entry.summary}".rstrip() for entry in entries))


def rules(options: Namespace) -> None:
    from textwrap import fill

    listing = [
        {
            "id": rule.id,
            "name": rule.name,
            "topic": rule.topic,
            "help": rule.help,
            "rulings": rule.rulings,
            "excludes": list(rivals(rule)),
            "needs": rule.needed(rule.defaults),
            "settings": [
                {"id": s.id, "name": s.label, "default": s.default, "choices": s.choices} for s in rule.settings
            ],
        }
        for rule in RULES.values()
    ]
    if options.json:
        _print_json(listing)
        return
    for rule in RULES.values():
        print(f"{rule.id}: {rule.name}", fill(rule.help, 100, initial_indent="  ", subsequent_indent="  "), sep="\n")
        for spec in rule.settings:
            values = "|".join(spec.choices) or str(spec.default).lower() or "TEXT"
            print(f"  --rule {rule.id}:{spec.id}={values}  {spec.label}")
        print()


def _print_json(value: Any) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False))
