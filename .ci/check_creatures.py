"""Compare the shipped creatures with the SRD's printed stat blocks.

Usage: check_creatures.py MONSTERS.jsonl

Each line of the file is one block, with its name, its attack lines and its `parsed` totals. Exits with 1 if a sheet
misses a printed figure, or if too many of the blocks that agree with themselves need a `printed` part.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from models.content.library import Library
from models.core.ids import Ids
from models.core.names import words
from models.creature.attacks import Attack
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.creature.stock import stock_creature
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType

Block = dict[str, Any]

LEAST_PERCENT = 95
STATS = {
    "ac": "ac",
    "touch": "ac.touch",
    "flat_footed": "ac.flat_footed",
    "grapple": "grapple",
    "hp": "hp",
    "fort": "save.fort",
    "ref": "save.ref",
    "will": "save.will",
    "initiative": "initiative",
}
_ATTACK = re.compile(
    r"(?:(?P<count>\d+) )?(?P<name>(?:[^(]|\([^)]*\))+?) ?(?P<bonuses>[+-] ?\d+(?:/[+-]\d+)*)\*? ?"
    r"(?:(?P<kind>melee|ranged)|(?<= )(?=\())"
    r"[^(]*(?:\((?P<dice>\d+d\d+)?(?P<bonus>[+-]\d+)?.*)?"
)
_BETWEEN_ATTACKS = re.compile(r"(?:,? and |;? or |; )(?![^(]*\))")
# These print one attack at two bonuses, with no second weapon to account for it. Their full attack stands.
AT_ODDS = ("Elder Arrowhawk", "Kobold Zombie", "Wererat, Hybrid Form")
_SINGULAR = {"hooves": "hoof"}


class Printed(NamedTuple):
    text: str
    name: str
    kind: str
    bonuses: list[int]
    number: int = 1
    damage: str = ""


def printed_attacks(block: Block, line: str) -> Iterator[Printed]:
    """A dragon's table gives the bonus of its bite alone. A swarm, which makes no roll, has none."""
    if block["form"] == "dragon_age_table":
        yield Printed(f"bite {block['attack']}", "bite", "melee", [int(block["attack"])])
        return
    for text in _BETWEEN_ATTACKS.split(block[line]):
        if found := _ATTACK.match(text):
            bonuses = [int(bonus) for bonus in found["bonuses"].replace(" ", "").split("/")]
            damage = found["dice"] + (found["bonus"] or "") if found["dice"] else ""
            yield Printed(text, found["name"], found["kind"] or "melee", bonuses, int(found["count"] or 1), damage)
        elif not text.startswith(("—", "Swarm")):
            yield Printed(text, "unreadable", "", [])


def stems(name: str) -> set[str]:
    return {_SINGULAR.get(word, word).removesuffix("s") for word in words(name)}


def shows(attack: Attack, printed: Printed) -> bool:
    """Blocks leave out the later throws of a thrown weapon, so the sheet may list more bonuses than they do."""
    arm = attack.wielding.arm
    if attack.kind != printed.kind or not stems(arm.id) & stems(printed.name):
        return False
    if printed.damage and str(attack.damage) != printed.damage:
        return False
    if arm.natural:
        return attack.bonuses[0] == printed.bonuses[0] and len(attack.bonuses) >= printed.number
    return list(attack.bonuses[: len(printed.bonuses)]) == printed.bonuses


def misses(block: Block, sheet: Sheet) -> Iterator[str]:
    for field, key in STATS.items():
        wanted, found = block["parsed"][field], sheet.stat(key)
        if wanted is not None and (found.absent or found.total != wanted):
            yield f"{key} is {found.total}, not {wanted}"
    for ability in ABILITIES:
        score = re.search(rf"{ability.title()}[ _](\d+)", block["abilities"])
        if score and sheet.score(ability) != int(score[1]):
            yield f"{ability.title()} is {sheet.score(ability)}, not {score[1]}"
    for printed in printed_attacks(block, "full_attack"):
        if not any(shows(attack, printed) for attack in sheet.attacks):
            yield f"no attack shows {printed.text}"
    alone = [attack for attack in sheet.attacks if not (attack.wielding.paired or attack.wielding.beside)]
    for printed in printed_attacks(block, "attack") if block["name"] not in AT_ODDS else ():
        if not any(shows(attack, printed) for attack in alone):
            yield f"no single attack shows {printed.text}"


def needs_printed_part(sheet: Sheet) -> bool:
    return any(part.type is BonusType.PRINTED for key in STATS.values() for part in sheet.stat(key).parts)


def main(path: Path) -> int:
    rulebook = Rulebook(Library())
    blocks: list[Block] = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    right = computed = 0
    for block in blocks:
        monster = rulebook.library.creatures.match(block["name"])
        if monster is None:
            print(f"{block['name']}: no such creature")
            continue
        sheet = Sheet(*stock_creature(monster, Ids()), (), rulebook)
        missed = list(misses(block, sheet))
        for miss in missed:
            print(f"{block['name']}: {miss}")
        right += not missed
        computed += block["consistent"] and not needs_printed_part(sheet)
    consistent = sum(block["consistent"] for block in blocks)
    print(f"{right} of {len(blocks)} creatures show their printed figures")
    print(f"{computed} of {consistent} consistent blocks need no printed part ({computed / max(1, consistent):.1%})")
    return 0 if blocks and right == len(blocks) and 100 * computed >= LEAST_PERCENT * consistent else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
