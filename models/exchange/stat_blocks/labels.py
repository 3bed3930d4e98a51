"""The labels of a stat block's fields, in all of its forms, and cutting a block's text at them."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from rapidfuzz import fuzz, process

MOST_FIELDS = 200
NOTE = "note"  # a paragraph, with or without a title
_NUMBER, _FEET = r"[-+]?\s?\d", r"(?:\w+\s)?\d"
# For each field: its labels, and what must follow one that has no colon.
_FIELDS = {
    "classes": ("classes|class levels", r"\w+ \d"),
    "hit dice": ("hit dice|hit die|hd", r"\d"),
    "hp": ("hit points|hp", r"\d"),
    "initiative": ("initiative|init", _NUMBER),
    "senses": ("senses", ""),
    "aura": ("auras|aura", r"(?!of\b)\w"),
    "languages": ("languages|language", ""),
    "speed": ("speed|spd", _FEET),
    "ac": ("armor class|armour class|ac", r"\d"),
    "bab": ("base attack/grapple|base atk/grp|bab/grapple|bab/grp|base attack bonus|base attack|base atk|bab", _NUMBER),
    "grapple": ("grapple|grp", r"[-+\d]"),
    "cmb": ("cmb", r"[-+\d]"),
    "cmd": ("cmd", r"[-\d]"),
    "full attack": ("full attacks|full attack|full atk|atk or full atk|atk/full atk|attack/full attack", ""),
    "attacks": ("special attacks|special attack|attack options|atk options|special actions|sa", ""),
    "attack": ("attacks|attack|atk", ""),
    "damage": ("damage", r"(?!reduction)[^\n]{0,30}\dd\d"),
    "melee": ("melee", ""),
    "ranged": ("ranged", ""),
    "space": ("space/reach|face/reach|space|face", r"\d"),
    "reach": ("reach", r"\d"),
    "qualities": ("special qualities|special quality|defensive abilities|sq", ""),
    "immune": ("immunities|immune", ""),
    "resist": ("resistances|resist", ""),
    "weakness": ("weaknesses|weakness|vulnerable", ""),
    "defense": ("dr|sr|fast healing|regeneration", r"\d"),
    "saves": ("saving throws|saves|sv", "fort"),
    "fort": ("fortitude|fort", r"[-+\d]"),
    "abilities": ("ability scores|abilities", r"str\b"),
    "str": ("str", r"[-\d]"),
    "skills and feats": ("skills and feats|skills & feats|skills/feats", ""),
    "skills": ("skills", ""),
    "feats": ("feats", ""),
    "gear": ("possessions|combat gear|other gear|equipment|gear", ""),
    "environment": ("environment|climate/terrain", ""),
    "organization": ("organization|organisation", ""),
    "cr": ("challenge rating|cr", r"\d"),
    "treasure": ("treasure", ""),
    "alignment": ("alignment|al", ""),
    "advancement": ("advancement range|advancement", ""),
    "level adjustment": ("level adjustment|la", r"[-+\d]"),
}
_KEYS = {label: key for key, (labels, _) in _FIELDS.items() for label in labels.split("|")}
_FOLLOWS = {key: re.compile(rf"\s*(?:{follows})", re.IGNORECASE) for key, (_, follows) in _FIELDS.items()}
_PART_OF_VALUE = {"defense": "qualities", "fort": "saves", "str": "abilities"}
REPEATABLE = ("attacks", "qualities", "gear", "melee", "ranged", "immune", "resist", NOTE)
_ANY_LABEL = "|".join(
    label.replace(" ", r"\s{1,3}").replace("/", r"\s{0,2}/\s{0,2}") for label in sorted(_KEYS, key=len, reverse=True)
)
_MARK = re.compile(
    r"(?P<open>[(\[])|(?P<close>[)\]])|(?P<gap>\n\n(?=[^\n]))"
    r"|^[ \t]{0,8}(?P<title>[^\n\t:;()]{2,50}?) ?(?P<kind>\((?:Ex|Su|Sp)\)):?"
    r"|^[ \t]{0,8}(?P<magic>(?:\w{1,20} ){0,3}(?:Spell-\s?Like\sAbilities|Spells\s(?:Known|Prepared)|Spellbook))"
    r"(?= ?[(:]| \w)"
    rf"|(?<![\w/-])(?P<label>{_ANY_LABEL})(?![a-z'])(?P<colon> {{0,3}}:| {{0,3}}\t)?"
    r"|(?<![^\n])(?P<other>[^\W\d][^\n\t:;(),.+]{1,50}):",
    re.IGNORECASE | re.MULTILINE,
)


class Field(Struct):
    key: str
    label: str
    start: int  # of its label
    value_start: int
    text: str = ""
    in_row: bool = False  # it is a row of a table, where a semicolon begins no other field


def fields_of(text: str) -> list[Field]:
    found = list(islice(_labels(text), MOST_FIELDS + 1))
    for field, end in zip(found, [*(later.start for later in found[1:]), len(text)], strict=False):
        field.text = text[field.value_start : end]
    return found


def _labels(text: str) -> Iterator[Field]:
    current, depth = Field(NOTE, "", 0, 0), 0
    seen: set[str] = set()
    yield current
    for match in _MARK.finditer(text):
        if match["open"] or match["close"]:
            depth = max(0, depth + (1 if match["open"] else -1))
        elif field := _field(match, current, seen, depth):
            current, depth = field, 0
            seen.add(field.key)
            yield field


def _field(match: re.Match[str], current: Field, seen: set[str], depth: int) -> Field | None:
    text, start, end = match.string, match.start(), match.end()
    if match["gap"]:
        so_far = text[max(current.value_start, start - 20) : start].strip()
        goes_on = depth or not so_far or so_far.endswith((",", " and", " or")) or not text[end].isupper()
        return None if goes_on else Field(NOTE, "", end, end)
    if match["title"]:
        return Field(NOTE, match["title"], start, end)
    if match["magic"]:
        return (
            Field(NOTE, match["magic"], start, end) if re.match(r" ?[(:]", text[end:]) or not current.in_row else None
        )
    if label := match["other"]:
        known = process.extractOne(label.lower().strip(), list(_KEYS), scorer=fuzz.ratio, score_cutoff=82)
        if known and _KEYS[known[0]] not in seen | _PART_OF_VALUE.keys():
            return Field(_KEYS[known[0]], label, start, end, in_row=True)
        return None if depth else Field(NOTE, label, start, end)
    return _labelled(match, current, seen, depth)


def _labelled(match: re.Match[str], current: Field, seen: set[str], depth: int) -> Field | None:
    text, start, end, label = match.string, match.start(), match.end(), match["label"]
    named = _KEYS.get(re.sub(r" ?/ ?", "/", " ".join(label.lower().split())))
    if not named:
        return None
    key = _PART_OF_VALUE.get(named, named)
    before = text[max(0, start - 12) : start].rstrip(" \t")[-1:] or "\n"
    begins_line, complete = before == "\n", {"abilities", "saves", "ac"} <= seen
    if match["colon"] and (begins_line or (":" in match["colon"] and not depth and current.key != NOTE)):
        if complete and (named == "defense" or (key in seen and (key != "gear" or current.key == NOTE))):
            return Field(NOTE, label, start, end) if begins_line else None  # the creature's text, under a like title
        if named not in _PART_OF_VALUE:
            return Field(key, label, start, end, in_row=begins_line)
    in_run = before in ";,." and not current.in_row and not depth and (before == ";" or _starts_field(label, key))
    if not (begins_line or in_run) or not _FOLLOWS[named].match(text, end):
        return None
    is_lower = label.islower() and not text[:300].islower()  # in a text that has capitals
    if key in seen and (key not in REPEATABLE or (key == current.key and is_lower)):
        return None
    if key == "attack" and (seen & {"melee", "ranged"} or "feats" in current.key):  # "Power Attack", wrapped
        return None
    if key in ("melee", "ranged") and (seen & {"attack", "full attack"} or text[end : end + 3].strip()[:1] == "("):
        return None
    is_wrapped = is_lower and key != "hp"
    in_prose = current.key == NOTE and complete and (is_lower or key == "damage")
    if in_prose or (is_wrapped and (depth or current.in_row or not _FIELDS[named][1])):
        return None
    return Field(key, label, start, start if named in _PART_OF_VALUE else end)


def _starts_field(label: str, key: str) -> bool:
    """After a comma or a full stop, only these do."""
    return key in ("grapple", "cmb", "cmd", "reach", "hp") or (key == "abilities" and label.lower() == "str")
