"""Gathering a creature's sources: race, classes, feats, skills, gear, effects and its own modifiers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.casing import lowered
from models.content.creatures import Template
from models.content.entry import Benefits, Entry
from models.content.magic import Status
from models.creature.forms import is_kept, learned
from models.creature.gear_sources import gear_sources
from models.creature.sources import Source, bearing_item, expanded, feat_name, reached, usual_level
from models.creature.suppression import with_suppressed
from models.creature.wards import worn_down
from models.stats.condition import parse_condition

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

SYNERGY_RANKS = 5
_Terms = dict[tuple[str, str], tuple[str, bool]]  # by feat and choice: its condition, and whether it was chosen


def standing_sources(sheet: Sheet) -> list[Source]:
    """Those that no situation changes, short of another form."""
    own = Source("Own modifier", Benefits(modifiers=sheet.creature.modifiers, pools=sheet.creature.pools), "own")
    return [*_of_birth(sheet), *_of_classes(sheet), *gear_sources(sheet), *_of_skills(sheet), own]


def gather(sheet: Sheet) -> list[Source]:
    standing = with_suppressed(sheet, sheet.standing_sources) if sheet.suppression else sheet.standing_sources
    sources = [*standing, *_of_effects(sheet)]
    sources += list(_of_feats(sheet, sources))
    for read in sheet.rulebook.rules.readings:
        sources = read(sheet, sources)
    return sources


def _of_birth(sheet: Sheet) -> Iterator[Source]:
    shape, form, level = sheet.own_shape, sheet.form, max(1, sheet.level)
    seen = set()
    for source in _of_nature(sheet, level):
        if source.name in seen and getattr(source.gives, "category", "") == "sense":
            continue
        seen.add(source.name)
        if form and not is_kept(source.gives, form) and not _outlasts_form(sheet, source):
            yield replace(source, reason=f"lost in {lowered(form.name, sheet.library)}")
            source = replace(source, gives=learned(source.gives))
        elif form and source.gives.attacks:
            source = replace(source, gives=replace(source.gives, attacks=()))
        yield source
    yield from (Source(trait.name, trait, "race", reason=reason) for trait, reason in shape.lost)
    if form:
        yield from expanded(sheet, Source(form.name, sheet.body, "race"), sheet.body, level)
    yield from (Source(layer.name, Benefits(modifiers=layer.modifiers), "race") for layer in sheet.shape.layers)
    for template, bond_level in shape.templates:
        if template.bond:
            yield from _of_bond(sheet, template, bond_level)


def _of_nature(sheet: Sheet, level: int) -> Iterator[Source]:
    """The traits of its types, its race and its templates, in its own form."""
    shape = sheet.own_shape
    entries: list[Entry] = [sheet.library.types[name] for name in shape.traits]
    if not shape.body.hit_dice:  # with class levels alone, it has its class's proficiencies
        entries = [replace(entry, tags=tuple(t for t in entry.tags if "proficient:" not in t)) for entry in entries]
    racial = {"class_level": shape.body.hit_dice or level}  # class levels do not raise the DC of a monster's poison
    for entry in (*entries, shape.body):
        yield from expanded(sheet, Source(entry.name, entry, "race", racial), entry, level)
    for template in (template for template, _ in shape.templates if not template.bond):
        source = Source(template.name, template, "race", {"class_level": shape.body.hit_dice})
        yield from expanded(sheet, source, _fitting(sheet, template), level)


def _outlasts_form(sheet: Sheet, source: Source) -> bool:
    """One that keeps its type keeps that type's traits, though it has the senses of no other body."""
    own = sheet.library.types[sheet.own_shape.body.type]
    of_type = source.name == own.name or source.gives in own.features
    return of_type and sheet.body.type == own.id and getattr(source.gives, "category", "") != "sense"


def _fitting(sheet: Sheet, template: Template) -> Template:
    """Without the features that are for another kind of creature."""
    unfit = [
        feature
        for feature in template.features
        for clause in parse_condition(feature.when)
        if all(atom.kind == "is" for atom in clause.atoms) and not clause.holds(sheet.has)
    ]
    return replace(template, features=tuple(f for f in template.features if f not in unfit)) if unfit else template


