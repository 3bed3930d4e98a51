"""Whether a creature meets what a feat, a class or an option asks, and so which of its feats are in force."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING

from models.content.casing import lowered
from models.content.characters import Feat
from models.content.entry import Benefits, Feature, Pick, Prerequisites
from models.content.library import Library
from models.content.spell_levels import base_caster_level
from models.core.words import counted, listed, ordinal
from models.creature.sources import Source, choice_text, feat_name
from models.creature.tags import tags_of
from models.stats.abilities import Ability
from models.stats.condition import condition_holds

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

HeldFeats = Collection[tuple[str, str]]  # ids with their choices
_ASKING = Source("Prerequisite", Benefits(), "own")  # gives a formula no variables of its own


def unmet(sheet: Sheet, requires: Prerequisites, choice: str = "") -> list[str]:
    """Each prerequisite that the creature lacks, in words."""
    choice = sheet.rulebook.rules.weapon_meant(sheet.library, choice)
    return list(_unmet(sheet, requires, choice, sheet.feats_in_force, sheet.has))


def lapsed_feats(sheet: Sheet) -> dict[str, list[str]]:
    """What each feat that is not in force lacks, by the name of its source.

    SRD: "A character can't use a feat if he or she has lost a prerequisite." Feats come into force one after
    another, so one that rests on a lapsed feat lapses too.
    """
    offered = _taken_from_offers(sheet)
    waiting = [source for source in sheet.sources if source.needs_prerequisites and source not in offered]
    admitted = offered + [source for source in sheet.sources if not source.needs_prerequisites and not source.reason]
    held: set[tuple[str, str]] = set()
    tags: set[str] = set()
    has = partial(sheet.has, given=tags)
    while True:
        held |= held_feats(admitted)
        tags.update(tag for source in admitted if source.gives.tags for tag in tags_of(source))
        lacking = {
            source.name: list(_unmet(sheet, source.gives.requires, source.choice, held, has))
            for source in waiting
            if isinstance(source.gives, Feat)
        }
        if all(lacking.values()):
            return lacking
        admitted = [source for source in waiting if not lacking[source.name]]
        waiting = [source for source in waiting if lacking[source.name]]


def _taken_from_offers(sheet: Sheet) -> list[Source]:
    """A feat that a choice not yet made would grant, as a monk's bonus feats are, answers that choice."""
    taken = {s.gives.id: s for s in sheet.sources if s.needs_prerequisites and isinstance(s.gives, Feat)}
    found = []
    for source in sheet.sources if taken else ():
        feature = source.gives
        if isinstance(feature, Feature) and feature.choice and not sheet.creature.choices.get(feature.choice):
            options = sheet.library.options_in(feature.options or feature.choice)
            offers = [pick.id for option in options if len(option.grants) == 1 for pick in option.grants]
            if len(offers) == len(options) and (feat_id := next((name for name in offers if name in taken), None)):
                found.append(taken.pop(feat_id))
    return found


def held_feats(sources: list[Source]) -> set[tuple[str, str]]:
    return {(source.gives.id, source.choice) for source in sources if isinstance(source.gives, Feat)}


def _unmet(
    sheet: Sheet, requires: Prerequisites, choice: str, held: HeldFeats, has: Callable[[str], bool]
) -> Iterator[str]:
    library = sheet.library
    for ability, least in abilities_needed(requires, choice).items():
        if (sheet.score(ability) or 0) < least:
            yield f"{ability.title()} {least}"
    if requires.bab and sheet.stat("bab").total < requires.bab:
        yield f"base attack +{requires.bab}"
    if sheet.level < requires.level:
        yield f"character level {requires.level}"
    if requires.caster_level and all(
        base_caster_level(c.casting, c.level) < requires.caster_level for c in sheet.casters
    ):
        yield f"caster level {requires.caster_level}"
    for class_id, least in requires.class_levels.items():
        if sheet.class_levels.get(class_id, 0) < least:
            yield f"{lowered(library.classes[class_id].name, library)} level {least}"
    for skill_id, least in requires.ranks.items():
        if lacking := sheet.rulebook.rules.skill_list.lacks(sheet, library.skills[skill_id], least):
            yield lacking
    for pick in requires.feats:
        if not _holds(pick, choice, held):
            wanted = pick.choice.replace("{choice}", choice)
            yield listed((feat_name(library.feats[name], wanted, library) for name in pick.id.split("|")), "or")
    for kinds, least in requires.feat_counts.items():
        if sum(library.feats[feat_id].is_among(kinds) for feat_id, _ in held) < least:
            yield _feats_text(kinds, least, library)
    for formula, text in requires.formulas.items():
        if not sheet.modifiers.value(formula, _ASKING):
            yield text
    for tradition, least in requires.spells.items():
        if not any(
            tradition in ("any", c.casting.tradition) and max(c.table, default=-1) >= least for c in sheet.casters
        ):
            yield f"{ordinal(least)}-level {'' if tradition == 'any' else tradition + ' '}spells"
    for asked in requires.conditions.items():
        condition, text = sheet.rulebook.rules.asked(sheet, *asked)
        if not condition_holds(condition.replace("{choice}", choice or "?"), has):
            yield text.replace("{choice}", choice_text(choice, library))


def abilities_needed(requires: Prerequisites, choice: str) -> dict[Ability, int]:
    return requires.abilities | requires.abilities_for.get(choice, {})


def computed_texts(requires: Prerequisites, library: Library) -> Iterator[str]:
    """In words: the scores that single choices need, the counts of feats, and the formulas."""
    for choice, scores in requires.abilities_for.items():
        yield from (f"{name.title()} {least} for {choice_text(choice, library)}" for name, least in scores.items())
    yield from (_feats_text(kinds, least, library) for kinds, least in requires.feat_counts.items())
    yield from requires.formulas.values()


def _feats_text(kinds: str, number: int, library: Library) -> str:
    names = (library.feats[kind].name if kind in library.feats else kind for kind in kinds.split("|"))
    return counted(number, f"{listed(names, 'or')} feat")


def _holds(pick: Pick, choice: str, held: HeldFeats) -> bool:
    wanted, ids = pick.choice.replace("{choice}", choice).lower(), pick.id.split("|")
    return any(feat_id in ids and wanted in ("", chosen.lower()) for feat_id, chosen in held)
