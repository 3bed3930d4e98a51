"""The names that users' files and scripts hold. After a release, `python -m tests.released_names` adds the new ones."""

import json
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from msgspec import inspect

import models
from models.actions.fight.play import Deed
from models.campaign.campaign import Campaign
from models.campaign.record_types import RECORD_TYPES
from models.campaign.records import Switch
from models.content.kinds import KINDS
from models.core.change import LogLine
from models.houserules.registry import RULES
from models.houserules.state import State
from models.houserules.switches import table_for

FILE = Path(__file__).with_suffix(".jsonl")


def released():
    return {owner: set(names) for owner, names in map(json.loads, FILE.read_text("utf-8").splitlines())}


def present():
    """Sets of names, by what has them."""
    names = defaultdict(set)
    for owner, shape in _stored_shapes():
        names[owner] |= set(_fields(inspect.type_info(shape)))
    for rule in RULES.values():
        names[f"rule {rule.id}"] = {name for spec in rule.settings for name in _setting(spec)}
    for rule_ids in ([], *([*rule.needed(rule.defaults), rule.id] for rule in RULES.values())):
        library = table_for(Campaign([Switch(id=each, on=True) for each in rule_ids])).library
        for kind in KINDS:
            added = (entry.id for entry in library.added if type(entry) is kind.type)
            names[f"ids of {kind.plural}"].update(added if rule_ids else library.shelf(kind.type).by_id)
    return dict(names)


def _stored_shapes():
    for module in walk_packages(models.__path__, "models."):
        if not module.name.startswith("models.store."):
            import_module(module.name)
    yield "log line", LogLine
    yield from ((f"record {name}", shape) for name, shape in RECORD_TYPES.items())
    for word, base in (("deed", Deed), ("state", State)):
        own = (each for each in _subclasses(base) if each.__module__.startswith("models."))
        yield from ((f"{word} {each.kind}", each) for each in own if "kind" in vars(each))


def _subclasses(base):
    for each in base.__subclasses__():
        yield each
        yield from _subclasses(each)


def _setting(spec):
    return (spec.id, *(f"{spec.id}={choice}" for choice in spec.choices))


def _fields(shape, path="", within=()):
    """With those of the values inside it, as "coins.gp"."""
    if not isinstance(shape, inspect.StructType):
        inner = (getattr(shape, name, None) for name in ("item_type", "value_type"))
        for each in (*getattr(shape, "types", ()), *getattr(shape, "item_types", ()), *filter(None, inner)):
            yield from _fields(each, path, within)
    elif shape.cls not in within:
        for field in shape.fields:
            yield path + field.encode_name
            yield from _fields(field.type, f"{path}{field.encode_name}.", (*within, shape.cls))


if __name__ == "__main__":
    before, now = released(), present()
    rows = ([owner, sorted({*before.get(owner, ()), *now.get(owner, ())})] for owner in sorted(before | now))
    FILE.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
