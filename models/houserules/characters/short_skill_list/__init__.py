"""A short skill list: fewer skills, each of more use."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.characters import Skill
from models.content.entry import Entry
from models.content.library import Library
from models.houserules.characters.short_skill_list.lists import EXTRA, LISTS
from models.houserules.characters.short_skill_list.reading import ShortList
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _content(settings: Settings) -> tuple[Entry, ...]:
    """Of both lists, the chosen one last, so that a feat or a grant made under the other still has its name."""
    return (
        EXTRA,
        *(entry for name in sorted(LISTS, key=lambda name: name == settings["list"]) for entry in _new(name)),
    )


def _new(name: str) -> list[Entry]:
    return [*(merger.skill for merger in LISTS[name].mergers if merger.is_new), *LISTS[name].feats.values()]


def _amended(short: ShortList, library: Library) -> Iterator[Entry]:
    """The SRD's entries as the compendium shows them under this list."""
    own = {entry.id for entry in (*_new(short.name), *[EXTRA] * bool(short.extras))}
    unused = (entry for name in LISTS for entry in (*_new(name), EXTRA) if entry.id not in own)
    yield from (replace(entry, retired=True) for entry in unused)
    for merger in short.outline.mergers:
        if not merger.is_new:
            yield replace(library.skills[merger.skill.id], summary=merger.skill.summary)
    for skill in library.skills:
        if skill.family in short.extras and short.offers(skill):
            name = f"{EXTRA.name} ({skill.name.partition('(')[2]}"
            yield replace(skill, name=name, aliases=(skill.name, *skill.aliases))
    for entry in library.classes:
        taught = short.class_skills(set(entry.class_skills))
        yield replace(entry, class_skills=tuple(sorted(s for s in taught if not short.is_dropped(library.skills[s]))))


def _is_unlisted(short: ShortList, entry: Entry) -> bool:
    folded = entry.id in short.extras and entry.id != EXTRA.id
    return isinstance(entry, Skill) and (folded or not short.offers(entry))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    name = str(settings["list"])
    short = ShortList(name, LISTS[name], bool(settings["extra"]), int(settings["extra-bonus"]))
    return replace(
        ruleset,
        creature=replace(ruleset.creature, skill_list=short),
        content=(*ruleset.content, *_amended(short, Library(ruleset.content))),
        unlisted=(*ruleset.unlisted, partial(_is_unlisted, short)),
    )


RULE = HouseRule(
    id="short-skill-list",
    name="Short skill list",
    topic="Characters and the campaign",
    help=(
        "The first list has Acrobatics (Balance, Jump, Tumble), Linguistics (Decipher Script, Forgery, Speak "
        "Language), Stealth (Hide, Move Silently) and Perception (Listen, Search, Spot). Spellcraft covers "
        "Concentration, Diplomacy covers Gather Information, Disable Device covers Open Lock, and Use Rope is gone. "
        "The second has Acrobatics (Balance, Escape Artist, Tumble), Athletics (Climb, Jump, Swim), Perception, "
        "Stealth, Thievery (Disable Device, Open Lock, Sleight of Hand), Endurance, Streetwise (Gather Information), "
        "Insight (Sense Motive), Arcana, Religion, Dungeoneering, and Nature, which covers Survival and Handle Animal. "
        "There, Ride and languages are feats, and Appraise, Concentration, Craft, Decipher Script, Disguise, Forgery, "
        "Perform, Profession, Spellcraft, Use Magic Device and Use Rope are gone. With either list, Craft, Knowledge, "
        "Perform and Profession can fold into Extra (anything), which can give +2 to a related check."
    ),
    rulings=(
        "A merged skill takes the highest ranks among its parts, and the other bonuses of whichever one part has most. "
        "It is a class skill if any part was.",
        "It has one key ability, gets no synergy from its own parts, and shows the conditional bonuses of them all. A "
        "use that needed ranks still does, and swimming still doubles the check penalty.",
        "Where a rule asks for a skill that is gone, the ranks of Endurance serve for Concentration, of Arcana for "
        "Decipher Script, Spellcraft and Use Magic Device, and of Bluff for Disguise and Forgery. The Ride feat "
        "counts as level + 3 ranks. The rest are rolled without ranks, and prerequisites in them are waived.",
        "One rank in an Extra is enough for its bonus. The GM says which checks are related.",
        "Ranks bought from a short list are kept apart, and the old ranks return when the rule is off.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("list", "List", "first", choices=tuple(LISTS)),
        SettingSpec("extra", "Fold the open skills into Extra (anything)", False),
        SettingSpec("extra-bonus", "An Extra's bonus to a related check", 2, most=10),
    ),
    apply=_apply,
    content=_content,
)
