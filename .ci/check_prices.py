"""Compare the prices of potions, scrolls and wands with the SRD's tables.

Usage: check_prices.py SRD35_FOLDER

Exits with 1 on any difference that is not a known misprint, and on a misprint that is no longer one.
docs/misprints.md gives the arithmetic of each.
"""

import re
import sys
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from models.content.items import Design
from models.content.library import Library
from models.content.spell_levels import base_caster_level, level_for, table_row
from models.core.money import GP, money_text, parse_coins
from models.gear.outfitter import Outfitter
from models.gear.price import cost
from models.gear.reading import read_item
from models.gear.rules import GearRules

TABLES = {
    "Potions and Oils": "potion",
    "Arcane Spell Scrolls": "arcane",
    "Divine Spell Scrolls": "divine",
    "Wands": "wand",
}
# By table and name, what the formula gives in gold pieces where the table prints something else.
MISPRINTS = {
    ("potion", "enlarge person"): 50,
    ("potion", "reduce person"): 50,
    ("potion", "nondetection"): 800,
    ("arcane", "daylight"): 375,
    ("arcane", "animate dead"): 950,
    ("arcane", "permanency"): 11_125,
    ("arcane", "permanent image"): 1_750,
    ("arcane", "forcecage"): 3_775,
    ("arcane", "simulacrum"): 8_275,
    ("arcane", "vision"): 3_025,
    ("arcane", "create greater undead"): 3_600,
    ("arcane", "demand"): 3_000,
    ("arcane", "temporal stasis"): 8_000,
    ("arcane", "refuge"): 5_325,
    ("divine", "alarm"): 50,
    ("divine", "bless weapon"): 50,
    ("divine", "snare"): 200,
    ("divine", "speak with plants"): 200,
    ("divine", "reincarnate"): 1_700,
    ("divine", "create undead"): 2_350,
    ("divine", "glyph of warding, greater"): 2_050,
    ("divine", "planar ally"): 2_900,
    ("wand", "daylight"): 11_250,
}
# Rows whose name does not say how they were made: the spell, its level and its caster level.
MADE_AS = {
    ("potion", "protection from arrows 15/magic"): ("protection-from-arrows", 2, 15),
    ("wand", "neutralize poison"): ("neutralize-poison", 4, 7),  # by a cleric, not a druid
    ("wand", "poison"): ("poison", 4, 7),
}
_ALIGNMENTS = ("chaos", "evil", "good", "law")
_LEAST_ROWS = 800


class Row(NamedTuple):
    table: str
    name: str
    price: int
    level: int | None  # under which a scroll is listed


def rows(folder: Path) -> Iterator[Row]:
    text = "".join(path.read_text(encoding="utf-8") for path in sorted((folder / "magic-items").glob("*.md")))
    for caption, table in TABLES.items():
        level = None
        for row in re.findall(r"<tr>(.*?)</tr>", text.split(f"Table: {caption}</caption>")[1].split("</table>")[0]):
            cells = re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", re.sub(r"<sup>.*?</sup>", "", row))
            cells = [unescape(re.sub(r"<[^>]*>", "", cell)).strip() for cell in cells]
            if heading := re.match(r"(\d)\w*-Level", cells[0]):
                level = int(heading[1])
            elif len(cells) > 2 and (price := re.match(r"[\d,]+ gp( \d sp)?", cells[-1])):
                name = re.sub(r" \((potion|oil|potion or oil|type)\)", "", cells[-2].lower())
                yield Row(table, name, parse_coins(price[0].replace(",", "")).value, level)


def designs(row: Row, library: Library) -> Iterator[Design]:
    """One for each spell that the row stands for."""
    item = row.table if row.level is None else "scroll"
    if made := MADE_AS.get((row.table, row.name)):
        yield Design(item=item, spell=made[0], spell_level=made[1], caster_level=made[2])
    elif heightened := re.match(r"(.+), heightened \((\d)", row.name):
        yield Design(item=item, spell=library.spells.find(heightened[1]).id, spell_level=int(heightened[2]))
    else:
        for name in {re.sub(r"\(alignment\)|chaos/evil/good/law", word, row.name) for word in _ALIGNMENTS}:
            design = read_item(f"{item} of {name}", library)[0]
            yield design if row.level is None else scribed(design, row.table, row.level, library)


def scribed(design: Design, tradition: str, level: int, library: Library) -> Design:
    """By the base class of that tradition that has the spell at that level soonest."""
    spell = library.spells[design.spell]
    caster_levels = (
        max(1, base_caster_level(casting, class_level))
        for each in library.classes
        if each.category == "base" and (casting := each.casting) and casting.tradition == tradition
        if level_for(spell, each) == level
        for class_level in range(1, len(casting.slots) + 1)
        if level in table_row(casting.slots, class_level)
    )
    in_domain = tradition == "divine" and any(spell.id in d.spells[level - 1 : level] for d in library.domains)
    return replace(
        design, spell_level=level, caster_level=min([*caster_levels, *[2 * level - 1] * in_domain], default=0)
    )


def main(folder: Path) -> int:
    library, table = Library(), list(rows(folder))
    outfitter, faults, misprinted = Outfitter(library, GearRules()), [], set()
    for row in table:
        for design in designs(row, library):
            price, key = cost(outfitter.gear(design), library).price.total, (row.table, row.name)
            if price != row.price and price == MISPRINTS.get(key, 0) * GP:
                misprinted.add(key)
            elif price != row.price:
                faults.append(f"{row.table} {row.name}: printed {money_text(row.price)}, built {money_text(price)}")
    faults += [f"{kind} {name}: listed as a misprint, and is none" for kind, name in MISPRINTS.keys() - misprinted]
    if len(table) < _LEAST_ROWS:
        faults.append(f"only {len(table)} rows were read")
    print(*faults, f"{len(table)} prices, {len(misprinted)} known misprints, {len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
