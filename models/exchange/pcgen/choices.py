"""What class features choose: domains, schools, favored enemies and the like, which PCGen stores in many ways."""

import re

from models.content.characters import CharacterClass, Domain, Option
from models.content.entry import Entry, Feature
from models.core.names import slug, spellings, words
from models.creature.spellcasting import advancement_key
from models.exchange.lookup import split_qualified
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.syntax import Tags, split_choices, tidy

# What PCGen calls a pool or an ability, and the choice that it makes. The first that fits counts.
_HINTS = (
    ("favored enemy.*(bonus|increase)", "favored enemy increase"),
    ("favored enem", "favored enemy"),
    ("combat style|ranger.*(archery|two weapon)", "combat style"),
    ("prohibit|opposition", "prohibited schools"),
    ("specialist|specialty|(wizard|arcane) school", "specialty"),
    ("(turn|rebuke) undead|spontaneous", "spontaneous spells"),
    ("high arcana", "high arcana"),
    ("hierophant", "hierophant ability"),
    ("terrain mastery", "terrain mastery"),
    ("loremaster", "secret"),
    ("class ?skills", "class skills"),
    ("rogue special", "special ability"),
    ("ghost", "ghostly powers"),
    ("simple weapon proficiency", "simple weapon"),
    ("dragon disciple (?!bonus)", "dragon variety"),
)
_RESPELLED = {"turn": "cure", "rebuke": "inflict", "ranged": "archery"}
_REPEATED = ("favored enemy increase",)
_SCHOOL_STEM = 3  # letters that "Evoker" and "Evocation" share


def _open_choices(draft: Draft) -> dict[str, Feature]:
    """Each key of `choices` that the character has come to."""
    creature, library = draft.creature, draft.lookup.library
    levels: list[tuple[Entry, int]] = [(library.classes[i], creature.levels.count(i)) for i in creature.levels]
    levels += [(library.templates[template], len(creature.rolls)) for template in creature.templates]
    levels += [(library.domains[domain], 1) for domain in creature.choices.get("domains", ())]
    return {f.choice: f for entry, level in levels for f in entry.features if f.choice and min(f.levels) <= level}


def _add(draft: Draft, key: str, pick: str, again: bool = False) -> None:
    picks = draft.creature.choices.get(key, ())
    if again or pick not in picks:
        draft.set(choices=draft.creature.choices | {key: (*picks, pick)})


def _singular(name: str) -> set[str]:
    return set(spellings(name)[2].removeprefix("~").split())


def choose_for(draft: Draft, key: str, text: str) -> bool:
    """Pick the option with the longest name that is all in the text: "Favored Enemy ~ Outsider (Evil)"."""
    feature = _open_choices(draft).get(key)
    said = _singular(" ".join(f"{word} {_RESPELLED.get(word, '')}" for word in words(text)))
    fitting = [
        (len(name), option)
        for option in (draft.library.options_in(feature.options or key) if feature else ())
        for name in (option.name.rpartition(" (")[0] or option.name, *option.aliases)
        if _singular(name) <= said
    ]
    if fitting:
        option = max(fitting, key=lambda pair: pair[0])[1]
        _add(draft, key, option.id, (option.stacks and key != "favored enemy") or key in _REPEATED)
    return bool(fitting)


def offer(draft: Draft, pool: str, name: str, line: int, applied: str = "", keep: bool = False) -> bool:
    """Whether an ability was taken as a class's choice. With `keep`, an option that Muster lacks is a placeholder."""
    # A feat or a template is a choice only if its name begins as one: "Improved Favored Enemy" is a feat.
    is_plain = words(pool)[-1:] in ([], ["feat"])
    said, fits = " ".join(words(name if is_plain else f"{pool} {name}")), re.match if is_plain else re.search
    open_choices = _open_choices(draft)
    key = next((key for hint, key in _HINTS if key in open_choices and fits(hint, said)), "")
    if not key:
        return any(_names_an_option(draft, k, f, name) and choose_for(draft, k, name) for k, f in open_choices.items())
    if choose_for(draft, key, applied) or choose_for(draft, key, name):
        return True
    feature = open_choices[key]
    if keep and not is_plain and key != "spontaneous spells":
        option = draft.placeholder(Option, applied or name, line, group=feature.options or key)
        _add(draft, key, option.id, key in _REPEATED)
        return True
    return False


