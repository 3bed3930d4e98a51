"""An area effect as a GM types it: "8d6 fire, Reflex DC 15 half"."""

import re

from models.content.entry import DamageRoll, Result, SpecialAttack, Stage
from models.content.library import Library
from models.content.strikes import check_span
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.encounter.magic.onslaught import Onslaught
from models.stats.abilities import ABILITIES, SAVES, Ability

EXAMPLE = "8d6 fire, Reflex DC 15 half"
_SAVE = re.compile(r"\b(fort|ref|will)(?:itude|lex)?\b(?: save)?(?: ?(?:dc)? ?(\d{1,3})\b)?")
_DC = re.compile(r"\bdc ?(\d{1,3})\b")
_OUTCOME = re.compile(r"\b(?:for )?(half|halves|negates)\b")
_CASTER_LEVEL = re.compile(r"\b(?:cl|caster level) ?(\d{1,2})\b")
_DAMAGE = re.compile(r"(\d*d\d+(?: ?[+-] ?\d+\b)?|\d+)(?: ([a-z][a-z -]*))?")
_CONDITION = re.compile(r"([a-z][a-z' -]*?)(?: (?:for )?(\d.*))?")
_JOINS = re.compile(r"[,;()]|\band\b|\bplus\b|\+(?= ?\d*d\d)")


def read_effect(text: str, library: Library) -> Onslaught:
    """Damage, ability damage and conditions with their spans, a save, and a caster level if resistance applies."""
    rest, found = " ".join(text.lower().split()), []
    for pattern in (_SAVE, _DC, _OUTCOME, _CASTER_LEVEL):
        found.append(pattern.search(rest))
        rest = pattern.sub(",", rest, count=1)
    named, dc_apart, outcome, caster = found
    dc = int((named and named[2]) or (dc_apart and dc_apart[1]) or 0)
    if (named or dc or outcome) and not (named and dc):
        raise MusterError(f'a save needs its kind and its DC, as in "{EXAMPLE}"')
    result = _result([part.strip() for part in _JOINS.split(rest) if part.strip()], library)
    attack = SpecialAttack(
        area=True,
        descriptors=tuple(dict.fromkeys(roll.type for roll in result.damage if roll.type)),
        save=next((save for save in SAVES if named and save == named[1]), None),
        dc=dc,
        halves=outcome[1] != "negates" if outcome else bool(result.damage),
        always=Result() if named else result,
        failed=result if named else Result(),
        objects=bool(result.damage),
    )
    level = int(caster[1]) if caster else None
    return Onslaught("Area effect", attack, level=level or 1, penetration=level)


def _result(parts: list[str], library: Library) -> Result:
    damage, stages, abilities = [], [], dict[Ability, str]()
    for part in parts:
        if rolled := _DAMAGE.fullmatch(part):
            dice, kind = str(parse_dice(rolled[1])), (rolled[2] or "").removesuffix("damage").strip()
            if ability := next((ability for ability in ABILITIES if ability == kind), None):
                abilities[ability] = dice
            else:
                damage.append(DamageRoll(dice=dice, type=kind))
        elif named := _CONDITION.fullmatch(part):
            check_span(named[2] or "")
            stages.append(Stage(effects=(library.find_lasting(named[1]).id,), lasts=named[2] or ""))
        else:
            raise MusterError(f'"{part}" is neither damage nor a condition; write it like "{EXAMPLE}"')
    if not parts:
        raise MusterError(f'say what it does, as in "{EXAMPLE}" or "stunned 1d4 rounds, Will DC 14"')
    return Result(damage=tuple(damage), ability_damage=abilities, stages=tuple(stages))
