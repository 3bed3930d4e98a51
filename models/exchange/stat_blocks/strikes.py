"""The attack lines of a block, in any of the orders in which their parts are printed."""

import re

from msgspec import Struct

from models.creature.creature import AttackKind
from models.exchange.stat_blocks.blocks import Block
from models.exchange.stat_blocks.cleaning import split

_BONUSES = re.compile(
    r"(?<![\d/(])(?P<bonuses>[-+]\d{1,3}(?: ?/ ?[-+]\d{1,3}){0,9})(?: each)?"
    r"(?: ?(?P<kind>melee|ranged))?(?P<touch> touch)?(?: attack)?(?: each)?(?= ?\(| ?$)"
)
_DAMAGE = re.compile(r"(?:(\d{1,2}d[1-9]\d?)(?: ?([-+]) ?(\d{1,3})(?![d\d]))?|(\d{1,2})(?:([-+])(\d\d?))?(?![\w-]))")
_CRITICAL = re.compile(r"[/,] ?(?:crit )?(?:(1\d|[2-9])-20|x ?([2-9]))")
_RANGE = re.compile(r",? ?(?:range (?:increment )?(\d{1,4}) ft\.?|(\d{1,4}) ft\.? range(?: increment)?)")
_COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}


class Strike(Struct):
    """One weapon's entry, such as "2 claws +9 melee (1d6+5 plus poison)"."""

    text: str
    name: str
    count: int = 1
    bonuses: tuple[int, ...] = ()  # none for a swarm
    kind: AttackKind = "melee"
    touch: bool = False
    dice: str = ""
    bonus: int = 0
    threat: int = 20
    multiplier: int = 2
    plus: str = ""
    range: int = 0
    arm: str = ""  # the id of the weapon that it turns out to be
    beside: bool = False  # it follows a weapon in the main hand
    routine: int | None = None  # of a natural weapon, which may strike otherwise in another


def singular(name: str) -> str:
    return re.sub(r"(?<=[cs]h)es$|(?<![su])s$", "", name.replace("hooves", "hoof"))


def read_routines(block: Block) -> list[list[Strike]]:
    """Each full attack; then any weapon that only the line for a single attack has."""
    routines = _routines(block, "full attack") + _routines(block, "melee") + _routines(block, "ranged")
    known = {(singular(strike.name).split()[-1], strike.kind) for routine in routines for strike in routine}
    for routine in _routines(block, "attack"):
        if any((singular(strike.name).split()[-1], strike.kind) not in known for strike in routine):
            routines.append(routine)
    # 3.0 has the damage on a line of its own, in the same order.
    damages = split(block.get("damage").lower(), r"[,;] (?:or |and )?| or | and (?=\w+ \d)")
    for strike in (strike for routine in routines for strike in routine if not strike.dice):
        own = (text for text in damages if singular(strike.name).split()[-1] in text or text[0].isdigit())
        if (text := next(own, "")) and (start := re.search(r"(?<![+\w])\d", text)):
            _read_details(strike, text[start.start() :])
    return routines


def _routines(block: Block, key: str) -> list[list[Strike]]:
    found = []
    for choice in split(block.get(key).lower().replace(", (", " (").rstrip("."), r"\bor\b"):
        routine = []
        for text in split(choice, r"\band\b|;|,"):
            if strike := _strike(text, "ranged" if key == "ranged" else "melee"):
                routine.append(strike)
            else:
                block.notes.append(("Other attack", text))
                block.say("unknown", f'the attack "{text}" is not understood, and is kept as text.', key)
        if routine:
            found.append(routine)
    return found


def _strike(text: str, kind: AttackKind) -> Strike | None:
    rolls = [
        match
        for match in _BONUSES.finditer(text)
        if text.count("(", 0, match.start()) <= text.count(")", 0, match.start())
    ]
    if rolls:
        roll = next((match for match in rolls if match["kind"]), rolls[-1])
        name, details = text[: roll.start()].strip(), text[roll.end() :].strip()
        bonuses = tuple(int(bonus) for bonus in roll["bonuses"].replace(" ", "").split("/"))
        kind = "ranged" if roll["kind"] == "ranged" else "melee" if roll["kind"] else kind
        strike = Strike(text, name, bonuses=bonuses, kind=kind, touch=bool(roll["touch"]) or name.endswith("touch"))
    elif unrolled := re.fullmatch(r"([a-z ]{1,40}?) ?(\(\d.*)", text):
        strike, details = Strike(text, unrolled[1]), unrolled[2]
    else:
        return None
    details = details.removeprefix("(").removesuffix(")")
    if not strike.name and (parts := split(details, ",")):  # "+5 melee (1d6+4, slam)"
        strike.name, details = parts[-1], ", ".join(parts[:-1])
    name = re.sub(r"^(?:primary|an?) ", "", re.sub(r"\b(?:mwk|mw)\b\.?", "masterwork", strike.name))
    first, _, rest = name.partition(" ")
    if re.fullmatch(r"\dd\d", first):  # "1d4 quills"
        name, details = singular(rest), f"{details} plus {first} of these strike"
    if (first := _COUNTS.get(first, first)).isdecimal() and rest and len(first) < 3:
        strike.count, name = max(1, int(first)), singular(rest) if int(first) > 1 else rest
    strike.name = name[:100].strip()
    _read_details(strike, details)
    return strike if re.search("[a-z]{2}", strike.name) and not _DAMAGE.match(strike.name) else None


def _read_details(strike: Strike, details: str) -> None:
    if reach := _RANGE.search(details):
        strike.range, details = int(reach[1] or reach[2]), _RANGE.sub("", details)
    if damage := _DAMAGE.match(details):
        strike.dice = damage[1] or (f"{damage[4]}d1" if int(damage[4]) else "")
        strike.bonus = int((damage[2] or damage[5] or "") + (damage[3] or damage[6] or "0"))
        details = details[damage.end() :]
    for threat, multiplier in _CRITICAL.findall(details):
        strike.threat, strike.multiplier = int(threat or strike.threat), int(multiplier or strike.multiplier)
    rest = re.sub(r"^, \d+d\d+\S*", "", _CRITICAL.sub("", details)).strip(" ,")  # the other hand's damage follows
    rider = re.match(r"(?:plus|and|\+) ?(.+)", rest)
    strike.plus = rider[1].replace(" plus ", " and ") if rider else f"({rest})" if rest else ""
