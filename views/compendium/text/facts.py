"""The facts at the head of an entry, for each kind."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from models.content.characters import CharacterClass, Domain, Feat, Option, Progression, Skill
from models.content.check import faults
from models.content.creatures import Monster, Race, Template
from models.content.entry import Entry
from models.content.items import Design, ItemKind, Magic, Material, Property
from models.content.library import Library
from models.content.magic import Lasting, Spell, Status
from models.core.money import copper, money_text
from models.core.weight import from_pounds, weight_text
from models.core.words import capitalized, counted, listed, ordinal
from models.encounter.summons import summons_name
from models.gear.labels import statistics
from models.gear.naming import design_name
from models.gear.outfitter import Outfitter
from models.gear.price import cost
from models.gear.rules import GearRules
from models.stats.abilities import ABILITIES, SAVES
from views.compendium.text.benefits import feat_links, modifier_text, prerequisites_text, when_text
from views.compendium.text.formulas import formula_text
from views.compendium.text.markup import Fact, Html, joined, link, link_on, run
from views.compendium.text.strikes import strike_text
from views.compendium.text.templates import template_facts

Facts = Iterator[Fact]


def entry_facts(entry: Entry, library: Library) -> Facts:
    yield "Also called", ", ".join(entry.aliases)
    if isinstance(entry, Feat | CharacterClass | Option | Template):
        yield "Prerequisites", prerequisites_text(entry.requires, library)
    if isinstance(entry, Option):
        yield "Languages", ", ".join(entry.languages)
    for entry_type, facts in _FACTS:
        if isinstance(entry, entry_type):
            yield from facts(entry, library)


def gold_text(gold: Decimal) -> str:
    return money_text(copper(gold)) if gold.is_finite() and gold else ""


def _skills(ids: Iterable[str], library: Library) -> Html:
    return joined(link_on(library.skills, skill_id) for skill_id in ids)


def _lasting_link(entry_id: str, library: Library) -> Html:
    return link_on(library.effects if entry_id in library.effects else library.spells, entry_id)


def _progression(entry: Progression, library: Library) -> Facts:
    yield "Hit Die", f"d{entry.hit_die}"
    yield "Base attack", capitalized(entry.attack)
    yield "Good saves", listed(SAVES[save] for save in entry.good_saves) or "None"
    yield "Skill points", f"{entry.skill_points} + Int modifier"
    yield "Class skills", _skills(entry.class_skills, library)


def _class(entry: CharacterClass, _: Library) -> Facts:
    if casting := entry.casting:
        method = "prepared from a spellbook" if casting.method == "spellbook" else casting.method
        yield "Spells", f"{casting.tradition.title()}, {method}, by {ABILITIES[casting.ability]}"
        if casting.caster_level != "class_level":
            yield "Caster level", capitalized(formula_text(casting.caster_level))
    yield "Starting gold", f"{entry.starting_gold} × 10 gp" if entry.starting_gold else ""


def _skill(entry: Skill, library: Library) -> Facts:
    yield "Key ability", ABILITIES[entry.ability] if entry.ability else "None"
    yield "Untrained", "No" if entry.trained_only else "Yes"
    yield "Check penalty", {0: "", 1: "Applies"}.get(entry.check_penalty, f"Applies ×{entry.check_penalty}")
    yield "Specialty of", link_on(library.skills, entry.family)
    yield "Specialties", joined(link(skill) for skill in library.skills if skill.family == entry.id)
    yield "With 5 ranks", joined((modifier_text(modifier, library) for modifier in entry.synergies), "\n")
    taught = (c for c in library.classes if entry.id in c.class_skills or entry.family in c.class_skills)
    yield "Class skill of", joined(map(link, taught))


def _feat(entry: Feat, library: Library) -> Facts:
    choice = {"": "", "text": "One of your choosing"}.get(entry.chooses, f"One {entry.chooses}")
    yield "Choice", listed((option.replace("-", " ") for option in entry.options), "or") or choice
    yield "Taken again", "Its effects stack" if entry.stacks else ""
    if metamagic := entry.metamagic:
        higher = "Any number of levels" if metamagic.heightens else counted(metamagic.levels, "level")
        yield "Spell slot", f"{higher} higher"
    openings: tuple[Feat | CharacterClass, ...] = (*library.feats, *library.classes)
    yield "Leads to", joined(link(e) for e in openings if any(entry.id in p.id.split("|") for p in e.requires.feats))


def _domain(entry: Domain, library: Library) -> Facts:
    yield "Class skills", _skills(entry.class_skills, library)
    yield from ((ordinal(level), link_on(library.spells, spell)) for level, spell in enumerate(entry.spells, 1))


def _spell(entry: Spell, library: Library) -> Facts:
    lists = (run(link_on(library.classes, name), f" {level}") for name, level in entry.levels.items())
    domains = (run(link(d), f" {d.spells.index(entry.id) + 1}") for d in library.domains if entry.id in d.spells)
    yield "Level", joined((*lists, *domains))
    yield "Components", entry.components
    yield "Cost", joined((gold_text(entry.material_cost), f"{entry.xp_cost:,} XP" if entry.xp_cost else ""))
    yield "Casting time", entry.casting_time
    yield "Range", entry.range
    yield "Target or area", entry.target
    yield "Saving throw", entry.save
    yield "Spell resistance", entry.resistance
    yield "Ends", joined(_lasting_link(entry_id, library) for entry_id in entry.cures)
    yield from (("In a fight", strike_text(strike, library)) for strike in entry.strikes)
    yield "Summons", ", ".join(summons_name(line, library) for line in entry.summons)
    yield "Or more from", _lasting_link(entry.lesser, library) if entry.lesser else ""


def _lasting(entry: Lasting, library: Library) -> Facts:
    yield "Duration", entry.duration or ("" if entry.rounds is None else f"Rounds: {formula_text(entry.rounds)}")
    yield "Lies on", f"One {entry.on}" if entry.on else ""
    yield "Choice", listed(entry.options, "or")
    yield "Overrides", joined(_lasting_link(entry_id, library) for entry_id in entry.supersedes)


def _status(entry: Status, library: Library) -> Facts:
    yield "Usable", when_text(entry.needs)
    yield "Amount", joined((entry.amount, "" if entry.most is None else f"up to {formula_text(entry.most)}"))
    yield "Spends", f"A use of {entry.pool}" if entry.pool else ""
    yield "Followed by", _lasting_link(entry.followed_by, library)


def _race(entry: Race, library: Library) -> Facts:
    yield "Abilities", ", ".join(f"{amount:+} {name.title()}" for name, amount in entry.adjustments.items())
    yield "Has no", listed((ABILITIES[ability] for ability in entry.lacks), "or")
    flight = f" ({entry.maneuverability})" if entry.maneuverability else ""
    modes = (f"{mode} {feet} ft{flight if mode == 'fly' else ''}" for mode, feet in entry.speeds.items())
    yield "Speed", joined((f"{entry.speed} ft" if entry.speed else "", *modes))
    yield "Natural armor", f"{entry.natural_armor:+}" if entry.natural_armor else ""
    yield "Racial Hit Dice", f"1/{entry.die_fraction}" if entry.die_fraction > 1 else str(entry.hit_dice or "")
    yield from as_character(entry, library)


def as_character(entry: Race, library: Library) -> Facts:
    if entry.level_adjustment is not None:
        yield "Level adjustment", f"{entry.level_adjustment:+}"
        yield "Favored class", link_on(library.classes, entry.favored_class) or "Any" * (type(entry) is Race)
    yield "Languages", ", ".join(entry.languages)


def _monster(entry: Monster, library: Library) -> Facts:
    yield "Challenge rating", entry.challenge
    yield "Alignment", entry.alignment
    yield "Environment", entry.environment
    yield "Scores", ", ".join(f"{name.title()} {score}" for name, score in entry.abilities.items())
    yield "Levels", joined(run(link_on(library.classes, name), f" {level}") for name, level in entry.levels.items())
    yield "Feats", feat_links(entry.feats, library)
    yield "Ranks", joined(run(link_on(library.skills, name), f" {ranks}") for name, ranks in entry.ranks.items())
    yield "Gear", joined(_design_link(own.design, library) for own in entry.gear)


def _design_link(design: Design, library: Library) -> Html:
    return link_on(library.items, design.item, design_name(design, library))


def _item(entry: ItemKind, library: Library) -> Facts:
    if storage := entry.stores_spell:
        yield "Price", f"{gold_text(storage.price)} × spell level × caster level"
        yield "Holds", f"A spell of up to {ordinal(storage.most_level)} level"
    else:
        yield "Price", gold_text(entry.price)
    yield "Weight", weight_text(from_pounds(entry.weight)) if entry.weight.is_finite() and entry.weight else ""
    yield "Built on", _design_link(entry.built_on, library) if entry.built_on else ""
    held = library if library.items.by_id.get(entry.id) == entry else library.extended([entry])
    craft = None
    if not any(faults(entry, held)):  # a preview may be of an entry that cannot be built yet
        gear = Outfitter(held, GearRules()).gear(Design(item=entry.id))
        yield from statistics(gear)
        craft = cost(gear, held).craft
    yield "Contains", joined(run(link_on(library.items, i), f" ×{n}" * (n > 1)) for i, n in entry.contents.items())
    yield "Casts", joined(link_on(library.spells, spell) for spell in entry.casts)
    if entry.magic:
        yield from _magic(entry.magic, library)
    if craft:
        yield "Cost to make", f"{money_text(craft.gold)}, {craft.xp:,} XP, {counted(craft.days, 'day')}"


def _magic(magic: Magic, library: Library) -> Facts:
    yield "Aura", joined((capitalized(magic.aura), f"caster level {magic.caster_level}"))
    spells = (link_on(library.spells, spell) for spell in magic.spells)
    yield "Made with", joined((link_on(library.feats, magic.feat), *spells, magic.other))


def _by_form(amounts: Mapping[Any, Any], write: Callable[[Any], str]) -> Html:
    armor = ("light", "medium", "heavy")
    return joined((f"{form}{' armor' * (form in armor)}: {write(n)}" for form, n in amounts.items()), "\n")


def _material(entry: Material, library: Library) -> Facts:
    yield "Replaces", listed(entry.replaces, "or")
    yield "Only armor", joined(link_on(library.items, item) for item in entry.only)
    yield "Added price", _by_form({form: price for form, price in entry.prices.items() if price}, gold_text)
    yield "Price a pound", _by_form(entry.per_pound, gold_text)
    yield "Price", f"×{entry.price_factor}" if entry.price_factor != 1 else ""
    yield "Enchanting", f"{gold_text(entry.enchanting)} more" if entry.enchanting else ""
    yield "Masterwork", "Always" if entry.masterwork else ""
    yield "Weight", f"{entry.weight_percent}%" if entry.weight_percent != 100 else ""
    armor = (
        "one category lighter" * entry.lighter,
        f"max Dex +{abs(entry.max_dex)}" if entry.max_dex else "",
        f"check penalty {abs(entry.check_penalty)} less" if entry.check_penalty else "",
        f"spell failure {abs(entry.spell_failure)}% less" if entry.spell_failure else "",
    )
    yield "As armor", joined(armor)
    yield "Hardness", str(entry.hardness or "")
    yield "Damage reduction", _by_form(entry.reduction, "{}/—".format)


def _property(entry: Property, library: Library) -> Facts:
    yield "Price", joined((f"+{entry.bonus} bonus" if entry.bonus else "", gold_text(entry.price)))
    yield "Fits", listed(entry.fits)
    yield "Only", when_text(entry.needs)
    yield "Choice", listed(entry.options, "or")
    yield from _magic(entry.magic, library)


_FACTS: tuple[tuple[type[Entry], Callable[[Any, Library], Facts]], ...] = (
    (Progression, _progression),
    (CharacterClass, _class),
    (Skill, _skill),
    (Feat, _feat),
    (Domain, _domain),
    (Spell, _spell),
    (Lasting, _lasting),
    (Status, _status),
    (Monster, _monster),
    (Race, _race),
    (Template, template_facts),
    (ItemKind, _item),
    (Material, _material),
    (Property, _property),
)
