"""All the content that a campaign can use, found by id or by name."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, Generic

from models.content.characters import CharacterClass, Domain, Feat, Option, Skill
from models.content.creatures import CreatureType, Monster, Race, Template
from models.content.entry import Entry
from models.content.items import ItemKind, Material, Property
from models.content.kinds import KINDS, E, Kind, kind_of
from models.content.magic import Spell, Status
from models.content.pack import SRD, shipped_entries
from models.core.cached import cached_property
from models.core.names import slug, spellings, unknown_name

Unlisted = tuple[Callable[[Entry], bool], ...]  # what is not offered, though its name is still understood


class Shelf(Generic[E]):
    """The entries of one kind."""

    def __init__(self, kind: Kind[E], pack: Path | None, added: list[E], unlisted: Unlisted = ()) -> None:
        self._unlisted = unlisted
        self.kind = kind
        self._pack = pack
        self._added = added

    @cached_property
    def by_id(self) -> dict[str, E]:
        shipped = shipped_entries(self.kind, self._pack) if self._pack else ()
        return {entry.id: entry for entry in (*shipped, *self._added)}

    @cached_property
    def offered(self) -> tuple[E, ...]:
        """What can be chosen, in the order of the names."""
        return tuple(entry for entry in self._listed if not entry.stands_apart)

    @cached_property
    def apart(self) -> tuple[E, ...]:
        """What is offered only where it is asked for, as walls and siege engines are among the creatures."""
        return tuple(entry for entry in self._listed if entry.stands_apart)

    @cached_property
    def _listed(self) -> tuple[E, ...]:
        entries = [entry for entry in self.by_id.values() if not entry.retired]
        for is_unlisted in self._unlisted:
            entries = [entry for entry in entries if not is_unlisted(entry)]
        return tuple(sorted(entries, key=lambda e: e.name.casefold()))

    @cached_property
    def _by_spelling(self) -> dict[str, E]:
        entries = [entry for entry in self.by_id.values() if not entry.retired]
        named = [(alias, entry) for entry in entries for alias in entry.aliases] + [(e.name, e) for e in entries]
        return {key: entry for name, entry in named for key in spellings(name)}

    def __iter__(self) -> Iterator[E]:
        return iter(self.offered)

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self.by_id

    def __getitem__(self, entry_id: str) -> E:
        """The entry with this id. An id from a pack that is missing stands as a name alone, so that nothing is lost."""
        return self.by_id.get(entry_id) or self.kind.type(id=entry_id, name=entry_id or "?", retired=True)

    def match(self, name: str) -> E | None:
        """The entry that a typed name means, if any. The campaign's own entries come before the pack's."""
        wanted = slug(name)
        for entry in (*(e for e in self._added if slug(e.name) == wanted), self.by_id.get(wanted)):
            if entry and wanted and not entry.retired:
                return entry
        return next(filter(None, map(self._by_spelling.get, spellings(name))), None) if wanted else None

    def find(self, name: str) -> E:
        if entry := self.match(name):
            return entry
        raise unknown_name(self.kind.singular, name, (entry.name for entry in self))


class Library:
    """A shipped pack, with entries added by house rules and homebrew. An added entry replaces one with its id."""

    def __init__(
        self,
        added: Iterable[Entry] = (),
        pack: Path | None = SRD,
        unlisted: Unlisted = (),
        of_rules: tuple[Entry, ...] = (),
    ) -> None:
        self._unlisted = unlisted
        self._of_rules, self._own = of_rules, tuple(added)
        self.added = of_rules + self._own
        self._pack = pack
        self._shelves: dict[type[Entry], Shelf[Any]] = {
            kind.type: Shelf(kind, pack, [entry for entry in self.added if type(entry) is kind.type], unlisted)
            for kind in KINDS
        }
        self.races = self.shelf(Race)
        self.classes = self.shelf(CharacterClass)
        self.skills = self.shelf(Skill)
        self.feats = self.shelf(Feat)
        self.spells = self.shelf(Spell)
        self.domains = self.shelf(Domain)
        self.items = self.shelf(ItemKind)
        self.creatures = self.shelf(Monster)
        self.effects = self.shelf(Status)
        self.options = self.shelf(Option)
        self.materials = self.shelf(Material)
        self.properties = self.shelf(Property)
        self.templates = self.shelf(Template)
        self.types = self.shelf(CreatureType)

    def shelf(self, entry_type: type[E]) -> Shelf[E]:
        return self._shelves[kind_of(entry_type).type]

    def extended(self, entries: Iterable[Entry]) -> "Library":
        return Library((*self._own, *entries), self._pack, self._unlisted, self._of_rules)

    def is_shipped(self, entry: Entry) -> bool:
        """Whether the pack has it, or an entry that it replaces."""
        return any(other.id == entry.id for other in self._shipped_like(entry))

    def _shipped_like(self, entry: Entry) -> tuple[Entry, ...]:
        return shipped_entries(kind_of(type(entry)), self._pack) if self._pack else ()

    def was_typed(self, name: str) -> bool:
        """Whether a user gave an entry this name. An edited copy that keeps the name that it came with is not so."""
        entry = self._own_by_name.get(name)
        if entry is None:
            return False
        return not any(other.name == name for other in (*self._of_rules, *self._shipped_like(entry)))

    @cached_property
    def _own_by_name(self) -> dict[str, Entry]:
        return {entry.name: entry for entry in self._own}

    def unused_id(self, name: str) -> str:
        """An id for a new entry, which no entry of any kind has. It is plain enough to stand in a formula."""
        stem = "-".join(word for word in slug(name).split("-") if word.isascii()) or "custom"
        stem = stem if stem[0].isalpha() else f"custom-{stem}"
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(found for found in ids if not any(found in shelf for shelf in self._shelves.values()))

    def race(self, race_id: str) -> Race:
        """A race, or a monster, which is a race too."""
        return self.races[race_id] if race_id in self.races else self.creatures[race_id]

    def find_race(self, name: str) -> Race:
        return self.race(self._find_either("race", name, self.races, self.creatures).id)

    def lasting(self, entry_id: str) -> Spell | Status:
        """The spell, condition, feature in use or situation with this id."""
        return self.effects[entry_id] if entry_id in self.effects else self.spells[entry_id]

    def find_lasting(self, name: str) -> Spell | Status:
        return self.lasting(self._find_either("effect", name, self.effects, self.spells).id)

    def options_in(self, group: str) -> list[Option]:
        return list(self._options_by_group.get(group, ()))

    @cached_property
    def _options_by_group(self) -> dict[str, list[Option]]:
        groups: dict[str, list[Option]] = {}
        for option in (*self.options, *self.domains):
            groups.setdefault(option.group, []).append(option)
        return groups

    def option(self, option_id: str, group: str) -> Option:
        domain = self.domains.by_id.get(option_id)
        return domain if domain and domain.group == group else self.options[option_id]

    @staticmethod
    def _find_either(what: str, name: str, first: Shelf[Any], second: Shelf[Any]) -> Entry:
        entry: Entry | None = first.match(name) or second.match(name)
        if entry:
            return entry
        raise unknown_name(what, name, (entry.name for entry in (*first, *second)))
