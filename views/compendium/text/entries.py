"""Any entry as rich text. All of the entry's own words are escaped; `markup.linked_entry` reads its links."""

from collections.abc import Iterator

from models.content.characters import CharacterClass, Domain, Feat, Option
from models.content.creatures import Monster, Race, Template
from models.content.entry import Entry, Feature
from models.content.items import ItemKind
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.magic import Spell, Status
from models.core.words import capitalized, listed, ordinal
from views.compendium.text.benefits import benefit_lines, when_text
from views.compendium.text.class_tables import class_tables, feature_levels, last_level
from views.compendium.text.facts import entry_facts
from views.compendium.text.markup import Html, bullets, fact_table, joined, link, link_on, paragraph, run, section, tag

_MOST_OPTIONS = 40  # a longer list, such as one of every weapon, tells nothing
_CLASS_CATEGORIES = {"base": "Base class", "npc": "NPC class", "prestige": "Prestige class"}


def entry_html(entry: Entry, library: Library) -> str:
    return run(
        heading(entry, library),
        fact_table(entry_facts(entry, library)),
        section("Gives", bullets(benefit_lines(entry, library))),
        class_tables(entry) if isinstance(entry, CharacterClass) else "",
        features_html(entry, library),
    )


def heading(entry: Entry, library: Library) -> Html:
    """The name, what sort of thing it is, and the summary."""
    return run(
        tag("h2", entry.name, 'style="margin-top: 0; margin-bottom: 0"'),
        tag("p", tag("i", _sort(entry, library)), 'style="margin-top: 0; margin-bottom: 8px"'),
        paragraph(entry.summary),
    )


def features_html(entry: Entry, library: Library) -> Html:
    in_order = sorted(entry.features, key=lambda feature: min(feature.levels, default=1))
    title = "Traits" if isinstance(entry, Race) else "Features"
    return section(title, run(*(_feature(feature, entry, library) for feature in in_order)))


def _sort(entry: Entry, library: Library) -> str:
    match entry:
        case Race():
            subtypes = f" ({', '.join(entry.subtypes)})" if entry.subtypes else ""
            nature = link_on(library.types, entry.type, library.types[entry.type].name.lower())
            return run(entry.size.title(), " ", nature, subtypes, "" if isinstance(entry, Monster) else ", a race")
        case CharacterClass():
            return _CLASS_CATEGORIES[entry.category]
        case Feat() if entry.lists:
            return f"Feat ({', '.join(entry.lists)})"
        case Spell() if entry.school:
            return f"{entry.school.title()} spell" + (f" ({', '.join(entry.descriptors)})" if entry.descriptors else "")
        case Status():
            return "Feature in use" if entry.category == "feature" else entry.category.title()
        case ItemKind():
            return f"Item ({entry.category})"
        case Option() if entry.group and not isinstance(entry, Domain):
            return f"Option ({entry.group})"
    return capitalized(kind_of(type(entry)).singular)


def _feature(feature: Feature, entry: Entry, library: Library) -> Html:
    of_class = isinstance(entry, CharacterClass)
    reached = sorted(set(feature.levels))
    bonded = isinstance(entry, Template) and entry.bond
    unit = "level of its master" if bonded else "level" if isinstance(entry, CharacterClass | Option) else "Hit Die"
    gained = f" ({listed(map(ordinal, reached))} {unit})" if reached and (of_class or reached != [1]) else ""
    levels = feature_levels(feature, last_level(entry)) if isinstance(entry, CharacterClass) else None
    lines = [*benefit_lines(feature, library, levels), *_choices(feature, library), when_text(feature.when, "Only ")]
    text = run(tag("b", feature.name.removesuffix(gained)), gained, ". " if feature.summary else "", feature.summary)
    return run(paragraph(text), bullets(lines))


def _choices(feature: Feature, library: Library) -> Iterator[str]:
    options: list[Entry] = []
    if feature.choice:
        options += library.options_in(feature.options or feature.choice)
    if feature.bonus_feat:
        options += (feat for feat in library.feats if feature.bonus_feat in feat.lists)
    if 0 < len(options) <= _MOST_OPTIONS:
        yield run("Choose from ", joined(map(link, options)))
    for tradition in feature.advances:
        yield f"+1 level of {'' if tradition == 'any' else tradition + ' '}spellcasting"