def _of_bond(sheet: Sheet, template: Template, level: int) -> Iterator[Source]:
    source = Source(template.name, template, "race", {"class_level": level})
    yield from expanded(sheet, source, _fitting(sheet, template), level)
    if sheet.master and template.bond and "skills" in template.bond.shares:
        trained = (skill.id for skill in sheet.library.skills if skill.trained_only and not skill.specialties)
        yield replace(source, gives=Benefits(tags=tuple(f"untrained:{name}" for name in trained if sheet.ranks(name))))


def _of_classes(sheet: Sheet) -> Iterator[Source]:
    for class_id, level in sheet.class_levels.items():
        entry = sheet.library.classes[class_id]
        variables = {"class_level": level}
        swaps = [swap for swap in sheet.creature.swaps if swap.character_class == class_id]
        given_up = {swap.feature for swap in swaps}
        kept = replace(entry, features=tuple(f for f in entry.features if f.name not in given_up)) if swaps else entry
        yield from expanded(sheet, Source(entry.name, entry, "class", variables), kept, level)
        for swap in swaps:
            if any(feature.name == swap.feature and reached(feature, level) for feature in entry.features):
                option = sheet.library.options[swap.option]
                yield from expanded(sheet, Source(option.name, option, "class", variables), option, level)


def _of_feats(sheet: Sheet, granting: list[Source]) -> Iterator[Source]:
    library, taken = sheet.library, sheet.shape.creature.feats
    granted = [(pick, s) for s in granting if not s.reason for pick in s.gives.grants]
    times = Counter([(feat.id, feat.choice) for feat in taken] + [(pick.id, pick.choice) for pick, _ in granted])
    # A feat that is both taken and granted counts once, on whichever terms ask least.
    terms = {(pick.id, pick.choice.replace("{choice}", s.choice)): (s.when, False) for pick, s in granted}
    for feat in taken:
        key = feat.id, feat.choice
        if terms.get(key) != ("", False):
            terms[key] = "", not feat.reason
    for (feat_id, choice), (when, chosen) in _as_meant(sheet, terms).items():
        entry = library.feats[feat_id]
        variables = {"times": max(1, times[feat_id, choice]) if entry.stacks else 1}
        name = feat_name(entry, choice, library)
        yield Source(name, entry, "feat", variables, choice, when=when, needs_prerequisites=chosen)


def _as_meant(sheet: Sheet, terms: _Terms) -> _Terms:
    """Feats chosen for weapons that the rules count as one weapon are one feat, on the terms that ask least."""
    meant: _Terms = {}
    for (feat_id, choice), asked in terms.items():
        if choice and sheet.library.feats[feat_id].chooses == "weapon":
            choice = sheet.rulebook.rules.weapon_meant(sheet.library, choice)
        meant[feat_id, choice] = min(asked, meant.get((feat_id, choice), asked))
    return meant


def _of_skills(sheet: Sheet) -> Iterator[Source]:
    skill_list = sheet.rulebook.rules.skill_list
    for skill in sheet.library.skills.by_id.values():  # one that is merged into another is not offered, and still gives
        if skill.modifiers and not skill.retired:
            yield Source(skill.name, skill, "skill")
        if skill.synergies and not skill.retired and sheet.ranks(skill.id) >= SYNERGY_RANKS:
            gives = Benefits(modifiers=tuple(skill_list.synergies(skill)))
            yield Source(f"{skill_list.shown_as(skill)} synergy", gives, "skill")


def _of_effects(sheet: Sheet) -> Iterator[Source]:
    lasting = [(effect, worn_down(sheet.library.lasting(effect.entry), effect)) for effect in sheet.effects_in_force]
    superseded = {loser: entry.name for e, entry in lasting for loser in entry.supersedes if e in sheet.effects_at_work}
    for effect, entry in lasting:
        level = effect.level or usual_level(sheet, entry)
        source = Source(
            entry.name,
            entry,
            "effect",
            {"caster_level": level, "amount": level, "rolled": effect.rolled},
            effect.choice or next(iter(entry.options), ""),
            on=bearing_item(sheet, effect, entry),
            when=entry.needs if isinstance(entry, Status) and entry.category == "situation" else "",
            reason=f"{superseded[entry.id]} overrides it" if entry.id in superseded else "",
        )
        if reason := sheet.suppression.of_effect(effect, sheet.library):
            source = replace(source, reason=reason, suppressed=True)
        yield from expanded(sheet, source, entry, level or 1)
