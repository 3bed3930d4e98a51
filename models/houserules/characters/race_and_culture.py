"""What a character has by birth, and what by upbringing."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from models.campaign.ruleset import Ruleset
from models.content.characters import Option
from models.content.creatures import Race
from models.content.entry import Benefits, Feature
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.pack import SRD, shipped_entries
from models.core.names import slug
from models.core.words import listed
from models.creature.shape import Layer, Offer, Shape
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings
from models.stats.abilities import ABILITIES, Ability

CULTURE, SUBCULTURE = "culture", "subculture"
_ADAPTABLE = "adaptable"  # the tag of a culture that raises an ability, in place of teaching its people's traits
_BY_BIRTH = Offer("human abilities", "+1 to an ability", "ability", 2)
_BY_CULTURE = Offer("culture ability", "+1 from culture", "ability")


def people_of(culture: Option) -> str:
    """Both "Dwarf culture" and "Dwarf" are the culture of "dwarf"."""
    return slug(culture.name).removesuffix(f"-{CULTURE}")


def brought_up(shape: Shape, library: Library) -> Shape:
    """With the traits of its culture and subculture in place of those that its race has from them."""
    race = library.race(shape.creature.race)
    if shape.creature.stock or shape.remade or "int" in race.lacks:
        return shape
    cultures = {people_of(culture): culture for culture in library.options_in(CULTURE)}
    own = [cultures[people] for people in map(slug, race.peoples or (race.name,)) if people in cultures]
    if not own and race.level_adjustment is None:
        return shape
    offer = Offer(CULTURE, "Culture", CULTURE, optional=not own, usual=own[0].id if own else "")
    shape = _offered(shape, offer)
    if not (culture := next(iter([*_picked(shape, offer, library), *own]), None)):
        return shape
    adaptable = len(own) == 1 and _ADAPTABLE in own[0].tags
    if adaptable:
        shape = _raised(_offered(shape, _BY_BIRTH), race.name, _abilities(shape, _BY_BIRTH, library))
    if _ADAPTABLE in culture.tags:
        shape = _raised_further(shape, culture, adaptable, library)
    return _taught(shape, race, culture, adaptable, library)


def _offered(shape: Shape, offer: Offer) -> Shape:
    return replace(shape, offers=(*shape.offers, offer))


def _picked(shape: Shape, offer: Offer, library: Library) -> list[Option]:
    picks = dict.fromkeys(shape.creature.choices.get(offer.key, ())[: offer.number])
    return [option for pick in picks if (option := library.options[pick]).group in (offer.group, offer.key)]


def _abilities(shape: Shape, offer: Offer, library: Library) -> list[Ability]:
    tags = {tag for option in _picked(shape, offer, library) for tag in option.tags}
    return [ability for ability in ABILITIES if f"raises:{ability}" in tags]


def _raised(shape: Shape, source: str, abilities: list[Ability]) -> Shape:
    return replace(shape, layers=(*shape.layers, Layer(source, dict.fromkeys(abilities, 1)))) if abilities else shape


def _raised_further(shape: Shape, culture: Option, adaptable: bool, library: Library) -> Shape:
    adjustments = shape.body.adjustments
    if not adaptable and max(adjustments.values(), default=0) > 0:
        return _raised(shape, culture.name, [max(adjustments, key=adjustments.__getitem__)])
    open_to = _abilities(shape, _BY_BIRTH, library) if adaptable else ABILITIES
    chosen = [ability for ability in _abilities(shape, _BY_CULTURE, library) if ability in open_to]
    return _raised(_offered(shape, _BY_CULTURE), culture.name, chosen)


def _taught(shape: Shape, race: Race, culture: Option, adaptable: bool, library: Library) -> Shape:
    people, name = people_of(culture), culture.name.lower()
    offer = Offer(SUBCULTURE, "Subculture", f"{people.replace('-', ' ')} {SUBCULTURE}")
    shape = _offered(shape, offer) if library.options_in(offer.group) else shape
    subcultures = _picked(shape, offer, library)
    teacher = None if _ADAPTABLE in culture.tags else library.races.match(people)
    taught = [trait for trait in (teacher.features if teacher else ()) if trait.learned_from == CULTURE]
    at_home = slug(race.name) == people
    kept, lost = list[Feature](), list[tuple[Feature, str]]()
    for trait, learned_from in _sorted_traits(shape.body, library):
        if not learned_from or (learned_from == SUBCULTURE and at_home and not subcultures):
            kept.append(trait)
        elif adaptable:
            lost.append((trait, "replaced by bonuses to abilities"))
        elif learned_from == SUBCULTURE and at_home:
            lost.append((trait, f"replaced by the subculture, {subcultures[0].name.lower()}"))
        elif trait not in taught:
            lost.append((trait, f"raised in {name}"))
    without = f" Without {listed(trait.name.lower() for trait, _ in lost)}." if lost else ""
    gained = [
        replace(_as_trait(culture), summary=culture.summary + without),
        *_named((*taught, *culture.features), name),
        *(trait for option in subcultures for trait in _named(_traits_of(option), offer.group)),
    ]
    languages = (*(culture.languages or race.languages), *(each for s in subcultures for each in s.languages))
    body = replace(shape.body, features=(*kept, *gained), languages=tuple(dict.fromkeys(languages)))
    return replace(shape, body=body, lost=(*shape.lost, *lost))


def _sorted_traits(body: Race, library: Library) -> Iterator[tuple[Feature, str]]:
    """Each with where it is learned. A drow's keen senses are learned as an elf's are."""
    kin = (library.races[subtype] for subtype in body.subtypes if subtype in library.races)
    marks = {trait.name: trait.learned_from for race in kin for trait in race.features if trait.learned_from == CULTURE}
    return ((trait, trait.learned_from or marks.get(trait.name, "")) for trait in body.features)


def _as_trait(option: Option) -> Feature:
    benefits = {field: value for field, value in asdict(option).items() if field in Benefits.__struct_fields__}
    return Feature(name=option.name, summary=option.summary, **benefits)


def _traits_of(option: Option) -> tuple[Feature, ...]:
    """One that only has features is those alone."""
    own = _as_trait(option)
    bare = own == Feature(name=option.name, summary=option.summary)
    return option.features if bare and option.features else (own, *option.features)


def _named(traits: tuple[Feature, ...], culture: str) -> Iterator[Feature]:
    return (replace(trait, name=f"{trait.name} ({culture})") for trait in traits)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return replace(ruleset, creature=replace(ruleset.creature, shapes=(*ruleset.creature.shapes, brought_up)))


RULE = HouseRule(
    id="race-and-culture",
    name="Race and culture",
    topic="Characters and the campaign",
    help=(
        "A racial trait is inherent or cultural. A character raised by another people has that people's cultural "
        "traits and languages, and a subculture gives one trait more. One raised by humans has no cultural traits, and "
        "adds 1 to the ability that their race raises. Humans have +1 to two abilities, and from their culture +1 more "
        "to one of those. Choose on the Build tab; further cultures are homebrew options."
    ),
    rulings=(
        "Weapon training, racial enemies, stonecunning, keen senses, crafts and nimbleness are cultural. Abilities, "
        "size, speed, vision, stability, resistances and luck are inherent, as is a half-elf's way with people.",
        "A human's bonuses to abilities replace the extra feat and skill points.",
        "Half-elves and half-orcs take either parent's culture: the elf's or the orc's until they choose. A race that "
        "raises no ability chooses the one that human culture raises.",
        "The subcultures are toughness or armor mastery for dwarves, speed or a cantrip for elves, speech with "
        "burrowers or a minor illusion for gnomes, fearless or stealthy for halflings, and a rage for orcs. Choosing "
        "one ends a gnome's own spell-like abilities and a halfling's own bonus against fear.",
        "Other races may take a culture, and need not. Monsters from the compendium stay as printed.",
    ),
    credit=PLAYTEST,
    replaces=("racial traits",),
    apply=_apply,
    content=lambda settings: shipped_entries(kind_of(Option), SRD.parent / "cultures"),
)
