"""Race, subrace, templates and age."""

import re

from msgspec.structs import asdict

from models.content.creatures import Race, Template
from models.core.names import slug, words
from models.exchange.pcgen.choices import choose_for, offer
from models.exchange.pcgen.draft import Draft
from models.stats.abilities import Ability
from models.stats.modifier import BonusType, Modifier

# The subraces that the core races are.
_USUAL = {"dwarf": "hill", "elf": "high", "gnome": "rock", "halfling": "lightfoot"}
# SRD, "Dwarf", "Elf", "Gnome" and "Halfling": the other subraces, with their whole adjustments where those differ.
_SUBRACES: dict[str, dict[str, dict[Ability, int] | None]] = {
    "dwarf": {"deep": None, "mountain": None, "duergar": None},
    "elf": {
        "aquatic": {"dex": 2, "int": -2},
        "gray": {"str": -2, "dex": 2, "con": -2, "int": 2},
        "wild": {"dex": 2, "int": -2},
        "wood": {"str": 2, "dex": 2, "con": -2, "int": -2},
        "drow": None,
    },
    "gnome": {"forest": None, "svirfneblin": None},
    "halfling": {"deep": None, "tallfellow": None},
}
_PLAIN = {"base", "standard", "default", "normal", "race", "racial", "traits", "subrace"}
_BOOKKEEPING = re.compile(
    r"^(?!lycanthrop|were).*~|^(base race type|first level|funds|bardic|righteousmight|favored class"
    r"|familiar|psionic$|animal companion)"
    r"|\bbase$|\b(bonus languages?|wings|subtype|age)\b",
    re.I,
)
# SRD, "Age": when middle age, old age and venerable age begin, and what they take from Str, Dex and Con in all.
_AGES = {
    "human": (35, 53, 70), "dwarf": (125, 188, 250), "elf": (175, 263, 350), "gnome": (100, 150, 200),
    "half-elf": (62, 93, 125), "half-orc": (30, 45, 60), "halfling": (50, 75, 100),
}  # fmt: skip
_AGING = (("Middle age", -1), ("Old age", -3), ("Venerable age", -6))


def read_race(draft: Draft, racial_type: str, hit_dice: int) -> Race:
    """The type and the racial Hit Dice that the file's levels show serve for a race that Muster lacks."""
    line = draft.document.first("RACE")
    name = line.name("RACE") or "Unknown race"
    people = _people(draft)
    subrace = _subrace(draft, people) if people else ""
    library = draft.library
    if people and subrace in ("", _USUAL.get(people.id)):
        return people
    full = f"{people.name} ({subrace})" if people else name
    if found := library.races.match(full) or library.creatures.match(full):
        return found
    if people:
        if subrace in _SUBRACES.get(people.id, ()) and (monster := library.creatures.match(subrace)):
            return monster
        adjustments = _SUBRACES.get(people.id, {}).get(subrace)
        fields = {key: value for key, value in asdict(people).items() if key not in ("id", "name", "aliases")}
        fields |= {"adjustments": adjustments or people.adjustments, "peoples": people.peoples or (people.id,)}
        kept = f"with the traits of the {people.name.lower()}" + " and its own ability adjustments" * bool(adjustments)
        return draft.placeholder(Race, full, line.line, kept, **fields)
    kept = "as a name, Medium and with no ability adjustments or traits, so totals can differ from PCGen's"
    return draft.placeholder(Race, name, line.line, kept, type=racial_type or "humanoid", hit_dice=hit_dice)


def _people(draft: Draft) -> Race | None:
    """The core race in "Elf", "Elf (Gray)", "Elf ~ High" or "Wood Elf"."""
    name, races = draft.document.first("RACE").name("RACE"), draft.library.races
    first, _, rest = name.partition(" ")
    last = races.match(rest)
    known = last and slug(first) in (_USUAL.get(last.id), *_SUBRACES.get(last.id, ()))
    return races.match(name) or races.match(re.split(r"[(~,]", name)[0]) or (last if known else None)


def _subrace(draft: Draft, people: Race) -> str:
    """Newer files have it as a template or as an ability."""
    document = draft.document
    named = [document.first("RACE").name("RACE")]
    named += [line.name("KEY") for line in document.lines("ABILITY") if "subrace" in words(line.head)]
    named += [name for name, _ in _applied(draft) if _is_subrace(name, people)]
    return next(filter(None, (_qualifier(name, people) for name in named)), "")


def _qualifier(name: str, people: Race) -> str:
    return " ".join(word for word in words(name) if word not in {*words(people.name), *_PLAIN}).replace("grey", "gray")


def _is_subrace(name: str, people: Race) -> bool:
    return _qualifier(name, people) in ("", _USUAL.get(people.id), *_SUBRACES.get(people.id, ()))


def _applied(draft: Draft) -> list[tuple[str, int]]:
    lists = (inner for line in draft.document.lines("TEMPLATESAPPLIED") for inner in line.lists("TEMPLATESAPPLIED"))
    return [(inner.name("NAME"), inner.line) for inner in lists if inner.name("NAME")]


def read_templates(draft: Draft) -> None:
    people = _people(draft)
    own = (draft.document.first("RACE").name("RACE"), *(kind.name for kind in draft.library.types))
    for name, line in _applied(draft):
        stem, variety = [*re.split(r"[(~]", name, maxsplit=1), ""][:2]
        shelf = draft.library.templates
        template = shelf.match(name) or shelf.match(slug(stem).removesuffix("-creature"))
        is_ancestry = slug(name) in map(slug, own) or (people and _is_subrace(name, people))
        if template and not template.bond:
            draft.set(templates=tuple(dict.fromkeys((*draft.creature.templates, template.id))))
            for feature in template.features:
                if feature.choice and variety:
                    choose_for(draft, feature.choice, variety)
        elif offer(draft, "", name, line):
            continue
        elif template or is_ancestry or _BOOKKEEPING.search(name):
            draft.bookkeeping.append(name)
        else:
            kept = draft.placeholder(Template, name, line)
            draft.set(templates=tuple(dict.fromkeys((*draft.creature.templates, kept.id))))


def read_age(draft: Draft) -> None:
    """The file's scores leave out aging, and Muster keeps no age, so it becomes the character's own modifiers."""
    line, people = draft.document.first("AGE"), _people(draft)
    age = line.number("AGE")
    steps = sum(age >= begins for begins in _AGES.get(people.id if people else "", ()))
    if steps:
        source, loss = _AGING[steps - 1]
        body = Modifier("ability.str, ability.dex, ability.con", BonusType.UNTYPED, loss, source=source)
        mind = Modifier("ability.int, ability.wis, ability.cha", BonusType.UNTYPED, steps, source=source)
        draft.set(modifiers=(body, mind))
        draft.assume(f"{source} at {age}: {loss} to Str, Dex and Con, and +{steps} to Int, Wis and Cha.", line.line)
