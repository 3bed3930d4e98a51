"""The kinds of content, and what each is called."""

from typing import Any, Generic, NamedTuple, TypeVar

from models.content.characters import CharacterClass, Domain, Feat, Option, Skill
from models.content.creatures import CreatureType, Monster, Race, Template
from models.content.entry import Entry
from models.content.items import ItemKind, Material, Property
from models.content.magic import Spell, Status

E = TypeVar("E", bound=Entry)


class Kind(NamedTuple, Generic[E]):
    type: type[E]
    singular: str  # the name of its tables in a pack: [[spell]]
    plural: str  # its folder in a shipped pack, and its name on the command line


KINDS: tuple[Kind[Any], ...] = (
    Kind(Race, "race", "races"),
    Kind(CharacterClass, "class", "classes"),
    Kind(Skill, "skill", "skills"),
    Kind(Feat, "feat", "feats"),
    Kind(Spell, "spell", "spells"),
    Kind(Domain, "domain", "domains"),
    Kind(ItemKind, "item", "items"),
    Kind(Monster, "creature", "creatures"),
    Kind(Status, "effect", "effects"),
    Kind(Option, "option", "options"),
    Kind(Material, "material", "materials"),
    Kind(Property, "property", "properties"),
    Kind(Template, "template", "templates"),
    Kind(CreatureType, "type", "types"),
)
KIND_NAMED = {kind.singular: kind for kind in KINDS}
_KIND_OF = {kind.type: kind for kind in KINDS}


def kind_of(entry_type: type[E]) -> Kind[E]:
    return _KIND_OF[entry_type]
