"""The plain figures of a block: what it is, its Hit Dice, its scores, its speeds and its totals."""

import re
from contextlib import suppress
from typing import cast

from msgspec import Struct

from models.content.bounds import HIT_DICE
from models.content.creatures import Mode
from models.content.library import Library
from models.core import limits
from models.core.errors import MusterError
from models.core.names import slug
from models.core.words import listed
from models.creature.alignment import ALIGNMENTS, read_alignment
from models.exchange.stat_blocks.blocks import NATURE, Block
from models.exchange.stat_blocks.cleaning import split
from models.stats.abilities import ABILITIES, SAVES, Ability
from models.stats.size import Size

SIGNED = r"[-+]?\d{1,4}(?!\d)"
_OLD_TYPES = {"beast": "magical-beast", "shapechanger": "monstrous-humanoid"}
_SHORT_CLASSES = {
    "adp": "adept", "ari": "aristocrat", "bbn": "barbarian", "brd": "bard", "clr": "cleric", "com": "commoner",
    "drd": "druid", "exp": "expert", "ftr": "fighter", "mnk": "monk", "pal": "paladin", "rgr": "ranger",
    "rog": "rogue", "sor": "sorcerer", "war": "warrior", "wiz": "wizard", "asn": "assassin", "blk": "blackguard",
}  # fmt: skip
_ALIGNMENT = re.compile(rf"\b({'|'.join(sorted(ALIGNMENTS, key=len, reverse=True))}|[lnc][ge]|[lct]?n)\b")


class Figures(Struct):
    size: Size
    type: str
    subtypes: tuple[str, ...]
    hit_dice: int  # racial ones
    die_fraction: int
    levels: dict[str, int]
    scores: dict[Ability, int | None]
    totals: dict[str, int]  # by the sheet's keys
    speeds: dict[Mode, int]


def read_figures(block: Block, library: Library) -> Figures:
    nature = NATURE.search(block.nature)
    if not nature:
        raise block.error(f'"{block.nature}" is not a size and a type')
    kind, subtypes = slug(nature["type"]), [name.lower() for name in split(nature["sub"] or "")]
    if kind in _OLD_TYPES:
        block.say("assumed", f"3.5 has no {kind} type, so it is a {_OLD_TYPES[kind].replace('-', ' ')}.")
        subtypes += [kind] * (kind == "shapechanger")
    if block.edition == "Pathfinder" and kind == "humanoid" and "giant" in subtypes:
        kind, subtypes = "giant", [name for name in subtypes if name != "giant"]
        block.say("assumed", "a humanoid (giant) has the giant type in 3.5.")
    count, fraction = _hit_dice(block)
    levels = _levels(block, library)
    if count is None and not levels:
        raise block.error('no Hit Dice are given, as in "Hit Dice: 4d8+11 (29 hp)" or "hp 29 (4 HD)"', "hit dice")
    if count is not None and sum(levels.values()) > count:
        block.say("assumed", f"it has more class levels than its {count} Hit Dice, so they are left out.", "hit dice")
        levels = {}
    racial = (count or sum(levels.values())) - sum(levels.values())
    if racial > HIT_DICE or sum(levels.values()) > limits.LEVELS:
        raise block.error(f"a creature can have {HIT_DICE} Hit Dice and {limits.LEVELS} levels at most", "hit dice")
    totals, speeds = _totals(block), _speeds(block)
    totals |= {f"speed.{mode}".rstrip("."): feet for mode, feet in speeds.items()}
    modes = {cast(Mode, mode): feet for mode, feet in speeds.items() if mode}
    size, kind = Size(nature["size"].lower()), _OLD_TYPES.get(kind, kind)
    return Figures(size, kind, tuple(subtypes), racial, fraction, levels, _scores(block), totals, modes)


def number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.IGNORECASE)
    return int(found[1]) if found else None


def _hit_dice(block: Block) -> tuple[int | None, int]:
    text = f"{block.get('hit dice')} {block.get('hp').partition(';')[0]}".lower()
    if len(re.findall(r"\(\d+ hp\)", text)) > 1 and not re.search(r"[;,]| or ", text):
        raise block.error("its Hit Dice are those of several columns; put a tab between cells", "hit dice")
    if part := number(r"\b1/([1-9]) ?(?:d\d|hd)", text):
        return 1, part
    said = number(r"\b(\d{1,4}) ?hd\b", text)
    dice = re.findall(r"\b(\d{1,9}) ?d ?\d", re.split(r"hp\)", text)[0])
    return said or (sum(map(int, dice)) if dice else number(r"^(\d{1,4})$", block.get("hit dice"))), 1


