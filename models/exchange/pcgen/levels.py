"""Levels and racial Hit Dice with their rolls, and ability scores with their increases."""

from typing import Any, cast

from models.advancement.history import INCREASE_EVERY
from models.content.bounds import HIT_DICE
from models.content.characters import Casting, CharacterClass
from models.core import limits
from models.core.errors import MusterError
from models.core.names import slug
from models.exchange.pcgen.ancestry import read_race
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.item_names import find_weapon
from models.exchange.pcgen.skills import class_skills
from models.exchange.pcgen.spells import is_prepared
from models.exchange.pcgen.syntax import Tags, read_number, tidy
from models.stats.abilities import ABILITIES, Ability

_DICE = (4, 6, 8, 10, 12, 100)
_MOST_WEAPONS = 200
_MOST_SCORE = 999
_MOST_SPELL_LEVEL = 9

Level = tuple[str, Tags]  # the name of the class, and the line


def read_levels(draft: Draft) -> dict[str, CharacterClass]:
    """The classes, by the slug of the file's name for each."""
    taken = _taken(draft)
    racial = [level for level in taken if _racial_type(draft, level[0])]
    others = [level for level in taken if not _racial_type(draft, level[0])]
    if len(others) > limits.LEVELS or len(racial) > HIT_DICE:
        raise MusterError(f"a character can have {limits.LEVELS} levels and {HIT_DICE} racial Hit Dice at most")
    race = read_race(draft, _racial_type(draft, racial[0][0]) if racial else "", len(racial))
    if not taken and not race.hit_dice:
        raise MusterError("the character has no levels; give it one in PCGen, or see that the file is whole")
    if unlisted := max(0, race.hit_dice - len(racial)):
        draft.assume(f"The file lacks {unlisted} of the race's {race.hit_dice} Hit Dice; they get the usual roll.")
    classes: dict[str, CharacterClass] = {}
    for name, _ in others:
        if slug(name) not in classes:
            lines = [line for other, line in others if slug(other) == slug(name)]
            classes[slug(name)] = draft.library.classes.match(name) or _unknown_class(draft, name, lines)
    lines = [*(line for _, line in racial), *[Tags(0)] * unlisted, *(line for _, line in others)]
    draft.set(
        race=race.id,
        extra_hit_dice=max(0, len(racial) - race.hit_dice),
        levels=tuple(classes[slug(name)].id for name, _ in others),
        rolls=tuple(map(_roll, lines)),
    )
    if unrolled := [line.line for line in lines if line.line and not _roll(line)]:
        draft.assume(f"Levels with no hit points in the file ({len(unrolled)}) get the usual roll.", unrolled[0])
    _read_scores(draft, [line for level, line in enumerate(lines, 1) if _raises_a_score(level, race.hit_dice)])
    return classes


def _raises_a_score(level: int, born_with: int) -> bool:
    return level > born_with and level % INCREASE_EVERY == 0


def _roll(line: Tags) -> int:
    return int(line.number("HITPOINTS", most=_DICE[-1]))


def _taken(draft: Draft) -> list[Level]:
    """In the order taken. A level that only its class's own line counts comes last."""
    taken = [(tidy(line.head.partition("=")[0]), line) for line in draft.document.lines("CLASSABILITIESLEVEL")]
    for line in draft.document.lines("CLASS"):
        listed = sum(slug(name) == slug(line.head) for name, _ in taken)
        taken += [(line.head, Tags(line.line))] * (int(line.number("LEVEL", most=HIT_DICE)) - listed)
        if len(taken) > limits.LEVELS + HIT_DICE:
            break
    return taken


def _racial_type(draft: Draft, name: str) -> str:
    """PCGen keeps racial Hit Dice as a class named for the type: "Giant", "Dragon (Red)"."""
    found = draft.library.types.match(name.replace("~", "(").partition("(")[0])
    return found.id if found and not draft.library.classes.match(name) else ""


def _unknown_class(draft: Draft, name: str, levels: list[Tags]) -> CharacterClass:
    line = next((line for line in draft.document.lines("CLASS") if slug(line.head) == slug(name)), levels[0])
    die = next(die for die in _DICE if die >= max(map(_roll, levels)))
    fields: dict[str, Any] = {"hit_die": die, "attack": "poor", "class_skills": class_skills(draft, name)}
    fields["tags"] = _proficiencies(draft)
    spells = [spell for spell in draft.document.lines("SPELLNAME") if slug(spell.text("CLASS")) == slug(name)]
    if spells:
        ability = line.text("SPELLBASE").lower()
        counts = [str(int(read_number(count) or 0) % 100) for count in line.text("CANCASTPERDAY").split(",")]
        fields["casting"] = Casting(
            ability=ability if ability in ABILITIES else "int",
            method="spellbook" if any(is_prepared(draft, spell) for spell in spells) else "spontaneous",
            slots=(" ".join(counts[: _MOST_SPELL_LEVEL + 1]),) * len(levels),
        )
    kept = (
        "with its levels, hit points, skills, weapons and spells. The file does not give its attack bonus, saves, "
        "armor or features, so it has the poorest and none until you edit it"
    )
    return draft.placeholder(CharacterClass, name, line.line, kept, **fields)


def _proficiencies(draft: Draft) -> tuple[str, ...]:
    """The file lists the character's weapons from all sources together, and no armor."""
    lists = (inner for line in draft.document.lines("WEAPONPROF") for inner in line.lists("WEAPONPROF"))
    names = list(dict.fromkeys(tidy(name) for inner in lists for name in inner.all("WEAPON")))[:_MOST_WEAPONS]
    return tuple(dict.fromkeys(f"proficient:{found}" for name in names if (found := find_weapon(name, draft.library))))


def _read_scores(draft: Draft, raising: list[Tags]) -> None:
    """The file's scores include the increases, which Muster keeps apart."""
    scores: dict[Ability, int] = {}
    for line in draft.document.lines("STAT"):
        if line.head.lower() in ABILITIES:
            scores[cast(Ability, line.head.lower())] = int(line.number("SCORE", 10, most=_MOST_SCORE))
        else:
            draft.set_aside(f"{line.head} {tidy(line.text('SCORE'))}", line.line)
    if missing := [name for ability, name in ABILITIES.items() if ability not in scores]:
        draft.assume(f"The file gives no {', '.join(missing)}: taken as 10.")
    scores = {ability: scores.get(ability, 10) for ability in ABILITIES}
    best = max(scores, key=lambda ability: scores[ability])
    logged = [_logged_increase(line) for line in raising]
    if None in logged:
        draft.assume(
            f"The file does not say which score every fourth level raised: taken as {ABILITIES[best]}, the highest. "
            "The scores are the same either way."
        )
    increases = tuple(ability or best for ability in logged)
    draft.set(abilities={a: score - increases.count(a) for a, score in scores.items()}, increases=increases)


def _logged_increase(line: Tags) -> Ability | None:
    """Edits by hand are logged in the same way, and can be of any size."""
    changes = (change.lower().partition("=") for change in (*line.all("PRESTAT"), *line.all("POSTSTAT")))
    raised = [name.strip() for name, _, amount in changes if read_number(amount) == 1]
    return next((name for name in raised if name in ABILITIES), None)
