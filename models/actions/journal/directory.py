"""All that a link can reach, by name and by reference."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from models.campaign.chronicle import Note
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.content.entry import Entry
from models.content.kinds import KIND_NAMED, KINDS, kind_of
from models.core.cached import cached_property
from models.core.change import Record
from models.core.markup import linkable
from models.core.names import slug
from models.creature.creature import Creature
from models.encounter.records import Encounter
from models.gear.item import Item
from models.stats.size import Size

Thing = Note | Creature | Encounter | Item | Entry

_RECORDS: dict[str, type[Record]] = {"note": Note, "creature": Creature, "encounter": Encounter, "item": Item}
_PREFIXES = {record_type: prefix for prefix, record_type in _RECORDS.items()}
_COMPENDIUM = "compendium/"


class Target(Struct, frozen=True):
    thing: Thing
    name: str
    kind: str  # what tells it from another of its name: "note", "spell", "item of Ilsa"

    @property
    def reference(self) -> str:
        return reference(self.thing)


def reference(thing: Thing) -> str:
    if isinstance(thing, Entry):
        return f"{_COMPENDIUM}{kind_of(type(thing)).singular}:{thing.id}"
    return f"{_PREFIXES[type(thing)]}:{thing.id}"


def name_key(name: str) -> str:
    """What two spellings of a name share. The plus counts, or a +1 sword would be one sword."""
    return slug(name.replace("+", " plus ")) or name.strip()


class Directory:
    """Of one state of the campaign. Each part is indexed only when a name is not found in those before it."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __iter__(self) -> Iterator[Target]:
        """In the order in which they claim a name."""
        yield from self._own
        yield from self._entries
        yield from self._gear

    def find(self, wanted: str) -> Target | None:
        """What a reference means, if that is still there."""
        prefix, _, key = wanted.partition(":")
        if prefix in _RECORDS:
            record = self.table.campaign.find(_RECORDS[prefix], key)
            return self.target(record) if isinstance(record, Thing) else None
        kind = KIND_NAMED.get(prefix.removeprefix(_COMPENDIUM))
        entry = self.table.library.shelf(kind.type).by_id.get(key) if kind else None
        return self.target(entry) if entry and not entry.retired else None

    def named(self, name: str) -> Target | None:
        """The campaign's own things come first, but "dagger" is the compendium's and not somebody's."""
        key = name_key(name)
        return self._own_names.get(key) or self._entry_names.get(key) or self._gear_names.get(key)

    def target(self, thing: Thing) -> Target:
        match thing:
            case Note():
                name, kind = thing.title, "note"
            case Creature():
                name, kind = thing.name, "character"
            case Encounter():
                name, kind = thing.name, "encounter"
            case Item():
                holder = self.table.campaign.find(Creature, thing.holder)
                owner = thing.design.size or Size.MEDIUM  # so that its name does not change with its holder
                name = thing.name or self.table.rulebook.outfitter.gear(thing.design, owner).name
                kind = f"item of {holder.name}" if holder else "item"
            case _:
                name, kind = thing.name, f"compendium {kind_of(type(thing)).singular}"
        return Target(thing, linkable(name) or "?", kind)

    @cached_property
    def _items(self) -> list[Item]:
        """Not those of extras, who come and go with their encounters."""
        campaign = self.table.campaign
        extras = {creature.id for creature in campaign.where(Creature, "role", "extra")}
        return [item for item in campaign.all(Item) if item.holder not in extras]

    @cached_property
    def _own(self) -> list[Target]:
        campaign = self.table.campaign
        things: list[Thing] = [*campaign.all(Note), *regulars(campaign), *campaign.all(Encounter)]
        return [*map(self.target, things), *(self.target(item) for item in self._items if item.name)]

    @cached_property
    def _entries(self) -> list[Target]:
        return [self.target(entry) for kind in KINDS for entry in self.table.library.shelf(kind.type)]

    @cached_property
    def _gear(self) -> list[Target]:
        return [self.target(item) for item in self._items if not item.name]

    @cached_property
    def _own_names(self) -> dict[str, Target]:
        return _by_name(self._own)

    @cached_property
    def _entry_names(self) -> dict[str, Target]:
        return _by_name(self._entries)

    @cached_property
    def _gear_names(self) -> dict[str, Target]:
        return _by_name(self._gear)


def _by_name(targets: Iterable[Target]) -> dict[str, Target]:
    return {name_key(target.name): target for target in reversed(list(targets))}
