"""What one creature's attack finds open in another: whether it is seen, flanked, denied its Dex, or hard to hit."""

from collections.abc import Iterator

from models.core.names import words
from models.creature.sheet import Sheet
from models.creature.situation import ALIGNMENT_WORDS, Assumed, Situation
from models.encounter.checks import without
from models.stats.breakdown import Breakdown, Line

SNEAK_ATTACK = "sneak-attack"  # the situation that Muster assumes by itself
CONCEALMENT = "concealment"
INCORPOREAL_MISS = 50


def natures(sheet: Sheet) -> tuple[str, ...]:
    """The `vs:` tags that hold for whoever faces this creature."""
    body = sheet.body
    kind = body.type.replace("-", " ")
    found = [kind, *body.subtypes, *(word for word in words(sheet.shape.alignment) if word in ALIGNMENT_WORDS)]
    found += [f"{subtype} {kind}" for subtype in body.subtypes]
    found += [f"non{word}" for word in ("good", "evil") if word not in found]  # whom a smite does nothing to
    found += ["incorporeal"] * is_incorporeal(sheet)
    return tuple(dict.fromkeys(f"vs:{nature.lower()}" for nature in found))


def is_incorporeal(sheet: Sheet) -> bool:
    return sheet.has("is:incorporeal") or sheet.has("has:immune:nonmagical attacks")


def is_unseen(sheet: Sheet, by: Sheet) -> bool:
    if by.has("has:blindsight"):
        return False
    return by.has("has:blind") or (sheet.has("has:invisible") and not by.has("has:sees-invisible"))


def is_denied_dex(defender: Sheet, attacker: Sheet, melee: bool) -> bool:
    """SRD, "Uncanny Dodge" and "Blind-Fight": either keeps Dex against an attacker who is not seen."""
    if defender.has("has:loses-dex") or defender.load.burden.loses_dex:
        return True
    if defender.has("has:uncanny-dodge"):
        return False
    unseen = is_unseen(attacker, defender) and not (melee and defender.has("has:blind-fight"))
    return unseen or defender.has("has:flat-footed")


def as_met_by(defender: Sheet, attacker: Sheet, to_hit: Breakdown, melee: bool) -> Breakdown:
    """SRD, "Invisible" and "Blind-Fight": the +2 is only against one who goes by sight, and is at a loss without it."""
    if not attacker.has("has:invisible"):
        return to_hit
    heedless = defender.has("has:blind") or (melee and defender.has("has:blind-fight"))
    if is_unseen(attacker, defender) and not heedless:
        return to_hit
    return without(to_hit, parts_from(attacker, "invisible", to_hit), "it is no help against this foe")


def parts_from(sheet: Sheet, tag: str, found: Breakdown) -> list[Line]:
    """Those that come from whatever has this tag."""
    givers = (source for source in sheet.sources_in_force if tag in source.gives.tags)
    names = {modifier.source or source.name for source in givers for modifier in source.gives.modifiers}
    return [part for part in found.parts if part.source in names]


def can_flank(attacker: Sheet, defender: Sheet) -> bool:
    """SRD, "Improved Uncanny Dodge": only a rogue of four more levels can."""
    if defender.has("has:immune:flanking"):
        return False
    wary = _levels_that_give(defender, "uncanny-dodge")
    if not defender.has("has:improved-uncanny-dodge") and len(wary) < 2:
        return True
    return sum(_levels_that_give(attacker, "sneak-attack")) >= sum(wary or [defender.level]) + 4


def _levels_that_give(sheet: Sheet, tag: str) -> list[int]:
    givers = (source for source in sheet.sources_in_force if source.origin == "class" and tag in source.gives.tags)
    return [source.variables.get("class_level", 0) for source in givers]


def attacker_situation(attacker: Sheet, defender: Sheet, given: Situation, melee: bool) -> Situation:
    """What the GM gave, less what cannot hold against this defender, and with what follows from it."""
    assumed = [each for each in given.assumed if each.entry != "flanking" or can_flank(attacker, defender)]
    facing = attacker.under(Situation(given.tags, tuple(assumed)))
    far = facing.has("when:long range") or facing.has("when:beyond 30 ft")
    near = melee or facing.has("when:within 30 ft") or not far
    if attacker.has("has:sneak-attack") and near and is_denied_dex(defender, attacker, melee):
        assumed.append(Assumed(SNEAK_ATTACK))
    return Situation(natures(defender)) + Situation(given.tags, tuple(dict.fromkeys(assumed)))


def fortification(sheet: Sheet) -> int:
    return min(100, max(0, sheet.stat("special.fortification").total))


def miss_chances(attacker: Sheet, defender: Sheet, counts: frozenset[str], melee: bool) -> Iterator[tuple[str, int]]:
    """Concealment does not stack. SRD, "Blind-Fight": in melee, a miss by it is rolled again."""
    percent = max(50 * is_unseen(defender, attacker), _hiding(defender, attacker))
    if percent > 0 and not attacker.has("has:blindsight"):
        percent = min(percent, 100)
        yield CONCEALMENT, percent * percent // 100 if melee and attacker.has("has:blind-fight") else percent
    if is_incorporeal(defender) and "magic" in counts and "ghost touch" not in counts:
        yield "incorporeality", INCORPOREAL_MISS


def _hiding(defender: Sheet, attacker: Sheet) -> int:
    """Its miss chance, without what it owes to invisibility if the attacker sees through that."""
    if not (defender.has("has:invisible") and attacker.has("has:sees-invisible")):
        return defender.stat("miss_chance").total
    effects = (e for e in defender.effects if "invisible" not in defender.library.lasting(e.entry).tags)
    seen = defender.but(effects=effects)
    return 0 if seen.has("has:invisible") else seen.stat("miss_chance").total
