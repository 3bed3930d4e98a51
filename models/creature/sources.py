"""Gathering everything that gives a creature something: race, classes, feats, gear, effects and its own modifiers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.characters import Feat
from models.content.creatures import Template
from models.content.entry import Benefits, Entry, Feature
from models.content.library import Library
from models.content.magic import Lasting, Spell, Status
from models.content.spell_levels import base_caster_level, least_casting, level_for
from models.core.words import listed
from models.creature.creature import Effect
from models.creature.forms import is_kept, learned
from models.creature.melding import WILD, Melded
from models.creature.suppression import with_suppressed
from models.creature.wards import worn_down
from models.gear.gear import Gear
from models.gear.inventory import Holding, Inventory
from models.stats.condition import parse_condition
from models.stats.modifier import BonusType, Modifier, Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

Origin = Literal["race", "class", "feat", "skill", "item", "effect", "own"]
UNARMED = "unarmed-strike"
NO_ARMOR = "no armor"  # what a spell on armor lies on when there is only clothing
SYNERGY_RANKS = 5
_Terms = dict[tuple[str, str], tuple[str, bool]]  # by feat and choice: its condition, and whether it was chosen


class Source(Struct, frozen=True):
    name: str
    gives: Benefits
    origin: Origin
    variables: dict[str, int] = {}
    choice: str = ""  # stands for "{choice}"
    on: str = ""  # the item to which its effects on attacks and enhancement are confined
    when: str = ""  # a condition on all that it gives
    reason: str = ""  # why it gives nothing at present
    needs_prerequisites: bool = False  # a feat that was chosen, not granted
    item: str = ""  # the item that it comes from
    end: Literal["", "first", "other"] = ""  # of the double weapon that it is `on`, where that is settled
    suppressed: bool = False  # its `reason` holds even for a weapon that is drawn


def standing_sources(sheet: Sheet) -> list[Source]:
    """Those that no situation changes, short of another form."""
    own = Source("Own modifier", Benefits(modifiers=sheet.creature.modifiers, pools=sheet.creature.pools), "own")
    return [*_of_birth(sheet), *_of_classes(sheet), *_of_gear(sheet), *_of_skills(sheet), own]


def gather(sheet: Sheet) -> list[Source]:
    standing = with_suppressed(sheet, sheet.standing_sources) if sheet.suppression else sheet.standing_sources
    sources = [*standing, *_of_effects(sheet)]
    sources += list(_of_feats(sheet, sources))
    for read in sheet.rulebook.rules.readings:
        sources = read(sheet, sources)
    return sources


def choice_text(choice: str, library: Library) -> str:
    """A feat's choice as people read it: a weapon's or skill's id becomes its name."""
    entry = library.items.by_id.get(choice) or library.skills.by_id.get(choice)
    return entry.name.lower() if entry else choice


def feat_name(feat: Feat, choice: str, library: Library) -> str:
    return f"{feat.name} ({choice_text(choice, library)})" if choice else feat.name


def reached(feature: Feature, level: int) -> int:
    return sum(level >= at for at in feature.levels)


def _expanded(sheet: Sheet, source: Source, entry: Entry, level: int, within: tuple[str, ...] = ()) -> Iterator[Source]:
    """An entry's own source, then its features that this level reaches, then the options picked for those."""
    yield source
    picked: dict[str, Counter[str]] = {}
    for feature in entry.features:
        if times := reached(feature, level):
            when = ", ".join(filter(None, (source.when, feature.when)))
            variables = source.variables | {"times": times}
            yield replace(source, name=feature.name, gives=feature, variables=variables, when=when)
            if feature.choice:
                picks = sheet.creature.choices.get(feature.choice, ())
                picked.setdefault(feature.options or feature.choice, Counter()).update(picks[:times])
    for group, counts in picked.items():
        for option_id, times in counts.items():
            if option_id not in within:
                option = sheet.library.option(option_id, group)
                chosen = replace(source, name=option.name, gives=option, variables=source.variables | {"times": times})
                yield from _expanded(sheet, chosen, option, level, (*within, option_id))


def _of_birth(sheet: Sheet) -> Iterator[Source]:
    shape, form, level = sheet.own_shape, sheet.form, max(1, sheet.level)
    seen = set()
    for source in _of_nature(sheet, level):
        if source.name in seen and getattr(source.gives, "category", "") == "sense":
            continue
        seen.add(source.name)
        if form and not is_kept(source.gives, form) and not _outlasts_form(sheet, source):
            yield replace(source, reason=f"lost in {form.name.lower()}")
            source = replace(source, gives=learned(source.gives))
        elif form and source.gives.attacks:
            source = replace(source, gives=replace(source.gives, attacks=()))
        yield source
    yield from (Source(trait.name, trait, "race", reason=reason) for trait, reason in shape.lost)
    if form:
        yield from _expanded(sheet, Source(form.name, sheet.body, "race"), sheet.body, level)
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
        yield from _expanded(sheet, Source(entry.name, entry, "race", racial), entry, level)
    for template in (template for template, _ in shape.templates if not template.bond):
        source = Source(template.name, template, "race", {"class_level": shape.body.hit_dice})
        yield from _expanded(sheet, source, _fitting(sheet, template), level)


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
    yield from _expanded(sheet, source, _fitting(sheet, template), level)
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
        yield from _expanded(sheet, Source(entry.name, entry, "class", variables), kept, level)
        for swap in swaps:
            if any(feature.name == swap.feature and reached(feature, level) for feature in entry.features):
                option = sheet.library.options[swap.option]
                yield from _expanded(sheet, Source(option.name, option, "class", variables), option, level)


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


