"""Compare imported PCGen characters with the totals on PCGen's own sheets.

Usage: check_pcgen.py FOLDER

The folder holds .pcg files and expected.json. Exits with 1 if a file does not import, if a character of the core rules
differs in a way that is not explained below, or if any other differs and its report says nothing of why.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from models.campaign.campaign import Campaign
from models.core.names import slug
from models.core.weight import POUND
from models.creature.sheet import Sheet
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from models.exchange.pcgen.item_names import find_item
from models.houserules.switches import table_for

OUTFIT = "the SRD weighs all that a character wears, and PCGen leaves out the 7 lb outfit"
RIDE = "the SRD's Ride takes no armor check penalty, and has +2 from 5 ranks in Handle Animal"
# By file and figure: Muster's value, and why PCGen's is wrong.
EXPLAINED: dict[tuple[str, str], tuple[object, str]] = {
    ("human-fighter10.pcg", "skill.ride"): (14, RIDE),
    ("human-fighter10.pcg", "weight"): (120, OUTFIT),
    ("dwarf-cleric3-fighter7.pcg", "skill.ride"): (10, RIDE),
    ("dwarf-cleric3-fighter7.pcg", "skill.jump"): (0, "the SRD's Jump takes -6 for a speed of 20 ft."),
    ("dwarf-cleric3-fighter7.pcg", "weight"): (
        78.5,
        f"{OUTFIT}; the thrower is a 5 lb warhammer, not 8 lb; and the SRD gives four scrolls no weight, not 0.04 lb",
    ),
}


def figures(sheet: Sheet, expected: dict[str, Any]) -> Iterator[tuple[str, object, object]]:
    """Each figure's name, PCGen's value and Muster's."""
    stats = {
        "hp": expected["hp"],
        "ac": expected["ac"]["total"],
        "ac.touch": expected["ac"]["touch"],
        "ac.flat_footed": expected["ac"]["flat_footed"],
        "save.fort": expected["saves"]["fortitude"],
        "save.ref": expected["saves"]["reflex"],
        "save.will": expected["saves"]["will"],
        "initiative": expected["initiative"],
        "bab": expected["base_attack"],
        "grapple": expected["grapple"],
        "speed": expected.get("speed_ft"),
        "check_penalty": expected.get("armor_check_penalty"),
        **{f"ability.{name.lower()}": score for name, score in expected["abilities"].items()},
        **{f"skill.{slug(name).replace('-', '_')}": total for name, total in expected["skills"].items()},
    }
    yield from ((key, total, sheet.stat(key).total) for key, total in stats.items() if total is not None)
    yield "name", expected["name"], sheet.creature.name
    yield "level", expected["level"], sheet.level
    yield "weight", expected["weight_carried_lb"], sheet.load.weight / POUND
    for weapon in expected["weapons"]:
        printed = f"{weapon['to_hit']} {weapon['damage']} {weapon['critical']}"
        yield f"{weapon['name']} ({weapon['hand']})", printed, attack_line(sheet, weapon["name"])


def attack_line(sheet: Sheet, name: str) -> str:
    found = find_item(name, sheet.library)
    noun = found[0].item if found else slug(name)
    attack = next((attack for attack in sheet.attacks if noun in slug(attack.name)), None)
    if not attack:
        return "no such attack"
    threat = "20" if attack.threat == 20 else f"{attack.threat}-20"
    return f"{'/'.join(f'{bonus:+}' for bonus in attack.bonuses)} {attack.damage} {threat}/x{attack.multiplier}"


def check(path: Path, expected: dict[str, Any]) -> bool:
    table = table_for(Campaign(), Random(1))
    imported = read_any(table, path.read_text(encoding="utf-8"), path.name, Wishes())
    found = list(figures(table.after(imported.change).sheet(imported.creatures[0]), expected))
    differing = [(key, theirs, ours) for key, theirs, ours in found if theirs != ours]
    print(f"{path.name}: {len(found) - len(differing)} of {len(found)} figures agree")
    kinds = {remark.kind for remark in imported.remarks}
    passes = not expected["core_only"] or "unknown" not in kinds
    for key, theirs, ours in differing:
        value, reason = EXPLAINED.get((path.name, key), (None, ""))
        if not expected["core_only"] and kinds != {"understood"}:
            reason = "outside the core rules, as its report says"
        elif value != ours:
            passes, reason = False, "NOT EXPLAINED"
        print(f"  {key}: PCGen {theirs}, Muster {ours}: {reason}")
    return passes


def main(folder: Path) -> int:
    files = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["files"]
    results = [check(folder / name, expected) for name, expected in files.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
