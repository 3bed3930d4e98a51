"""What the fields of a form suggest: each suggestion is the text to show, and the text that it puts in the field."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from models.advancement.feats import FLAW
from models.content.characters import Casting
from models.content.creatures import TEMPLATE_VARIABLES, Monster, Template
from models.content.entry import Entry, Feature, Pick, Pool
from models.content.library import Library
from models.content.magic import Spell
from models.content.refill import OCCASIONS
from models.core.names import slug
from models.creature.situation import foes
from models.stats.condition import condition_text
from models.stats.size import Size
from models.stats.targets import TARGETS, VARIABLES, key_part, split_targets, target_label

Suggestions = dict[str, str]

_UNSUGGESTED = ("", "name", "summary", "aliases", "other", "source")
_REDUCTIONS = ("none", "magic", "silver", "cold_iron", "adamantine", "good", "evil", "lawful", "chaotic", "epic")
_DAMAGE_TYPES = ("bludgeoning", "piercing", "slashing")
_TAGS = {
    "armor": ("none", "light", "medium", "heavy"),
    "shield": ("none", "buckler", "light", "heavy", "tower"),
    "load": ("light", "medium", "heavy"),
    "hands": ("two weapons", "melee weapon"),
    "attack": ("melee", "ranged", "thrown"),
    "grip": ("one-handed", "two-handed", "two-weapon", "off-hand"),
    "weapon": ("{choice}", "natural", "manufactured", "light", "one-handed", "two-handed", *_DAMAGE_TYPES),
    "vs": ("fear", "poison", "disease", "spells", "traps", "enchantment", "illusion"),
    "is": ("good", "evil", "lawful", "chaotic", *Size),
}
_MEANINGS = {
    "level": "Hit Dice, racial and class together",
    "class_level": "level in the class that gives it",
    "caster_level": "of the spell or item",
    "times": "how often it was gained",
    "rolled": "what an effect's dice came to, or 0",
    "amount": "the number that goes with an effect",
    "size": "steps above Medium",
    "bab": "base attack",
}


@lru_cache(maxsize=2)
def target_labels(library: Library) -> dict[str, str]:
    """Every target that can be picked, with its label. A label has no comma, as commas join targets."""
    labels = TARGETS | {f"skill.{key_part(skill.id)}": skill.name for skill in library.skills}
    labels |= {"skill.{choice}": "The chosen skill", "ability.{choice}": "The chosen ability"}
    labels |= {f"dr.{word}": target_label(f"dr.{word}") for word in (*_REDUCTIONS, *_DAMAGE_TYPES)}
    for entry in library.classes:
        if entry.casting:
            key, name = key_part(entry.id), entry.name.lower()
            labels |= {f"caster_level.{key}": f"Caster level ({name})", f"spell_dc.{key}.*": f"Spell DCs ({name})"}
            labels |= {f"slots.{key}.{level}": f"Spells a day ({name} {level})" for level in range(10)}
    givers = (*library.classes, *library.added)
    labels |= {f"pool.{key_part(slug(name))}": f"Uses of {name.lower()}" for name in _values(givers, Pool, "name")}
    for text in sorted({m.target for entry in givers for part in (entry, *entry.features) for m in part.modifiers}):
        labels |= {t: target_label(t) for t in split_targets(text) if t.startswith("special.") and t not in labels}
    by_label: dict[str, str] = {}
    for target, label in labels.items():
        by_label.setdefault(label.replace(",", ""), target)
    return {target: label for label, target in by_label.items()}


def conditions(library: Library) -> Suggestions:
    tags = [f"vs:{foe}" for foe in foes(library)]
    tags += (f"{kind}:{word}" for kind, known in _TAGS.items() for word in known)
    tags += (f"when:{effect.name.lower()}" for effect in library.effects)
    tags += (f"weapon:{kind.id}" for kind in library.items if kind.weapon and not kind.built_on)
    tags += (f"is:{entry.id}" for entry in (*library.types, *library.races))
    tags += (f"has:{tag}" for tag in _granted_tags(library))
    return {f"{tag}  ·  {condition_text(tag)}": tag for tag in tags if "," not in tag and "|" not in tag}


def variables(library: Library, owner: type[Struct]) -> Suggestions:
    if owner is Template:
        return plain(TEMPLATE_VARIABLES)
    found = {f"{name}  ·  {_MEANINGS[name]}" if name in _MEANINGS else name: name for name in VARIABLES}
    found |= {"min(a, b)  ·  the lower": "min(", "max(a, b)  ·  the higher": "max("}
    found |= {"steps(level, 1, 4, 8)  ·  how many are reached": "steps(", "pick(level, 2, 4)  ·  the nth": "pick("}
    found |= plain(f"levels.{key_part(entry.id)}" for entry in library.classes)
    return found | plain(f"ranks.{key_part(entry.id)}" for entry in library.skills)


@lru_cache(maxsize=64)
def usual_words(library: Library, entry_type: type[Entry], owner: type[Struct], field: str) -> Suggestions:
    """What other entries have in a field of free text, or in the field that it has to agree with."""
    if field in _UNSUGGESTED:
        return {}
    if field == "tags":
        return {_tag_label(tag): tag for tag in _granted_tags(library)}
    if field in ("lists", "bonus_feat"):
        return plain(sorted({FLAW, *(name for feat in library.feats for name in feat.lists)}))
    if (owner, field) in ((Spell, "levels"), (Casting, "spell_list")):
        return plain(sorted({c.casting.spell_list or c.id for c in library.classes if c.casting}))
    if field == "group" or (owner, field) in ((Feature, "choice"), (Feature, "options"), (Monster, "choices")):
        groups = {option.group for option in (*library.options, *library.domains)}
        return plain(sorted(groups | {*_values(library.classes, Feature, "choice")}))
    if (owner, field) == (Pick, "choice"):
        return plain(["{choice}", *(kind.id for kind in library.items if kind.weapon), *library.skills.by_id])
    if (owner, field) == (Pool, "refill"):
        return plain((*OCCASIONS, "1 round", "1d4 rounds", "1 hour", "1 week", "1 month"))
    if field == "pool":
        return plain(_values((*library.classes, *library.added), Pool, "name"))
    return plain(_values(library.shelf(entry_type), owner, field))


def spell_list_key(library: Library, text: str) -> str:
    """The key under which the spells of the class so named are listed."""
    entry = library.classes.match(text)
    return (entry.casting.spell_list if entry.casting else "") or entry.id if entry else slug(text)


def choice_key(library: Library, text: str) -> str:
    """A feat holds its weapon or skill by id."""
    kind, skill = library.items.match(text), library.skills.match(text)
    return kind.weapon.family or kind.id if kind and kind.weapon else skill.id if skill else text


def as_suggested(suggest: Callable[[], Suggestions], text: str) -> str:
    """The rules compare such words as they are, so "Evocation" has to be stored as the others have it."""
    return next((known for known in suggest().values() if known.casefold() == text.casefold()), text)


def plain(texts: Iterable[str]) -> Suggestions:
    return {text: text for text in texts if text}


def _granted_tags(library: Library) -> list[str]:
    givers: tuple[Entry, ...] = (*library.classes, *library.feats, *library.races, *library.types, *library.added)
    given = Counter(tag for entry in givers for part in (entry, *entry.features) for tag in part.tags)
    return [tag for tag, _ in given.most_common()]


def _tag_label(tag: str) -> str:
    """A proficiency is looked for by what it is with."""
    return f"{tag.removeprefix('proficient:')}  ·  {tag}" if tag.startswith("proficient:") else tag


def _values(entries: Iterable[Struct], owner: type[Struct], field: str) -> list[str]:
    """The texts that these entries and their parts have in a field, the commonest first."""
    values = (getattr(part, field) for entry in entries for part in _parts(entry) if isinstance(part, owner))
    texts = (text for value in values for text in (value if isinstance(value, tuple | dict) else [value]))
    return [text for text, _ in Counter(text for text in texts if isinstance(text, str)).most_common()]


def _parts(value: object) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = astuple(value)
    for child in value if isinstance(value, tuple) else ():
        if isinstance(child, Struct | tuple):
            yield from _parts(child)
