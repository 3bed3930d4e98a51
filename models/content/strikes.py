"""Reading the parts of a special attack that are text, and the strikes that a spell's printed lines imply."""

import re
from collections.abc import Callable

from models.content.entry import DamageRoll, Result, SpecialAttack
from models.content.magic import Healing, Spell
from models.core.clock import duration, parse_span
from models.core.dice import Dice, parse_dice
from models.stats.abilities import SAVES, Save
from models.stats.targets import OPEN_VARIABLES

NOTHING = Result()
PERMANENT = "permanent"
_ROLLED = re.compile(r"\b(\d{0,3}d\d{1,3}(?:[+-]\d{1,3}(?=\s+[a-z]))?)(?:\s*[x×]\s*(\d{1,3}))?", re.IGNORECASE)
_SUBJECTS = re.compile(r"\b(creature|humanoid|animal|undead|outsider|spellcaster|person|target)s?\b", re.IGNORECASE)
_AREAS = re.compile(r"radius|sphere|burst|spread|cone|emanation|summoned|\bray\b|^all\b|^every|^several", re.IGNORECASE)


def is_key(dc: int | str) -> bool:
    """Whether a DC names a number of the sheet, and is no formula."""
    found = re.fullmatch(r"([a-z_]+)\.[\w.]+", str(dc))
    return bool(found and found[1] not in OPEN_VARIABLES)


def rounds_in(span: str, level: int, roll: Callable[[Dice], int]) -> int | None:
    """The rounds in "1d4+1 rounds", "1d4x10 minutes" or "1 round/level"; None if it has no set end."""
    return duration(_ROLLED.sub(lambda m: str(max(0, roll(parse_dice(m[1]))) * int(m[2] or 1)), span), level)


def check_span(span: str) -> None:
    if span and span.lower() != PERMANENT:
        parse_span(_ROLLED.sub(lambda m: str(parse_dice(m[1]).count * int(m[2] or 1)), span))


def named_save(text: str) -> Save | None:
    """The save that a spell's line begins with."""
    return next((save for save, name in SAVES.items() if text.lower().startswith(name.lower())), None)


def lasts_at_all(spell: Spell) -> bool:
    """An instantaneous spell leaves nothing behind, unless it changes numbers for good, as feeblemind does."""
    instant = spell.duration.lower().startswith("instantaneous") and spell.rounds is None
    return not instant or bool(spell.modifiers)


def strikes_of(spell: Spell) -> tuple[SpecialAttack, ...]:
    """Its own; or else, if a save negates it and it is meant for foes, one that lays it on those who fail."""
    first, save = re.split("[;,]", spell.save.lower())[0], named_save(spell.save)
    if spell.strikes or spell.healing or not save or "negates" not in first or re.search("harmless|object", first):
        return spell.strikes
    failed = Result(effects=(spell.id,)) if lasts_at_all(spell) else Result(note=f"{spell.name} takes effect.")
    return (SpecialAttack(save=save, failed=failed, touch="melee" if spell.range.lower() == "touch" else ""),)


def harm_by_healing(spell: Spell, healing: Healing) -> SpecialAttack:
    """What it is to those whom its energy harms. SRD, "Heal": against undead it acts as harm does."""
    energy = f"{healing.energy} energy"
    return SpecialAttack(
        touch="melee" if spell.range.lower() == "touch" else "",
        area=True,
        descriptors=(energy,),
        save=named_save(spell.save),
        halves="half" in spell.save or "harmless" in spell.save,
        failed=Result(damage=(DamageRoll(dice=healing.dice, bonus=healing.bonus, type=energy),), spares=healing.spares),
    )


def is_targeted(spell: Spell) -> bool:
    """Whether its caster picks out creatures, by its target line; an area or an effect is not aimed at anyone."""
    return bool(_SUBJECTS.search(spell.target)) and not _AREAS.search(spell.target)


def allows_resistance(spell: Spell) -> bool:
    return spell.resistance.lower().startswith("yes")
