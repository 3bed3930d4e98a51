"""The short phrases in which a cell gives bonuses, prerequisites and spell levels."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from models.content.library import Library
from models.core.errors import MusterError
from models.core.names import slug, unknown_name, words
from models.exchange.lookup import split_qualified
from models.stats.abilities import ABILITIES, SAVES
from models.stats.modifier import BonusType
from models.stats.targets import TARGETS, key_part

_LONGEST = 2000
_PART = re.compile(r"(?:[^,;(]|\([^()]*+\)|\()++")
_SIGNED = re.compile(r"([+\-−–]) ?([0-9]{1,4})\b")
_AGAINST = re.compile(r"\b(?:vs\.?|versus|against) ", re.IGNORECASE)
_FILLERS = frozenset(("a", "bonus", "penalty", "to", "on", "all", "the", "ft", "feet"))
_ENDINGS = frozenset(("checks", "check", "rolls", "roll", "score", "skill"))
_TYPES = sorted(
    (each for each in BonusType if each not in ("base", "ranks", "ability", "printed")), key=len, reverse=True
)
_NUMBERED = re.compile(r"(.*?) ?\+?([0-9]{1,2})(?:st|nd|rd|th)?\+?( ranks?)?")
_RANKS_IN = re.compile(r"([0-9]{1,2}) ranks? (?:in|of) (.+)")
_SCORES = {word.lower(): str(short) for short, name in ABILITIES.items() for word in (short, name)}
_FIGURES = {"bab": "bab", "base attack": "bab", "base attack bonus": "bab", "level": "level"}
_FIGURES |= {"character level": "level", "caster level": "caster_level", "cl": "caster_level"}
_CLASSES = {"brd": "bard", "clr": "cleric", "drd": "druid", "pal": "paladin", "rgr": "ranger", "sor": "sorcerer"}
_CLASSES |= {"wiz": "wizard", "sorc": "sorcerer"}
_LEVEL = re.compile(r"([^0-9]*)([0-9]{1,2})(?:st|nd|rd|th)?[ ,;/]*")


def parts_of(text: str) -> list[str]:
    """A list with commas or semicolons, outside of brackets."""
    if len(text) > _LONGEST:
        raise MusterError(f"a list can be {_LONGEST:,} characters at most")
    return [part.strip() for part in _PART.findall(text) if part.strip()]


def read_bonuses(text: str, library: Library) -> tuple[list[dict[str, Any]], list[str]]:
    """The modifiers of "+2 enhancement to Str; Hide +4", and the phrases that are not so simple."""
    phrases: list[str] = []
    for part in parts_of(re.sub(r" and (?=[+\-−–][0-9])", "; ", text)):
        if phrases and not _SIGNED.search(part) and _bonus(f"{phrases[-1]}, {part}", library):
            phrases[-1] += f", {part}"
        else:
            phrases.append(part)
    read = [(phrase, _bonus(phrase, library)) for phrase in phrases]
    return [found for _, found in read if found], [phrase for phrase, found in read if not found]


def _bonus(phrase: str, library: Library) -> dict[str, Any] | None:
    if len(numbers := _SIGNED.findall(phrase)) != 1 or len(phrase) > 200:
        return None
    value = int(numbers[0][1]) * (1 if numbers[0][0] == "+" else -1)
    what, *against = _AGAINST.split(_SIGNED.sub(" ", phrase).lower().replace("natural armor", "natural"), maxsplit=1)
    when = (
        {"when": "|".join(f"vs:{' '.join(words(foe))}" for foe in re.split(r",| and | or ", against[0]) if words(foe))}
        if against
        else {}
    )
    for kind in (BonusType.UNTYPED, *_TYPES):
        rest, typed = re.subn(rf"\b{kind}\b", " ", what, count=1)
        if not typed and kind is not BonusType.UNTYPED:
            continue
        names = [[word for word in words(name) if word not in _FILLERS] for name in re.split(r",|&|\band\b", rest)]
        targets = [_target(name, library) for name in names if name]
        if not targets and kind in ("armor", "shield", "natural", "deflection", "dodge"):
            targets = ["ac"]
        if targets and all(targets):
            return {"target": ", ".join(targets), "type": kind.value, "value": value, **when}
    return None


def _target(name: list[str], library: Library) -> str:
    for phrase in (" ".join(name), " ".join(word for word in name if word not in _ENDINGS)):
        if target := _targets().get(phrase) or _targets().get(phrase.removesuffix("s")):
            return target
        if skill := library.skills.match(phrase):
            return f"skill.{key_part(skill.id)}"
    return ""


@cache
def _targets() -> dict[str, str]:
    names = {name: key for key, label in TARGETS.items() for name in (label, key) if "*" not in name}
    del names["enhancement"]  # which is then a type
    names |= {short: f"ability.{short}" for short in ABILITIES} | {
        f"{short} check": f"check.{short}" for short in ABILITIES
    }
    for save, name in SAVES.items():
        names |= {f"{word}{end}": f"save.{save}" for word in (save, name) for end in ("", " save", " saving throw")}
    names |= {"saving throw": "save.*", "attacks": "attack", "init": "initiative", "land speed": "speed"}
    return {" ".join(word for word in words(name) if word not in _FILLERS): key for name, key in names.items()}


def read_prerequisites(text: str, library: Library, listed: Mapping[str, str]) -> dict[str, Any]:
    """`listed` has the ids of the table's own feats, by slug. What is not understood is left for the GM to judge."""
    found: dict[str, Any] = {}
    for part in (part.rstrip(".") for part in parts_of(text) if slug(part) != "none"):
        ranks = _RANKS_IN.fullmatch(part.lower())
        match = _NUMBERED.fullmatch(f"{ranks[2]} {ranks[1]}" if ranks else part.lower()[:200])
        name, number = (match[1].strip(), int(match[2])) if match else ("", 0)
        feat_name, choice = split_qualified(part)
        if name in _SCORES:
            found.setdefault("abilities", {})[_SCORES[name]] = number
        elif name in _FIGURES:
            found[_FIGURES[name]] = number
        elif taken := library.classes.match(name.removesuffix(" level")):
            found.setdefault("class_levels", {})[taken.id] = number
        elif skill := library.skills.match(name):
            found.setdefault("ranks", {})[skill.id] = number
        elif feat_id := listed.get(slug(part)) or getattr(library.feats.match(part), "id", ""):
            found.setdefault("feats", []).append({"id": feat_id})
        elif (
            (feat := library.feats.match(feat_name))
            and feat.chooses == "weapon"
            and (arm := library.items.match(choice))
        ):
            found.setdefault("feats", []).append(
                {"id": feat.id, "choice": (arm.weapon and arm.weapon.family) or arm.id}
            )
        else:
            found.setdefault("other", []).append(part)
    return found


def read_levels(text: str, classes: str, library: Library) -> dict[str, int]:
    """Such as "Sor/Wiz 3, Clr 4"; or a bare level, for the `classes` of another column."""
    levels: dict[str, int] = {}
    text = (text or classes).lower()
    if len(text) > 200 or _LEVEL.sub("", text).strip(". "):
        raise MusterError(f'expected levels such as "Sor/Wiz 3, Cleric 4", not "{text[:60]}"')
    for names, level in _LEVEL.findall(text):
        typed = re.split(r"[/,;&]| and ", names.strip() or classes.lower())
        if not (lists := [name.strip(" :=") for name in typed if slug(name)]):
            raise MusterError(f'level {level} needs a class, as in "Wizard {level}", or a column "Class"')
        for name in lists:
            if not (found := library.classes.match(_CLASSES.get(slug(name), name))) or not found.casting:
                raise unknown_name("spellcasting class", name, (each.name for each in library.classes if each.casting))
            levels[found.id] = int(level)
    return levels
