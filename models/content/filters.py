"""Narrowing the compendium by the facts of one kind of entry."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from models.content.characters import CharacterClass, Feat, Option
from models.content.creatures import Monster, Race, read_fraction
from models.content.entry import Entry
from models.content.items import ItemKind
from models.content.library import Library
from models.content.magic import Spell, Status
from models.core.errors import MusterError


class Filters(Struct, frozen=True):
    """What is left at its default lets anything through. A limit includes its own value."""

    category: str | None = None
    creature_type: str | None = None
    least_challenge: Fraction | None = None
    most_challenge: Fraction | None = None
    spell_list: str | None = None  # a key of `spell_lists`
    spell_level: int | None = None
    school: str | None = None
    least_price: int | None = None  # gold pieces
    most_price: int | None = None

    def admits(self, entry: Entry, library: Library) -> bool:
        if self.category is not None and self.category not in categories(entry):
            return False
        match entry:
            case Race():
                rating = challenge(entry) if isinstance(entry, Monster) else None
                in_range = _within(rating, self.least_challenge, self.most_challenge)
                return in_range and self.creature_type in (None, entry.type)
            case Spell():
                return self.school in (None, entry.school.lower()) and self._admits_level(entry, library)
            case ItemKind():
                # An artifact has no price, and a potion has that of its spell: neither is cheap.
                return _within(entry.price or None, self.least_price, self.most_price)
        return True

    def _admits_level(self, spell: Spell, library: Library) -> bool:
        if self.spell_list is None:
            return self.spell_level is None or self.spell_level in spell.levels.values()
        if self.spell_list.startswith(_DOMAIN):
            spells = library.domains[self.spell_list.removeprefix(_DOMAIN)].spells
            level = spells.index(spell.id) + 1 if spell.id in spells else None
        else:
            level = spell.levels.get(self.spell_list)
        return level is not None and self.spell_level in (None, level)


_DOMAIN = "domain:"


def categories(entry: Entry) -> Iterable[str]:
    match entry:
        case ItemKind() | CharacterClass() | Status():
            return (entry.category,)
        case Feat():
            return entry.lists or ("general",)
        case Option():
            return (entry.group,)
    return ()


def challenge(monster: Monster) -> Fraction | None:
    """None for a rating that is no number."""
    try:
        return read_fraction(monster.challenge)
    except MusterError:
        return None


def spell_lists(library: Library) -> dict[str, str]:
    """The lists that spells are on, with their names: those of classes, then the domains."""
    keys = sorted({key for spell in library.spells for key in spell.levels})
    classes = {key: library.classes[key].name for key in keys}
    return classes | {f"{_DOMAIN}{domain.id}": f"{domain.name} domain" for domain in library.domains}


def _within(value: Fraction | Decimal | None, least: Fraction | int | None, most: Fraction | int | None) -> bool:
    if value is None:
        return least is None and most is None
    return (least is None or value >= least) and (most is None or value <= most)