def _names_an_option(draft: Draft, key: str, feature: Feature, name: str) -> bool:
    """For an ability with nothing but its own name to go by: "Monk Bonus Feat ~ Stunning Fist", "Opportunist"."""
    last = split_qualified(name)[1] if "(" in name else name.rpartition("~")[2]
    options = draft.library.options_in(key) if not feature.options and key != "domains" else ()
    return any(_singular(option.name) == _singular(last) - {"monk"} for option in options)


def take_as_choice(draft: Draft, feat_id: str, by_style: bool) -> bool:
    """Older files list a monk's bonus feats as feats, and show a ranger's style only by the feats that it gives."""
    for key, feature in _open_choices(draft).items():
        unmade = not draft.creature.choices.get(key) and key != "domains"
        for option in draft.library.options_in(feature.options or key) if unmade else ():
            grants = (*option.grants, *(pick for part in option.features if by_style for pick in part.grants))
            if any(pick.id == feat_id and not pick.choice for pick in grants):
                _add(draft, key, option.id)
                return True
    return False


def read_class_choices(draft: Draft, classes: dict[str, CharacterClass]) -> None:
    """Those on the lines of domains and classes."""
    _read_domains(draft)
    for line in draft.document.lines("CLASS"):
        subclass = line.name("SUBCLASS")
        if subclass and slug(subclass) != slug(line.head) and not _specialize(draft, subclass):
            draft.set_aside(f"{line.head}: {subclass}", line.line)
        for school in filter(None, split_choices(line.name("PROHIBITED"))):
            if school.lower() != "none" and not choose_for(draft, "prohibited schools", school):
                draft.set_aside(f"Prohibited to the {line.head}: {school}", line.line)
    for line in draft.document.lines("CLASSABILITIESLEVEL"):
        if substitution := line.name("SUBSTITUTIONLEVEL"):
            draft.set_aside(f"Substitution level: {substitution}", line.line)
        for added in line.lists("ADD"):
            _advance(draft, classes.get(slug(line.head.partition("=")[0])), added, classes)


def read_level_choices(draft: Draft) -> None:
    """Those on the lines of levels. The feats there are listed again with the rest, so this comes after them."""
    made = set(draft.creature.choices)
    for line in draft.document.lines("CLASSABILITIESLEVEL"):
        for tag, inner in line.nested:
            pool = inner.values[0][0] if tag == "ADD" and inner.values else ""
            for name in (*inner.all("CHOICE"), *inner.all("SA"), *inner.all("SAVE")):
                before = draft.creature.choices
                offer(draft, pool, tidy(name.rpartition("|")[2] if pool else name), line.line)
                draft.set(choices=draft.creature.choices | {key: before[key] for key in made})
    alignment = draft.creature.alignment
    if "spontaneous spells" not in draft.creature.choices and alignment.endswith(("good", "evil")):
        choose_for(draft, "spontaneous spells", "cure" if alignment.endswith("good") else "inflict")


def _specialize(draft: Draft, subclass: str) -> bool:
    stem = subclass.lower()[:_SCHOOL_STEM]
    school = next((school for school in draft.library.options_in("schools") if school.id.startswith(stem)), None)
    return school is not None and len(words(subclass)) == 1 and choose_for(draft, "specialty", school.name)


def _advance(draft: Draft, prestige: CharacterClass | None, added: Tags, classes: dict[str, CharacterClass]) -> None:
    """Which class a prestige level gives spells in."""
    for name in added.all("CHOICE") if added.all("SPELLCASTER") else ():
        advanced = classes.get(slug(name))
        if not prestige or not advanced or not advanced.casting:
            continue
        traditions = [t for f in prestige.features for t in f.advances if t in ("any", advanced.casting.tradition)]
        if traditions:
            _add(draft, advancement_key(prestige, traditions[0]), advanced.id, again=True)
        else:
            draft.set_aside(f"A level of {prestige.name} advances spellcasting as a {advanced.name}", added.line)


def _read_domains(draft: Draft) -> None:
    for line in draft.document.lines("DOMAIN"):
        name = re.sub(r"(?i) domain$", "", line.head)
        domain = draft.library.domains.match(name) or draft.placeholder(Domain, name, line.line)
        _add(draft, "domains", domain.id)
        weapons = draft.document.first("DEITY").inside("DEITYFAVWEAP").all("WEAPON")
        for feature in domain.features:
            if feature.choice:
                choose_for(draft, feature.choice, tidy(line.text("ASSOCIATEDDATA") or next(iter(weapons), "")))