def _levels(block: Block, library: Library) -> dict[str, int]:
    """From "4th-level barbarian", "human fighter 4/rogue 2" or "Ftr4"."""
    known = {entry.name.lower(): entry.id for entry in library.classes} | _SHORT_CLASSES
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    text = (block.get("classes") or f"{block.name}; {block.head}").lower()
    levels: dict[str, int] = {}
    for level, name in re.findall(rf"\b(\d\d?)(?:st|nd|rd|th)[- ]level (?:[a-z-]+ )?({names})\b", text):
        levels[known[name]] = int(level)
    # "Orc warrior 2" is the second of its kind, so a bare name gives no levels.
    if not block.get("classes") and not re.search(r"[,(/]|[a-z]\d", block.name):
        text = block.head.lower()
    for name, level in re.findall(rf"\b({names})(?: \([^()]{{1,30}}\)| of \w{{1,20}})? ?(\d\d?)\b", text):
        levels[known[name]] = int(level)
    for name in re.findall(r"\b([a-z]{3,20}) ?\d\d?\b", (block.get("classes") or block.head).lower()):
        if not any(name in each for each in known):
            block.say("unknown", f'"{name}" is no class that Muster has; its levels count as racial Hit Dice.')
    return {name: level for name, level in levels.items() if level}


def _scores(block: Block) -> dict[Ability, int | None]:
    scores: dict[Ability, int | None] = {}
    for ability in ABILITIES:
        found = re.search(rf"\b{ability}[a-z]*\.?:? ?(\d{{1,3}}(?!\d)|-|ø|n/a|(?=,))", block.get("abilities").lower())
        if found:
            scores[ability] = int(found[1]) if found[1].isdecimal() else None
    missing = listed((ability.title() for ability in ABILITIES if ability not in scores), "or")
    if len(scores) < 3:
        raise block.error(f'no {missing} score is given, as in "Str 15, Dex 10, Con —"', "abilities")
    if len(scores) < len(ABILITIES):
        block.say("assumed", f"no {missing} score is given, so 10 is taken.", "abilities")
    return {ability: scores.get(ability, 10) for ability in ABILITIES}


def _totals(block: Block) -> dict[str, int]:
    get = block.get
    armor = re.sub(r"\((?![^()]*touch)[^()]*\)", "", get("ac"), flags=re.IGNORECASE)
    found = {
        "hp": number(r"^(\d{1,5})\b", get("hp")) or number(r"\((?:hp )?(\d{1,5}) ?(?:hp\b|hit|\))", get("hit dice")),
        "ac": number(rf"^(?:ac )?({SIGNED})", armor),
        "ac.touch": number(rf"touch(?: ac)?:? ?({SIGNED})", armor),
        "ac.flat_footed": number(rf"(?:fl ?at[- ]{{0,2}}footed|\bff)(?: ac)?:? ?({SIGNED})", armor),
        "initiative": number(rf"^({SIGNED})", get("initiative")),
        "bab": number(rf"^({SIGNED})", get("bab")),
        "grapple": number(rf"^({SIGNED})", get("grapple") or get("bab").partition("/")[2].strip()),
        **{f"save.{save}": number(rf"\b{save}[a-z]*\.?:? ?({SIGNED})", get("saves")) for save in SAVES},
    }
    if found["ac"] is None:
        raise block.error('no armor class is given, as in "AC 16, touch 8, flat-footed 16"', "ac")
    names = {"hp": "hit points", "initiative": "initiative", "bab": "base attack", "ac.touch": "touch AC"}
    names |= {f"save.{save}": name for save, name in SAVES.items() if not re.search(f"(?i){save} -", get("saves"))}
    if missing := [name for key, name in names.items() if found[key] is None]:
        block.say("assumed", f"not given, and so worked out from its parts: {', '.join(missing)}.")
    return {key: total for key, total in found.items() if total is not None}


def _speeds(block: Block) -> dict[str, int]:
    """The first of each mode, which is the one in its armor; "" is on land."""
    speeds: dict[str, int] = {}
    for part in split(block.get("speed").lower()):
        if found := re.match(r"(?:(burrow|climb|fly|swim)(?: speed)? |land )?(\d{1,4}) ?(?:ft|feet|'|$)", part):
            speeds.setdefault(found[1] or "", int(found[2]))
        elif not part.startswith("base"):
            block.fields["qualities"] = f"{block.get('qualities')}, {part}"
    if not speeds:
        block.say("assumed", "no speed is given, so it is 30 ft.", "speed")
    return {"": 0 if speeds else 30} | speeds


def reach_of(block: Block) -> int | None:
    after_space = re.split(r"(?:ft\.?|feet|') ?/ ?", block.get("space").lower(), maxsplit=1)[1:]
    return number(r"^(\d{1,3})(?![\d/-])", block.get("reach") or "".join(after_space))


def alignment_of(block: Block) -> str:
    text = (block.get("alignment") or block.head.rpartition(";")[2]).lower()
    found = _ALIGNMENT.search(text) or re.search(r"\b(good|evil)\b", text)
    with suppress(MusterError):
        return read_alignment(found[1] if found else "")
    return ""


def challenge_of(block: Block) -> str:
    found = re.search(r"\b(1/[1-9]\d?|\d{1,3})\b", block.get("cr"))
    if not found or found[0] != block.get("cr").strip("."):
        given = f'"{block.get("cr")}"' if block.get("cr") else "not given"
        block.say("assumed", f"its challenge rating is {given}, and is taken as {found[0] if found else 1}.", "cr")
    return found[0] if found else "1"


def advancement_of(block: Block) -> dict[Size, int]:
    found = re.findall(rf"(\d{{1,3}})\+? ?(?:hd )?\(({'|'.join(Size)})", block.get("advancement").lower())
    return {Size(size): min(int(most), HIT_DICE) for most, size in found}
