"""Check that real stat blocks import with their printed figures, and that Muster reads the blocks that it writes.

Usage: check_stat_blocks.py SAMPLES_FOLDER

Each sample is imported as it is, and again under other names, so that no entry of the SRD can stand in for it.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from models.actions.creatures import add_monster
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.challenge import challenge
from models.creature.sheet import Sheet
from models.creature.skills import skill_key, worth_listing
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from models.exchange.stat_blocks.writing import stat_block_text
from models.exchange.text import read_text
from models.houserules.switches import table_for
from models.stats.abilities import ABILITIES

KEYS = ("hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "bab", "grapple", "save.fort", "save.ref", "save.will")
# For each creature of a sample: the figures of KEYS, "?" where none is printed; its speed on land; one attack.
PRINTED = {
    "later-ogre": ["29 16 8 16 -1 3 12 6 0 1 30 greatclub +8 2d8+7"],
    "later-troll": ["63 16 11 14 2 4 14 11 4 3 30 bite +4 1d6+3"],
    "later-vampire-spawn": ["29 15 12 13 6 2 5 1 5 5 30 slam +5 1d6+4"],
    "paragraph-frost-giant-jarl": ["231 29 10 28 5 18 33 25 13 13 30 greataxe +30/+25/+20/+15 3d6+18"],
    "paragraph-mummy-lord": ["97 30 11 29 5 11 19 13 8 20 15 slam +20 1d6+12"],
    "paragraph-orc-warrior": ["5 13 10 13 0 1 4 3 0 -2 30 falchion +4 2d4+4"],
    "paragraph-troll-hunter": ["130 21 10 20 1 10 21 16 8 8 30 battleaxe +17/+12 2d6+8"],
    "paragraph-young-brass-dragon": ["85 19 10 19 4 10 12 9 7 8 60 wing +12/+12 1d4+1"],
    "pathfinder-imp": ["16 17 16 13 3 3 ? 1 6 4 20 sting +8 1d4"],
    "pathfinder-ogre": ["30 17 8 17 -1 3 ? 6 0 3 30 greatclub +7 2d8+7"],
    "table-allip": ["26 15 15 14 5 2 ? 1 4 4 0 touch +3 1d4"],
    "table-annis-pdf-wrapped": ["45 20 10 19 1 7 18 6 6 6 40 claw +13/+13 1d6+7"],
    "table-azer-split-row": ["11 23 11 22 1 2 3 4 4 4 20 warhammer +3 1d8+1"],
    "table-bat-swarm": ["13 16 14 12 2 2 ? 3 7 3 5 swarm ? 1d6"],
    "table-goblin": ["5 15 12 14 1 1 -3 3 1 -1 30 javelin +3 1d4"],
    "table-multi-air-elementals": [
        "9 17 14 14 7 1 -3 0 6 0 0 slam +5 1d4",
        "26 18 15 13 9 3 4 3 9 1 0 slam +8 1d6+1",
        "60 20 16 13 11 6 12 5 13 2 0 slam +12/+12 2d6+2",
    ],
    "table-multi-ogres": [
        "29 16 8 16 -1 3 12 6 0 1 30 javelin +1 1d8+5",
        "79 19 10 19 0 7 19 12 2 2 40 greatclub +16/+11 2d8+13",
    ],
    "table-multi-skeletons-shifted-row": [
        "6 15 11 14 5 0 1 0 1 2 30 scimitar +1 1d6+1",
        "13 15 13 12 7 1 2 0 3 3 50 bite +2 1d6+1",
        "32 13 11 11 6 2 11 1 3 4 30 bite +1 1d8+2",
    ],
    "table-multi-werewolf": [
        "20 17 10 17 4 2 3 6 3 2 30 longsword +3 1d8+1",
        "20 16 12 14 6 2 4 8 5 2 50 bite +5 1d6+3",
        "20 16 12 14 6 2 4 8 5 2 30 bite +0 1d6+1",
    ],
    "table-owlbear": ["52 15 10 14 1 5 14 9 5 2 30 claw +9/+9 1d6+5"],
    "table-pit-fiend": ["225 40 17 32 12 18 35 19 19 21 40 slap +28 2d8+6"],
    "table-wight-label-per-line": ["26 15 11 14 1 2 3 1 2 5 30 slam +3 1d4+1"],
}
NAMES = re.compile(
    r"\b(ogre|troll|vampire|jarl|mummy|orc(?=;)|brass|imp|allip|annis|azer|bat|goblin|air(?= elemental)|skeleton"
    r"|werewolf|owlbear|fiend|wight)\b",
    re.IGNORECASE,
)


def imported(table: Table, text: str) -> list[Sheet]:
    found = read_any(table, text, "pasted text", Wishes())
    return [table.after(found.change).sheet(creature) for creature in found.creatures]


def sample_misses(table: Table, text: str, rows: list[str]) -> Iterator[str]:
    sheets = imported(table, text)
    if len(sheets) != len(rows):
        yield f"{len(sheets)} creatures, not {len(rows)}"
    for sheet, row in zip(sheets, rows, strict=False):
        *figures, weapon, bonuses, damage = row.split()
        for key, figure in zip((*KEYS, "speed"), figures, strict=True):
            if figure not in ("?", str(sheet.stat(key).total)):
                yield f"{key} is {sheet.stat(key).total}, not {figure}"
        named = (attack for attack in sheet.attacks if weapon in attack.name.lower())
        if not any(bonuses in ("?", attack.bonuses_text) and str(attack.damage) == damage for attack in named):
            yield f"no attack shows {weapon} {bonuses} ({damage})"


def numbers(sheet: Sheet, skills: list[str]) -> set[str]:
    keys = (*KEYS, "speed", "reach", *sheet.other_speeds, *sheet.defenses, *skills)
    keys += tuple(f"ability.{ability}" for ability in ABILITIES)
    found = {f"{key} {'none' if sheet.stat(key).absent else sheet.stat(key).total}" for key in keys}
    for attack in sheet.attacks:
        bonuses = "" if sheet.has("has:swarm") else attack.bonuses_text
        found.add(f"{attack.name.lower()} {bonuses} {attack.kind} {attack.damage_text} {attack.critical_text}")
    return found | {f"CR {challenge(sheet)}", f"{sheet.level} HD", sheet.size}


def round_trip_misses(table: Table, sheet: Sheet) -> Iterator[str]:
    skills = [skill_key(skill) for skill in worth_listing(sheet) if sheet.half_ranks.get(skill.id)]
    for markdown in (False, True):
        (again,) = imported(table, stat_block_text(sheet, markdown))
        before, after = numbers(sheet, skills), numbers(again, skills)
        if before != after:
            yield f"as {'Markdown' if markdown else 'text'}, {sorted(before - after)} became {sorted(after - before)}"


def is_right(name: str, misses: Iterator[str]) -> bool:
    try:
        found = list(misses)
    except MusterError as error:
        found = [str(error)]
    for miss in found:
        print(f"{name}: {miss}")
    return not found


def main(folder: Path) -> int:
    table, samples, survived = table_for(Campaign()), 0, 0
    for name, rows in PRINTED.items():
        text = read_text(folder / f"{name}.txt")
        samples += all(is_right(name, sample_misses(table, each, rows)) for each in (text, NAMES.sub(r"Z\1", text)))
    print(f"{samples} of {len(PRINTED)} samples import with their printed figures")
    monsters = list(table.library.creatures)
    for monster in monsters:
        change = add_monster(table, monster, name="Stranger")
        survived += is_right(monster.name, round_trip_misses(table, table.after(change).sheet(change.put[0].id)))
    print(f"{survived} of {len(monsters)} creatures keep their numbers through text and through Markdown")
    return 0 if (samples, survived) == (len(PRINTED), len(monsters)) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