def _of_gear(sheet: Sheet) -> Iterator[Source]:
    fitted = sheet.fitted
    if not isinstance(fitted, Melded):
        yield from _of_inventory(sheet, fitted)
        return
    reason = "melded into the form"
    yield from (replace(source, reason=reason) for source in _of_inventory(sheet, fitted.before) if not source.reason)
    for holding in fitted.before.protection:
        gear = holding.gear
        bonus = (gear.armor.bonus if gear.armor else 0) + gear.enhancement
        given = Benefits(modifiers=(Modifier("ac", BonusType.SHIELD if gear.is_shield else BonusType.ARMOR, bonus),))
        wild = sheet.form and WILD in sheet.form.entry.tags and any(WILD in p.tags for p, _ in gear.properties)
        yield Source(holding.name, given, "item", reason="" if wild else reason)


def _of_inventory(sheet: Sheet, inventory: Inventory) -> Iterator[Source]:
    crowded = crowded_out(sheet)
    for holding in inventory:
        gear, kind = holding.gear, holding.gear.kind
        wielded = (gear.weapon is not None and gear.armor is None) or gear.ordinary.ammunition
        if (
            holding.item.broken
            or not holding.carried
            or not (holding.in_use or kind.works_carried or kind.slot or wielded)
        ):
            continue
        reason = crowded.get(holding.item.id, "")
        if not holding.in_use and not kind.works_carried:
            reason = "not in hand" if wielded else "not worn"
        elif (kind.slot and holding.in_hand and not gear.weapon and not gear.armor) or (
            gear.armor and holding not in inventory.protection
        ):
            reason = "not worn"
        caster_level = kind.magic.caster_level if kind.magic else 0
        # What a shield or a suit of armor does to attacks, it does to all of them.
        source = Source(holding.name, kind, "item", {"caster_level": caster_level}, reason=reason, item=holding.item.id)
        source = replace(source, on=holding.item.id) if wielded else source
        yield from _expanded(sheet, source, kind, max(1, sheet.level))
        if gear.ordinary is not kind:
            yield replace(source, gives=gear.ordinary)
        if gear.other and gear.armor:
            yield from _of_make(gear.other, replace(source, on=holding.item.id))
        elif gear.other and gear.design.other:
            yield from _of_make(gear.other, replace(source, end="other"))
            source = replace(source, end="first")
        yield from _of_make(gear, source)


def _of_make(gear: Gear, source: Source) -> Iterator[Source]:
    for found, choice in gear.properties:
        yield replace(source, name=found.name.removesuffix(" (armor)"), gives=found, choice=choice)
    if material := gear.material:
        if not gear.armor:
            yield replace(source, name=material.name, gives=material)
        elif reduction := material.reduction.get(gear.form):
            yield replace(
                source, gives=Benefits(modifiers=(Modifier("dr.none", BonusType.UNTYPED, reduction, Op.FLOOR),))
            )


def crowded_out(sheet: Sheet) -> dict[str, str]:
    """The worn items for which the body has no place left, and why. The costliest keep their places."""
    wearing: dict[str, list[Holding]] = {}
    for holding in sheet.fitted.top:
        slot = holding.gear.kind.slot
        if slot not in ("", "free") and holding.gear.kind.magic and holding.in_use and not holding.gear.armor:
            wearing.setdefault(slot, []).append(holding)
    crowded = {}
    for place, worn in wearing.items():
        worn.sort(key=lambda holding: -holding.gear.kind.price)
        further = place == "ring" and any(h.in_use and h.gear.has_tag("third-ring") for h in sheet.fitted.top)
        places = (2 if place == "ring" else 1) + further
        for holding in worn[places:]:
            crowded[holding.item.id] = f"the {place} slot is taken by {listed(h.name for h in worn[:places])}"
    return crowded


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
        yield from _expanded(sheet, source, entry, level or 1)


def usual_level(sheet: Sheet, entry: Lasting) -> int:
    """A spell's caster level when none is given: the creature's own if the spell is on its list, else the least."""
    if not isinstance(entry, Spell):
        return 0
    own = (
        base_caster_level(caster.casting, caster.level)
        for caster in sheet.casters
        if level_for(entry, caster.character_class) in caster.table
    )
    return max([least_casting(entry, sheet.library)[1], *own])


def bearing_item(sheet: Sheet, effect: Effect, entry: Lasting) -> str:
    """The item that a spell on a weapon or armor lies on: the one named, or else the one in use."""
    if not entry.on or effect.on:
        return effect.on or ""
    if entry.on == "weapon":
        weapons = [h for h in sheet.fitted.top if h.in_hand and h.gear.weapon and not h.gear.armor]
        return min(weapons, key=lambda h: h.item.use == "off hand").item.id if weapons else UNARMED
    worn = sheet.fitted.shields if entry.on == "shield" else sheet.fitted.suits
    return worn[0].item.id if worn else NO_ARMOR
